"""A page for somebody who is in, and the socket by which its widgets talk."""

import json
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from tornado.ioloop import IOLoop
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from hokm_tutor.learner.live.roster import TEACHER
from hokm_tutor.locales import LANGUAGES, Message
from hokm_tutor.serving.live.handler import ClassHandler
from hokm_tutor.serving.live.open_page import OpenPage
from hokm_tutor.serving.live.school import Refusal
from hokm_tutor.serving.live.turns import Haste

_LEFT, _GONE = 4000, 4404  # why a socket closes, as in class.js
LARGEST_REPORT = 1_100_000  # bytes. A table sends a larger file in parts, and has its own limit for the whole
# By the kind of report: what a page asks for with nobody pressing anything.
_UNHURRIED = {"step": Haste.STEP, "idle": Haste.IDLE}  # what a page asks for with nobody pressing anything


class Page(ClassHandler):
    async def get(self, lang: str, name: str) -> None:
        self.lang = lang if lang in LANGUAGES else self.lang
        if self.number is None:
            return self.ask_word()
        try:
            page, cells = await self.school.open(self.number, self.device, lang, name, self.request.query)
        except Refusal as refusal:
            return self.draw_door("message", status=refusal.status, trouble=refusal.message)
        lost = Message("live.page.lost").text(lang)
        return self.draw("class.html.j2", nb={"cells": cells, "metadata": {}}, state=page.first_state(), lost=lost)


class Missing(ClassHandler):
    def prepare(self) -> None:
        self.send_error(404)


class Socket(ClassHandler, WebSocketHandler):
    """A report is a line of JSON, and then the bytes of any files."""

    _page: OpenPage | None = None

    @property
    def max_message_size(self) -> int:
        return super().max_message_size if self.number == TEACHER else LARGEST_REPORT

    def open(self, page_id: str) -> None:
        page = self.school.pages.get(page_id)
        if page is None or page.device != self.device or self.number is None:
            return self.close(_GONE)
        self.set_nodelay(True)
        self._page, self._due = page, dict[tuple[str, Haste], dict[str, Any]]()
        return page.connect(self._write)

    async def on_message(self, message: str | bytes) -> None:
        if not (self._page and isinstance(message, bytes)):  # text only finds out whether the line is dead
            return
        header, _, files = message.partition(b"\n")
        try:
            report = json.loads(header)
            name, content = str(report["widget"]), dict(report["content"])
            buffers = [files[start:end] for start, end in pairwise([0, *accumulate(report["sizes"])])]
            haste = _UNHURRIED.get(content.get("kind", ""))
        except (ValueError, LookupError, TypeError, RecursionError):
            self.close()
            return
        if haste is None:
            self._page.visit.last_active = self.school.gathering.clock()
            await self._hear(Haste.CLICK, partial(self._page.receive, name, content, buffers))
        elif name in self._page.widgets:  # it must not hold up a click, and only the latest matters
            if (name, haste) not in self._due:
                IOLoop.current().spawn_callback(self._hear, haste, partial(self._step, self._page, name, haste))
            self._due[name, haste] = content

    def on_close(self) -> None:
        if self._page and self._page.write == self._write:
            self._page.disconnect()
            if self.close_code == _LEFT:
                self.school.close(self._page)

    def _step(self, page: OpenPage, name: str, haste: Haste) -> None:
        page.receive(name, self._due.pop((name, haste)), [])

    async def _hear(self, haste: Haste, work: partial[None]) -> None:
        try:
            await self.school.turns.take(haste, work)
        except TimeoutError:
            if page := self._page:
                page.send(trouble=Message("live.too_slow").text(page.lang))

    def _write(self, text: str | None) -> None:
        if text is None:
            self.close(_GONE)
        else:
            with suppress(WebSocketClosedError):  # its page will catch up, if it comes back
                self.write_message(text).add_done_callback(lambda sent: sent.exception())
