"""Save the pictures of the notebooks that measure things. Run it after changing their figures or a chart's words.

python -m tools.draw_measured
"""

import argparse
import ast
from pathlib import Path
from typing import Any

from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.display.measured import saved_path
from hokm_tutor.locales import LANGUAGES
from hokm_tutor.serving.notebooks import read_notebook
from hokm_tutor.widgets.measuring import Figure

NOTEBOOKS = ("odds", "maxims")


def run_notebook(name: str, lang: str) -> tuple[dict[str, Any], list[Figure]]:
    """The names that a notebook's code defines, and the figures that it shows."""
    cells = read_notebook(lessons_folder(), Path(lang, f"{name}.ipynb"))["cells"]
    names: dict[str, Any] = {}
    shown = []
    for cell in cells:
        for statement in ast.parse("".join(cell["source"])).body if cell["cell_type"] == "code" else ():
            if isinstance(statement, ast.Expr):
                shown.append(eval(ast.unparse(statement), names))
            else:
                exec(ast.unparse(statement), names)
    return names, [value for value in shown if isinstance(value, Figure)]


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    for notebook in NOTEBOOKS:
        for language in LANGUAGES:
            for figure in run_notebook(notebook, language)[1]:
                saved_path(figure.name, language).write_bytes(figure.draw())


if __name__ == "__main__":
    main()
