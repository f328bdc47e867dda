"""A lesson's row of drills, which runs on into endless practice."""

from dataclasses import replace
from functools import partial
from itertools import count

from hokm_tutor.activities.lessons.attempt import Attempt
from hokm_tutor.course.lessons.exercises import Exercises
from hokm_tutor.course.lessons.practice import practice_drill, practice_id
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Action, Activity, Note, Scene, Stop


class Drills(Activity):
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
        self._at, self.attempt = at, Attempt(drill, lesson, self._progress, self._answered)

    def _answered(self) -> None:
        if self.attempt.solved:
            self._solved.add(self.attempt.drill.id)

    def _next(self) -> None:
        at_the_end = self._at == len(self._lesson.drills) - 1 or self._completes
        self._open(self._first_unsolved(0) if at_the_end else self._at + 1)

    def _stop(self, at: int) -> Stop:
        solved = self._lesson.drills[at].id in self._solved
        label = Message("table.stop.solved" if solved else "table.stop.open", number=at + 1)
        return Stop(Action(label, partial(self._open, at), name=f"go:{at}"), solved, at == self._at)

    def scene(self) -> Scene:
        scene, drills, actions, notes = self.attempt.scene(), self._lesson.drills, [], []
        if self.attempt.solved:
            actions.append(Action(Message("lessons.action.next"), self._next, main=self.attempt.finished))
        if self._at >= len(drills):
            title = Message("lessons.title.practice", number=self._at - len(drills) + 1)
        else:
            title = Message("lessons.title.drill", number=self._at + 1, total=len(drills))
            if self._lesson.practice and not self.attempt.solved and not scene.wait and scene.panel.prompt:
                actions.append(Action(Message("lessons.action.practise"), lambda: self._open(self._first_practice())))
            if self.attempt.finished and self._completes:
                notes.append(Note(Message("lessons.all_solved" if self._lesson.practice else "lessons.done"), "right"))
        scene = replace(scene, panel=replace(scene.panel, stops=tuple(map(self._stop, range(len(drills))))))
        return scene.framed(title=title, notes=notes, actions=actions)
