"""Questions about odds. Every answer is exact, with each deal that fits the learner's view equally likely."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb, floor, prod

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.course.lessons.questions import Question, Staging, require, which_seat
from hokm_tutor.game.cards import ACE, PACK, RANKS, SUITS, Card, Suit
from hokm_tutor.game.rules import FIRST_CARDS
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message, isolate, key_for, say
from hokm_tutor.table.scene import Ask, Choice

APART = 9  # a wrong option is at least this many in a hundred from the right one
_ESTIMATES = ("holder", "void", "longest", "shape", "called")
CLEARLY_SAFER, SLIGHT = Fraction(1, 10), Fraction(1, 25)


class Shape(tuple[int, ...]):
    """How many cards fall in each suit, longest first: 2-2-1."""

    def say(self, lang: str, style: str) -> str:
        return isolate("-".join(say(length, lang) for length in self), lang)


def _in_100(chance: Fraction) -> int:
    """0 and 100 are kept for never and always."""
    return min(max(floor(100 * chance + Fraction(1, 2)), int(chance > 0)), 99 + (chance == 1))


def estimate(
    view: View, chance: Fraction, guesses: Iterable[int], kind: str, reason: str, **values: object
) -> Question:
    """How many times in a hundred? The true number stands among guesses that are well away from it."""
    right = _in_100(chance)
    options = tuple(sorted({right, *(guess for guess in guesses if abs(guess - right) >= APART)}))
    told = Message(reason, **values)

    def why(chosen: Choice) -> Message:
        if chosen == right:
            return Message("chances.right", why=told, times=right)
        return Message("chances.too_few" if int(str(chosen)) < right else "chances.too_many", why=told)

    prompt = Message(key_for("chances.*.prompt", kind, _ESTIMATES), **values)
    hint = Message(key_for("chances.*.hint", kind, _ESTIMATES))
    return Question(view, Ask("number", options), (right,), prompt, hint, why)


def holder_odds(view: View, suit: Suit | None) -> Question:
    """Does your partner, or with none your next opponent, hold a suit's highest unseen card?"""
    require(suit, "exercises.needs.suit")
    require(view.phase is Phase.PLAY and view.unseen_in(suit), "chances.needs.unseen")
    card, seat = view.unseen_in(suit)[0], view.opponents[0] if view.partner is None else view.partner
    odds = FittingDeals(view).odds()[card]
    others = view.rules.seats_from(view.seat)[1:]
    lacking = [other for other in others if (other, suit) in view.voids]
    if seat in lacking:
        how = "chances.holder.never"
    elif view.rules.players == 2:
        how = "chances.holder.two"
        require(odds[seat] == Fraction(view.hand_sizes[seat], len(view.unseen)), "chances.needs.plain")
    else:
        among_many = "chances.holder.shared" if lacking else "chances.holder.even"
        how = "chances.holder.only" if len(lacking) == len(others) - 1 else among_many
        # Voids in other suits tilt the odds in ways that no one works out at a table.
        require(abs(odds[seat] - Fraction(1, len(others) - len(lacking))) < Fraction(1, 200), "chances.needs.plain")
    names = view.rules.seat_name
    values = {"card": card, "suit": suit, "seat": names(seat), "lacking": [names(other) for other in lacking]}
    counts = {"hands": len(others) - len(lacking), "held": view.hand_sizes[seat], "unseen": len(view.unseen)}
    counts |= {"own": len(view.hand), "out": len(view.out)}
    question = estimate(view, odds[seat], (0, 33, 50, 100), "holder", how, **values, **counts)
    # Practice would otherwise ask for one in three nearly every time.
    return replace(question, dull=how == "chances.holder.even" and (suit is not view.trump or card.rank < ACE))


def _void_risk(view: View, suit: Suit) -> Fraction:
    """The chance that at least one opponent has none of a suit, while nobody has shown a void."""
    require(
        view.phase is Phase.PLAY and view.rules.players == 4 and not (view.trick or view.voids),
        "chances.needs.no_voids",
    )
    require(not view.exposed, "chances.needs.no_voids")
    size, out = len(view.hand), len(view.unseen_in(suit))
    return Fraction(2 * comb(2 * size, out) - comb(size, out), comb(3 * size, out))


def void_odds(view: View, suit: Suit | None) -> Question:
    require(suit, "exercises.needs.suit")
    assert suit
    out = len(view.unseen_in(suit))
    require(suit is not view.trump and view.holding(suit) and out, "chances.needs.side_suit")
    risk = _void_risk(view, suit)
    return replace(
        estimate(view, risk, (1, 10, 30, 60, 90), "void", "chances.void.why", suit=suit, out=out), dull=risk < SLIGHT
    )


def safest_tak(view: View, suit: Suit | None) -> Question:
    require(view.legal_cards, "exercises.needs.turn")
    suits = [suit for suit in SUITS if suit is not view.trump and view.tak(suit) in view.hand]
    risks = {view.holding(suit)[0]: _void_risk(view, suit) for suit in suits}
    require(len(risks) > 1 and view.unseen_in(view.trump), "chances.needs.two_taks")
    safest, runner_up = sorted(risks, key=lambda card: risks[card])[:2]

    def why(chosen: Choice) -> Message:
        card = Card(str(chosen))
        out, risk = len(view.unseen_in(card.suit)), _in_100(risks[card])
        return Message(
            "chances.safest.right" if card == safest else "chances.safest.wrong",
            card=card,
            suit=card.suit,
            out=out,
            risk=risk,
        )

    require(risks[safest] < risks[runner_up], "chances.needs.two_taks")
    prompt, dull = Message("chances.safest.prompt", cards=list(risks)), risks[runner_up] - risks[safest] < CLEARLY_SAFER
    return Question(view, Ask("card", tuple(risks)), (safest,), prompt, Message("chances.safest.hint"), why, dull=dull)


def side_trumps(view: View, suit: Suit | None) -> Question:
    require(
        view.phase is Phase.PLAY and view.rules.players == 4 and view.trump in SUITS and not view.history,
        "chances.needs.fresh",
    )
    own, out = len(view.holding(view.trump)), len(view.unseen_in(view.trump))
    require(out % 3 == 0 and not view.exposed, "chances.needs.thirds")
    ours = own + out // 3

    def why(count: Choice) -> Message:
        return Message(
            "chances.trumps.right" if count == ours else "chances.trumps.wrong",
            own=own,
            out=out,
            share=out // 3,
            ours=ours,
        )

    ask = Ask("number", tuple(range(own, own + out + 1)))
    return Question(view, ask, (ours,), Message("chances.trumps.prompt"), Message("chances.trumps.hint"), why)


def _first_fives(view: View) -> tuple[list[int], list[tuple[list[int], Fraction]]]:
    """The shape of these five cards, and every way to share five among the suits, with its chance."""
    require(view.phase is Phase.CALL and view.hand and view.rules.players != 3, "chances.needs.five")
    hands = comb(len(PACK), FIRST_CARDS)
    return sorted((len(view.holding(suit)) for suit in SUITS), reverse=True), [
        (sorted(lengths, reverse=True), Fraction(prod(comb(len(RANKS), length) for length in lengths), hands))
        for lengths in product(range(FIRST_CARDS + 1), repeat=len(SUITS))
        if sum(lengths) == FIRST_CARDS
    ]


def longest_odds(view: View, suit: Suit | None) -> Question:
    own, ways = _first_fives(view)
    chance = sum((chance for shape, chance in ways if shape[0] == own[0]), Fraction())
    reason = key_for("chances.longest.of*", own[0], range(2, FIRST_CARDS + 1))
    return estimate(view, chance, (4, 18, 33, 63, 85), "longest", reason, length=own[0])


def shape_odds(view: View, suit: Suit | None) -> Question:
    own, ways = _first_fives(view)
    chance = sum((chance for shape, chance in ways if shape == own), Fraction())
    key = "chances.shape.two_pairs" if own.count(2) == 2 else "chances.shape.other_shape"
    return estimate(view, chance, (5, 20, 37, 67, 85), "shape", key, shape=Shape(filter(None, own)))


def likeliest_hakem(view: View, suit: Suit | None) -> Question:
    require(view.phase is Phase.CALL and view.rules.first_hakem == "ace", "chances.needs.ace")

    def why(seat: Choice) -> Message:
        return Message("chances.ace.right" if seat == 0 else "chances.ace.wrong")

    ask, empty_table = which_seat(view), Staging(turned_up=(), bare=True)
    return Question(
        view, ask, (0,), Message("chances.ace.prompt"), Message("chances.ace.hint"), why, staging=lambda _: empty_table
    )
