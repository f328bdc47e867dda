"""Stepping through the coach's move and another, on one imagined deal."""

from collections.abc import Callable, Mapping
from functools import partial

from hokm_tutor.game.cards import Move
from hokm_tutor.game.round import Round
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Action, Activity, Felt, Look, Note, Panel, Scene
from hokm_tutor.table.timeline import Timeline, ends_a_trick


class TwoLines(Activity):
    """`ends` has the better move first. Each round has that move after `shared` others."""

    def __init__(self, seat: int, ends: Mapping[Move, Round], leave: Callable[[], None], shared: int = 0) -> None:
        self._seat, self._ends, self._leave, self._shared = seat, ends, leave, shared
        self._show(next(iter(ends)))

    def scene(self) -> Scene:
        line, seat = self._line, self._seat
        (other,) = (move for move in self._ends if move != self._move)
        hands = {at: hand for at, hand in enumerate(line.now.hands) if at != seat}
        felt = Felt(line.now.view(seat), look=Look(counting="off"), people=(seat,), open_hands=hands, held=line.held)
        panel = Panel(
            title=Message("coach.lines.title", move=self._move),
            prompt=Message("coach.lines.imagined"),
            notes=(Note(Message("coach.lines.results", results=[*map(self._result, self._ends.values())])),),
            actions=(
                Action(Message("table.action.next"), line.forward, main=not line.ended, enabled=not line.ended),
                Action(Message("table.action.next_trick"), self._finish_trick, enabled=not line.ended),
                Action(Message("table.action.back"), line.back, enabled=line.at > 0),
                Action(Message("coach.action.other_line", move=other), partial(self._show, other), main=line.ended),
                Action(Message("coach.action.leave"), self._leave),
            ),
        )
        return Scene(panel, felt)

    def _show(self, move: Move) -> None:
        self._move, self._line = move, Timeline(self._ends[move].replay(), at=self._shared + 1)

    def _finish_trick(self) -> None:
        self._line.forward()
        while not ends_a_trick(self._line.now):
            self._line.forward()

    def _result(self, end: Round) -> Message:
        side = end.rules.side(self._seat)
        key = "coach.lines.win" if end.winner == side else "coach.lines.lose"
        if end.is_kot:
            key = "coach.lines.kot" if end.winner == side else "coach.lines.kotted"
        if end.is_bam:
            key = "coach.lines.bam" if end.winner == side else "coach.lines.bammed"
        theirs = [count for other, count in enumerate(end.tricks) if other != side]
        return Message(
            key if end.scored else "coach.lines.tricks",
            move=end.moves[self._shared],
            ours=end.tricks[side],
            theirs=theirs,
        )
