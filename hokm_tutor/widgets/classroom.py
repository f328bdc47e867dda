"""The pages for a class: its code, the projector, and the results."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from hokm_tutor.activities.classroom.panels import CodePanel, HandInPanel
from hokm_tutor.activities.classroom.printing import Order, Printing
from hokm_tutor.activities.classroom.programme import from_lesson, from_names
from hokm_tutor.activities.classroom.projector import Projector
from hokm_tutor.activities.live.asking import ClassProjector
from hokm_tutor.activities.room import Room
from hokm_tutor.course.classroom.poll import Poll
from hokm_tutor.course.classroom.problems import Problem
from hokm_tutor.course.classroom.results import LARGEST_RESULT, MOST_FILES, HandedIn, folder_files, gather, too_large
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.display.class_report import report_html, results_csv
from hokm_tutor.display.markup import section
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation import write_game
from hokm_tutor.game.round import Round
from hokm_tutor.learner.live.gathering import this_visit
from hokm_tutor.learner.query import page_query
from hokm_tutor.learner.record_file import MOST_BYTES
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.locales import HokmError, Message, catalogue, check_language
from hokm_tutor.widgets.page_code import script
from hokm_tutor.widgets.table import Table, tab_table, table_for


def class_code_box(*, for_teacher: bool = False, lang: str = "en") -> Table:
    """Where the class code is typed. With `for_teacher` it also gives a link that carries the code.

    Returns a widget in the language `lang`.
    """
    return tab_table(CodePanel(this_tab(), for_teacher=for_teacher), lang=lang)


def hand_in(*, lang: str = "en") -> Table:
    """Where a pupil gives a name, and downloads the file for the teacher.

    Returns a widget in the language `lang`.
    """
    return tab_table(HandInPanel(this_tab()), lang=lang)


def projector(show: Round | Match | str | None = None, *, lesson: str | Path | None = None, lang: str = "en") -> Table:
    """The demo table. `show` is a game, its text, or puzzles' codes and drills' ids; `lesson` may be your own file.

    Returns a widget in the language `lang`.
    """
    room, visit = Room(this_tab().progress), this_visit()
    table = ClassProjector(room, visit.gathering.part(Poll)) if visit and visit.is_teacher else Projector(room)
    room.enter(table)
    if lesson is not None:
        table.show(from_lesson(read_lesson(lesson), room.progress))
    elif show is not None:
        table.open(write_game(show) if isinstance(show, Round | Match) else show)
    elif linked := page_query().get("show"):
        try:
            table.show(from_names(linked))
        except HokmError as error:
            room.progress.tell(error.message)
    return tab_table(room, lang=lang) if visit else table_for(room, lang=lang)


def worksheets(*, lang: str = "en") -> Table:
    """A panel that makes a sheet of drills or puzzles, or its key, as a PDF. It also checks your own lessons.

    Returns a widget in the language `lang`.
    """

    def draw(problems: Sequence[Problem], title: Message, order: Order) -> bytes:
        from hokm_tutor.display.worksheet import answer_key, worksheet  # slow to load

        return (answer_key if order.key else worksheet)(problems, title, lang=lang, paper=order.paper)

    return tab_table(Printing(this_tab(), draw if find_spec("fpdf") else None), lang=lang)


def class_results(folder: str | Path | None = None, *, lang: str = "en") -> "ClassReport":
    """The heat map of the pupils' files in a `folder`, and of any that are dropped on it.

    Returns a widget in the language `lang`.
    """
    return ClassReport(folder, lang=lang)


class ClassReport(anywidget.AnyWidget):
    """A place to drop pupils' files, and what they add up to. Nothing is kept once the page is closed."""

    _esm = script("results.js")
    kit = traitlets.Dict().tag(sync=True)
    report = traitlets.Dict().tag(sync=True)

    def __init__(self, folder: str | Path | None = None, *, lang: str = "en") -> None:
        self._lang = check_language(lang)
        self._files: list[HandedIn] = [] if folder is None else list(folder_files(Path(folder).expanduser()))
        self._serial, self._overfull = 0, False
        kit = {"frame": section("", lang), "words": catalogue(lang, "classroom")["drop"], "most_bytes": LARGEST_RESULT}
        kit |= {"largest_export": MOST_BYTES}
        super().__init__(kit=kit, report=self._report())
        self.on_msg(self._receive)

    def __repr__(self) -> str:
        return Message("classroom.results.not_running").text(self._lang)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        still = f'<div class="hokm-still" dir="auto"><p>{escape(repr(self))}</p></div>'
        return data | {"text/plain": repr(self), "text/html": still}, metadata

    def _receive(self, _: object, sent: dict[str, Any], buffers: list[memoryview]) -> None:
        """Files come in batches, each with a buffer; the page reports those that it could not read."""
        if sent["kind"] == "clear":
            self._files, self._overfull = [], False
        faults = {"large": too_large(), "unreadable": Message("mastery.file.foreign")}
        for (name, fault), buffer in zip(sent.get("files", ()), buffers, strict=True):
            self._overfull |= len(self._files) >= MOST_FILES
            if not self._overfull:
                self._files.append((name, faults.get(fault) or bytes(buffer)))
        if sent["kind"] != "more":
            self.report = self._report()

    def _report(self) -> dict[str, Any]:
        self._serial += 1
        if not self._files:
            return {"serial": self._serial, "html": "", "csv": None}
        results = gather(self._files)
        if self._overfull:
            results = replace(
                results, notices=(Message("classroom.results.too_many", most=MOST_FILES), *results.notices)
            )
        sheet = b64encode(results_csv(results, self._lang)).decode() if results.pupils else None
        return {"serial": self._serial, "html": report_html(results, self._lang), "csv": sheet}
