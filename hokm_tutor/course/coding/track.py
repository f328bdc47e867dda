"""The notebooks of Hokm in Python. `python-search` has its exercises in `search.py`, and so on."""

from hokm_tutor.locales import ENGLISH, catalogue

PARTS = tuple(catalogue(ENGLISH, "coding")["part"])
NOTEBOOKS = tuple(f"python-{part}" for part in PARTS)
NEXT = dict(zip(NOTEBOOKS, (*NOTEBOOKS[1:], "bots"), strict=True))
# Each core lesson, and the notebook that puts it into code.
TWINS = {
    "following-suit": "python-following",
    "cutting": "python-cutting",
    "counting": "python-counting",
    "signalling": "python-signalling",
}
