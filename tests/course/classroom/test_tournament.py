import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from hokm_tutor import HokmError, Rules
from hokm_tutor.cli import main
from hokm_tutor.course.classroom import tournament
from hokm_tutor.course.classroom.tournament import Entrant, Terms, folder_bots, play_all
from hokm_tutor.players import runner
from hokm_tutor.players.duel import Duel, estimate, find_player
from hokm_tutor.widgets import Workshop

YARDSTICK = Path(__file__).parents[3] / "tools" / "yardstick.py"
CALLS = 'def call_trump(five):\n    return "S"\n'


def bot(body):
    return f"{CALLS}def play(seat, hand, trump, hakem, history):\n    {body}\n"


@pytest.fixture
def no_processes(monkeypatch):
    monkeypatch.setattr(runner, "has_processes", lambda: False)
    monkeypatch.delattr(runner, "Popen")


def test_faulty_bots_forfeit_and_the_rest_play_on(tmp_path, capsys):
    faults = {
        "crash": (bot("return 1 / 0"), "line 4 with ZeroDivisionError"),
        "typo": ("def play(:\n", "line 1 with SyntaxError"),
        "hang": (bot("while True: pass"), "stopped at line 4"),
        "exit": (bot("raise SystemExit(3)"), "SystemExit"),
        "vanish": (bot("import os; os._exit(0)"), "ended its own process"),
        "illegal": (bot('return "XX"'), "returned 'XX', which is illegal"),
        "asks": (bot("return input()"), "EOFError"),
        "half": (CALLS, "must define a function called play"),
    }
    for name, (code, _) in faults.items():
        (tmp_path / f"{name}.py").write_text(code)
    # Its name must not hide Python's own module, nor its chatter spoil the standings.
    (tmp_path / "json.py").write_text(YARDSTICK.read_text() + "\nprint('chatter')\n")
    before = set(psutil.Process().children(recursive=True))
    assert main(["tournament", str(tmp_path), "--deals", "3", "--seconds", "3"]) == 0
    out, err = capsys.readouterr()
    lines = out.splitlines()
    assert "with all your rights" in err and "chatter" not in out
    assert any("±" in line and "json.py" in line for line in lines)
    for name, (_, cause) in faults.items():
        assert any(line.startswith(f"{name}.py forfeits.") and cause in line for line in lines), name
    assert set(psutil.Process().children(recursive=True)) <= before


def test_a_score_is_that_of_the_duel():
    duel = Duel(find_player(str(YARDSTICK), 5), "club", Rules(), 5)
    (entry,) = play_all({"dana.py": YARDSTICK.read_bytes()}, Terms(deals=12, seed=5))
    assert entry.won == estimate([duel.play(number) for number in range(12)], lambda outcome: outcome.points > 0)


def test_a_bot_is_stopped_when_its_whole_time_is_up(monkeypatch):
    monkeypatch.setattr(tournament, "_START_SECONDS", -600)
    (entry,) = play_all({"a.py": bot("while True: pass").encode()}, Terms(deals=1, seconds=60))
    assert "had not finished" in entry.forfeit.text()


def test_leaving_early_ends_every_bot():
    before = set(psutil.Process().children())
    entries = play_all({"a.py": b"", "b.py": bot("while True: pass").encode()}, Terms(seconds=60))
    next(entries)
    entries.close()
    assert set(psutil.Process().children()) <= before


def test_bots_are_told_apart_deal_by_deal():
    leader = Entrant("a", [1, 0.5] * 10)
    assert not Entrant("b", [0.5, 0] * 10).is_level_with(leader)
    assert Entrant("c", [0.5, 1] * 9 + [0.5, 0.5]).is_level_with(leader)


@pytest.mark.parametrize(
    ("flags", "cause"), [([], "has 0"), (["--deals", "0"], "from 1 to"), (["--seconds", "0"], "from 1 to")]
)
def test_bad_input_is_refused(tmp_path, capsys, flags, cause):
    assert main(["tournament", str(tmp_path), *flags]) == 2
    assert cause in capsys.readouterr().err


def test_a_file_that_was_meant_as_a_bot_is_named(tmp_path):
    for name in ("Sara.ipynb", "Tom.py.txt", "notes.txt", ".hidden.py"):
        (tmp_path / name).write_text(CALLS)
    entries = list(play_all(folder_bots(tmp_path), Terms(deals=1)))
    assert [entry.forfeit.text().partition(".py file")[0] for entry in entries] == [
        "Sara.ipynb is not a ",
        "Tom.py.txt is not a ",
    ]


def test_bots_in_folders_of_their_own_play_under_their_paths(tmp_path):
    for name in ("Dana/bot.py", "سارا/bot.py", "__MACOSX/Dana/bot.py", "Dana/.ipynb_checkpoints/bot.py"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(YARDSTICK.read_bytes())
    entries = play_all(folder_bots(tmp_path), Terms(deals=2))
    assert {entry.name: len(entry.shares) for entry in entries} == {"Dana/bot.py": 2, "سارا/bot.py": 2}


def test_a_pupils_file_in_the_current_folder_hides_no_module(tmp_path):
    for name in ("random.py", "numpy.py"):
        (tmp_path / name).write_bytes(YARDSTICK.read_bytes())
    command = [sys.executable, "-m", "hokm_tutor", "tournament", ".", "--deals", "2"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stderr
    assert "random.py" in done.stdout and "forfeits" not in done.stdout


@pytest.mark.parametrize(
    "ask",
    [
        lambda workshop: workshop.tournament("no/such/folder"),
        lambda workshop: workshop.trial("master"),
        lambda workshop: workshop.trial(deals=0),
        lambda workshop: workshop.check("KD ZZ", trump="H", expect="KD"),
    ],
)
def test_a_refusal_is_one_line_in_a_notebook_and_an_error_in_a_program(ask, monkeypatch):
    workshop = Workshop(lang="he")
    workshop.player("Dana", CALLS)
    with pytest.raises(HokmError) as refusal:
        ask(workshop)
    monkeypatch.setattr("hokm_tutor.widgets.workshop.get_ipython", object)
    assert ask(workshop).text == refusal.value.text("he")


def test_a_check_shows_what_the_player_printed_before_it_failed(capsys):
    workshop = Workshop()
    workshop.player("Dana", bot("print('دست', hand); return hand[9]"))
    assert "IndexError" in workshop.check("KD 6D", trump="H", expect="KD").text
    assert capsys.readouterr().out.splitlines() == ["دست ['KD', '6D']"]


def test_the_teachers_model_answer_passes_and_beats_the_notebooks_player(no_processes):
    root = YARDSTICK.parents[1]
    model = (root / "docs/teaching.md").read_text("utf-8").partition("```python\n")[2].partition("```")[0]
    cells = json.loads((root / "lessons/en/bots.ipynb").read_bytes())["cells"]
    starter = next("".join(cell["source"][1:]) for cell in cells if cell["source"][0].startswith("%%player"))
    better = starter.partition("def play")[0] + model
    workshop = Workshop()
    workshop.player("model", better)
    assert "Passed" in workshop.check("KD 6D 9C", trump="H", trick="AD", expect="6D").text
    assert "Passed" in workshop.check("AD 6D 9C", trump="H", trick="KD 2D", expect="6D").text
    before, after = play_all({"a.py": starter.encode(), "b.py": better.encode()}, Terms("beginner", 100))
    assert not before.is_level_with(after)


def test_a_check_says_what_was_played_and_what_was_expected():
    workshop = Workshop()
    assert workshop.player("../<b>", bot("return hand[0]")).text == "b.py"
    assert "Passed" in workshop.check("KD 6D", trump="H", trick="AD", expect="KD").text
    assert "chose K♦, and the test expects 6♦" in workshop.check("KD 6D", trump="H", trick="AD", expect="6D").text


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return hand[99]", "line 5 with IndexError"),
        ("return (", "SyntaxError"),
        ("raise ValueError('<b>')", "<b>"),
        ("while True: pass", "stopped at line 5"),
        ("while True:\n        try: input()\n        except: pass", "took more than 1 s"),
        ("import os; os._exit(0)", "ended its own process"),
    ],
)
def test_a_check_names_a_fault_and_its_line(body, told, monkeypatch):
    monkeypatch.setattr("hokm_tutor.widgets.workshop.Terms", lambda: Terms(seconds=1))
    workshop = Workshop()
    workshop.player("Dana", bot(body))
    shown = workshop.check("KD 6D", trump="H", expect="KD")
    assert told in shown.text and "Dana.py" in shown.text and "<b>" not in shown._repr_html_()


@pytest.mark.parametrize(
    "code",
    [
        bot("while True: pass"),
        bot("while True:\n        try: len(hand)\n        except Exception: pass"),
        "while True: pass",
    ],
)
def test_an_endless_loop_is_stopped_with_no_process_to_end(code, no_processes):
    tracer, entry = sys.gettrace(), next(play_all({"Dana.py": code.encode()}, Terms(seconds=1)))
    assert "Dana.py took more than 1 s" in entry.forfeit.text() and sys.gettrace() is tracer


def test_a_browsers_python_tries_a_bot_and_declines_a_tournament(monkeypatch):
    workshop = Workshop()
    workshop.player("Dana", YARDSTICK.read_text())
    apart = workshop.trial(deals=4).text
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.delattr(runner, "Popen")
    assert workshop.trial(deals=4).text == apart
    assert "Python in a browser" in workshop.tournament().text
    workshop.player("Dana", bot("return 1 / 0"))
    assert "Dana.py failed at line 5" in workshop.trial().text
