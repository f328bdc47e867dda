"""What a live class adds to a pupil's pages: their own page, and the strip that the class's question comes through."""

from collections.abc import Sequence

from hokm_tutor.activities.live.my_class import MyClass, Strip, TakingHome
from hokm_tutor.course.classroom.poll import Poll
from hokm_tutor.learner.live.gathering import Visit
from hokm_tutor.locales import Message
from hokm_tutor.table.host import Host
from hokm_tutor.widgets.page_code import script, styles
from hokm_tutor.widgets.pages import Html
from hokm_tutor.widgets.table import Table, tab_table, table_for


class StripTable(Table):
    """It takes no room while it has nothing to say, and covers the page while it has a felt."""

    _esm = script("strip.js")
    _css = Table._css + styles("strip.css")


def strip_table(visit: Visit, lang: str) -> Table:
    host, poll = Host(Strip(visit), visit), visit.gathering.part(Poll)
    shown = poll.serial

    def refresh() -> None:
        nonlocal shown
        if shown != poll.serial:  # a card that was tapped for the last question is no vote in this one
            shown, host.serial = poll.serial, host.serial + 1
        host.refresh()

    visit.listeners.append(refresh)
    return StripTable(host, lang=lang)


def class_page(visit: Visit, lang: str) -> Sequence[object]:
    if visit.is_teacher:
        told = Message("board.mine.teacher").html(lang)
        return (Html(f'<p>{told} <a href="board.ipynb">{Message("lessons.menu.board").html(lang)}</a></p>', told),)
    heading = Message("board.mine.take_home").html(lang)
    return (
        tab_table(MyClass(visit), lang=lang),
        Html(f'<div class="prose"><h2>{heading}</h2></div>', heading),
        table_for(TakingHome(visit), lang=lang),
    )
