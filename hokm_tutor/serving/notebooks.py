"""The course's notebooks in every language. Where a language lacks one, the English one stands in."""

import json
import re
from pathlib import Path
from typing import Any

from hokm_tutor.locales import ENGLISH, LANGUAGES, RIGHT_TO_LEFT


def notebook_names(folder: Path) -> list[Path]:
    """Relative to `folder`, stand-ins too."""
    written = {file.relative_to(folder) for file in folder.glob("*/*.ipynb")}
    english = [name.name for name in written if name.parent.name == ENGLISH]
    return sorted(written | {Path(lang, name) for lang in LANGUAGES for name in english})


def english_for(folder: Path, name: Path) -> Path | None:
    """The notebook that stands in for this one, if one must."""
    lacking = str(name.parent) in LANGUAGES and not (folder / name).exists()
    return Path(ENGLISH, name.name) if lacking else None


def read_notebook(folder: Path, name: Path) -> dict[str, Any]:
    english = english_for(folder, name)
    notebook: dict[str, Any] = json.loads((folder / (english or name)).read_bytes())
    if english:
        switch_language(notebook, name.parent.name)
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
