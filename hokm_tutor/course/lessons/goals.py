"""The goals that an exercise file may name."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from hokm_tutor.course.lessons import (
    basics,
    calls,
    chances,
    guesses,
    open_hands,
    other_tables,
    questions,
    recall,
    scoring,
)
from hokm_tutor.course.lessons.best_line import AIM_OF, best_line
from hokm_tutor.course.lessons.first_lead import better_lead
from hokm_tutor.course.lessons.questions import Question
from hokm_tutor.game.cards import BLIND_CALLS, Suit
from hokm_tutor.game.round import Round
from hokm_tutor.game.view import View
from hokm_tutor.players.principles.order import CLUB

# When practice asks: at the learner's call, discard, draw or card, after a trick, or once the round is over.
Moment: TypeAlias = Literal["call", "discard", "draw", "turn", "trick", "end"]


class DrillGoal(NamedTuple):
    pose: Callable[[Round, View, Suit | None], Question]
    moment: Moment
    about_a_suit: bool = False


def from_view(
    pose: Callable[[View, Suit | None], Question], moment: Moment, *, about_a_suit: bool = False
) -> DrillGoal:
    """A goal that is never shown a hidden card."""
    return DrillGoal(lambda _, view, suit: pose(view, suit), moment, about_a_suit)


_MOMENTS: dict[str, Moment] = {"call": "call", "discard": "discard", "draw": "draw"}

GOALS = {
    "cards_of_suit": from_view(basics.cards_of_suit, "trick", about_a_suit=True),
    "highest_of_suit": from_view(basics.highest_of_suit, "trick", about_a_suit=True),
    "winning_cards": from_view(basics.winning_cards, "turn"),
    "next_to_play": from_view(basics.next_to_play, "trick"),
    "trick_winner": from_view(questions.trick_winner, "trick"),
    "suit_led": from_view(questions.suit_led, "turn"),
    "legal_cards": from_view(questions.legal_cards, "turn"),
    "tricks_needed": from_view(scoring.tricks_needed, "trick"),
    "round_points": from_view(scoring.round_points, "end"),
    "points_in_reach": from_view(scoring.points_in_reach, "trick"),
    "next_hakem": DrillGoal(scoring.hakem_after, "end"),
    "trumps_gone": from_view(recall.trumps_gone, "trick"),
    "trumps_out": from_view(recall.trumps_out, "trick"),
    "tak_of": from_view(recall.tak_of, "trick", about_a_suit=True),
    "own_taks": from_view(recall.own_taks, "trick"),
    "void_in": from_view(recall.void_in, "trick", about_a_suit=True),
    "asked_suit": from_view(recall.asked_suit, "trick"),
    "signalled_tak": from_view(recall.signalled_tak, "trick", about_a_suit=True),
    "most_tricks": DrillGoal(open_hands.most_tricks, "turn"),
    **{goal: from_view(partial(best_line, aim=aim), "turn") for goal, aim in AIM_OF.items()},
    "first_hakem": DrillGoal(calls.first_hakem, "call"),
    "dealer": DrillGoal(calls.dealer, "call"),
    "first_leader": DrillGoal(calls.first_leader, "call"),
    "best_call": DrillGoal(calls.best_call, "call"),
    "close_call": DrillGoal(calls.close_call, "call"),
    "best_discard": DrillGoal(calls.best_discard, "discard"),
    "best_draw": DrillGoal(calls.best_draw, "draw"),
    **{f"{call}_card": DrillGoal(partial(calls.blind_card, call=call), "call") for call in BLIND_CALLS},
    "holder_odds": from_view(chances.holder_odds, "trick", about_a_suit=True),
    "void_odds": from_view(chances.void_odds, "trick", about_a_suit=True),
    "safest_tak": from_view(chances.safest_tak, "turn"),
    "side_trumps": from_view(chances.side_trumps, "trick"),
    "longest_odds": from_view(chances.longest_odds, "call"),
    "shape_odds": from_view(chances.shape_odds, "call"),
    "likeliest_hakem": from_view(chances.likeliest_hakem, "call"),
    "better_lead": from_view(better_lead, "turn"),
    "called_length": from_view(guesses.called_length, "trick"),
    "likely_holder": from_view(guesses.likely_holder, "turn", about_a_suit=True),
    "likely_void": from_view(guesses.likely_void, "turn", about_a_suit=True),
    "likely_card": from_view(guesses.likely_card, "turn"),
    "unlikely_card": from_view(guesses.unlikely_card, "turn"),
    "win_on_a_reading": from_view(guesses.cheap_winner, "turn"),
    "winner_of_three": from_view(other_tables.winner_of_three, "end"),
    "winner_so_far": from_view(other_tables.winner_of_three, "trick"),
    "unseen_of_suit": from_view(other_tables.unseen_of_suit, "trick", about_a_suit=True),
    **{
        rule.__name__: from_view(partial(questions.best_move, principle=rule.__name__), _MOMENTS.get(decision, "turn"))
        for decision, rules in CLUB.items()
        for rule in rules
    },
}
