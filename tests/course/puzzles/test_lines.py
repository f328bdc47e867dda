"""The searches behind the three kinds, held to a brute force on endings that nobody chose."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice

import pytest

from hokm_tutor import Round, Rules
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.course.puzzles.aims import open_aims
from hokm_tutor.course.puzzles.lines import HiddenLine, Line, OddsLine
from hokm_tutor.course.puzzles.moments import play_out
from tests.course.puzzles import brute_force

TABLES = [
    Rules(),
    Rules(no_trump=True, blind_calls=True),
    *(Rules.preset(name, players=3) for name in ("standard", "israeli", "pagat")),
    Rules(players=2),
]


def endings(rules, cards, most_layouts):
    """Undecided endings of random play, at any point of a trick, in which the cards as dealt give a choice."""
    for seed in count():
        chance, state = random.Random(seed), Round.deal(rules, seed=seed)
        while not state.over:
            if state.phase == "play" and len(state.hands[state.turn]) == cards:
                view = state.view(state.turn)
                fair = "win" in open_aims(state, view.side) and not (rules.players == 2 and state.exposed)
                choice = fair and 0 < len(Line(state, "win").right) < len(view.legal_cards)
                if choice and FittingDeals(view).count <= most_layouts:
                    yield state
            state = state.play(chance.choice(state.legal_moves()))


@pytest.mark.parametrize("rules", TABLES, ids=repr)
def test_open_hands_agree_with_brute_force(rules):
    for state in islice(endings(rules, 4, 10**9), 6):
        assert set(Line(state, "win").right) == brute_force.open_answers(state, "win")


@pytest.mark.parametrize("rules", TABLES, ids=repr)
def test_sure_lines_and_chances_agree_with_brute_force(rules):
    cards, most = (2, 250) if rules.players == 2 else (3, 25)
    for state in islice(endings(rules, cards, most), 4):
        wins, layouts = brute_force.best_wins(state, "win")
        odds = OddsLine(state, "win")
        assert {card: odds.chance(card) for card in odds.cards} == {c: Fraction(n, layouts) for c, n in wins.items()}
        assert set(HiddenLine(state, "win").right) == {card for card in wins if wins[card] == layouts}


def test_a_three_player_win_is_not_a_count_of_tricks():
    # South wins with the fewest tricks, by making East take both and draw level with West.
    line = Line(Round.from_hands(["2S AH", "3S 2D", "4C 5C"], "D", tricks=(5, 4, 6)), "win")
    assert line.right == ("2S",)
    assert play_out(line).round.tricks == (5, 6, 6)


def test_winning_each_layout_apart_is_no_proof():
    # On East's second trump South must throw one red ace, before seeing which red card East has left.
    state = Round.from_hands(["2S AH AD", "4C 3C 2H", "4D 3D 2D"], "C", leader=1, tricks=(6, 3, 5))
    state = state.play("4C").play("4D")
    assert all("2S" in Line(layout, "win").right for layout in brute_force.layouts(state).values())
    assert HiddenLine(state, "win").right == ()
    assert OddsLine(state, "win").chance("2S") == Fraction(2, 3)


def test_a_kot_is_not_a_count_of_tricks():
    # South takes six of the seven either way, but the kot needs this one.
    hands = ["AH KH QH JH TH 9H 2S", "AS KS QS JS TS 9S 8S", "8C 7C 6C 5C 4C 3C 2C", "8D 7D 6D 5D 4D 3D 2D"]
    state = Round.from_hands(hands, "H", tricks=(6, 0))
    assert "2S" in Line(state, "win").right
    assert "2S" not in Line(state, "kot").right
    cheap = replace(state, rules=replace(state.rules, kot=1))
    assert Line(cheap, "kot").right == Line(state, "kot").right
