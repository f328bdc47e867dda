"""A worked example with all four hands open, to step through."""

from functools import partial

from hokm_tutor.course.lessons.exercises import LEARNER, Exercises
from hokm_tutor.locales import Message
from hokm_tutor.table.saving import savable
from hokm_tutor.table.scene import Action, Activity, Felt, Note, Panel, Scene, Wait
from hokm_tutor.table.timeline import Timeline


class Example(Activity):
    def __init__(self, lesson: Exercises) -> None:
        self._lesson, self._steps = lesson, lesson.example
        self._show(0)

    def scene(self) -> Scene:
        line, last = self._line, self._at == len(self._steps) - 1
        others = {seat: hand for seat, hand in enumerate(line.now.hands) if seat != LEARNER}
        felt = Felt(line.now.view(LEARNER), look=self._lesson.look(), open_hands=others, held=line.held)
        panel = Panel(
            title=Message("lessons.title.example", number=self._at + 1, total=len(self._steps)),
            notes=(Note(self._steps[self._at].text.message),),
            actions=(
                Action(Message("table.action.restart"), partial(self._show, 0))
                if last
                else Action(Message("table.action.next"), self._next, main=True),
                Action(Message("table.action.back"), partial(self._show, self._at - 1), enabled=self._at > 0),
            ),
        )
        return Scene(panel, felt, None if line.ended else Wait(line.forward), savable(line.now, felt))

    def _show(self, at: int) -> None:
        self._at, self._line = at, Timeline(self._steps[at].round.replay(), at=-1)

    def _next(self) -> None:
        shown = len(self._steps[self._at].round.moves)
        self._show(self._at + 1)
        self._line.go_to(min(shown + 1, self._line.at))
