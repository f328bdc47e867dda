"""The card table: one widget that shows a host's scene and reports what was pressed."""

import time
from base64 import b64encode
from html import escape
from typing import Any

import anywidget
import traitlets

from hokm_tutor.display.cards import card_back, card_defs
from hokm_tutor.display.pictures import cards_picture, table_picture
from hokm_tutor.game.cards import Cards
from hokm_tutor.game.notation import LARGEST_FILE
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.locales import Message, catalogue, check_language, language
from hokm_tutor.table.commands import Advance, Change, Choose, Command, Fetch, Open, Press, Submit
from hokm_tutor.table.fields import Upload
from hokm_tutor.table.host import Host
from hokm_tutor.table.scene import Activity
from hokm_tutor.widgets.counting import counting_state
from hokm_tutor.widgets.page_code import script, styles
from hokm_tutor.widgets.pages import badges
from hokm_tutor.widgets.state import page_state


def table_for(activity: Activity, *, lang: str = "en") -> "Table":
    """An activity on a host of its own."""
    return Table(Host(activity, this_tab()), lang=lang)


def tab_table(activity: Activity, *, lang: str = "en") -> "Table":
    """The same for a panel that can change whose tab it is. The page's other such panels, and its menu, follow."""
    host = Host(activity, this_tab())
    host.tab.listeners.append(host.refresh)
    return Table(host, lang=lang, tells_tab=True)


class Table(anywidget.AnyWidget):
    """The page asks for each paced step, so the kernel needs no timers or threads and a closed page costs nothing."""

    _esm = script("table.js")
    _css = styles("felt.css", "panel.css", "tricks.css", "projector.css")
    kit = traitlets.Dict().tag(sync=True)
    state = traitlets.Dict().tag(sync=True)

    def __init__(self, host: Host, *, lang: str = "en", tells_tab: bool = False) -> None:
        self._host, self._lang, self._tells_tab = host, check_language(lang), tells_tab
        self._counting: bool | None = None  # the learner's own choice, once made
        self._guessing = False
        self._upload = bytearray()  # a large file comes in parts
        kit = {
            "lang": lang,
            "dir": language(lang).direction,
            "words": catalogue(lang, "table")["page"],
            "defs": card_defs(),
            "back": card_back(),
            "most_bytes": LARGEST_FILE,
        }
        super().__init__(kit=kit, state=self._state())
        self.on_msg(self._receive)
        host.listeners.append(self._redraw)

    def __repr__(self) -> str:
        return Message("table.not_running").text(self._lang)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/plain": repr(self), "text/html": self._still()}, metadata

    def _still(self) -> str:
        """What a notebook shows with no kernel. Only an <img> survives in one that is not trusted."""
        felt, lang = self._host.scene().felt, self._lang
        if felt and felt.turned_up is None:
            picture = table_picture(felt.view, lang=lang, open_hands=felt.open_hands)
        else:
            picture = cards_picture("AS AH AC AD", lang=lang)
        source = f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"
        image = f'<img alt="{escape(self.kit["words"]["table"])}" src="{source}">'
        return f'<div class="hokm-still" dir="{self.kit["dir"]}">{image}<p>{escape(repr(self))}</p></div>'

    def _receive(self, _: object, report: dict[str, Any], buffers: list[memoryview]) -> None:
        if report["kind"] == "counting":
            self._counting = not self.state["counting"]
            self._redraw()
            return
        if report["kind"] == "guessing":
            self._guessing = not self._guessing
            self._redraw()
            return
        if report["kind"] == "idle":
            began = time.monotonic()
            self.send({"idle": self._host.idle(), "seconds": time.monotonic() - began})
            return
        if report["kind"] == "part":
            self._add_part(report["value"], b"".join(buffers))
            return
        command = self._command(report["kind"], report.get("value"), b"".join(buffers))
        self._host.take(command, seen=report["serial"])
        if isinstance(command, Fetch) and command.file:
            name, content = command.file
            self.send({"name": name}, [content.encode() if isinstance(content, str) else content])
        for refresh in self._host.tab.listeners if self._tells_tab else ():
            if refresh != self._host.refresh:
                refresh()

    def _add_part(self, place: int, part: bytes) -> None:
        """Of a file past the limit, just enough is held for it to be refused."""
        upload = self._host.scene().panel.field(Upload)
        self._upload[place:] = part
        del self._upload[(upload.most_bytes if upload else LARGEST_FILE) + 1 :]

    def _command(self, kind: str, value: Any, content: bytes) -> Command:
        match kind:
            case "choose":
                return Choose(Cards(value) if isinstance(value, list) else value)
            case "press":
                return Press(value)
            case "change":
                return Change(*value)
            case "open":
                earlier, self._upload = self._upload[: value or 0], bytearray()
                return Open(bytes(earlier) + content)
            case "submit":
                return Submit(content.decode(errors="replace"))
            case "save":
                return Fetch(self._lang)
        return Advance()

    def _redraw(self) -> None:
        self.state = self._state()

    def _state(self) -> dict[str, Any]:
        host, scene, lang = self._host, self._host.scene(), self._lang
        felt = scene.felt if scene.felt and scene.felt.look.counting != "off" and not scene.felt.is_public else None
        counts = felt and (felt.look.counting == "open" if self._counting is None else self._counting)
        return page_state(scene, lang) | {
            "serial": host.serial,
            "refused": host.refusal is not None,
            "may_count": felt is not None,
            "counting": counting_state(felt, lang, guessing=self._guessing) if felt and counts else None,
            "tab": {"owner": host.tab.owner, "badges": badges(host.tab.progress, lang)} if self._tells_tab else None,
        }
