"""A lesson's first card, and its row of drills, which runs on into endless practice."""

from dataclasses import replace
from itertools import count

from hokm_tutor.course.lessons.attempt import Attempt, button
from hokm_tutor.course.lessons.exercises import Exercises
from hokm_tutor.course.lessons.practice import practice_drill, practice_id
from hokm_tutor.course.scene import Choice, Note, Scene, Session, Stop, action
from hokm_tutor.game.round import Round
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message


class Opening(Attempt):
    """A drill that stands alone."""

    def scene(self) -> Scene:
        scene = super().scene()
        if scene.to_move and self.drill.text and not scene.view.set_aside:
            return replace(scene, prompt=None)  # its own text sets the scene
        return replace(scene, actions=(action("restart"),)) if self.finished else scene


class Drills(Session):
    """Opens at the first unsolved drill. The seed fixes the practice drills and their order."""

    def __init__(self, lesson: Exercises, progress: Progress, *, seed: int | str = 0, practice: bool = False) -> None:
        self._lesson, self._progress, self._seed = lesson, progress, seed
        self._solved = set(progress.solved())
        self._open(self._first_practice() if practice else self._first_unsolved(0))

    def _first_unsolved(self, start: int) -> int:
        """Places past the last drill are practice."""
        drills = self._lesson.drills
        order = (*range(start, len(drills)), *range(start))
        unsolved = next((at for at in order if drills[at].id not in self._solved), None)
        return unsolved if unsolved is not None else self._first_practice() if self._lesson.practice else 0

    def _first_practice(self) -> int:
        number = next(n for n in count(1) if practice_id(self._lesson, self._seed, n) not in self._solved)
        return len(self._lesson.drills) + number - 1

    def _open(self, at: int) -> None:
        lesson, number = self._lesson, at - len(self._lesson.drills) + 1
        drill = practice_drill(lesson, self._seed, number) if number > 0 else lesson.drills[at]
        self._completes = {one.id for one in lesson.drills} - self._solved == {drill.id}
        self._at, self.attempt = at, Attempt(drill, lesson, self._progress)

    def choose(self, choice: Choice) -> None:
        self.attempt.choose(choice)
        if self.attempt.solved:
            self._solved.add(self.attempt.drill.id)

    def press(self, name: str) -> None:
        last = len(self._lesson.drills) - 1
        if name.startswith("go:"):
            self._open(int(name.removeprefix("go:")))
        elif name == "practise":
            self._open(self._first_practice())
        elif name == "next":
            self._open(self._first_unsolved(0) if self._at == last or self._completes else self._at + 1)
        else:
            self.attempt.press(name)

    def step(self) -> None:
        self.attempt.step()

    def game(self) -> Round:
        return self.attempt.game()

    def scene(self) -> Scene:
        scene, drills = self.attempt.scene(), self._lesson.drills
        stops = tuple(Stop(drill.id in self._solved, at == self._at) for at, drill in enumerate(drills))
        actions, notes = list(scene.actions), list(scene.notes)
        if self.attempt.solved:
            actions.append(button("next", main=self.attempt.finished))
        if self._at >= len(drills):
            title = Message("lessons.title.practice", number=self._at - len(drills) + 1)
        else:
            title = Message("lessons.title.drill", number=self._at + 1, total=len(drills))
            if self._lesson.practice and not self.attempt.solved and not scene.waiting and scene.prompt:
                actions.append(button("practise"))
            if self.attempt.finished and self._completes:
                notes.append(Note(Message("lessons.all_solved" if self._lesson.practice else "lessons.done"), "right"))
        return replace(scene, title=title, stops=stops, actions=tuple(actions), notes=tuple(notes))
