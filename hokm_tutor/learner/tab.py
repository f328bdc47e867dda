"""A browser's tab belongs to one learner and one class, whatever other tabs choose.

The page keeps `Tab.owner` and hands it back in the query of each page that it opens or reloads.
"""

import os
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from hokm_tutor.learner.class_code import SETTING, class_code, code_in, join_class
from hokm_tutor.learner.home import learner_home
from hokm_tutor.learner.learners import learners
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.query import QUERY_VARIABLE, page_query
from hokm_tutor.locales import HokmError

LEARNER, IN_CLASS = "learner", "in"  # the names in `Tab.owner`
JOIN = "class"  # in a teacher's link, which joins the class once


class Tab:
    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self.is_page = False  # on which the code cannot be edited, and so is not the learner's own
        self.listeners: list[Callable[[], None]] = []  # the page's panels, each of which may change what another shows

    @property
    def owner(self) -> str:
        code = class_code(self.progress)
        return urlencode({LEARNER: self.progress.learner, **({IN_CLASS: code} if code else {})})

    def redraw(self) -> None:
        for listener in self.listeners:
            listener()

    def hand_to(self, progress: Progress) -> None:
        """This tab, and any that is opened from now on, is this learner's."""
        progress.make_current()
        self.progress = progress


VISITED_TAB: ContextVar[Tab] = ContextVar("tab")  # in a live class, where all pages share a process


def this_tab() -> Tab:
    """The same for every cell of a page."""
    if visited := VISITED_TAB.get(None):
        return visited
    home = learner_home()
    return _tab(home, os.environ.get(QUERY_VARIABLE, ""), None if LEARNER in page_query() else Progress(home).learner)


def arrive(query: str, *, is_page: bool = False) -> str:
    """Begin the page that has this query, and return the owner of its tab."""
    _tab.cache_clear()  # the static site's pages share a kernel
    os.environ[QUERY_VARIABLE] = f"{LEARNER}={Progress().learner}&{query}"
    tab = this_tab()
    tab.progress.tab_class = class_code(tab.progress)
    tab.is_page = is_page
    return tab.owner


@lru_cache(maxsize=1)
def _tab(home: Path, query: str, current: int | None) -> Tab:
    asked = dict(parse_qsl(query))
    progress = next((one for one in learners(home) if str(one.learner) == asked.get(LEARNER)), Progress(home, current))
    progress.tab_class = code_in({SETTING: asked.get(IN_CLASS, "")})
    if JOIN in asked:
        try:
            join_class(progress, asked[JOIN])
        except HokmError as error:
            progress.tell(error.message)
    return Tab(progress)
