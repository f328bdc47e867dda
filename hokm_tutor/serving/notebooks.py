"""The course's notebooks and the teacher's, in every language. Where a language lacks one, English stands in."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from hokm_tutor.course.lessons.exercises import Exercises
from hokm_tutor.course.lessons.own import own_lessons
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.lessons.starter import plain_notebook, read_own_notebook
from hokm_tutor.locales import ENGLISH, LANGUAGES, RIGHT_TO_LEFT, HokmError


def notebook_names(folder: Path) -> list[Path]:
    """Relative to `folder`, stand-ins too."""
    written = {file.relative_to(folder) for file in folder.glob("*/*.ipynb")}
    english = [name.name for name in written if name.parent.name == ENGLISH]
    own = [f"{name}.ipynb" for name in own_lessons()]
    return sorted(written | {Path(lang, name) for lang in LANGUAGES for name in (*english, *own)})


def has_notebook(folder: Path, name: Path) -> bool:
    """By its very name: a disk that ignores case would find `Teach.ipynb` too."""
    return name in notebook_names(folder)


def english_for(folder: Path, name: Path) -> Path | None:
    """The notebook that stands in for this one, if one must."""
    lacking = str(name.parent) in LANGUAGES and not (folder / name).exists()
    return Path(ENGLISH, name.name) if lacking else None


def read_notebook(folder: Path, name: Path) -> dict[str, Any]:
    if own := own_notebook(name):
        return own
    english = english_for(folder, name)
    notebook: dict[str, Any] = json.loads((folder / (english or name)).read_bytes())
    if english:
        switch_language(notebook, name.parent.name)
    return notebook


def own_notebook(name: Path) -> dict[str, Any] | None:
    """A teacher's lesson, with its tables in the reader's language. A broken one says what is wrong with it."""
    path, lang = own_lessons().get(name.stem), str(name.parent)
    if path is None or lang not in LANGUAGES:
        return None
    try:
        lesson = read_lesson(path)
        notebook = read_own_notebook(path) or plain_notebook(lesson, lang)
    except HokmError as error:
        return plain_notebook(Exercises(name=name.stem), lang, prose=f"<p>{escape(error.text(lang))}</p>")
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["source"] = re.sub(r'\blang="[\w-]+"', f'lang="{lang}"', cell["source"])
        elif cell["cell_type"] == "markdown":  # the teacher's language may run the other way
            cell["source"] = f'<div dir="auto">\n\n{cell["source"]}\n\n</div>'
    return notebook


def switch_language(english: dict[str, Any], lang: str) -> None:
    """The prose stays English, but the menu and the tables keep to the reader's language."""
    code = "\n".join("".join(cell["source"]) for cell in english["cells"] if cell["cell_type"] == "code")
    widgets = re.findall(r"\w+", " ".join(re.findall(r"^from hokm_tutor\.widgets import (.+)", code, re.MULTILINE)))

    def with_language(call: re.Match[str]) -> str:
        name, arguments = call.groups()
        if name not in widgets or "lang=" in arguments:
            return call[0]
        return f'{name}({arguments}{arguments and ", "}lang="{lang}")'

    for cell in english["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code":
            source = source.replace(f'lang="{ENGLISH}"', f'lang="{lang}"')
            cell["source"] = re.sub(r"(?<![\w.])(\w+)\(([^()]*)\)", with_language, source)
        elif lang in RIGHT_TO_LEFT:
            cell["source"] = f'<div dir="ltr" lang="{ENGLISH}">\n\n{source}\n\n</div>'
