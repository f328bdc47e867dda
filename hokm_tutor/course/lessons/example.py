"""A worked example with all four hands open, to step through."""

from hokm_tutor.course.lessons.exercises import LEARNER, Exercises
from hokm_tutor.course.lessons.reel import Reel
from hokm_tutor.course.scene import Note, Scene, Session, action
from hokm_tutor.game.round import Round
from hokm_tutor.locales import Message


class Example(Session):
    def __init__(self, lesson: Exercises) -> None:
        self._lesson, self._steps = lesson, lesson.example
        self._show(0)

    def _show(self, at: int) -> None:
        self._at, self._reel = at, Reel([self._steps[at].round])

    def press(self, name: str) -> None:
        if name == "next":
            shown = len(self._steps[self._at].round.moves)
            self._at += 1
            self._reel = Reel(list(self._steps[self._at].round.replay())[shown:])
            if not self._reel.ended:
                self.step()
        else:
            self._show(self._at - 1 if name == "back" else 0)

    def step(self) -> None:
        self._reel.step()

    def game(self) -> Round:
        return self._reel.round

    def scene(self) -> Scene:
        reel, last = self._reel, self._at == len(self._steps) - 1
        return Scene(
            view=reel.round.view(LEARNER),
            title=Message("lessons.title.example", number=self._at + 1, total=len(self._steps)),
            notes=(Note(self._steps[self._at].text.message),),
            actions=(
                action("restart") if last else action("next", main=True),
                action("back", enabled=self._at > 0),
            ),
            open_hands={seat: hand for seat, hand in enumerate(reel.round.hands) if seat != LEARNER},
            held=reel.held,
            waiting=not reel.ended,
            **self._lesson.look(),
        )
