"""The tricks of a round, as rows that lead to their place in it."""

from collections.abc import Callable, Sequence
from functools import partial

from hokm_tutor.game.recollection import trick_number
from hokm_tutor.game.state import Phase
from hokm_tutor.game.trick import winning_play
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Action, TrickRow


def trick_spans(views: Sequence[View]) -> list[range]:
    """Which moves belong to each row: any before the first lead, then each trick's. A view stands before each move."""
    last, size = len(views) - 1, views[0].rules.players
    opening = last - len(views[-1].history)
    tricks = [range(start, min(start + size, last)) for start in range(opening, last, size)]
    return [range(opening), *tricks] if opening else tricks


def trick_rows(views: Sequence[View], move: int, go_to: Callable[[range], object]) -> tuple[TrickRow, ...]:
    """The row that holds `move` is the current one."""
    return tuple(
        _row(views[span.start], views[span.stop], move in span, partial(go_to, span)) for span in trick_spans(views)
    )


def _row(before: View, after: View, current: bool, go: Callable[[], object]) -> TrickRow:
    if before.phase is not Phase.PLAY:
        label = Message("review.when.opening" if before.rules.players == 2 else "review.when.call")
        return TrickRow(Action(label, go, name="trick:0"), current)
    number, plays = trick_number(before), after.history[len(before.history) :]
    taker = None if after.trick else winning_play(plays, after.trump).seat
    label = Message("review.when.play", number=number)
    return TrickRow(Action(label, go, name=f"trick:{number}"), current, number, plays, taker)
