"""The files that a teacher's lesson starts from, and the notebook that shows it."""

import json
from pathlib import Path
from typing import Any

from hokm_tutor.course.lessons.exercises import Exercises
from hokm_tutor.locales import HokmError, Message, quote

_EXERCISES = '''version = 1
title = {title}

# {by_goal}
[[drills]]
id = "keep-the-ace"
goal = "cut_low"
text = {first}
position = """
Trump: hearts
Hakem: East
South: ♥A 3  ♣6
East:  ♠K Q  ♥K
North: ♠4  ♣A 5
West:  ♠8  ♥8 6
Play:  K♠ 4♠ 8♠
"""

# {by_answers}
[[drills]]
id = "a-small-trump"
answers = "3H 4H"
text = {second}
after = {after}
position = """
Trump: hearts
Hakem: East
South: ♥K 4 3
East:  ♠A 9  ♥Q
North: ♠5  ♣7 2
West:  ♠6  ♥J 9
Play:  A♠ 5♠ 6♠
"""

# {endless}
[[practice]]
goal = "cut_low"
cards = 3
leader = "east"
'''


def starter_exercises(lang: str) -> str:
    texts = {
        "title": Message("own.starter.title"),
        "first": Message("own.starter.first"),
        "second": Message("own.starter.second"),
        "after": Message("own.starter.after"),
    }
    return _EXERCISES.format(
        by_goal=Message("own.starter.by_goal").text(lang),
        by_answers=Message("own.starter.by_answers").text(lang),
        endless=Message("own.starter.endless").text(lang),
        **{name: json.dumps(text.text(lang), ensure_ascii=False) for name, text in texts.items()},
    )


def plain_notebook(lesson: Exercises, lang: str, *, prose: str = "") -> dict[str, Any]:
    """The menu, the title, and each part that the lesson has."""
    name, title = lesson.name, lesson.title.say(lang) if lesson.title else lesson.name
    has: dict[str, object] = {"opening": lesson.opening, "example": lesson.example, "drills": lesson.drills}
    has |= {"practice": () if lesson.drills else lesson.practice, "game": lesson.game}
    head = f'from hokm_tutor.widgets import Lesson, menu\n\nmenu("{name}", lang="{lang}")'
    parts = [f'Lesson("{name}", lang="{lang}").{part}()' for part, present in has.items() if present]
    heading = "".join(f"&#{ord(sign)};" if sign in "\\`*_[]<>&#$" else sign for sign in " ".join(title.split()))
    return notebook_of(
        [("code", head), ("markdown", f"# {heading}\n\n{prose}".strip()), *(("code", one) for one in parts)]
    )


def notebook_of(cells: list[tuple[str, str]]) -> dict[str, Any]:
    unrun: dict[str, dict[str, object]] = {"code": {"execution_count": None, "outputs": []}}
    return {
        "cells": [
            {"cell_type": kind, "id": f"cell-{at}", "metadata": {}, "source": source, **unrun.get(kind, {})}
            for at, (kind, source) in enumerate(cells)
        ],
        "metadata": {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def read_own_notebook(exercises: Path) -> dict[str, Any] | None:
    """The cells of the notebook beside an exercise file. Its outputs are left out, as they may show the answers."""
    if not (path := exercises.with_suffix(".ipynb")).exists():
        return None
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return notebook_of([(cell["cell_type"], "".join(cell["source"])) for cell in cells])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        raise HokmError("own.bad_notebook", name=quote(path.name)) from None
