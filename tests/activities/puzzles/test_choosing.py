from datetime import date, timedelta

import pytest

from hokm_tutor import HokmError, Rules, puzzles
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.course.puzzles.collection import daily_puzzle, find_puzzle, learners_level, own_folder
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import solve_puzzles
from tests.course.puzzles.samples import THROW_IN, open_puzzle
from tests.widgets.visitor import Visitor


def on_show(visitor):
    return find_puzzle(visitor.state["title"].split("uzzle ")[1].split()[0])


def at_level(level):
    return [puzzle.id for puzzle in puzzles() if puzzle.level == level]


def test_the_level_follows_first_tries():
    first, second, hard = at_level(1), at_level(2), at_level(5)
    tries = [(first[0], True, False), (first[1], True, True), (first[0], True, False), ("cutting/drill", True, False)]
    assert learners_level(tries) == 1
    tries.append((first[2], True, False))
    assert learners_level(tries) == 2
    assert learners_level([*tries, *((name, True, False) for name in first[3:])]) == 2
    assert learners_level([*tries, *((name, False, False) for name in hard)]) == 2
    assert learners_level([*tries, *((name, False, False) for name in second)]) == 1
    assert learners_level([(name, True, False) for name in hard]) == 5


def test_the_next_puzzle_is_new_and_at_the_learners_level():
    visitor = Visitor(solve_puzzles())
    first = on_show(visitor)
    assert (first.level, on_show(visitor.press("skip")) != first) == (1, True)
    for name in at_level(2)[:2]:
        Progress().record(name, right=True)
    after = on_show(visitor.press("skip"))
    assert (after.level, after.id in at_level(2)[:2]) == (2, False)
    assert on_show(Visitor(solve_puzzles())) == after


@pytest.mark.parametrize("players", [None, 4, 3, 2])
def test_a_new_learner_starts_with_the_players_of_their_own_table(players):
    if players:
        MyTable(Rules(players=players)).remember(Progress())
    puzzle = on_show(Visitor(solve_puzzles()))
    assert (puzzle.players, puzzle.level) == (players or 4, 1)


def test_the_filters_hold_together():
    visitor = Visitor(solve_puzzles()).set("kind", "Hidden hands").set("players", "3").set("level", "3")
    for _ in range(3):
        puzzle = on_show(visitor.press("skip"))
        assert (puzzle.kind, puzzle.players, puzzle.level) == ("hidden", 3, 3)
    assert "No puzzle fits" in visitor.set("theme", "Giving partner a cut").state["prompt"]
    assert "giving-a-cut" in on_show(visitor.set("players", "Any").set("kind", "Any")).themes


def test_a_missed_puzzle_comes_back_until_it_is_solved():
    visitor = Visitor(solve_puzzles())
    missed = on_show(visitor.press("reveal"))
    assert on_show(Visitor(solve_puzzles())) != missed
    assert on_show(visitor.set("set", "Puzzles that I missed")) == missed
    Progress().record(missed.id, right=True)
    assert "No missed puzzle" in visitor.press("skip").state["prompt"]


def test_the_daily_puzzle_depends_on_the_day_alone():
    year = [daily_puzzle(date(2027, 1, 1) + timedelta(days)) for days in range(365)]
    assert len(set(year)) == 365
    before = daily_puzzle()
    assert on_show(Visitor(solve_puzzles()).set("set", "Today’s puzzle")) in (before, daily_puzzle())


def test_a_code_opens_its_puzzle_however_it_is_passed_on():
    puzzle, visitor = puzzles()[7], Visitor(solve_puzzles())
    for typed in (f" {puzzle.code.lower()} ", f"\u200f{puzzle.code}", puzzle.id, f"puzzles.ipynb?code={puzzle.code}"):
        assert on_show(visitor.press("skip").type(typed)) == puzzle
    assert "No puzzle has the code “000000”" in visitor.type("000000").notes
    assert on_show(visitor) == puzzle


def test_a_link_chooses_and_a_bad_one_still_opens_a_puzzle(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "theme=finesse&class=x")
    assert "finesse" in on_show(Visitor(solve_puzzles())).themes
    monkeypatch.setenv("QUERY_STRING", "theme=squeeze&code=nothing&kind=odds")
    visitor = Visitor(solve_puzzles())
    assert on_show(visitor).kind == "odds"
    assert "“squeeze” is not known" in visitor.notes
    with pytest.raises(HokmError, match="“squeeze” is not known"):
        solve_puzzles(theme="squeeze")


def test_the_play_so_far_is_stepped_through():
    puzzle = next(puzzle for puzzle in puzzles() if puzzle.kind == "hidden")
    visitor, seen = Visitor(solve_puzzles(code=puzzle.code)).press("past"), []
    for _ in puzzle.round.finished_tricks:
        seen.append([play["code"] for play in visitor.state["trick"]])
        visitor.go_on()
    assert seen == [[card for _, card in trick] for trick in puzzle.round.finished_tricks]
    assert set(visitor.state["choosable"]) == set(puzzle.round.hands[0])


def test_a_teachers_folder_is_a_set(tmp_path):
    for folder in (own_folder() / "week 1", tmp_path / "elsewhere"):
        folder.mkdir(parents=True)
        (folder / "a.hokm").write_text("<b>Ours</b>\n" + THROW_IN, encoding="utf-8")
        (folder / "b.hokm").write_text(THROW_IN.replace("6S", "KD"), encoding="utf-8")
    listed = Visitor(solve_puzzles()).set("set", "Folder: week 1")
    for visitor in (listed, Visitor(solve_puzzles(folder=tmp_path / "elsewhere"))):
        assert visitor.state["title"].startswith(f"<b>Ours</b> · puzzle {open_puzzle().code}")
        assert "b.hokm was left out. Line 8" in visitor.notes
    assert "cannot be read" in Visitor(solve_puzzles(folder=tmp_path / "gone")).notes
