"""Running a notebook's cells here, as a kernel would. They are the course's or the teacher's, never a pupil's."""

import ast
import logging
from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import Any

from IPython.display import display
from IPython.utils.capture import capture_output

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
Output = dict[str, Any]  # as a notebook's file has it


def run_cell(source: str, names: dict[str, Any]) -> list[object]:
    """The value of its last line, if that has one."""
    statements, last = _compiled(source)
    exec(statements, names)
    return [value] if last and (value := eval(last, names)) is not None else []


def outputs_of(make: Callable[[], Any]) -> list[Output]:
    """All that it prints, displays and returns, as text, HTML or a widget."""
    failures = []
    with capture_output(stderr=False) as captured:
        try:
            display(*make())  # type: ignore[no-untyped-call]
        except (Exception, SystemExit):
            logging.getLogger(__name__).exception("A cell failed")
            failures.append({"output_type": "error"})
    printed = [{"output_type": "stream", "text": captured.stdout}] if captured.stdout else []
    return [*printed, *({"data": _for_the_page(shown.data)} for shown in captured.outputs), *failures]


def _for_the_page(data: dict[str, Any]) -> dict[str, Any]:
    if WIDGET_VIEW in data or "text/html" in data:
        return data
    for kind in ("image/svg+xml", "image/png", "image/jpeg"):
        if picture := data.get(kind):
            drawn = picture.encode() if kind == "image/svg+xml" else picture
            encoded = b64encode(drawn).decode() if isinstance(drawn, bytes) else drawn
            return {"text/html": f'<img alt="" src="data:{kind};base64,{encoded}">'}
    return {"text/html": f"<pre>{escape(data['text/plain'])}</pre>"}


@lru_cache(maxsize=1024)
def _compiled(source: str) -> tuple[Any, Any]:
    tree, last = ast.parse(source), None
    if tree.body and isinstance(ending := tree.body[-1], ast.Expr):
        last = compile(ast.Expression(ending.value), "<cell>", "eval")
        tree.body.pop()
    return compile(tree, "<cell>", "exec"), last
