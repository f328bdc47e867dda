"""The work that the teacher of a live class has set, and how far each pupil has got with it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.course.classroom.problems import lesson_title
from hokm_tutor.course.lessons.own import own_lessons
from hokm_tutor.course.lessons.reading import read_lesson, read_outline
from hokm_tutor.course.mastery.skills import TESTED_OUT, skills
from hokm_tutor.course.puzzles.collection import puzzles
from hokm_tutor.course.puzzles.files import write_copy
from hokm_tutor.course.puzzles.puzzle import ID_PREFIX, Puzzle
from hokm_tutor.learner.live.gathering import Gathering
from hokm_tutor.learner.live.handed import WORK
from hokm_tutor.learner.record import Answer
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players.ideas.themes import THEMES, theme_name

MOST_WORK, MOST_PUZZLES = 40, 30


class Headway(NamedTuple):
    done: int
    total: int

    @property
    def is_finished(self) -> bool:
        return self.done == self.total


class Answered(NamedTuple):
    """The ids in one pupil's record."""

    tried: frozenset[str]
    solved: frozenset[str]

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> "Answered":
        return cls(frozenset(one.id for one in answers), frozenset(one.id for one in answers if one.right))


@dataclass(frozen=True)
class Work:
    """A lesson, or a row of puzzles."""

    lesson: str = ""
    codes: Sequence[str] = ()
    texts: Mapping[str, str] = field(default_factory=dict)  # of the teacher's own puzzles, by code
    about: str = ""  # the puzzles' theme, or the name of their folder
    level: int | None = None  # theirs, if they were picked by it

    @property
    def page(self) -> str:
        return self.lesson or "puzzles"

    @property
    def link(self) -> str:
        return f"{self.page}.ipynb" + (f"?code={','.join(self.codes)}" if self.codes else "")

    @property
    def title(self) -> object:
        if self.lesson:
            return lesson_title(self.lesson)
        about = theme_name(self.about) if self.about in THEMES else self.about
        title = Message("board.work.puzzles", about=about) if about else Message("classroom.source.puzzles")
        return Message("board.work.at_level", title=title, level=self.level) if self.level else title

    def ids(self) -> Sequence[str]:
        """None for a lesson of the teacher's whose file has gone, or cannot be read."""
        try:
            return _drills(self.lesson) if self.lesson else [ID_PREFIX + code for code in self.codes]
        except HokmError:
            return ()

    def headway(self, ids: Sequence[str], answered: Answered) -> Headway:
        """A drill counts once it is solved. A puzzle counts once it is tried, since a miss is its result."""
        if self.lesson + TESTED_OUT in answered.solved:
            return Headway(len(ids), len(ids))
        return Headway(len((answered.solved if self.lesson else answered.tried).intersection(ids)), len(ids))


class SetWork:
    """It is the same for the whole class, and what is done is read from each pupil's record."""

    def __init__(self, gathering: Gathering) -> None:
        self._gathering = gathering
        self.all = {name: Work(**kept) for name, kept in gathering.store.all(WORK).items()}  # the earliest first
        gathering.on_answer.append(lambda pupil, _: gathering.changed(pupil) if self.all else None)

    def set_lesson(self, name: str) -> Work:
        if not _drills(name):
            raise HokmError("exercises.no_part", lesson=name, key="drills")
        return self._set(name, Work(lesson=name))

    def set_puzzles(self, row: Sequence[Puzzle], about: str = "", level: int | None = None) -> Work:
        if not 0 < len(row) <= MOST_PUZZLES:
            raise HokmError("board.work.how_many", most=MOST_PUZZLES, found=len(row))
        codes, shipped = list(dict.fromkeys(one.code for one in row)), {one.code for one in puzzles()}
        texts = {one.code: write_copy(one) for one in row if one.code not in shipped}
        return self._set(ID_PREFIX + ",".join(codes), Work(codes=codes, texts=texts, about=about, level=level))

    def take_back(self, name: str) -> None:
        self._gathering.store.drop(WORK, name)
        self.all.pop(name, None)
        self._gathering.changed()

    def of_pupil(self, answers: Sequence[Answer]) -> list[tuple[Work, Headway]]:
        answered = Answered.of(answers if self.all else ())
        return [(work, work.headway(ids, answered)) for work in self.all.values() if (ids := work.ids())]

    def _set(self, name: str, work: Work) -> Work:
        if name in self.all:
            raise HokmError("board.work.already", title=work.title)
        if len(self.all) >= MOST_WORK:
            raise HokmError("board.work.full", most=MOST_WORK)
        self._gathering.store.keep(WORK, name, asdict(work))
        self.all[name] = work
        self._gathering.changed()
        return work


def _drills(lesson: str) -> Sequence[str]:
    if lesson in skills():
        return [name for name, goal in read_outline(lesson).items() if goal != "game"]
    if (path := own_lessons().get(lesson)) is None:
        raise HokmError("exercises.unknown_lesson", word=lesson, known=(*skills(), *own_lessons()))
    return _own_drills(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=MOST_WORK)
def _own_drills(path: Path, edited: int) -> Sequence[str]:
    """Read again only once it is `edited`. Without drills, its game or its opening is the work."""
    lesson = read_lesson(path)
    return [one.id for one in lesson.drills] or [one.id for one in (lesson.game, lesson.opening) if one]
