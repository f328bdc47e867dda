"""The one question that shows every hand, and so can be proven: which card takes the most tricks?"""

from functools import lru_cache

from hokm_tutor.analysis.solver import solve
from hokm_tutor.course.lessons.questions import Question, require
from hokm_tutor.course.lessons.stand_in import plain_move
from hokm_tutor.game.cards import Card, Move, Suit
from hokm_tutor.game.round import Round
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.principles import hint
from hokm_tutor.table.scene import Choice

MOST_CARDS = 6


@lru_cache(maxsize=256)
def perfect_move(state: Round) -> Move:
    """A best card with all hands open: the club bot's, where that is one."""
    values, natural = solve(state), hint(state.view(state.turn)).move
    return max(state.ranking.rising(values), key=lambda card: (values[card], card == natural))


def most_tricks(position: Round, view: View, suit: Suit | None) -> Question:
    require(view.legal_cards, "exercises.needs.turn")
    require(
        view.rules.sides == 2 and len(view.hand) <= MOST_CARDS and not view.scored,
        "exercises.needs.ending",
        most=MOST_CARDS,
    )
    values, left = solve(position), len(view.hand)
    best = max(values.values())
    require(min(values.values()) < best, "exercises.needs.wrong_move")

    def why(chosen: Choice) -> Message:
        card = Card(str(chosen))
        key = "questions.open.right" if values[card] == best else "questions.open.wrong"
        return Message(key, card=card, tricks=values[card], left=left, best=best)

    answers = tuple(card for card, tricks in values.items() if tricks == best)
    prompt = Message(
        "questions.open.follow" if view.trick else "questions.open.lead", best=best, left=left, lead=view.trick[:1]
    )
    dull = plain_move(position) in answers  # worth practising only where the obvious card is wrong
    nudge = Message("questions.open.hint")
    return Question(view, None, answers, prompt, nudge, why, dull=dull, all_open=True, player=perfect_move)
