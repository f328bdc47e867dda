"""One seat's choices in a round, each set against the advice that the coach would have given at the time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hokm_tutor.game.cards import Move
from hokm_tutor.game.view import View
from hokm_tutor.players.coach import Advice, conclude
from hokm_tutor.players.coach_weighing import estimate, sample, weigh
from hokm_tutor.players.principles.counting import Counted


class Choice(NamedTuple):
    """A move that was one of several, not all equal."""

    at: int  # in `round.moves`
    view: View  # what the seat knew
    played: Move
    given_away: float  # of the chance of winning the round, from 0 to 1
    advice: Advice


def weigh_choices(views: Sequence[View], moves: Sequence[Move], seed: int) -> Iterator[Choice | None]:
    """`views` are one seat's, before each move. There is a None wherever a page may pause."""
    for at, (view, played) in enumerate(zip(views, moves, strict=False)):
        if has_choice(view):
            counted, batches = Counted.of(view), []
            for batch in sample(counted, seed):
                batches.append(batch)
                yield None
            advice = conclude(counted, weigh(counted, batches))
            given_away = 0 if played in advice.best else percent_behind(advice, advice.move, played)
            yield Choice(at, view, played, given_away / 100, advice)


def has_choice(view: View) -> bool:
    if not (cards := view.legal_cards):
        return len(view.legal_moves()) > 1
    counted = Counted.of(view)
    return any(not counted.are_equal(cards[0], card) for card in cards)


def percent_behind(advice: Advice, better: Move, worse: Move) -> int:
    """Between the chances as they are shown, so that all sums agree. It is 0 for a move that risks only a kot."""
    high, low = advice.chances[better], advice.chances[worse]
    if estimate(high) == estimate(low):  # one is proven, and the other as sure as an estimate can be
        return 0
    return max(round(100 * high) - round(100 * low), 0)
