import errno
import os

import pytest

from hokm_tutor import HokmError, Match, bot, puzzles, read_game, write_game
from hokm_tutor.course.puzzles.collection import own_folder, read_folder
from hokm_tutor.course.puzzles.files import write_puzzle, write_shipped
from hokm_tutor.course.puzzles.moments import play_out
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import edit_puzzle
from tests.course.puzzles.samples import THROW_IN, odds_puzzle, open_puzzle, read_puzzles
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
    visitor.change("players", 1)
    assert [[card["code"] for card in seat["open"]] for seat in visitor.state["seats"]] == [["AS"], ["KS"], ["JS"]]
    assert len(visitor.state["ask"]["cards"]) == 51
    assert visitor.change("players", 2).press("clear").state["hand"] == []


def test_a_played_round_is_taken_back_to_its_puzzle():
    puzzle = next(puzzle for puzzle in puzzles() if (puzzle.kind, puzzle.aim) == ("hidden", "win"))
    played = play_out(puzzle.start()).round
    visitor = Visitor(edit_puzzle(write_game(played))).set("kind", "Hidden hands")
    for _ in range(len(played.moves) - len(puzzle.round.moves)):
        visitor.press("undo")
    name, text = visitor.press("check").save().values()
    assert (name, next(read_puzzles(text)).answers) == (f"{puzzle.code}.hokm", puzzle.answers)


def test_saving_never_overwrites_and_names_a_folder_that_cannot_be_written(tmp_path):
    kept = tmp_path / f"{open_puzzle().code}.hokm"
    kept.write_text("My title\n" + THROW_IN, encoding="utf-8")
    Visitor(edit_puzzle(THROW_IN, folder=tmp_path)).press("keep")
    assert kept.read_text(encoding="utf-8").startswith("My title")
    assert "cannot be saved" in Visitor(edit_puzzle(THROW_IN, folder=kept / "inside")).press("keep").notes


def saved_titles(folder):
    return {path.name: [one.title for one in read_puzzles(path.read_bytes())] for path in folder.iterdir()}


def test_saving_again_writes_the_new_title_and_takes_out_an_old_files_answers(tmp_path):
    kept = tmp_path / f"{open_puzzle().code}.hokm"
    kept.write_text("First\n" + write_shipped(open_puzzle()), encoding="utf-8")
    visitor = Visitor(edit_puzzle(THROW_IN, folder=tmp_path)).press("keep")
    assert saved_titles(tmp_path) == {kept.name: ["First"]}
    assert kept.read_text(encoding="utf-8") == visitor.state["outbox"]["text"]
    visitor.type("Second # <b>: 2").type(" ")
    assert saved_titles(tmp_path) == {kept.name: ["Second # <b>: 2"]}
    assert visitor.press("to_editor").press("try").state["title"].startswith("Second")
    visitor.press("to_editor").upload(f"Third\n{THROW_IN}".encode()).press("keep")
    assert saved_titles(tmp_path) == {kept.name: ["Third"]}


def test_a_file_of_that_name_with_anything_else_in_it_is_left_alone(tmp_path):
    kept, text = tmp_path / f"{open_puzzle().code}.hokm", THROW_IN + write_puzzle(odds_puzzle())
    kept.write_text(text, encoding="utf-8")
    Visitor(edit_puzzle(THROW_IN, folder=tmp_path)).press("keep").type("New")
    assert saved_titles(tmp_path) == {kept.name: ["", ""], f"{kept.stem}-2.hokm": ["New"]}


def test_a_full_disk_loses_neither_the_file_nor_the_title(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    kept = tmp_path / f"{open_puzzle().code}.hokm"
    kept.touch()  # as an earlier release left it
    visitor = Visitor(edit_puzzle("First\n" + THROW_IN, folder=tmp_path)).press("keep")
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        assert "No space left" in visitor.type("Second").notes
    assert (saved_titles(tmp_path), "Saved" in visitor.notes) == ({kept.name: ["First"]}, False)
    assert "Second" in visitor.state["outbox"]["text"]
    assert "Saved as" in visitor.press("keep_again").notes
    assert saved_titles(tmp_path) == {kept.name: ["Second"]}


@pytest.mark.parametrize(
    "loss",
    [
        lambda visitor: visitor.press("lay_out").press("clear"),
        lambda visitor: visitor.press("lay_out").set("players", "2"),
        lambda visitor: visitor.upload(write_puzzle(odds_puzzle()).encode()),
    ],
)
def test_cards_that_were_swept_away_come_back_with_their_title(loss):
    visitor = Visitor(edit_puzzle("Mine\n" + THROW_IN))
    assert "bring_back" not in visitor.actions
    loss(visitor).press("bring_back").press("check").press("keep")
    assert visitor.state["title"].startswith(f"Mine · puzzle {open_puzzle().code}")


def test_bringing_back_loses_nothing_either():
    visitor = Visitor(edit_puzzle(THROW_IN)).choose("JC").press("lay_out").press("give:0").choose("AS")
    assert [play["code"] for play in visitor.press("bring_back").state["trick"]] == ["JC"]
    assert "AS" in [card["code"] for card in visitor.press("bring_back").state["hand"]]


def test_a_match_opens_at_its_last_finished_round_and_offers_the_others():
    match, player = Match.new(seed=1), bot("beginner")
    while len(match.rounds) < 3:
        match = match.play(player.choose(match.view(match.turn)))
    visitor = Visitor(edit_puzzle()).upload(write_game(match).encode())
    assert (read_game(visitor.save()["text"]).game, visitor.notes) == (match.rounds[1], "")
    visitor.set("round", "1").go_on()
    assert read_game(visitor.save()["text"]).game == match.rounds[0].undo()


def test_bad_text_is_refused():
    with pytest.raises(HokmError):
        edit_puzzle("no cards here")
