"""All the open pages of a gathering: making one for a person, and ending those that nobody may or will use again."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path
from secrets import compare_digest
from typing import Any

from hokm_tutor.course.coding.track import NEXT
from hokm_tutor.learner.live.gathering import Gathering, Visit
from hokm_tutor.learner.live.roster import TEACHER, device_of
from hokm_tutor.locales import LANGUAGES, HokmError, Message
from hokm_tutor.serving.live.cells import run_cell
from hokm_tutor.serving.live.open_page import OpenPage
from hokm_tutor.serving.live.turns import Haste, Turns
from hokm_tutor.serving.notebooks import has_notebook, read_notebook
from hokm_tutor.widgets.live_pages import PAGES, PARTS, strip
from hokm_tutor.widgets.pages import menu

MOST_PAGES = 6  # open at once, for one pupil
_MOST_FOR_TEACHER = 30
_KEPT_SECONDS = 15 * 60  # for a page whose browser has gone quiet
_FOR_TEACHER = ("teach", "projector")
_CODING = {*NEXT, *NEXT.values()}
Cell = dict[str, Any]


class Refusal(HokmError):
    def __init__(self, status: int, why: Message) -> None:
        super().__init__(why)
        self.status = status


class School:
    def __init__(self, gathering: Gathering, notebooks: Path, lang: str) -> None:
        self.gathering, self.lang, self._notebooks = gathering, lang, notebooks
        self.turns = Turns(after_each=self._settle)
        self.pages: dict[str, OpenPage] = {}
        self._teachers_device = device_of(gathering.roster.key)
        # Browsers keep cookies by host and not by port, and a teacher may have several classes.
        self.cookie = f"hokm-{device_of(self._teachers_device)[:8]}"
        for part in PARTS:
            gathering.part(part)

    def whose(self, device: str) -> int | None:
        return TEACHER if compare_digest(device, self._teachers_device) else self.gathering.roster.whose(device)

    async def open(self, number: int, device: str, lang: str, name: str, query: str) -> tuple[OpenPage, list[Cell]]:
        """A new page, and its cells with their outputs."""
        visit = Visit(self.gathering, number, name, query)
        with visit.current():  # a pupil finds only those of the teacher's lessons that are set
            sources = self._sources(visit, lang)
        self._make_room(visit)
        page = OpenPage(visit, device, lang)
        self.pages[page.id] = page
        cells: list[Cell] = []
        for source in sources:
            if isinstance(source, str):
                cells.append({"cell_type": "markdown", "source": source, "metadata": {}})
            else:
                outputs = await self.turns.take(Haste.STEP, partial(self._show, page, source))
                cells.append({"cell_type": "code", "outputs": outputs, "metadata": {}})
        return page, cells

    def close(self, page: OpenPage) -> None:
        self.pages.pop(page.id, None)
        page.close()

    def tick(self) -> None:
        for page in list(self.pages.values()):
            if not page.write and self.gathering.clock() - page.alone_since > _KEPT_SECONDS:
                self.close(page)
        self.gathering.tick()

    def _show(self, page: OpenPage, make: Callable[[], Any]) -> list[Any]:
        return page.show(make) if page.id in self.pages else []  # it may have had to make room for a later one

    def _sources(self, visit: Visit, lang: str) -> list[str | Callable[[], Any]]:
        """Prose, and what makes each output. The strip stands under the menu, which is the first of those."""
        name, own = visit.page, PAGES.get(visit.page)
        path = Path(lang, f"{name}.ipynb")
        if lang not in LANGUAGES or not (own or has_notebook(self._notebooks, path)):
            raise Refusal(404, Message("live.page.missing"))
        if not visit.is_teacher and (own.for_teacher if own else name in _FOR_TEACHER):
            raise Refusal(403, Message("live.page.for_teacher"))
        if name in _CODING:
            raise Refusal(403, Message("live.page.coding"))
        sources: list[str | Callable[[], Any]]
        if own:
            sources = [lambda: [menu(name, lang=lang)], f"# {own.title.html(lang)}", partial(own.show, visit, lang)]
        else:
            names: dict[str, Any] = {"__name__": "__main__"}
            cells = read_notebook(self._notebooks, path)["cells"]
            texts = ((cell["cell_type"], "".join(cell["source"])) for cell in cells if _is_for_a_class(cell))
            sources = [partial(run_cell, text, names) if kind == "code" else text for kind, text in texts]
        sources.insert(1, partial(strip, visit, lang))
        return sources

    def _make_room(self, visit: Visit) -> None:
        theirs = [page for page in self.pages.values() if page.visit.number == visit.number]
        most = _MOST_FOR_TEACHER if visit.is_teacher else MOST_PAGES
        if len(theirs) >= most:
            if not (quiet := [page for page in theirs if not page.write]):
                raise Refusal(429, Message("live.page.too_many", most=most))
            self.close(min(quiet, key=lambda page: page.alone_since))

    def _settle(self) -> None:
        for page in list(self.pages.values()):
            if self.whose(page.device) != page.visit.number:  # removed, or moved to another device
                self.close(page)
        try:
            self.gathering.redraw()
        except Exception:
            logging.getLogger(__name__).exception("A page could not be redrawn")


def _is_for_a_class(cell: Cell) -> bool:
    return cell["cell_type"] != "raw" and "not-in-a-live-class" not in cell["metadata"].get("tags", ())
