"""Each trial plays a deal twice with club bots: once as they are, and once with one side's habit changed.

For a call that side is the hakem's; otherwise the sides take turns. The gain is the rounds won only with the maxim,
less those won only without it. A new trial needs a line in `TRIALS`, and two sentences in each maxims.toml.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from hokm_tutor.game.cards import SUITS, Call, Draw, Move, Suit, shuffle
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.spelling import parse_cards
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.players.principles import Hint, hint
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.habits import call_the_highest_card
from hokm_tutor.players.principles.order import CLUB, decision

DISPUTED_HAND = "AH KH AD 4D 5S"
_FOUR, _TWO = Rules(blind_calls=True, no_trump=True), Rules(players=2)

Habit: TypeAlias = Callable[[View, Hint], Move]
"""The move that a side makes without the maxim, given the one that it would make with it."""


def _where(principles: str, moves: Callable[[View], Sequence[Move]]) -> Habit:
    """Where one of these principles would decide, make one of these moves, at random."""

    def habit(view: View, usual: Hint) -> Move:
        others = moves(view) if usual.principle in principles.split() else ()
        if not others:
            return usual.move
        return others[int(random.Random(f"{view.hand} {view.trick}").random() * len(others))]

    return habit


def _skipping(principles: str) -> Habit:
    """Go on to the next principle, as if these had never been heard of."""
    skipped = principles.split()

    def habit(view: View, usual: Hint) -> Move:
        if usual.principle not in skipped:
            return usual.move
        counted, rest = Counted.of(view), (rule for rule in CLUB[decision(view)] if rule.__name__ not in skipped)
        return next(move for rule in rest for move, _ in rule(counted))

    return habit


def _forgetting(view: View, usual: Hint) -> Move:
    return hint(replace(view, history=view.plays)).move if len(view.history) > len(view.trick) else usual.move


def _calling(call: Move) -> Habit:
    return lambda view, usual: call if view.phase is Phase.CALL else usual.move


def _lower_of_the_longest(view: View) -> Sequence[Move]:
    held = [cards for suit in SUITS if (cards := view.holding(suit))]
    return [max(held, key=lambda cards: (len(cards), -sum(card.rank for card in cards)))[0].suit]


def _any_but_a_trump(view: View) -> Sequence[Move]:
    return [card for card in view.legal_cards if card.suit is not view.trump] or view.legal_cards


class Trial(NamedTuple):
    without: Habit
    maxim: int | None = None  # which of the nine it is, or belongs to
    rules: Rules = _FOUR
    at_the_call: bool = False  # the side on trial is always the hakem's; otherwise the sides take turns
    hand: str = ""  # the hakem's first five, where they are fixed


TRIALS = {
    "call_longest": Trial(_where("call_longest", call_the_highest_card), 1, at_the_call=True),
    "call_higher": Trial(_where("call_longest", _lower_of_the_longest), 1, at_the_call=True),
    "play_low": Trial(_where("play_low", _any_but_a_trump), 2),
    "spare_partner": Trial(_where("spare_partner", lambda view: sorted(view.winning_cards)[:1]), 3),
    "cut_low": Trial(_where("cut_low", lambda view: [max(view.winning_cards)]), 4),
    "cut_high": Trial(_where("cut_high", lambda view: [min(view.winning_cards)]), 4),
    "third_hand_high": Trial(_where("third_hand_high", lambda view: [min(view.legal_cards)]), 5),
    "answer": Trial(_skipping("give_the_answer read_the_answer"), 6),
    "count": Trial(_forgetting, 7),
    "keep_the_tak": Trial(_skipping("keep_the_tak"), 7),
    "draw_trumps": Trial(_skipping("draw_trumps"), 7),
    "lead_for_a_cut": Trial(_skipping("lead_for_a_cut"), 8),
    "run_out": Trial(_skipping("run_out"), 8),
    "force_a_trump": Trial(_skipping("force_a_trump"), 8),
    "discard_low": Trial(_where("discard_low", lambda view: view.hand), 9, _TWO),
    "keep_the_better": Trial(_where("keep_the_better", lambda view: [Draw.KEEP]), 9, _TWO),
    "hearts": Trial(_calling(Suit.DIAMONDS), at_the_call=True, hand=DISPUTED_HAND),
    "hearts_for_two": Trial(_calling(Suit.DIAMONDS), rules=_TWO, at_the_call=True, hand=DISPUTED_HAND),
    **{
        call.value: Trial(_calling(call), at_the_call=True) for call in (Call.VASAT, Call.HASHTOM, Call.RED, Call.SARAS)
    },
}


class Pair(NamedTuple):
    """One deal, played both ways."""

    side: int
    with_it: Round
    without: Round


def play_pair(name: str, seed: int | str, number: int) -> Pair:
    trial = TRIALS[name]
    side = 0 if trial.at_the_call else number % 2
    decisions, usual_end = usual_play(trial.rules, trial.hand, f"maxims {seed} {number}")
    # The two plays are one until the habit first makes a difference.
    for state, seen, usual in decisions:
        if seen.side == side and trial.without(seen, usual) != usual.move:
            while not state.over:
                view = state.view(state.turn)
                usual = hint(view)
                state = state.play(trial.without(view, usual) if view.side == side else usual.move)
            return Pair(side, usual_end, state)
    return Pair(side, usual_end, usual_end)


class UsualMove(NamedTuple):
    state: Round
    view: Counted
    usual: Hint


@lru_cache(maxsize=4)
def usual_play(rules: Rules, hand: str, seed: str) -> tuple[list[UsualMove], Round]:
    first = parse_cards(hand)
    state = Round.from_pack([*first, *shuffle((card for card in rules.pack if card not in first), seed)], rules=rules)
    decisions = []
    while not state.over:
        view = Counted.of(state.view(state.turn))
        decisions.append(UsualMove(state, view, usual := hint(view)))
        state = state.play(usual.move)
    return decisions, state
