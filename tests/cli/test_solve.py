import json

import pytest

from hokm_tutor.cli import main

POSITION = "Trump: saras\nHakem: South\nSouth: 5..A.9\nEast: 97.9..\nNorth: KJ..5.\nWest: QT...T\n"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "ending.hokm"
    path.write_text(POSITION)
    return path


def test_it_lists_the_cards_by_value(file, capsys):
    assert main(["solve", str(file)]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == ["3 tricks with A♦", "2 tricks with 5♠ or 9♣"]


def test_json_is_of_the_position_after_the_play(file, capsys):
    file.write_text(POSITION + "Play: AD\n")
    assert main(["solve", str(file), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["tricks"], result["seat"]) == ({"9S": 0, "7S": 0, "9H": 0}, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(POSITION + "Play: KS\n", "Line 7"), ("Trump: S\nHakem: South\nSouth: AS\nNorth: KS\nPlay: AS KS", "over")],
)
def test_bad_input_is_one_line(file, capsys, text, cause):
    file.write_text(text)
    assert main(["solve", str(file)]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
