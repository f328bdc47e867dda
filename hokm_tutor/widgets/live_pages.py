"""What only a live class shows: its own pages, and a strip on every page. They need no notebook."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hokm_tutor.activities.live.my_class import MY_CLASS
from hokm_tutor.activities.live.tables import Tables
from hokm_tutor.course.classroom.markbook import BOARD, Markbook
from hokm_tutor.course.classroom.poll import Poll
from hokm_tutor.course.classroom.work import SetWork
from hokm_tutor.learner.live.gathering import Gathering, Visit
from hokm_tutor.locales import Message
from hokm_tutor.widgets.board import board_page
from hokm_tutor.widgets.live_tables import tables_page
from hokm_tutor.widgets.my_class import class_page, strip_table


class LivePage(NamedTuple):
    title: Message
    show: Callable[[Visit, str], Sequence[object]]  # in a language: widgets and `Html`, from the top down
    for_teacher: bool = False


# By the name in the address. One that a notebook has too takes its place.
PAGES: dict[str, LivePage] = {
    BOARD: LivePage(Message("board.welcome.title"), board_page, for_teacher=True),
    MY_CLASS: LivePage(Message("lessons.menu.class"), class_page),
    "tables": LivePage(Message("lessons.menu.tables"), tables_page),
}

# Made when the server starts, so that they hear every answer and tick.
PARTS: tuple[Callable[[Gathering], object], ...] = (Tables, Markbook, Poll, SetWork)


def strip(visit: Visit, lang: str) -> Sequence[object]:
    """What stands under the menu of every page."""
    return (strip_table(visit, lang),)
