"""What the address of a page asks for, as in `puzzles.ipynb?theme=cut`."""

import os
from urllib.parse import parse_qsl

QUERY_VARIABLE = "QUERY_STRING"  # where Voilà puts it; the tutor's Lab and its static site do the same


def page_query() -> dict[str, str]:
    """The names and values after the `?`, or none. They are whatever somebody typed, so check them."""
    return dict(parse_qsl(os.environ.get(QUERY_VARIABLE, "")))
