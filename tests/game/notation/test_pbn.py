import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import HokmError, Round, read_game
from hokm_tutor.game.cards import PACK, shuffle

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
        ('"4S"', '"8S"', "Line 8: .*no contract"),
        ("HA! H3", "HA! H5", "Line 15: A♥ and 5♥ are in one trick, but East holds both"),
        ("HA! H3", "D4 H3", "Line 15: East must follow suit"),
        ("HA! H3", "HX H3", "Line 15: “HX” is not a card"),
        ("C5 C2", "HJ C2", "Line 16: It is West's turn, and West does not hold J♥"),
        ("% PBN 2.1", "Leadr: East", "Line 1: “Leadr” cannot be added"),
        ("% PBN 2.1", "South: AS KS", "Line 1: “South” cannot be added"),
        ('[Note "1:obvious"]', "East leads", "Line 19: “East leads” cannot be added"),
        ('[Site "?"]', "Our rules: israeli", "Line 3: “Our rules” cannot be added"),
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


DEAL = f'[Deal "N:{NORTH} {EAST} {SOUTH} {WEST}"]'
TWO_TABLES = f'[Board "1"]\n{DEAL}\n[Declarer "N"]\n[Contract "4S"]\n\n[Declarer "S"]\n[Contract "3NT"]\n'


@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
@pytest.mark.parametrize("text", [TWO_TABLES, TWO_TABLES.replace("\n\n", "\n")])
def test_a_second_table_is_a_second_game_of_the_deal(text, line_end):
    first, second = (read_game(text.replace("\n", line_end), board=board) for board in (None, 1))
    assert first.game == Round.from_hands(HANDS, "S", hakem=3)
    assert second.game == Round.from_hands(HANDS, "saras", hakem=1)
    assert (first.title, second.title) == first.boards == ("#1", "#1 (2)")


def test_a_second_tables_play_is_not_the_firsts():
    text = TWO_TABLES.replace('[Declarer "S"]', '[Play "W"]\nHJ H4 HA H3\n[Declarer "S"]')
    assert [len(read_game(text, board=board).game.moves) for board in (0, 1)] == [0, 4]


def test_a_game_without_a_deal_takes_its_own_boards():
    record = read_game(FILE + '\n[Board "1"]\n[Contract "1D"]\n\n[Board "9"]\n[Contract "1C"]', board=2)
    assert (record.game.hands, record.game.trump) == (Round.from_hands(HANDS, "D").hands, "D")
    assert record.boards == ("Club night #1", "Club night #2", "Club night #1 (2)")


@pytest.mark.parametrize("contract", ['[Contract "Pass"]', '[Contract "?"]', ""])
def test_a_file_opens_at_its_first_played_game(contract):
    text = FILE.replace('[Contract "4S"]', contract)
    assert read_game(text) == read_game(FILE, board=1)
    assert read_game(text + "Trump: clubs").title == "Club night #1"
    with pytest.raises(HokmError, match=r"^Line [68]: .*no contract"):
        read_game(text, board=0)


@pytest.mark.parametrize(
    "totals",
    [
        "Generated 120 hands\nProduced 2 hands\nInitial random seed 17\nTime needed 0.01 sec",
        "Generated: 120\nSeed: 17\nAverage tricks: 8.53\nFrequency hcp:\n 5 12\n 6 9\nNorth: 11.2",
        '[Event "Totals"]\n[TotalScoreTable "Rank;Names"]\n1 "Reza: North"\n[OptimumResultTable "x"]\nN NT 7\nS S 10',
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_totals_after_the_last_board_are_skipped(totals, gap):
    for text in (FILE.rstrip(), FILE.partition("\nS4 -")[0]):
        assert read_game(text + gap + totals) == read_game(text)


def test_a_tag_named_for_one_of_our_keys_is_read():
    game = read_game(f'{DEAL}\n[Trump "H"]\n[Hakem "W"]\n[Rules "israeli"]').game
    assert (game.trump, game.hakem, game.rules.hakem_kot) == ("H", 1, 4)


def test_a_refusal_of_a_bare_deal_names_its_seats_too():
    with pytest.raises(HokmError, match="West does not hold 2♠"):
        read_game(f"N:{NORTH} {EAST} {SOUTH} {WEST}\nTrump: H\nHakem: South\nPlay: AS 2S")


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(), min_size=1, max_size=3))
def test_games_come_back_whatever_the_order_of_their_tags_and_of_each_tricks_cards(seeds):
    games, texts = [], []
    for seed in seeds:
        chance, pack = random.Random(seed), shuffle(PACK, seed)
        game = Round.from_hands([pack[seat::4] for seat in range(4)], chance.choice("SHDC"), hakem=chance.randrange(4))
        hands = (".".join("".join(c[0] for c in hand if c.suit == suit) for suit in "SHDC") for hand in game.hands)
        tags = [f'[Deal "S:{" ".join(hands)}"]', f'[Contract "2{game.trump.value}"]', '[Event "Pairs"]', '[Site "?"]']
        for _ in range(chance.randrange(29)):
            game = game.play(chance.choice(game.legal_moves()))
        cards = [card[::-1] for card in game.moves] + ["-"] * (-len(game.moves) % 4)
        rows = [" ".join(chance.sample(cards[at : at + 4], 4)) for at in range(0, len(cards), 4)]
        tags.append("\n".join([f'[Play "{"SWNE"[game.hakem]}"]', *rows]))
        games.append(game)
        texts.append("\n".join(chance.sample(tags, len(tags))))
    records = [read_game("\n\n".join(texts), board=at) for at in range(len(seeds))]
    assert [record.game for record in records] == games
    assert len(set(records[0].boards)) == len(seeds)
