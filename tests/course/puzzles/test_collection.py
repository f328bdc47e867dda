"""Every shipped puzzle, proven again."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import groupby
from pathlib import Path

import pytest

from hokm_tutor import bot, parse_cards, puzzles
from hokm_tutor.analysis.dds import has_dds, solve_with_dds
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.course.puzzles.difficulty import level_of
from hokm_tutor.course.puzzles.explanation import explain
from hokm_tutor.course.puzzles.moments import play_out, steps_to
from hokm_tutor.course.puzzles.puzzle import code_of
from hokm_tutor.course.puzzles.themes import ideas_on
from hokm_tutor.locales import LANGUAGES
from hokm_tutor.players.ideas.themes import THEMES
from tests.course.puzzles import brute_force
from tools.mining.choosing import likenesses

SHELVES = sorted({(puzzle.kind, puzzle.level) for puzzle in puzzles()})
needs_dds = pytest.mark.skipif(not has_dds(), reason="endplay is not installed")


def of_kind(kind, **wanted):
    wanted["kind"] = kind
    return [puzzle for puzzle in puzzles() if all(getattr(puzzle, name) == value for name, value in wanted.items())]


def tally(name):
    return Counter(getattr(puzzle, name) for puzzle in puzzles())


@cache
def open_solution(puzzle):
    """Played out once, for the proof and for DDS."""
    return play_out(puzzle.start())


def wins_by_dds(state):
    needed = 7 - state.tricks[0]
    return {card for card, tricks in solve_with_dds(state).items() if tricks >= needed}


def test_the_collection_is_large_and_varied():
    assert len(tally("id")) == len(puzzles()) >= 600
    assert tally("kind")["hidden"] >= 150
    assert tally("kind")["odds"] >= 60
    assert min(tally("level")[level] for level in range(1, 6)) >= 60
    assert min(tally("players")[players] for players in (2, 3, 4)) >= 30
    assert min(tally("aim")[aim] for aim in ("win", "kot", "escape")) >= 30
    themes = Counter(theme for puzzle in puzzles() for theme in puzzle.themes)
    assert min(themes[theme] for theme in THEMES) >= 10


def hard_with_hidden_hands():
    return [puzzle for puzzle in puzzles() if puzzle.kind != "open" and puzzle.players == 4 and puzzle.level >= 4]


def test_many_hard_puzzles_hide_the_hands():
    hard = hard_with_hidden_hands()
    assert len(hard) >= 100
    assert sum(puzzle.aim == "win" and min(map(len, puzzle.round.hands)) >= 5 for puzzle in hard) >= 40
    assert min(Counter((puzzle.kind, puzzle.level) for puzzle in hard).values()) >= 5


def test_every_released_code_stays():
    released = Path(__file__).with_name("released_codes.txt").read_text(encoding="utf-8").split()
    assert len(released) >= 700
    assert set(released) - set(tally("code")) == set()


def test_no_two_are_alike():
    looks = [look for puzzle in puzzles() for look in likenesses(puzzle.round, puzzle.kind)]
    assert len(set(looks)) == len(looks)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "level"), SHELVES)
def test_each_is_proven_and_explained(kind, level):
    for puzzle in of_kind(kind, level=level):
        end = open_solution(puzzle) if kind == "open" else play_out(puzzle.start())
        state, start = puzzle.round, steps_to(end)[0]
        assert (code_of(state, kind, puzzle.aim), state.rules.players, state.turn) == (puzzle.code, puzzle.players, 0)
        assert start.right == puzzle.answers, puzzle
        assert 2 * sum(run[0] in puzzle.answers for run in start.runs) < len(start.runs), puzzle
        assert level_of(end) == level, f"{puzzle}: run tools.mining"
        assert level < 3 or bot("club").choose(state.view(0)) not in puzzle.answers, puzzle
        assert kind == "open" or len(state.finished_tricks) == sum(state.tricks), puzzle

        assert brute_force.outcome(end.round, 0, puzzle.aim), puzzle
        assert tuple(idea.theme for _, idea in ideas_on(end)) == puzzle.themes, puzzle
        told, cards = list(explain(end)), set(state.trick).union(*state.hands)
        for lang in LANGUAGES:
            named = re.findall("(?:10|[2-9JQKA])[♠♥♦♣]", " ".join(sentence.text(lang) for sentence in told))
            assert set(puzzle.answers) <= {parse_cards(card)[0] for card in set(named)} <= cards, puzzle

        if kind == "odds":
            best, second, *_ = sorted(set(map(start.chance, start.cards)), reverse=True)
            assert start.plans.exact, puzzle
            assert 1 > best >= second + Fraction(15, 100), puzzle
        else:
            wrong = next(card for card in start.cards if card not in puzzle.answers)
            assert brute_force.outcome(play_out(start.after(wrong)).round, 0, puzzle.aim) is False, puzzle


@needs_dds
def test_dds_agrees_at_every_step_of_an_open_win():
    for puzzle in of_kind("open", players=4, aim="win"):
        for line in steps_to(open_solution(puzzle)):
            if line.learners_turn:
                assert set(line.right) == wins_by_dds(line.round), puzzle


@needs_dds
def test_dds_finds_no_layout_against_a_sure_win():
    for puzzle in of_kind("hidden", players=4, aim="win"):
        fitting = FittingDeals(puzzle.round.view(0))
        for deal in fitting.sample(20, 0):
            assert set(puzzle.answers) <= wins_by_dds(fitting.round(deal)), puzzle


def smallest(kind, size, each):
    """The few that are smallest for each aim and number of players."""
    ranked = sorted(of_kind(kind), key=lambda puzzle: (puzzle.aim, puzzle.players, size(puzzle)))
    return [puzzle for _, group in groupby(ranked, lambda p: (p.aim, p.players)) for puzzle in list(group)[:each]]


def layouts(puzzle):
    return FittingDeals(puzzle.round.view(0)).count


def work(puzzle):
    """For the brute force, a further card in each hand costs more than a few layouts do."""
    return puzzle.players == 4 and puzzle.level >= 4 and len(puzzle.round.hands[0]) > 3, layouts(puzzle)


def test_brute_force_agrees_on_open_hands():
    def tricks_ahead(puzzle):
        return len(puzzle.round.hands[0]) if puzzle.aim == "win" else 7 - sum(puzzle.round.tricks)

    sample = [p for p in smallest("open", tricks_ahead, 6) if tricks_ahead(p) <= (4 if p.aim == "win" else 2)]
    assert len(sample) >= 20
    for puzzle in sample:
        assert brute_force.open_answers(puzzle.round, puzzle.aim) == set(puzzle.answers), puzzle


def test_brute_force_agrees_on_hidden_hands():
    sample = [puzzle for puzzle in smallest("hidden", work, 15) if layouts(puzzle) <= 100]
    assert len(sample) >= 20
    for puzzle in sample:
        assert brute_force.sure_answers(puzzle.round, puzzle.aim) == set(puzzle.answers), puzzle


def test_brute_force_agrees_on_the_odds():
    sample = [puzzle for puzzle in smallest("odds", work, 10) if layouts(puzzle) <= 40]
    assert len(sample) >= 10
    for puzzle in sample:
        (wins, count), start = brute_force.best_wins(puzzle.round, puzzle.aim), puzzle.start()
        assert {card: start.chance(card) * count for card in start.cards} == wins, puzzle


@pytest.mark.slow
def test_brute_force_agrees_on_the_smallest_hard_ones():
    sample = [one for one in hard_with_hidden_hands() if len(one.round.hands[0]) == 4 and layouts(one) <= 4]
    assert {puzzle.kind for puzzle in sample} == {"hidden", "odds"}
    for puzzle in sample:
        wins, count = brute_force.best_wins(puzzle.round, puzzle.aim)
        assert {card for card in wins if wins[card] == max(wins.values())} == set(puzzle.answers), puzzle
        assert (max(wins.values()) == count) == (puzzle.kind == "hidden"), puzzle
