"""Imports point down the list of layers, never up, and the lower layers stay light."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

import hokm_tutor

PACKAGE = Path(hokm_tutor.__file__).parent
LAYERS = ["cli", "serving", "widgets", "display", "course", "learner", "players", "analysis", "game", "locales"]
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
                yield from ((file.name, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((file.name, f"{module}.{alias.name}") for alias in node.names)


def libraries(layer):
    return {name.partition(".")[0] for _, name in imports(layer)}


def test_every_folder_of_code_is_a_layer():
    assert {folder.name for folder in PACKAGE.iterdir() if any(folder.glob("*.py"))} == set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    allowed = LAYERS[LAYERS.index(layer) :]
    own = [(file, name) for file, name in imports(layer) if name.partition(".")[0] == "hokm_tutor"]
    assert [(file, name) for file, name in own if [*name.split("."), ""][1] not in allowed] == []


@pytest.mark.parametrize("layer", OUTSIDE_LIBRARIES)
def test_the_core_needs_few_libraries(layer):
    assert libraries(layer) - sys.stdlib_module_names - {"hokm_tutor"} <= OUTSIDE_LIBRARIES[layer]


@pytest.mark.parametrize("layer", ["display", "course"])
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
