"""What the daily review and the test have in common: exercises one after another, each judged by its first try."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any, TypeAlias

from hokm_tutor.course.lessons.attempt import Attempt
from hokm_tutor.course.mastery.mistakes import MistakeTable
from hokm_tutor.course.puzzles.solving import PuzzleTable
from hokm_tutor.course.scene import Action, Choice, Note, Scene, Session
from hokm_tutor.game.round import Round
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import HokmError, Message


class DrillTable(Attempt):
    result: bool | None = None

    def choose(self, choice: Choice) -> None:
        super().choose(choice)
        if self.result is None:
            self.result = self.solved


Exercise: TypeAlias = DrillTable | PuzzleTable | MistakeTable


def button(name: str, /, *, main: bool = False, link: str | None = None, **values: object) -> Action:
    return Action(name, Message(f"mastery.action.{name}", **values), main, link=link)


def panel(**fields: Any) -> Scene:
    """A scene without cards."""
    return Scene(view=Round.deal(seed=0).view(0), felt=False, counting="off", **fields)


def notices(progress: Progress) -> tuple[Note, ...]:
    return tuple(Note(notice, "wrong") for notice in progress.notices())


class Series(Session):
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
        exercise = self.exercise
        scene = exercise.scene() if exercise else self._between()
        scene = replace(scene, notes=(*notices(self.progress), *scene.notes))
        if exercise is None:
            return scene
        actions = scene.actions
        if exercise.finished and not any(action.main for action in actions):
            actions = (button("onward", main=True), *actions)
        elif exercise.result is not None:
            actions = (*actions, button("onward"))
        elif self.may_skip:
            actions = (*actions, button("pass"))
        return replace(scene, title=self._title(), actions=actions)

    def choose(self, choice: Choice) -> None:
        if self.exercise is None:
            raise HokmError("table.not_your_turn")
        self.exercise.choose(choice)

    def press(self, name: str) -> None:
        assert self.exercise
        if name not in ("onward", "pass"):
            self.exercise.press(name)
            return
        results = self.results if self.exercise.result is None else [*self.results, self.exercise.result]
        self.exercise, self.results = self._following(results), results

    def step(self) -> None:
        if self.exercise:
            self.exercise.step()

    def game(self) -> Round | None:
        return self.exercise.game() if self.exercise else None
