"""A class, or a family, gathered at one server: its people, their open pages, and the news that passes between them.

It all runs in one thread, so nothing here needs a lock, and nothing may take long.
"""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from hokm_tutor.learner.class_code import fold_code, join_class, tidy_code
from hokm_tutor.learner.live.roster import TEACHER, Roster
from hokm_tutor.learner.live.store import ClassStore
from hokm_tutor.learner.progress import FIRST_LEARNER, Progress
from hokm_tutor.learner.query import VISITED_QUERY
from hokm_tutor.learner.record import Answer
from hokm_tutor.learner.tab import VISITED_TAB, Tab
from hokm_tutor.locales import Message

_Part = TypeVar("_Part")


class Gathering:
    """People are known by number: `TEACHER`, or a pupil's in the roster. Each pupil has a learner's folder."""

    def __init__(self, home: Path, name: str | None = None, *, clock: Callable[[], float] = time.time) -> None:
        self.code = None if name is None else tidy_code(name)  # the class's name is its class code
        self.folder = home / "classes" / ("class" if name is None else f"class-{fold_code(name)}")
        self.store = ClassStore(self.folder / "class.sqlite")
        self.roster = Roster(self.store)
        self.clock = clock
        self.origin = ""  # where pupils find the server, such as http://192.168.1.20:8866
        self.visits: list[Visit] = []  # the pages that are connected now, the latest last
        self.on_answer: list[Callable[[int, Answer], object]] = []
        self.on_removal: list[Callable[[int], object]] = []  # each forgets what it keeps about that pupil
        self.on_tick: list[Callable[[], object]] = []  # called several times a second
        self._teacher = Progress(home)
        self._parts: dict[object, Any] = {}

    @property
    def address(self) -> str:
        return f"{self.origin}/{self.roster.word}"

    def part(self, kind: Callable[["Gathering"], _Part]) -> _Part:
        """The one of this kind that everybody shares, such as the tables."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: _Part = self._parts[kind]
        return part

    def name(self, number: int) -> str | Message:
        if number == TEACHER:
            return self._teacher.label().name or Message("live.host")
        return self.roster.names.get(number) or Message("live.gone")

    def progress(self, number: int) -> Progress:
        """A new one each time, since it carries notices for the page that uses it."""
        if number == TEACHER:
            progress = Progress(self._teacher.home, self._teacher.learner)
            progress.tab_class = self.code  # so the projector has the same practice as the pupils
            return progress
        progress = Progress(self._home(number), FIRST_LEARNER)
        progress.listeners.append(lambda answer: [hear(number, answer) for hear in self.on_answer])
        return progress

    def is_here(self, number: int) -> bool:
        return any(visit.number == number for visit in self.visits)

    def changed(self, *numbers: int) -> None:
        """These people's pages, or everybody's, have something new to show. Each is redrawn once, very soon."""
        for visit in self.visits:
            visit.is_stale |= not numbers or visit.number in numbers

    def redraw(self) -> None:
        for visit in [visit for visit in self.visits if visit.is_stale]:
            visit.is_stale = False
            with visit.current():
                for refresh in visit.listeners:
                    refresh()

    def tick(self) -> None:
        for step in self.on_tick:
            step()

    def arrive(self, visit: "Visit") -> None:
        self.visits.append(visit)
        self.changed(TEACHER, visit.number)

    def leave(self, visit: "Visit") -> None:
        self.visits.remove(visit)
        self.changed(TEACHER)

    def join(self, typed: str, device: str) -> None:
        if (number := self.roster.join(typed, device)) is not None:
            self._label(number)
            join_class(self.progress(number), self.code)
        self.changed(TEACHER)

    def rename(self, number: int, typed: str) -> None:
        self.roster.rename(number, typed)
        self._label(number)
        self.changed()

    def remove(self, number: int) -> None:
        """Deletes all that is kept about the pupil."""
        self.roster.remove(number)
        for forget in self.on_removal:
            forget(number)
        shutil.rmtree(self._home(number), ignore_errors=True)
        self.changed()

    def _home(self, number: int) -> Path:
        return self.folder / "pupils" / str(number)

    def _label(self, number: int) -> None:
        self.progress(number).insist(lambda record: record.named(self.roster.names[number]))


class Visit(Tab):
    """One open page of one person. Whatever is in `listeners` is called when the gathering has news for them."""

    def __init__(self, gathering: Gathering, number: int, page: str, query: str = "") -> None:
        super().__init__(gathering.progress(number))
        self.gathering, self.number, self.page, self.query = gathering, number, page, query
        self.is_page, self.is_stale = True, False
        self.last_active = gathering.clock()  # when it opened, or the person last pressed something on it

    @property
    def is_teacher(self) -> bool:
        return self.number == TEACHER

    @property
    def owner(self) -> str:
        return ""  # the device says whose it is, and an address cannot

    @contextmanager
    def current(self) -> Iterator[None]:
        """Within this, it is `this_tab()`, and its query is `page_query()`."""
        tab, query = VISITED_TAB.set(self), VISITED_QUERY.set(self.query)
        try:
            yield
        finally:
            VISITED_TAB.reset(tab)
            VISITED_QUERY.reset(query)


def this_visit() -> Visit | None:
    """`None` outside a live class."""
    return tab if isinstance(tab := VISITED_TAB.get(None), Visit) else None
