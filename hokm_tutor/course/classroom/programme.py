"""What the teacher has put on the projector: one deal, or a list of problems and a place in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hokm_tutor.course.classroom.problems import Listed, find_problem, own_drills, practice, some_puzzles
from hokm_tutor.course.games.my_table import MyTable
from hokm_tutor.course.games.replay_table import example_round
from hokm_tutor.course.lessons.exercises import Exercises
from hokm_tutor.course.lessons.reading import read_course, read_lesson
from hokm_tutor.course.scene import Setting
from hokm_tutor.game.match import Match
from hokm_tutor.game.round import Round
from hokm_tutor.learner.class_code import class_code, deal_seed, drill_seed
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import HokmError, Message

_GENERATED = 12  # practice drills or puzzles in a list
_MOST_NAMED = 30
_BEFORE_LESSONS = ("example", "match", "puzzles")  # the first options under "Show"


@dataclass(frozen=True)
class Programme:
    problems: Sequence[Listed] = ()
    place: int = 0
    deal: tuple[Round, Message] | None = None  # in place of problems, with its title
    source: int | None = None  # its option under "Show"; none for what was typed or pasted

    @property
    def has_more(self) -> bool:
        return self.place + 1 < len(self.problems)

    def form(self) -> tuple[Setting, ...]:
        sources = [*map(_source_title, _BEFORE_LESSONS), *(lesson.title for lesson in read_course())]
        chosen = len(sources) if self.source is None else self.source
        if self.source is None:
            sources.append(_source_title("own"))
        source = Setting("source", Message("classroom.demo.source"), tuple(sources), chosen)
        if not self.problems:
            return (source,)
        titles = tuple(listed.title for listed in self.problems)
        return source, Setting("problem", Message("classroom.demo.problem"), titles, self.place)


def from_names(names: str) -> Programme:
    """Puzzles' codes and drills' ids, with spaces or commas between."""
    return Programme([find_problem(name) for name in re.findall(r"[^\s,،]+", names)[:_MOST_NAMED]])


def from_lesson(lesson: Exercises, progress: Progress) -> Programme:
    seed = drill_seed(class_code(progress))
    return Programme([*own_drills(lesson), *practice(lesson, seed, range(1, _GENERATED + 1))])


def from_source(option: int, progress: Progress) -> Programme | None:
    """None for the last option, which stands for what is on show already."""
    names = [*_BEFORE_LESSONS, *(lesson.name for lesson in read_course())]
    if option == len(names):
        return None
    name = names[option]
    if option >= len(_BEFORE_LESSONS):
        return replace(from_lesson(read_lesson(name), progress), source=option)
    if name == "puzzles":
        return Programme(some_puzzles(drill_seed(class_code(progress)), _GENERATED), source=option)
    deal = _class_deal(progress) if name == "match" else example_round()
    return Programme(deal=(deal, _source_title(name)), source=option)


def _class_deal(progress: Progress) -> Round:
    if (code := class_code(progress)) is None:
        raise HokmError("classroom.code.none")
    return Match.new(MyTable.recall(progress).rules, deal_seed(code)).round


def _source_title(name: str) -> Message:
    return Message(f"classroom.source.{name}")
