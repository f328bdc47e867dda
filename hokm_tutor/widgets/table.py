"""The card table: one widget that shows any session's scene and reports what was pressed."""

from base64 import b64encode
from dataclasses import replace
from html import escape
from typing import Any

import anywidget
import traitlets

from hokm_tutor.course.saving import may_save, saved_text
from hokm_tutor.course.scene import Note, Scene, Session
from hokm_tutor.display.cards import card_back, card_defs
from hokm_tutor.display.pictures import cards_picture, table_picture
from hokm_tutor.game.notation import LARGEST_FILE
from hokm_tutor.game.spelling import parse_cards
from hokm_tutor.learner.tab import Tab
from hokm_tutor.locales import RIGHT_TO_LEFT, HokmError, Message, catalogue, check_language, quote
from hokm_tutor.widgets.counting import counting_state
from hokm_tutor.widgets.page_code import script, styles
from hokm_tutor.widgets.pages import badges
from hokm_tutor.widgets.state import PageState, shown_view


class Table(anywidget.AnyWidget):
    """The page asks for each paced step, so the kernel needs no timers or threads and a closed page costs nothing."""

    _esm = script("table.js")
    _css = styles("felt.css", "panel.css", "projector.css")
    kit = traitlets.Dict().tag(sync=True)
    state = traitlets.Dict().tag(sync=True)

    def __init__(self, session: Session, *, lang: str = "en", tab: Tab | None = None) -> None:
        """`tab` is for a panel that can change whose tab it is."""
        self._session, self._lang, self._tab = session, check_language(lang), tab
        self._scene = session.scene()
        self._counting: bool | None = None  # the learner's own choice, once made
        self._serial = self._last_press = 0
        kit = {
            "lang": lang,
            "dir": "rtl" if lang in RIGHT_TO_LEFT else "ltr",
            "words": catalogue(lang, "table")["page"],
            "defs": card_defs(),
            "back": card_back(),
            "most_bytes": LARGEST_FILE,
        }
        super().__init__(kit=kit, state=self._state(self._scene))
        self.on_msg(self._receive)
        if tab:
            tab.listeners.append(self._redraw)

    def __repr__(self) -> str:
        return Message("table.not_running").text(self._lang)

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return data | {"text/plain": repr(self), "text/html": self._still()}, metadata

    def _still(self) -> str:
        """What a notebook shows with no kernel. Only an <img> survives in one that is not trusted."""
        scene, lang = self._scene, self._lang
        if scene.felt and scene.turned_up is None:
            picture = table_picture(shown_view(scene), lang=lang, open_hands=scene.open_hands)
        else:
            picture = cards_picture("AS AH AC AD", lang=lang)
        source = f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"
        image = f'<img alt="{escape(self.kit["words"]["table"])}" src="{source}">'
        return f'<div class="hokm-still" dir="{self.kit["dir"]}">{image}<p>{escape(repr(self))}</p></div>'

    def _receive(self, _: object, report: dict[str, Any], buffers: list[memoryview]) -> None:
        kind = report["kind"]
        # A button pressed while bots play stays good; anything else must be about the state now shown.
        if report["serial"] < (self._serial if kind in ("choose", "step") else self._last_press):
            return
        self._serial += 1
        if kind != "step":
            self._last_press = self._serial
        try:
            self._act(kind, bytes(buffers[0]) if buffers else report.get("value"))
            self._scene = shown = self._session.scene()
        except HokmError as error:
            shown = self._refusing(error.message, kind)
        except Exception as error:
            # Jupyter would send a callback's error to a log that no learner sees.
            self.state = self._state(self._refusing(Message("table.failed", cause=quote(repr(error))), kind))
            raise
        self.state = self._state(shown)
        for redraw in self._tab.listeners if self._tab else ():
            if redraw != self._redraw:
                redraw()

    def _redraw(self) -> None:
        self._scene = self._session.scene()
        self.state = self._state(self._scene)

    def _refusing(self, why: Message, kind: str) -> Scene:
        waiting = self._scene.waiting and kind != "step"
        return replace(self._scene, notes=(Note(why, "wrong"),), waiting=waiting)

    def _act(self, kind: str, value: Any) -> None:
        session, scene = self._session, self._scene
        if kind == "choose":
            session.choose(parse_cards(value) if isinstance(value, list) else value)
        elif kind == "press" and scene.offers(value):
            session.press(value)
        elif kind == "step" and scene.waiting:
            session.step()
        elif kind == "open":
            session.open(value or b"")
        elif kind == "submit" and scene.entry:
            session.submit((value or b"").decode(errors="replace"))
        elif kind == "counting":
            self._counting = not self._counts(scene)
        elif kind == "save" and (file := session.file()):
            self.send({"name": file[0], "text": file[1]})
        elif kind == "save" and (game := session.game()) and may_save(game, scene):
            self.send({"name": "game.hokm", "text": saved_text(game, scene, self._lang)})

    def _counts(self, scene: Scene) -> bool:
        return scene.counting == "open" if self._counting is None else self._counting

    def _state(self, scene: Scene) -> dict[str, Any]:
        may_count = scene.counting != "off" and not scene.covered and scene.turned_up is None
        return PageState(scene, self._lang).as_data() | {
            "serial": self._serial,
            "refused": scene is not self._scene,
            "may_count": may_count,
            "may_save": may_save(self._session.game(), scene),
            "tab": self._tab and {"owner": self._tab.owner, "badges": badges(self._tab.progress, self._lang)},
            "counting": counting_state(scene, self._lang) if may_count and self._counts(scene) else None,
        }
