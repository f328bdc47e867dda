import pytest

from hokm_tutor import HokmError, puzzles, write_game
from hokm_tutor.course.puzzles.collection import own_folder
from hokm_tutor.course.puzzles.files import read_folder, read_puzzles, write_puzzle
from hokm_tutor.course.puzzles.moments import play_out
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import edit_puzzle
from tests.course.puzzles.samples import THROW_IN, odds_puzzle, open_puzzle
from tests.widgets.visitor import Visitor


def lay_out(hands, lang="en"):
    visitor = Visitor(edit_puzzle(lang=lang))
    for seat, hand in enumerate(hands.split("/")):
        visitor.press(f"give:{seat}")
        for card in hand.split():
            visitor.choose(card)
    return visitor


def test_a_position_is_laid_out_valued_tried_and_saved():
    # A second click takes the 2♠ back, and the J♣ moves to whoever it is given to last.
    visitor = lay_out("KD 7D 2S 2S / 6S 3S 9H JC / TH 9D 8D / QD TD 6D").press("give:0").choose("JC")
    visitor.set("trump", "diamonds").press("check")
    assert "The throw-in" in visitor.notes
    assert "J♣: 2 more tricks" in visitor.notes
    assert "K♦ or 7♦: one more trick" in visitor.notes
    assert [card["tone"] for card in visitor.state["hand"]] == ["right", "wrong", "wrong"]
    assert "lets it slip" in visitor.press("try").choose("KD").notes
    assert Progress().tries() == []
    assert open_puzzle().code in visitor.press("to_editor").press("keep").notes
    assert read_folder(own_folder()) == ((open_puzzle(),), ())


def test_it_says_when_there_is_no_solution_or_no_choice():
    visitor = Visitor(edit_puzzle(THROW_IN)).press("lay_out")
    assert "no solution" in visitor.set("won0", "4").press("check").notes
    assert "no real choice" in visitor.press("lay_out").set("won0", "6").press("check").notes
    assert not {"keep", "try"} & set(visitor.actions)


def test_each_kind_has_its_own_values():
    visitor = Visitor(edit_puzzle(THROW_IN))
    assert "No line is sure after" in visitor.set("kind", "Hidden hands").notes
    visitor.set("kind", "Best odds")
    assert all(words in visitor.notes for words in ("of 1680 layouts", "are estimates", "too close"))
    assert "are exact" in visitor.upload(write_puzzle(odds_puzzle()).encode()).notes


def test_an_unfinished_layout_is_refused_and_kept():
    visitor = lay_out("KD 7D / 6S")
    assert visitor.press("check").state["notes"][0]["tone"] == "wrong"
    assert visitor.upload(b"South: what").state["notes"][0]["tone"] == "wrong"
    assert [card["code"] for card in visitor.state["hand"]] == ["KD", "7D"]


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_changing_the_players_keeps_the_cards_of_those_who_stay(lang):
    visitor = lay_out("2C AS / KS / QS / JS", lang)
    visitor.press("set:players:1")
    assert [[card["code"] for card in seat["open"]] for seat in visitor.state["seats"]] == [["AS"], ["KS"], ["JS"]]
    assert len(visitor.state["ask"]["cards"]) == 51
    assert visitor.press("set:players:2").press("clear").state["hand"] == []


def test_a_played_round_is_taken_back_to_its_puzzle():
    puzzle = next(puzzle for puzzle in puzzles() if (puzzle.kind, puzzle.aim) == ("hidden", "win"))
    played = play_out(puzzle.start()).round
    visitor = Visitor(edit_puzzle(write_game(played))).set("kind", "Hidden hands")
    for _ in range(len(played.moves) - len(puzzle.round.moves)):
        visitor.press("undo")
    name, text = visitor.press("check").table._session.file()
    assert (name, next(read_puzzles(text)).answers) == (f"{puzzle.code}.hokm", puzzle.answers)


def test_saving_never_overwrites_and_names_a_folder_that_cannot_be_written(tmp_path):
    kept = tmp_path / f"{open_puzzle().code}.hokm"
    kept.write_text("My title\n" + THROW_IN, encoding="utf-8")
    Visitor(edit_puzzle(THROW_IN, folder=tmp_path)).press("keep")
    assert kept.read_text(encoding="utf-8").startswith("My title")
    assert "cannot be saved" in Visitor(edit_puzzle(THROW_IN, folder=kept / "inside")).press("keep").notes


def test_bad_text_is_refused():
    with pytest.raises(HokmError):
        edit_puzzle("no cards here")
