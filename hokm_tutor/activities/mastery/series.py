"""What the daily review and the test have in common: exercises one after another, each judged by its first try."""

from abc import abstractmethod
from dataclasses import replace
from typing import TypeAlias

from hokm_tutor.activities.lessons.attempt import Attempt
from hokm_tutor.activities.mastery.mistake_retry import MistakeRetry
from hokm_tutor.activities.puzzles.solving import Solving
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Action, Activity, Scene

Exercise: TypeAlias = Attempt | Solving | MistakeRetry


class Series(Activity):
    """Shows the exercise in hand with a way on, or else the panel between exercises."""

    may_skip = True

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.exercise: Exercise | None = None
        self.results: list[bool] = []

    @abstractmethod
    def _between(self) -> Scene: ...

    @abstractmethod
    def _title(self) -> Message: ...

    @abstractmethod
    def _following(self, results: list[bool]) -> Exercise | None: ...

    def scene(self) -> Scene:
        if (exercise := self.exercise) is None:
            return self._between()
        scene, onward = (
            exercise.scene().framed(title=self._title()),
            Action(Message("mastery.action.onward"), self._go_on),
        )
        if exercise.finished and not any(action.main for action in scene.panel.actions):
            return scene.framed(first_actions=[replace(onward, main=True)])
        if exercise.result is not None:
            return scene.framed(actions=[onward])
        return scene.framed(actions=[Action(Message("mastery.action.pass"), self._go_on)] if self.may_skip else [])

    def _go_on(self) -> None:
        assert self.exercise
        results = self.results if self.exercise.result is None else [*self.results, self.exercise.result]
        self.exercise, self.results = self._following(results), results
