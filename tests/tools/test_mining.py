from dataclasses import replace

import pytest

from hokm_tutor import Round, puzzles
from hokm_tutor.course.puzzles.files import read_shipped
from hokm_tutor.course.puzzles.puzzle import code_of, trimmed
from tests.course.puzzles.samples import read_puzzles
from tools.mining.__main__ import main, read_collection, write_collection
from tools.mining.choosing import choose, likenesses, shares_a_deal
from tools.mining.digging import Vein, dig


def mine(folder, arguments=""):
    main(["--out", str(folder), *arguments.split()])
    return set(read_collection(folder))


def test_mining_repeats_and_writes_files_that_a_teacher_can_copy(tmp_path):
    chosen = choose(dig(Vein(4, range(10), ("open",))), [], 9)
    assert mine(tmp_path, "--add 9 --seeds 0 10 --kinds open") == set(chosen) != set()
    for path in tmp_path.iterdir():
        assert list(read_shipped(path)) == list(read_puzzles(path.read_bytes()))


def test_mining_again_drops_nothing_and_takes_no_deal_twice(tmp_path):
    first = mine(tmp_path, "--add 1 --seeds 0 10 --kinds open")
    more = mine(tmp_path, "--add 9 --seeds 0 10 --kinds open")
    assert len(first) == 1
    assert first < more == mine(tmp_path, "--add 9 --seeds 0 10 --kinds open")
    write_collection([replace(puzzle, level=puzzle.level % 5 + 1, themes=()) for puzzle in more], tmp_path)
    assert mine(tmp_path) == more


def test_an_answer_that_is_no_longer_proven_stops_the_tool(tmp_path):
    puzzle = next(one for one in puzzles() if one.level == 1)
    write_collection([wrong := replace(puzzle, answers=puzzle.round.hands[0])], tmp_path)
    with pytest.raises(SystemExit, match=puzzle.code):
        mine(tmp_path)
    assert read_collection(tmp_path) == [wrong]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("", "holds no puzzles"), ("--add 3", "go together"), ("--add 3 --seeds 9 2", "smaller number first")],
)
def test_the_tool_names_what_it_lacks(tmp_path, capsys, arguments, cause):
    with pytest.raises(SystemExit):
        mine(tmp_path, arguments)
    assert cause in capsys.readouterr().err


def test_digging_finds_a_shipped_puzzle_with_five_hidden_cards():
    earlier, find = dig(Vein(4, range(634407, 634408), ("hidden",), fewest_cards=5))
    position = trimmed(find.round(), find.kind)
    (puzzle,) = (one for one in puzzles() if one.code == code_of(position, find.kind, find.aim))
    assert shares_a_deal(earlier.round(), [puzzle.round])
    assert not shares_a_deal(position, [one.round for one in puzzles()[:20] if one is not puzzle])


def test_suits_and_spot_cards_make_no_new_puzzle():
    def alike(*positions):
        looks = [set(likenesses(Round.from_hands(hands.split("/"), trump), "open")) for hands, trump in positions]
        return bool(looks[0] & looks[1])

    first = "AS QS 2H / KS 3S 4D", "H"
    assert alike(first, ("AD QD 2C / KD 3D 4S", "C"))
    assert alike(first, ("KS 9S 7H / TS 2S AD", "H"))
    assert not alike(first, (first[0], "S"))
    assert not alike(first, ("AS KS 2H / QS 3S 4D", "H"))
