from pathlib import Path

import pytest

from hokm_tutor import HokmError, Round, read_game

FILE = (Path(__file__).parent / "format-1" / "club-night.pbn").read_text(encoding="utf-8")
NORTH, EAST, SOUTH, WEST = "K93.Q84.AJ5.T762", "T72.A95.KT84.J93", "AQJ85.K73.Q2.A84", "64.JT62.9763.KQ5"
HANDS = [SOUTH, WEST, NORTH, EAST]  # in bridge's order of play


def test_the_order_of_play_is_kept_and_the_opening_leader_is_hakem():
    record = read_game(FILE)
    assert record.title == "Club night #1"
    assert record.game.start == Round.from_hands(HANDS, "S", hakem=1)
    assert " ".join(record.game.moves) == "JH 4H AH 3H 3C AC 5C 2C AS 4S"


@pytest.mark.parametrize("first", range(4))
def test_a_deal_may_begin_at_any_seat(first):
    deal = f"{'SWNE'[first]}:{' '.join(HANDS[first:] + HANDS[:first])}"
    expected = Round.from_hands(HANDS, "H", hakem=first)
    for text in (f'[Deal "{deal}"]\nTrump: hearts', f"{deal}\nTrump: hearts", f"Trump: hearts\nDeal: {deal}"):
        assert read_game(text).game == expected
    declared = f'[Deal "{deal}"] [Declarer "{"ESWN"[first]}"] [Contract "2HXX"]'
    assert read_game(declared).game == expected


def test_a_later_board_is_picked_by_its_number():
    record = read_game("Board: 2\n" + FILE)
    assert (record.title, record.game.trump, record.game.hakem) == ("Club night #2", "saras", 0)
    assert [{card.suit for card in hand} for hand in record.game.hands] == [{"H"}, {"D"}, {"C"}, {"S"}]


def test_a_caller_can_list_the_boards_and_pick_one():
    assert read_game(FILE).boards == ("Club night #1", "Club night #2")
    assert read_game(FILE, board=1) == read_game("Board: 2\n" + FILE)
    with pytest.raises(HokmError, match="no board “2”"):
        read_game(FILE, board=2)


def test_added_lines_make_another_game_and_name_seats_as_the_file_does():
    game = read_game(FILE + "Trump: clubs\nHakem: East\nPlay: 2S\n5S").game
    assert game == Round.from_hands(HANDS, "C", hakem=3).play("2S").play("5S")


def test_the_play_stops_when_the_round_is_decided():
    deal = '[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]\n[Contract "7S"]\n'
    game = read_game(deal + '[Play "N"]\n' + "\n".join(f"S{r} H{r} D{r} C{r}" for r in "AKQJT98765432")).game
    assert (game.tricks, game.points) == ((7, 0), 2)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"4S"', '"Pass"', "Line 8: .*no contract"),
        ('[Contract "4S"]', "", "Line 6: .*no contract"),
        ('[Site "?"]', '[Site "?"', "Line 3: .*not a PBN tag"),
        (f" {WEST}", "", "Line 6: .*four hands"),
        (f"{SOUTH} {WEST}", "- -", "Line 6: .*four hands"),
        ("K93", "K92", "Line 6: 2♠ is there twice"),
        ("K93", "K9", "Line 6: .*uneven"),
        ('"N:K93', '"X:K93', "Line 6: “X” is not a seat"),
        ("HJ H4", "HJ S3", "Line 15: North must follow suit"),
        ("% PBN 2.1", "Board: 9", "Line 1: .*no board “9”"),
        ('[Site "?"]', "Trmup: hearts", "Line 3: “Trmup” cannot be added"),
    ],
)
def test_a_refusal_gives_its_line_and_cause(old, new, cause):
    with pytest.raises(HokmError, match=cause):
        read_game(FILE.replace(old, new))
