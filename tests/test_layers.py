"""Imports point down the list of layers, never up, and the lower layers stay light."""

import ast
import re
import subprocess
import sys
from collections import Counter, defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import hokm_tutor

PACKAGE = Path(hokm_tutor.__file__).parent
LAYERS = [
    "cli",
    "serving",
    "widgets",
    "display",
    "activities",
    "course",
    "table",
    "learner",
    "players",
    "analysis",
    "game",
    "locales",
]
OUTSIDE_LIBRARIES = {
    "locales": set(),
    "game": {"chardet"},
    "analysis": {"numpy", "endplay"},
    "players": {"numpy", "threadpoolctl"},
}


def imports(layer):
    """Every (file, dotted name) that a layer imports, inside functions too."""
    for file in sorted((PACKAGE / layer).rglob("*.py")):
        package = ".".join(file.relative_to(PACKAGE.parent).parent.parts)
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((file, f"{module}.{alias.name}") for alias in node.names)


def libraries(layer):
    return {name.partition(".")[0] for _, name in imports(layer)}


def test_every_folder_of_code_is_a_layer():
    assert {folder.name for folder in PACKAGE.iterdir() if any(folder.glob("*.py"))} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    allowed = LAYERS[LAYERS.index(layer) :]
    own = [(file, name) for file, name in imports(layer) if name.partition(".")[0] == "hokm_tutor"]
    assert [(file, name) for file, name in own if [*name.split("."), ""][1] not in allowed] == []


def source_of(name):
    """The file that a dotted name of the package's is found in."""
    path = PACKAGE.parent.joinpath(*name.split("."))
    return next(
        one for at in (path, path.parent) for one in (at.with_suffix(".py"), at / "__init__.py") if one.exists()
    )


@pytest.mark.parametrize("unit", [lambda file: file, lambda file: file.parent], ids=["files", "folders"])
def test_no_imports_go_round_in_a_circle(unit):
    needs = defaultdict(set)
    for file, name in (found for layer in LAYERS for found in imports(layer) if found[1].startswith("hokm_tutor.")):
        needs[unit(file)] |= {unit(source_of(name))} - {unit(file)}
    assert len(list(TopologicalSorter(needs).static_order())) > len(LAYERS)  # it raises for a circle, and names it


def test_no_two_classes_share_a_name():
    trees = (ast.parse(file.read_bytes()) for file in PACKAGE.rglob("*.py"))
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_course_has_no_screens_and_only_the_tab_finds_its_learner():
    assert not [name for _, name in imports("course") if name.endswith((".Scene", ".Activity", ".Action"))]
    sources = (file for file in PACKAGE.rglob("*.py") if not file.is_relative_to(PACKAGE / "learner"))
    assert [file.name for file in sources if re.search(r"\bProgress\(", file.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("layer", OUTSIDE_LIBRARIES)
def test_the_core_needs_few_libraries(layer):
    assert libraries(layer) - sys.stdlib_module_names - {"hokm_tutor"} <= OUTSIDE_LIBRARIES[layer]


@pytest.mark.parametrize("layer", LAYERS[LAYERS.index("display") :])
def test_only_the_widgets_know_of_widgets(layer):
    assert not libraries(layer) & {"ipywidgets", "anywidget", "IPython"}


@pytest.mark.parametrize("layer", LAYERS[LAYERS.index("widgets") :])
def test_what_runs_in_a_notebook_starts_no_thread(layer):
    """A browser's Python has none."""
    assert not libraries(layer) & {"threading", "concurrent", "multiprocessing"}


def test_importing_the_package_loads_neither_widgets_nor_charts():
    script = "import sys, hokm_tutor; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "hokm_tutor.game.round" in loaded
    assert not {"ipywidgets", "anywidget", "matplotlib", "chardet"} & set(loaded)


def test_a_shipped_lesson_opens_without_finding_an_encoding():
    script = "from hokm_tutor.course.lessons.reading import *; read_lesson('cutting'); import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "chardet" not in loaded
