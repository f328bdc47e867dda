import json

import pytest

from hokm_tutor import advise, read_view
from hokm_tutor.cli import main

TABLE = "Trump: saras\nHakem: South\nTricks: 6 5\nSouth: AS 2D\n"
ONE_HAND = TABLE + "Unseen: AD 3D 3S 4S QS 5S\n"
EVERY_HAND = TABLE + "East: AD 3D\nNorth: 3S 4S\nWest: QS 5S\n"


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags):
        (tmp_path / "deal.hokm").write_text(text)
        return main(["advise", str(tmp_path / "deal.hokm"), *flags]), *capsys.readouterr()

    return run


def test_the_other_hands_change_nothing(run):
    status, out, _ = run(ONE_HAND, "--json", "--lang", "fa")
    result = json.loads(out)
    assert (status, result["move"], result["reason"]) == (0, "AS", advise(read_view(ONE_HAND), lang="fa").reason)
    assert json.loads(run(EVERY_HAND, "--json", "--lang", "fa")[1]) == result


def test_the_text_names_the_move_and_each_chance(run):
    lines = run(ONE_HAND)[1].splitlines()
    assert (lines[0], lines[-2]) == ("The coach's choice for South: A♠", "  A♠: 100%")


@pytest.mark.parametrize(
    ("play", "cause"), [("2D", "East"), ("AS 2D", "Line 6: It is East's turn"), ("AS 3S 4S 5S", "round is over")]
)
def test_bad_input_names_its_cause(run, play, cause):
    status, out, err = run(f"{ONE_HAND}Play: {play}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_with_a_bam_at_stake_in_naras_it_gives_the_order_and_the_chance_of_the_bam(run):
    text = "Rules: naras, bam\nTrump: naras\nHakem: East\nTricks: 0 11\nSouth: 2S AS\nUnseen: 3S 4S 5S 6S 7S 8S\n"
    lines = run(text + "Play: 3S 4S 5S")[1].splitlines()
    assert "the ace is lowest" in lines[2] and lines[-3:-1] == ["The chance of a bam", "  2♠: 1%"]
