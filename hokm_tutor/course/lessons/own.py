"""A teacher's own lessons: a folder of exercise files, each with or without a notebook of the same name."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.course.lessons.entries import open_file
from hokm_tutor.course.lessons.exercises import Words
from hokm_tutor.learner.home import own_lessons_folder
from hokm_tutor.learner.live.handed import may_read_lesson
from hokm_tutor.locales import ENGLISH, HokmError, quote

MOST_LESSONS = 100
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}")  # it stands in addresses and in pupils' records
_RESERVED = ("puzzle", "mistake", "example", "own")  # words that ids and the projector's list use


def lesson_files() -> list[Path]:
    """Every exercise file in the folder, whatever its name. A pupil in a live class gets only those that are set."""
    files = (path for path in own_lessons_folder().glob("*") if path.suffix.lower() == ".toml" and path.is_file())
    listed = sorted(path for path in files if not path.name.startswith("."))[:MOST_LESSONS]
    return [path for path in listed if may_read_lesson(path.stem)]


def own_lessons() -> dict[str, Path]:
    """By name. A name from a link or a pupil's file is looked up here, and never made into a path."""
    found = {}
    for path in lesson_files():
        with suppress(HokmError):
            found[check_name(path.stem)] = path
    return found


def check_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise HokmError("own.bad_name", word=quote(name))
    if name.lower() in _RESERVED or name.lower() in _shipped_pages():
        raise HokmError("own.name_taken", word=name)
    return name


def own_titles() -> dict[str, Words]:
    return {name: own_title(path) for name, path in own_lessons().items()}


def own_title(path: Path) -> Words:
    """Quick: it lays out no position. A file that cannot be read goes by its name."""
    title = None
    with suppress(HokmError), open_file(path) as top:
        title = top.words_if_any("title")
        top.unread.clear()
    return title or Words({ENGLISH: path.stem})


@cache
def _shipped_pages() -> frozenset[str]:
    """The static site's Python has no notebooks, and was built with the names checked."""
    return frozenset(path.stem for path in (lessons_folder() / ENGLISH).glob("*.ipynb"))
