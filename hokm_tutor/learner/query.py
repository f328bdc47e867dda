"""What the address of a page asks for, as in `puzzles.ipynb?theme=cut`."""

import os
from contextvars import ContextVar
from urllib.parse import parse_qsl

QUERY_VARIABLE = "QUERY_STRING"  # where Voilà puts it; the tutor's Lab and its static site do the same
VISITED_QUERY: ContextVar[str] = ContextVar("query")  # in a live class, where all pages share a process


def page_query() -> dict[str, str]:
    """The names and values after the `?`, or none. They are whatever somebody typed, so check them."""
    return dict(parse_qsl(VISITED_QUERY.get(os.environ.get(QUERY_VARIABLE, ""))))
