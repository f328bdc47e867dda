"""A Jupyter server extension: a card table is saved as its picture.

A saved widget is only a pointer into a kernel. Once that kernel has gone, JupyterLab shows "model not found" and never
falls back on the picture stored beside it. So the pointer is left out of the file. Other widgets are left alone.
"""

from collections.abc import Iterable
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILL_MARK = "hokm-still"


def keep_stills(cells: Iterable[dict[str, Any]]) -> None:
    """Drop the widget from each output that also holds one of the tutor's pictures."""
    for cell in cells:
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            if WIDGET_VIEW in data and STILL_MARK in "".join(data.get("text/html", "")):
                del data[WIDGET_VIEW]


def _before_save(model: dict[str, Any], **_: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"].get("cells", ()))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)
