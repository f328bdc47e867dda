"""One exercise: a function to write, and the cases that it is tried on."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from hokm_tutor.course.coding.answers import AnswerForm
from hokm_tutor.course.coding.cases import Case, size


@dataclass(frozen=True, kw_only=True, eq=False)
class Task:
    solution: Callable[..., Any]
    answer: Callable[..., Any]  # the engine's, for the same arguments: a value, `AnyOf`, `Near` or `SuchThat`
    form: AnswerForm
    hard: Sequence[Case]
    seeded: Callable[[Random], Case]
    count: int = 300  # of seeded cases
    seconds: float = 0.5  # after which one call is taken to be endless; allow for a browser on a slow machine

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def part(self) -> str:
        return self.solution.__module__.rpartition(".")[2]

    @property
    def parameters(self) -> tuple[str, ...]:
        return tuple(inspect.signature(self.solution).parameters)

    @cached_property
    def cases(self) -> list[Case]:
        """The smallest first, so the first that fails is the easiest to think about."""
        chance = Random(self.name)
        return sorted([*self.hard, *(self.seeded(chance) for _ in range(self.count))], key=size)
