"""What the teacher has put on the projector: one deal, or a list of problems and a place in it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.games.replay import example_round
from hokm_tutor.course.classroom.problems import Listed, find_problem, lesson_titles, own_drills, practice, some_puzzles
from hokm_tutor.course.lessons.exercises import Exercises
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.game.match import Match
from hokm_tutor.game.round import Round
from hokm_tutor.learner.class_code import class_code, deal_seed, drill_seed
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import HokmError, Message, key_for
from hokm_tutor.table.fields import Setting

_GENERATED = 12  # practice drills or puzzles in a list
_MOST_NAMED = 30
_BEFORE_LESSONS = ("example", "match", "puzzles")  # the first options under "Show"
_OWN = "own"  # what was typed or pasted


@dataclass(frozen=True)
class Programme:
    problems: Sequence[Listed] = ()
    place: int = 0
    deal: tuple[Round, Message] | None = None  # in place of problems, with its title
    source: str = _OWN  # its option under "Show"
    names: str = ""  # of its problems, if they were typed or linked

    @cached_property
    def titles(self) -> dict[str, object]:
        return lesson_titles()

    @property
    def has_more(self) -> bool:
        return self.place + 1 < len(self.problems)

    def form(self, show: Callable[["Programme"], None], progress: Progress) -> tuple[Setting[Any], ...]:
        def change_source(name: str) -> None:
            if name != _OWN:
                show(from_source(name, progress))

        sources: dict[str, object] = {name: _source_title(name) for name in _BEFORE_LESSONS}
        sources |= self.titles
        sources.setdefault(self.source, _source_title(_OWN))
        source = Setting("source", Message("classroom.demo.source"), sources, self.source, change_source)
        if not self.problems:
            return (source,)
        titles, label = {at: listed.title for at, listed in enumerate(self.problems)}, Message("classroom.demo.problem")
        return source, Setting("problem", label, titles, self.place, lambda at: show(replace(self, place=at)))


def from_names(names: str) -> Programme:
    """Puzzles' codes and drills' ids, with spaces or commas between."""
    named = re.findall(r"[^\s,،]+", names)[:_MOST_NAMED]
    return Programme([find_problem(name) for name in named], names=" ".join(named))


def from_lesson(lesson: Exercises, progress: Progress) -> Programme:
    seed = drill_seed(class_code(progress))
    return Programme([*own_drills(lesson), *practice(lesson, seed, range(1, _GENERATED + 1))])


def from_source(name: str, progress: Progress) -> Programme:
    if name not in _BEFORE_LESSONS:
        return replace(from_lesson(read_lesson(name), progress), source=name)
    if name == "puzzles":
        return Programme(some_puzzles(drill_seed(class_code(progress)), _GENERATED), source=name)
    deal = _class_deal(progress) if name == "match" else example_round()
    return Programme(deal=(deal, _source_title(name)), source=name)


def _class_deal(progress: Progress) -> Round:
    if (code := class_code(progress)) is None:
        raise HokmError("classroom.code.none")
    return Match.new(MyTable.recall(progress).rules, deal_seed(code)).round


def _source_title(name: str) -> Message:
    return Message(key_for("classroom.source.*", name, (*_BEFORE_LESSONS, _OWN)))
