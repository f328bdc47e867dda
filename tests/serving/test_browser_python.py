"""The course without the libraries that the static site lacks. tests/browser/test_site.py runs the real thing."""

import sys

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell

from hokm_tutor import Round
from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.widgets import replay

LACKING = ("matplotlib", "fpdf", "uharfbuzz", "threadpoolctl", "platformdirs", "endplay")


@pytest.fixture(autouse=True)
def as_in_a_browser(monkeypatch):
    for name in (*LACKING, *sys.modules):
        if name.partition(".")[0] in LACKING:
            monkeypatch.setitem(sys.modules, name, None)


@pytest.fixture
def shell(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # the shell puts its own there
    yield InteractiveShell.instance()
    InteractiveShell.clear_instance()


def test_every_page_runs(shell, monkeypatch, capsys):
    monkeypatch.setattr("hokm_tutor.players.runner.sys.platform", "emscripten")
    for path in sorted(lessons_folder().glob("en/*.ipynb")):
        for cell in nbformat.read(path, 4).cells:
            if cell.cell_type == "code":
                shell.run_cell(cell.source).raise_error()
                # A failure to draw the result is printed, not raised.
                assert "Traceback" not in capsys.readouterr().out, f"{path.name}: {cell.source}"


def test_a_review_shows_its_tricks_and_its_chart():
    game = Round.from_hands(["AS 2H", "KS 3H", "QS 4H", "JS 5H"], "D", tricks=(6, 5))
    while not game.over:
        game = game.play(min(game.legal_moves()))
    table = replay(game)

    def send(kind, value=None):
        table._receive(None, {"serial": table.state["serial"], "kind": kind, "value": value}, [])

    send("press", "review")
    while table.state["pause"] is not None:
        send("step")
    assert table.state["chart"]["svg"].startswith("<svg")
    assert len(table.state["trick_list"]) == len(game.finished_tricks)
