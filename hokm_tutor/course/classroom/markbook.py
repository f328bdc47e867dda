"""A live class's results as its answers arrive, and who is stuck."""

import time
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from hokm_tutor.course.classroom.problems import find_problem
from hokm_tutor.course.classroom.results import (
    MOST_MISSED,
    ClassResults,
    Missed,
    Pupil,
    misses,
    skills_in,
    very_first_tries,
)
from hokm_tutor.course.classroom.work import Answered
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.mastery.skills import Mastery
from hokm_tutor.game.folding import clean
from hokm_tutor.learner.live.gathering import Gathering
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Answer
from hokm_tutor.locales import HokmError, Message

BOARD = "board"  # the page that shows it
WRONG_IN_A_ROW, STILL_MINUTES, RECENT_MINUTES = 3, 2, 10
_EVERY_SECONDS = 1
_STEP_SECONDS = 0.01  # of each tick; the rest waits for the next, so that pupils' clicks come between


class Marks(NamedTuple):
    """What the board needs of one record."""

    answers: Sequence[Answer]
    skills: dict[str, Mastery]
    firsts: dict[str, bool]
    answered: Answered

    @classmethod
    def of(cls, answers: Sequence[Answer]) -> "Marks":
        return cls(answers, skills_in(answers), very_first_tries(answers), Answered.of(answers))


def why_stuck(answers: Sequence[Answer], last_active: float, now: float) -> Message | None:
    recent = [one for one in answers[-WRONG_IN_A_ROW:] if now - one.at < 60 * RECENT_MINUTES]
    if not recent or recent[-1].right:
        return None
    if len(recent) == WRONG_IN_A_ROW and not any(one.right for one in recent):
        return Message("board.stuck.wrong", count=WRONG_IN_A_ROW)
    return Message("board.stuck.still") if now - max(last_active, recent[-1].at) >= 60 * STILL_MINUTES else None


class Markbook:
    """It goes through the records once a second, in small steps, and only while a board is open."""

    def __init__(self, gathering: Gathering) -> None:
        self._gathering = gathering
        self.marks: dict[int, Marks] = {}
        self._records: dict[int, Progress] = {}  # each parses its file again only once that has changed
        self._missed: tuple[Missed, ...] = ()
        self._titles: dict[str, Message | None] = {}  # none for what the projector cannot show
        self._read = cache(read_lesson)
        self._steps: Iterator[bool] = iter(())
        self._due = 0.0
        gathering.on_tick.append(self._tick)
        gathering.on_removal.append(self._forget)

    def by_name(self) -> list[int]:
        names = self._gathering.roster.names
        return sorted(self.marks, key=lambda number: clean(names[number]).casefold())

    def results(self) -> ClassResults:
        names, code = self._gathering.roster.names, self._gathering.code
        pupils = (Pupil(names[number], code, self.marks[number].skills) for number in self.by_name())
        return ClassResults(tuple(pupils), self._missed, ())

    def _forget(self, number: int) -> None:
        self.marks.pop(number, None)
        self._records.pop(number, None)

    def _tick(self) -> None:
        until = time.perf_counter() + _STEP_SECONDS
        while next(self._steps, False):
            if time.perf_counter() > until:
                return
        if self._gathering.clock() >= self._due and any(visit.page == BOARD for visit in self._gathering.visits):
            self._steps, self._due = self._go_through(), self._gathering.clock() + _EVERY_SECONDS

    def _go_through(self) -> Iterator[bool]:
        """Every record is read, since an import or a reset changes one with no answer to hear."""
        gathering = self._gathering
        for number in list(gathering.roster.names):
            if number in gathering.roster.names:  # or was removed between two steps
                answers = self._records.setdefault(number, gathering.progress(number)).label().answers
                if number not in self.marks or self.marks[number].answers != answers:
                    self.marks[number] = Marks.of(answers)
                yield True
        found: list[Missed] = []
        for name, missed, tried in misses(marks.firsts for marks in self.marks.values()):
            if title := self._title(name):
                found.append(Missed(name, title, missed, tried))
            if len(found) == MOST_MISSED:
                break
            yield True
        self._missed = tuple(found)
        for visit in gathering.visits:
            visit.is_stale |= visit.page == BOARD

    def _title(self, name: str) -> Message | None:
        if name not in self._titles:
            try:
                self._titles[name] = find_problem(name, self._read).title
            except HokmError:
                self._titles[name] = None
        return self._titles[name]
