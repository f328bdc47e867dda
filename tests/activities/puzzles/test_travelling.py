"""A puzzle goes from its maker to somebody with a fresh folder."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import Round, Rules, puzzles, read_game, write_game
from hokm_tutor.activities.mastery.daily import DailyReview
from hokm_tutor.course.puzzles import files
from hokm_tutor.course.puzzles.collection import find_puzzle, own_folder, read_folder, read_text, received_folder
from hokm_tutor.course.puzzles.files import write_copy, write_puzzle, write_shipped
from hokm_tutor.course.puzzles.puzzle import make_puzzle
from hokm_tutor.course.puzzles.veiling import veiled
from hokm_tutor.game.state import Phase
from hokm_tutor.learner.home import HOME_VARIABLE
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import edit_puzzle, solve_puzzles
from hokm_tutor.widgets.table import table_for
from tests.course.puzzles.samples import THROW_IN, ending, hidden_puzzle, odds_puzzle, open_puzzle
from tests.widgets.visitor import Visitor

SAMPLES = [open_puzzle, hidden_puzzle, odds_puzzle]


def paste(text):
    return Visitor(solve_puzzles()).upload(text.encode())


def on_show(visitor):
    return visitor.state["title"].split("uzzle ")[1].split()[0]


def solve(visitor):
    while "another" not in visitor.actions:
        if "next_trick" in visitor.actions:
            visitor.press("next_trick")
        else:
            visitor.choose(visitor.activity._table._line.right[0])
    return visitor


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_friend_solves_it_for_credit_under_the_makers_code(sample, tmp_path, monkeypatch):
    maker = Visitor(edit_puzzle(write_shipped(sample()))).press("keep").type("For Dana")
    text, code = maker.state["outbox"]["text"], on_show(maker)
    assert maker.save() == {"name": f"{code}.hokm", "text": text}
    assert not [word for word in ("Answers", "Themes", *sample().themes) if word in text]
    assert find_puzzle(code).answers == sample().answers

    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    assert paste(text).state["title"] == maker.state["title"]
    reloaded = Visitor(solve_puzzles())
    assert reloaded.state["title"] == maker.state["title"]
    assert not any(card["tone"] for card in reloaded.state["hand"])
    assert any(seat["open"] for seat in reloaded.state["seats"]) == (sample is open_puzzle)
    assert solve(reloaded).save() == {"name": f"{code}.hokm", "text": text}
    assert Progress().tries() == [(f"puzzle/{code}", True, False)]
    assert on_show(Visitor(solve_puzzles())) != code


@settings(max_examples=60)
@given(st.sampled_from([2, 3, 4]), st.integers(0, 10**6), st.integers(0, 30))
def test_a_veiled_round_looks_the_same_to_its_solver_wherever_the_unseen_cards_lay(players, seed, cards):
    chance = random.Random(seed)
    state = Round.deal(Rules(players=players, blind_calls=players > 2), seed=seed, hakem=seed % players)
    while state.phase is not Phase.PLAY or len(state.history) < min(cards, 6 * players):
        state = state.play(chance.choice(state.legal_moves()))
    view, sent = state.view(state.turn), veiled(state, "hidden")
    assert read_game(write_game(sent)).game.view(state.turn) == replace(view, redeals=0)

    # Two unseen cards of a suit can change places without the solver knowing.
    unseen = sorted(set(view.unseen_in(view.unseen[0].suit)) - {card for _, card in view.exposed})
    if len(unseen) > 1 and not state.redeals:
        one, other = chance.sample(unseen, 2)
        swaps = {one: other, other: one}
        twin = Round.from_pack([swaps.get(card, card) for card in state.pack], hakem=state.hakem, rules=state.rules)
        for move in state.moves:
            twin = twin.play(swaps.get(move, move))
        assert write_game(veiled(twin, "hidden")) == write_game(sent)


def test_the_text_is_the_same_whoever_holds_the_unseen_cards():
    layouts = ("AH AD / 2C 2H / 5D 3D / 4D 2D", "AH AD / 2C 3D / 5D 2D / 4D 2H")
    made = [make_puzzle(ending(hands, "C", (6, 5), leader=1, play="2C 5D 4D"), "odds", "win") for hands in layouts]
    assert write_puzzle(made[0]) == write_puzzle(made[1])


@pytest.mark.parametrize(("kind", "players"), [("open", 4), ("hidden", 4), ("hidden", 2), ("odds", 3)])
def test_a_shipped_puzzle_that_is_sent_on_arrives_as_itself(kind, players):
    puzzle = next(one for one in puzzles() if (one.kind, one.players) == (kind, players))
    assert read_text(write_puzzle(puzzle)) == [puzzle]


@pytest.mark.parametrize("sample", SAMPLES)
def test_an_old_file_keeps_its_code_shows_no_answer_and_comes_back_when_missed(sample):
    puzzle = sample()
    visitor = paste(write_shipped(puzzle))
    assert (on_show(visitor), visitor.state["paste"]["taken"]) == (puzzle.code, 1)
    assert not any(card["tone"] for card in visitor.state["hand"])
    assert "Answers" not in next(received_folder().iterdir()).read_text(encoding="utf-8")
    visitor.choose(next(card for card in puzzle.start().cards if card not in puzzle.answers))
    assert on_show(Visitor(solve_puzzles()).set("set", "Puzzles that I missed")) == puzzle.code
    assert DailyReview(Progress()).exercise.puzzle == puzzle


def test_a_miss_in_a_folder_elsewhere_comes_back_too(tmp_path):
    (tmp_path / "a.hokm").write_text(THROW_IN, encoding="utf-8")
    Visitor(solve_puzzles(folder=tmp_path)).press("reveal")
    assert on_show(Visitor(solve_puzzles()).set("set", "Puzzles that I missed")) == open_puzzle().code
    assert table_for(DailyReview(Progress())).state["felt"]


def test_the_puzzles_of_one_text_come_in_order_and_are_kept_once():
    sent = [odds_puzzle(), open_puzzle(), hidden_puzzle()]
    text = "\n".join(map(write_copy, sent))
    visitor = paste(text).upload(text.encode())
    assert [on_show(visitor), on_show(visitor.press("skip")), on_show(visitor.press("skip"))] == [p.code for p in sent]
    assert on_show(visitor.press("skip")) in {puzzle.code for puzzle in puzzles()}
    assert (read_folder(received_folder()), len(list(received_folder().iterdir()))) == ((tuple(sent), ()), 3)
    assert on_show(Visitor(solve_puzzles()).set("set", "Sent to me")) == sent[0].code


def test_a_code_or_a_link_in_the_box_opens_and_survives_a_reload():
    code = puzzles()[5].code
    assert on_show(paste(f" puzzles.ipynb?code={code}\n")) == on_show(Visitor(solve_puzzles())) == code


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "no text"),
        (THROW_IN + THROW_IN.replace("5 5", "4 6"), "Line 11: There is no solution"),
        (write_game(open_puzzle().round), "needs a “Kind:” line"),
        (THROW_IN * 201, "at most 200"),
    ],
    ids=["empty", "unsound", "a game", "too many"],
)
def test_a_bad_text_is_refused_and_changes_nothing(text, cause):
    before, visitor = Visitor(solve_puzzles()).state, paste(text)
    assert cause in visitor.notes
    assert (visitor.state["title"], visitor.state["paste"]) == (before["title"], before["paste"])
    assert not own_folder().exists()


def test_a_puzzle_that_cannot_be_kept_is_solved_all_the_same():
    own_folder().write_text("in the way", encoding="utf-8")
    visitor = paste(THROW_IN)
    assert ("cannot be saved" in visitor.notes, "is kept" in visitor.notes) == (True, False)
    solve(visitor)
    assert Progress().tries() == [(open_puzzle().id, True, False)]


def test_finding_by_code_proves_that_puzzle_alone_and_once(monkeypatch, tmp_path):
    proven, wanted = [], hidden_puzzle()
    monkeypatch.setattr(files, "make_puzzle", lambda *given: proven.append(given) or make_puzzle(*given))
    own_folder().mkdir()
    path = own_folder() / "week 1.hokm"
    path.write_text(f"# {tmp_path.name}\n" + "".join(write_copy(sample()) for sample in SAMPLES), encoding="utf-8")
    assert ([find_puzzle(wanted.id) for _ in range(3)], len(proven)) == ([wanted] * 3, 1)
    for _ in range(2):
        read_folder(own_folder())
    assert len(proven) == 1 + 2
    path.write_text("Renamed\n" + write_copy(wanted), encoding="utf-8")
    assert find_puzzle(wanted.id).title == "Renamed"
