import runpy
import sys
from pathlib import Path

import pytest

from hokm_tutor.analysis import dds
from hokm_tutor.learner.record import read_record
from tools.benchmark_results import write_school

TOOLS = Path(__file__).parents[2] / "tools"
COMMANDS = {
    file.relative_to(TOOLS).parts[0].removesuffix(".py"): file
    for file in sorted(TOOLS.rglob("*.py"))
    if 'if __name__ == "__main__":' in file.read_text(encoding="utf-8")
}


@pytest.fixture
def exit_code(monkeypatch):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        with pytest.raises(SystemExit) as stop:
            runpy.run_path(str(COMMANDS[name]), run_name="__main__")
        return stop.value.code

    return run


@pytest.mark.parametrize("name", COMMANDS)
def test_help_says_how_to_run_the_tool(name, exit_code, capsys):
    if name == "hub_load":
        pytest.importorskip("jupyterhub")
    assert exit_code(name, "--help") == 0
    assert f"python -m tools.{name}" in capsys.readouterr().out


@pytest.mark.parametrize("arguments", [["0"], ["many"], ["10", "5"]])
def test_the_coachs_check_refuses_bad_counts(arguments, exit_code):
    assert exit_code("check_coach", *arguments) == 2


def test_the_solvers_check_says_what_to_install(exit_code, monkeypatch, capsys):
    monkeypatch.setattr(dds, "has_dds", lambda: False)
    assert exit_code("check_solver") == 2
    assert dds.install_command() in capsys.readouterr().err


def test_the_audit_finds_a_drill_that_rejects_a_card_as_good(exit_code, tmp_path, capsys):
    # East and West hold A♠ and 9♠, and South gets as much from cutting high as from cutting low.
    position = "Trump: spades\nHakem: East\nSouth: KS 3S\nEast: AS 8D\nWest: 9S QD\nPlay: 8D QD"
    path = tmp_path / "friday.toml"
    path.write_text(f'version = 1\n[[drills]]\nid = "cut"\ngoal = "cut_low"\nposition = """{position}"""')
    assert exit_code("audit_drills", str(path)) == 1
    assert "friday/cut (cut_low): right 3S; as good KS" in capsys.readouterr().out
    assert exit_code("audit_drills", "start") == 0
    assert exit_code("audit_drills", "cuting") == 2


def test_the_made_up_school_hands_in_a_file_for_each_pupil(tmp_path):
    write_school(tmp_path, pupils=2, answers=5)
    assert [read_record(file.read_bytes()).settings["class"] for file in tmp_path.iterdir()] == ["7b", "7b"]
