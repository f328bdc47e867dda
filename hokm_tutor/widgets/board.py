"""The host's first page in a live class."""

from collections import ChainMap
from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import traitlets

from hokm_tutor.activities.live.board import Board
from hokm_tutor.activities.live.setting_work import WorkPanel
from hokm_tutor.course.classroom.problems import lesson_title
from hokm_tutor.course.classroom.work import SetWork
from hokm_tutor.course.lessons.reading import START
from hokm_tutor.display.class_board import BoardHtml
from hokm_tutor.display.class_report import results_csv
from hokm_tutor.learner.class_code import drill_seed
from hokm_tutor.learner.live.gathering import Visit
from hokm_tutor.locales import HokmError, Message, key_for, language
from hokm_tutor.widgets.page_code import script, styles
from hokm_tutor.widgets.pages import IN_A_CLASS, IN_THE_BAR, UNDER_MORE, Html
from hokm_tutor.widgets.table import table_for

_DRAWINGS_KEPT = 8  # a press may be about one that has just been replaced


def board_page(visit: Visit, lang: str) -> Sequence[object]:
    gathering = visit.gathering
    board, work = Board(gathering), WorkPanel(gathering.part(SetWork), drill_seed(gathering.code))
    heading, about = Message("board.teach.title"), Message("board.teach.about")
    projector = f'<a href="projector.ipynb" target="_blank">{Message("board.teach.projector").html(lang)}</a>'
    teach = Html(f'<div class="prose"><h2>{heading.html(lang)}</h2><p>{projector} {about.html(lang)}</p></div>', "")
    return (
        BoardView(board, BoardHtml.people, visit, lang),
        teach,
        table_for(work, lang=lang),
        BoardView(board, BoardHtml.results, visit, lang),
    )


def page_title(page: str) -> object:
    if page in (*IN_THE_BAR, *UNDER_MORE, *IN_A_CLASS):
        return Message(key_for("lessons.menu.*", page, (*IN_THE_BAR, *UNDER_MORE, *IN_A_CLASS)))
    return Message("board.people.start") if page == START else lesson_title(page)


class BoardView(anywidget.AnyWidget):
    """A part of the board. The page changes only what differs, so the focus and half-typed text stay."""

    _esm = script("board.js")
    _css = styles("board.css")
    kit = traitlets.Dict().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, board: Board, part: Callable[[BoardHtml, Message | None], str], visit: Visit, lang: str) -> None:
        super().__init__(kit={"lang": lang, "dir": language(lang).direction})
        self._board, self._part, self._lang = board, part, lang
        self._offered = ChainMap[str, Callable[[str], object]]()
        self._refusal: Message | None = None  # it stays until the next press
        self._redraw()
        self.on_msg(self._receive)
        visit.listeners.append(self._redraw)

    def _receive(self, _: object, report: dict[str, Any], buffers: list[memoryview]) -> None:
        self._refusal = None
        try:
            if report["kind"] == "save":
                self.send({"name": "class-results.csv"}, [results_csv(self._board.markbook.results(), self._lang)])
            elif do := self._offered.get(report["name"]):
                do(str(report.get("line", "")))
        except HokmError as error:
            self._refusal = error.message
        self._redraw()

    def _redraw(self) -> None:
        drawing = BoardHtml(self._board, self._lang, page_title)
        if (html := self._part(drawing, self._refusal)) != self.html:
            self._offered.maps = [drawing.offered, *self._offered.maps[:_DRAWINGS_KEPT]]
            self.html = html
        else:
            self._offered.maps[0] = drawing.offered
