from hokm_tutor import Round
from hokm_tutor.course.puzzles.files import read_shipped
from tests.course.puzzles.samples import read_puzzles
from tools.mining.__main__ import write_collection
from tools.mining.choosing import choose, likenesses
from tools.mining.digging import Vein, dig


def test_mining_repeats_and_writes_files_that_a_teacher_can_copy(tmp_path):
    vein = Vein(4, range(10), ("open",))
    chosen = choose(dig(vein))
    assert chosen == choose(dig(vein)) != []
    write_collection(chosen, tmp_path)
    for path in tmp_path.iterdir():
        assert list(read_shipped(path)) == list(read_puzzles(path.read_bytes()))
    assert {puzzle for path in tmp_path.iterdir() for puzzle in read_shipped(path)} == set(chosen)


def test_suits_and_spot_cards_make_no_new_puzzle():
    def alike(*positions):
        looks = [set(likenesses(Round.from_hands(hands.split("/"), trump), "open")) for hands, trump in positions]
        return bool(looks[0] & looks[1])

    first = "AS QS 2H / KS 3S 4D", "H"
    assert alike(first, ("AD QD 2C / KD 3D 4S", "C"))
    assert alike(first, ("KS 9S 7H / TS 2S AD", "H"))
    assert not alike(first, (first[0], "S"))
    assert not alike(first, ("AS KS 2H / QS 3S 4D", "H"))
