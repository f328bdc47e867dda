"""The learner's own copies of the notebooks. One that they have edited is never written to."""

import hashlib
import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hokm_tutor.serving.notebooks import notebook_names, read_notebook

VERSION = 1
_STAMP = "hokm_tutor_copy"


@dataclass
class Copies:
    """The lists hold paths relative to the folder."""

    folder: Path
    every: list[Path] = field(default_factory=list)
    written: list[Path] = field(default_factory=list)
    behind: list[Path] = field(default_factory=list)  # edited, and the shipped one has changed since


def copy_notebooks(shipped: Path, folder: Path) -> Copies:
    """Add the notebooks that are missing from `folder`, and renew those whose cells are still as they were copied.

    Running and saving a notebook is not editing it. A file that cannot be read counts as edited.
    """
    copies = Copies(folder)
    for name in notebook_names(shipped):
        notebook = read_notebook(shipped, name)
        latest, target = _fingerprint(notebook), folder / name
        copies.every.append(name)
        copied_as, now = _history(target) if os.path.lexists(target) else ("", "")
        if now is None or now != copied_as:
            if copied_as not in (None, latest):
                copies.behind.append(name)
        elif now != latest:
            notebook["metadata"][_STAMP] = {"version": VERSION, "cells": latest}
            _write(target, notebook)
            copies.written.append(name)
    return copies


def _fingerprint(notebook: dict[str, Any]) -> str:
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()


def _history(copy: Path) -> tuple[str | None, str | None]:
    """A copy's fingerprint when it was made and now, or `None` for a file that is not one of ours."""
    try:
        notebook = json.loads(copy.read_bytes())
        stamp = notebook["metadata"][_STAMP]
        return (stamp["cells"], _fingerprint(notebook)) if stamp["version"] == VERSION else (None, None)
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None, None


def _write(target: Path, notebook: dict[str, Any]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        draft.write_text(json.dumps(notebook, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
