"""What each of the coach's sentences claims, read afresh from its key and values, and tried on fresh deals.

Only the sampler and the network that plays the cards are the coach's. The engine replays every card, and the events
and facts are worked out here, from its rounds.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from hokm_tutor.analysis.deals import PLACE, FittingDeals
from hokm_tutor.game.cards import PACK, Card, Suit
from hokm_tutor.game.trick import winning_play
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.network.playout import play_out
from hokm_tutor.players.network.position import Position
from hokm_tutor.players.principles import backed_by
from hokm_tutor.players.search import weigh_moves

FRESH_SEED = 77
WEIGHED, PLAYED = 600, 200  # deals
ABOUT = 0.15  # how far "about" may be from the fresh share, which has an error of its own


class Check(NamedTuple):
    kind: str
    passed: bool
    detail: str


class Taken(NamedTuple):
    """A finished trick."""

    by: str  # "me", "partner" or "them"
    card: Card
    led: Suit
    theirs: frozenset[Card]  # what the opponents played to it

    @property
    def ours(self) -> bool:
        return self.by != "them"

    @property
    def cut(self) -> bool:
        return self.card.suit is not self.led


def sentences(message: Message) -> list[Any]:
    return [message.values["first"], message.values["second"]] if message.key == "coach.both" else [message]


def check(view: View, message: Message, better: Card, worse: Card) -> Iterator[Check]:
    """Each claim in a reason for `better` against `worse`."""
    fresh = weigh_moves(view, seed=FRESH_SEED, deals=WEIGHED, moves=[better, worse])
    assert fresh.deals is not None
    gains = fresh.points[0] - fresh.points[1]
    for sentence in sentences(message):
        if sentence.key.startswith("coach.fact."):
            yield from _check_fact(view, sentence, fresh.deals, gains)
        elif sentence.key.startswith("coach.evidence."):
            yield from _check_plan(view, sentence.values, fresh.deals[:PLAYED], gains[:PLAYED], (better, worse))
        elif sentence.key == "coach.finesse":
            missing, kept = sentence.values["missing"], sentence.values["kept"]
            between = all(card in view.unseen_in(better.suit) and better < card < kept for card in missing)
            yield Check("finesse", between and kept in view.hand and kept == view.tak(better.suit), "")
            yield Check("fits only the chosen card", not all(worse < card for card in missing), "finesse")


def check_principle(view: View, principle: str, worse: Card) -> Check:
    return Check("fits only the chosen card", all(one.move != worse for one in backed_by(view, principle)), principle)


def _check_fact(view: View, sentence: Any, deals: np.ndarray, gains: np.ndarray) -> Iterator[Check]:
    fact, odds = sentence.values["fact"], sentence.values["odds"]
    odds = odds.values.get("odds", odds).values
    names = [view.rules.seat_name(seat) for seat in range(view.rules.players)]
    seat = names.index(fact.values["seat"]) if fact.values["seat"] in names else view.partner
    hands = ([card for card, owner in zip(PACK, deal, strict=True) if owner == seat] for deal in deals.tolist())
    where = np.array([_is_so(fact.key.rpartition(".")[2], fact.values, hand) for hand in hands])
    yield Check("fact: how often", abs(where.mean() - odds["count"] / odds["total"]) <= ABOUT, f"{where.mean():.2f}")
    inside, outside = gains[where].mean(), gains[~where].mean()
    costs = outside < 0 or sentence.key != "coach.fact.only"
    yield Check("fact: divides the gain", inside > max(outside, 0) and costs, f"{inside:+.3f}, else {outside:+.3f}")


def _is_so(kind: str, said: Any, hand: list[Card]) -> bool:
    if kind in ("holds", "lacks"):
        return any(card in hand for card in said["cards"]) == (kind == "holds")
    length = sum(card.suit is said["suit"] for card in hand)
    return bool(length >= said["count"] if kind == "long" else length <= said.get("count", 0))


def _check_plan(
    view: View, said: Any, deals: np.ndarray, gains: np.ndarray, cards: tuple[Card, Card]
) -> Iterator[Check]:
    lines = [list(played(view, deals, card)) for card in cards]
    events = np.array([[came_true(view, said["plan"], tricks) for tricks in line] for line in lines])
    margins = np.array([[sum(1 if trick.ours else -1 for trick in tricks) for tricks in line] for line in lines])
    (high, low), turned = events.mean(1), events[0] & ~events[1]
    more = [turned.any() and gained[turned].mean() > gained.mean() for gained in (gains, margins[0] - margins[1])]
    yield Check("idea: gains more with its event", any(more) or turned.mean() >= 0.9, f"in {turned.mean():.2f}")
    shares = f"{high:.2f} against {low:.2f}"
    for name, share in (("high", high), ("low", low)):
        if name in said:
            tenths = said[name].values.get("count", 10 * (name == "high"))
            yield Check("idea: how often", abs(share - tenths / 10) <= ABOUT, shares)
    yield Check("fits only the chosen card", high > low, shares)


def played(view: View, deals: np.ndarray, first: Card) -> Iterator[list[Taken]]:
    fitting, lines = FittingDeals(view), play_out(Position(view), deals, np.full(len(deals), PLACE[first])).cards
    for deal, line in zip(deals, lines[:, len(view.trick) :].tolist(), strict=True):
        state, cards = fitting.round(deal), iter(line)
        while not state.over:
            state = state.play(PACK[next(cards)])
        tricks = []
        for plays in state.finished_tricks[len(view.finished_tricks) :]:
            seat, card = winning_play(plays, view.trump)
            by = "me" if seat == view.seat else "partner" if seat == view.partner else "them"
            theirs = frozenset(play.card for play in plays if play.seat in view.opponents)
            tricks.append(Taken(by, card, plays[0].card.suit, theirs))
        yield tricks


def came_true(view: View, plan: Any, tricks: list[Taken]) -> bool:
    said = plan.values | (plan.values["tricks"].values if "tricks" in plan.values else {})
    this, *later = tricks
    suit, count = said.get("suit"), said.get("count", 0)
    kept = _equals(view, said.get("kept", said["card"]))
    outcomes = {
        "cash keep": lambda: any(t.card in kept for t in tricks),
        "catch": lambda: any(t.card in kept and t.theirs & set(said["prey"]) for t in tricks),
        "wait": lambda: any(t.card == said["kept"] for t in later),
        "give_a_cut": lambda: this.by == "partner" and this.cut,
        "cut_to_come": lambda: any(t.by == "partner" and t.cut and t.led is suit for t in tricks),
        "reach_partner": lambda: this.by == "partner" and not this.cut,
        "leave_to_partner": lambda: this.by == "partner",
        "unblock": lambda: any(t.by == "partner" and t.card.suit is suit for t in later),
        "force": lambda: this.cut and not this.ours,
        "keep_forcing": lambda: sum(t.cut and not t.ours and t.led is suit for t in tricks) >= count,
        "throw_in": lambda: not this.ours and any(t.ours for t in later[:1]),
        "go_up cut": lambda: this.ours,
        "keep_the_lead": lambda: this.by == "me",
        "drive_out": lambda: said["top"] in this.theirs,
        "guard": lambda: any(t.by == "me" and t.card.suit is suit for t in later),
        "run_out": lambda: any(t.by == "me" and t.cut and t.led is suit for t in later),
        "set_up": lambda: any(
            t.by == "me" and t.card.suit is suit and t.card != said["card"] and t.card < max(view.unseen_in(suit))
            for t in later
        ),
        "draw_trumps": lambda: sum(t.cut and not t.ours for t in tricks) < count,
        "free_side_suits": lambda: sum(t.ours and t.card.suit is not view.trump for t in tricks) >= count,
        "keep_trumps": lambda: sum(t.ours and t.cut for t in tricks) >= count,
        "leave_suit open_suit stay_low go_high spare_trumps keep_suit": lambda: (
            sum(t.ours and t.card.suit is suit for t in tricks) >= count
        ),
    }
    (outcome,) = (one for names, one in outcomes.items() if plan.key.rpartition(".")[2] in names.split())
    return bool(outcome())


def _equals(view: View, card: Card) -> list[Card]:
    rivals = [*view.unseen, *([view.winning.card] if view.winning else [])]
    rivals = [rival for rival in rivals if rival.suit is card.suit]
    return [held for held in view.holding(card.suit) if all((rival > held) == (rival > card) for rival in rivals)]
