"""Run notebooks as a new learner and save their outputs, which the tests then compare with.

    python -m tools.refresh_notebooks [NOTEBOOK ...]      # all of lessons/ by default

A table is saved as its picture, and the menu as a line of text. Nothing that differs from run to run is kept, so an
unchanged notebook stays unchanged.
"""

import argparse
import os
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.learner.home import HOME_VARIABLE
from hokm_tutor.serving.saving import keep_stills

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> bool:
    """Say whether the file changed."""
    before = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(before, as_version=4)
    kept = {**notebook.metadata, **METADATA}
    kept.pop("widgets", None)
    with tempfile.TemporaryDirectory() as home:
        client = NotebookClient(
            notebook, kernel_name="python3", record_timing=False, extra_arguments=["--log-level=ERROR"]
        )
        client.execute(cwd=path.parent, env={**os.environ, HOME_VARIABLE: home})
    keep_stills(notebook.cells)
    notebook.metadata = nbformat.from_dict(kept)
    after = nbformat.writes(notebook) + "\n"
    if after != before:
        path.write_text(after, encoding="utf-8", newline="\n")
    return after != before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("notebooks", nargs="*", type=Path)
    for path in parser.parse_args().notebooks or sorted(lessons_folder().glob("*/*.ipynb")):
        print("saved    " if refresh(path) else "unchanged", path, flush=True)


if __name__ == "__main__":
    main()
