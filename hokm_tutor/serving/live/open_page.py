"""One open page's widgets, and the line to its browser. Only this page's own widgets can be reached through it."""

import json
import secrets
from base64 import b64encode
from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from comm.base_comm import BaseComm
from ipywidgets import widget_serialization

from hokm_tutor.learner.live.gathering import Visit
from hokm_tutor.serving.live.cells import WIDGET_VIEW, Output, outputs_of


class OpenPage:
    """It outlasts its socket for a while, so that a phone that slept finds the page as it was left."""

    def __init__(self, visit: Visit, device: str, lang: str) -> None:
        self.id, self.visit, self.device, self.lang = secrets.token_urlsafe(12), visit, device, lang
        self.write: Callable[[str | None], None] | None = None  # while it is connected. `None` hangs up
        self.alone_since = visit.gathering.clock()
        self.widgets: dict[str, AnyWidget] = {}

    def show(self, make: Callable[[], Any]) -> list[Output]:
        with self.visit.current():
            outputs = outputs_of(make)
        for data in (output["data"] for output in outputs if WIDGET_VIEW in output.get("data", ())):
            name = data[WIDGET_VIEW]["model_id"]
            widget = widget_serialization["from_json"](f"IPY_MODEL_{name}", None)
            if isinstance(widget, AnyWidget):
                widget.comm.close()
                widget.comm = _Line(self, comm_id=name)
                self.widgets[name] = widget
            else:  # its script is part of Jupyter's, which these pages do not load
                data["text/html"] = ""
                del data[WIDGET_VIEW]
        return outputs

    def first_state(self) -> dict[str, Any]:
        """Widgets of one kind share their script and styles."""
        kinds: dict[tuple[str, str], int] = {}
        widgets = {
            name: {"kind": kinds.setdefault((one._esm, getattr(one, "_css", "")), len(kinds)), "state": _state(one)}
            for name, one in self.widgets.items()
        }
        return {"id": self.id, "kinds": list(kinds), "widgets": widgets}

    def connect(self, write: Callable[[str | None], None]) -> None:
        self.hang_up()
        self.write = write
        self.visit.gathering.arrive(self.visit)
        self.catch_up()

    def catch_up(self) -> None:
        for name, widget in self.widgets.items():
            self.send(widget=name, state={key: value for key, value in _state(widget).items() if key != "kit"})

    def disconnect(self) -> None:
        if self.write:
            self.write, self.alone_since = None, self.visit.gathering.clock()
            self.visit.gathering.leave(self.visit)

    def hang_up(self) -> None:
        if write := self.write:
            self.disconnect()
            write(None)

    def receive(self, name: str, content: object, buffers: list[bytes]) -> None:
        if widget := self.widgets.get(name):
            with self.visit.current():
                data = {"method": "custom", "content": content}
                widget.comm.handle_msg({"content": {"data": data}, "buffers": buffers})

    def send(self, **message: object) -> None:
        if self.write:
            self.write(json.dumps(message, ensure_ascii=False).encode(errors="replace").decode())

    def close(self) -> None:
        self.hang_up()
        while self.widgets:
            _, widget = self.widgets.popitem()
            widget.layout.close()
            widget.close()


def _state(widget: AnyWidget) -> dict[str, Any]:
    state: dict[str, Any] = widget.get_state([key for key in widget.keys if not key.startswith("_")])
    return state


class _Line(BaseComm):
    def __init__(self, page: OpenPage, **options: Any) -> None:
        self._page = page
        super().__init__(**options)

    def publish_msg(self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any) -> None:
        if msg_type == "comm_msg":
            files = [b64encode(buffer).decode() for buffer in buffers or ()]
            self._page.send(widget=self.comm_id, state=data.get("state"), content=data.get("content"), buffers=files)
