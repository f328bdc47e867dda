import json

import pytest

from hokm_tutor import Match, bot, write_game
from hokm_tutor.cli import main
from hokm_tutor.players import coach_weighing, review

ENDING = "Trump: saras\nHakem: South\nTricks: 6 5\nSouth: AS 2D\nEast: AD 3D\nNorth: 3S 4S\nWest: QS 5S\n"
PLAY = "Play: 2D AD 3S 5S 3D 4S QS AS\n"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "round.hokm"
    path.write_text(ENDING + PLAY)
    return path


def test_the_report_names_the_mistake_and_progress_stays_apart(file, capsys):
    assert main(["review", str(file)]) == 0
    out, err = capsys.readouterr()
    assert "1. Trick 12: 2♦, a mistake" in out
    assert "South held: A♠ 2♦" in out
    assert "Reviewing: 100%" in err
    assert "Reviewing" not in out


def test_json_and_chart_in_hebrew(file, tmp_path, capsys):
    assert main(["review", str(file), "--json", "--lang", "he", "--chart", str(tmp_path / "chart.PNG")]) == 0
    result = json.loads(capsys.readouterr().out)
    (decision,) = result["decisions"]
    assert (decision["index"], decision["played"], decision["better"], decision["key"]) == (0, "2D", "AS", True)
    assert "טעות" in result["summary"]
    assert (tmp_path / "chart.PNG").read_bytes().startswith(b"\x89PNG")


def test_one_remembered_hand_is_reviewed_for_its_own_seat(file, capsys):
    text = "Trump: saras\nHakem: East\nTricks: 5 6\nEast: AS 2D\nUnseen: AD 3D 3S 4S QS 5S\n"
    file.write_text(text + PLAY)
    assert main(["review", str(file), "--json", "--chart", str(file.with_suffix(".svg"))]) == 0
    result = json.loads(capsys.readouterr().out)
    (decision,) = result["decisions"]
    assert (result["seat"], decision["better"], result["skill"][0]) == (1, "AS", -decision["given_away"])
    assert main(["review", str(file), "--seat", "south"]) == 2
    assert "Only East's hand" in capsys.readouterr().err


def test_a_round_and_a_seat_are_picked_from_a_match(file, capsys, monkeypatch):
    monkeypatch.setattr(coach_weighing, "MOST_DEALS", 2)
    monkeypatch.setattr(review, "OUTLOOK_DEALS", 2)
    match = Match.new(seed=1)
    while len(match.rounds) < 2 or len(match.round.moves) < 3:
        match = match.play(bot("club").choose(match.view(match.turn)))
    file.write_text(write_game(match), encoding="utf-8")
    for flags, played, seat in [([], match.rounds[0], 0), (["--round", "2", "--seat", "West"], match.round, 3)]:
        assert main(["review", str(file), "--json", *flags]) == 0
        result = json.loads(capsys.readouterr().out)
        assert (result["moves"], result["seat"]) == (list(played.moves), seat)


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (ENDING, [], "no move"),
        (ENDING + PLAY, ["--round", "2"], "no round 2"),
        (ENDING + PLAY, ["--chart", "chart.txt"], ".svg"),
        (ENDING + PLAY, ["--chart", "missing/chart.svg"], "cannot be written"),
        ("Trump: S\nHakem: South\nSouth: AS\nNorth: KS\nPlay: AS KS", ["--seat", "east"], "south or north"),
    ],
)
def test_bad_input_names_its_cause(file, capsys, monkeypatch, text, flags, cause):
    monkeypatch.chdir(file.parent)
    file.write_text(text)
    assert main(["review", str(file), *flags]) == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]
