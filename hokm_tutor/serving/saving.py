"""A Jupyter server extension: a card table is saved as its picture, and the menu as a line of text.

A saved widget is only a pointer into a kernel. Once that kernel has gone, JupyterLab shows "model not found" and never
falls back on the picture stored beside it. So the pointer is left out of the file. Other widgets are left alone.
"""

import re
from collections.abc import Iterable
from typing import Any

from hokm_tutor.display.live import LIVE, STAND_IN

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL_MARK = "hokm-still"


def keep_stills(cells: Iterable[dict[str, Any]]) -> None:
    """Drop the widget from each output that also holds one of the tutor's pictures, and whatever is only shown live."""
    for cell in cells:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            saved, changes = re.subn(LIVE, STAND_IN, "".join(data.get("text/html", "")))
            if changes:
                data["text/html"] = saved
            if STILL_MARK in saved:
                data.pop(WIDGET_VIEW, None)


def _before_save(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"].get("cells", ()))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)
