import json
from pathlib import Path

import pytest

from hokm_tutor import Rules
from hokm_tutor.cli import main
from hokm_tutor.game.cards import Call
from hokm_tutor.players.bots import Club
from hokm_tutor.players.duel import Duel, Outcome, allowing, estimate

YARDSTICK = str(Path(__file__).parents[2] / "tools" / "yardstick.py")
LEGAL = """
def call_trump(five):
    return five[0][1]

def play(seat, hand, trump, hakem, history):
    assert all(type(text) is str for text in [trump, *hand, *(card for _, card in history)])
    print("thinking")
    trick = history[len(history) - len(history) % 4 :]
    return next((card for card in hand if trick and card[1] == trick[0][1][1]), hand[0])
"""


def duel(capfd, *words):
    status = main(["duel", *map(str, words)])
    return status, *capfd.readouterr()


def test_a_player_against_itself_wins_just_half(capfd):
    status, out, err = duel(capfd, YARDSTICK, YARDSTICK, "--deals", 10, "--jobs", 1)
    assert status == 0
    assert "won 50.0% ± 0.0% of 20 rounds" in out
    assert "10/10 deals" in err


def test_the_result_depends_on_the_seed_and_not_on_the_cores(capfd):
    def result(*flags):
        return json.loads(duel(capfd, "club", "random", "--deals", 30, "--json", *flags)[1])

    one = result("--jobs", 1)
    assert one == result()
    assert one["wins"] == round(60 * one["win_rate"]) > 40
    assert 0 < one["error"] < 0.1
    assert result("--seed", 1, "--jobs", 1)["points"] != one["points"]


def test_a_file_gets_plain_text_and_its_prints_stay_out_of_the_result(capfd, tmp_path):
    (tmp_path / "mine.py").write_text(LEGAL)
    _, out, err = duel(capfd, tmp_path / "mine.py", "club", "--deals", 1, "--json", "--timing")
    assert "thinking" in err
    assert json.loads(out)["error"] is None
    assert json.loads(out)["b_ms"]["longest"] >= json.loads(out)["b_ms"]["mean"]


@pytest.mark.parametrize(("players", "rounds"), [(2, 2), (3, 3), (4, 2)])
def test_each_deal_is_played_from_every_side(players, rounds):
    for number in range(4):
        outcomes = Duel("club", "club", Rules.preset("pagat", players), 0).play(number)
        assert len(outcomes) == rounds
        assert sum(outcome.points > 0 for outcome in outcomes) == 1


def test_a_partner_takes_one_seat_of_each_side():
    first, second, partners = map(len, Duel("club", "random", Rules(), 0, "beginner").play(2)[0].seconds)
    assert first == second == (partners - 1) / 2  # on this deal a partner is hakem, and calls


def test_a_redeal_cannot_be_forced_since_it_names_no_trump(capfd):
    status, _, error = duel(capfd, "club", "club", "--call", "redeal")
    assert status == 2
    assert "redeal" in error


@pytest.mark.parametrize("call", [call for call in Call if call is not Call.REDEAL])
def test_a_forced_call_is_made_in_every_round(call, monkeypatch):
    seen, choose = set(), Club.choose
    monkeypatch.setattr(Club, "choose", lambda bot, view: seen.add(view.call) or choose(bot, view))
    list(Duel("club", "club", allowing(Rules(), call), 0, call=call).play_all(range(3)))
    assert seen == {call}


def test_the_result_names_a_forced_call(capfd):
    _, out, _ = duel(capfd, "club", "random", "--deals", 1, "--call", "saras", "--players", 2)
    assert "against random, with saras always called." in out


def test_the_error_counts_deals_and_not_rounds():
    won, lost = Outcome(1, False, []), Outcome(-1, False, [])
    assert estimate([[won, won], [lost, lost]], lambda outcome: outcome.points > 0) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def play(:", "line 1 with SyntaxError"),
        ("import sys\nsys.exit(0)", "line 2 with SystemExit"),
        ("def play(*given): pass", "function called call_trump"),
        (LEGAL + "def play(*given): return 1 / 0", "line 10 with ZeroDivisionError"),
        (LEGAL + "def play(): pass", "failed with TypeError"),
        (LEGAL + "def play(*given): return ['AS']", "play returned ['AS'], which is illegal"),
        (LEGAL + "def play(seat, hand, *given): return hand[0]", "which is illegal"),
        (LEGAL + "def call_trump(five): return 'X'", "call_trump returned 'X'"),
        (LEGAL + "import os\ndef play(*given): os._exit(1)", "mine.py ended its own process"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(capfd, tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(source)
    status, out, err = duel(capfd, "club", tmp_path / "mine.py", "--deals", 1)
    assert (status, out) == (2, "")
    assert cause in err
    assert "Traceback" not in err


def test_of_two_files_the_one_that_loops_is_named(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("דנה.py").write_text(LEGAL + "def play(*given):\n    while True: pass")
    status, out, err = duel(capfd, YARDSTICK, "דנה.py", "--seconds", 1)
    assert (status, out) == (2, "")
    assert "דנה.py took more than 1 s over one deal, and was stopped at line 11" in err


def test_a_file_that_uses_chance_plays_alike_on_any_number_of_cores(capfd, tmp_path):
    shuffling = "import random\nfirst = play\ndef play(seat, hand, *rest):\n"
    shuffling += "    return first(seat, random.sample(hand, len(hand)), *rest)"
    (tmp_path / "mine.py").write_text(LEGAL + shuffling)
    one, many = (duel(capfd, tmp_path / "mine.py", "random", "--deals", 30, "--jobs", jobs)[1] for jobs in (1, 2))
    assert "60 rounds" in one and one == many


def test_a_file_may_use_the_current_folder(capfd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tactics.py").write_text(LEGAL)
    Path("mine.py").write_text("from tactics import *\nlog = open('log', 'w')\nlog.write('here')")
    assert duel(capfd, "mine.py", "club", "--deals", 1)[0] == 0
    assert Path("log").read_text() == "here"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["club", "master"], "no player or file called “master”"),
        (["club", "."], "no player or file"),
        (["club", "x" * 5000], "no player or file"),
        (["club", YARDSTICK, "--players", 3], "table of four"),
        (["club", "club", "--players", 2, "--partner", "club"], "has partners"),
        (["club", "club", "--players", 3, "--call", "vasat"], "nobody can call “vasat”"),
        (["club", "club", "--deals", 0], "--deals must be"),
        (["club", "club", "--deals", 10**9], "--deals must be"),
        (["club", "club", "--jobs", 0], "--jobs must be"),
        (["club", "club", "--seconds", 0], "--seconds must be"),
    ],
)
def test_bad_arguments_are_refused(capfd, words, cause):
    status, out, err = duel(capfd, *words)
    assert (status, out) == (2, "")
    assert cause in err
