"""Both lines are played on one deal, which fits the view and owes nothing to the real hidden cards."""

from dataclasses import replace

import pytest

from hokm_tutor import HokmError, Round, Rules, advise
from hokm_tutor.players import coach_weighing
from tools.check_coach import played_round


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(coach_weighing, "MOST_DEALS", 8)


@pytest.mark.parametrize(("preset", "players"), [("israeli", 4), ("pagat", 3), ("pagat", 2)])
def test_the_lines_fit_the_view_and_reach_the_end(preset, players):
    rules = replace(Rules.preset(preset, players), no_trump=True)
    for state in list(played_round(rules, players).replay())[:-1:9]:
        view = state.view(state.turn)
        advice = advise(view)
        other = list(advice.values)[-1]
        high, low = advice.lines(other)
        assert high.start == low.start and high.start.view(view.seat) == view
        assert (high.moves[0], low.moves[0]) == (advice.move, other)
        assert high.over and low.over


def test_hidden_cards_change_nothing():
    south, east, north, west = Round.deal(seed=2).play("S").hands
    views = (Round.from_hands([south, *others], "S").view(0) for others in [(east, north, west), (west, east, north)])
    one, two = (advise(view).lines(south[-1]) for view in views)
    assert one == two and one[0].start.hands[1] not in (east, west)


def test_an_ending_with_no_score_is_played_to_its_last_card():
    advice = advise(Round.from_hands(["AS 2H 3C", "KS AH 4C", "2D 3D 5C", "4D 5D 6C"], "saras").view(0))
    assert all(len(end.moves) == 12 for end in advice.lines("2H"))


def test_only_a_legal_move_can_be_questioned():
    advice = advise(Round.from_hands(["AS 2H", "KS AH"], "H").view(0))
    for question in (advice.why_not, advice.lines):
        with pytest.raises(HokmError, match="not allowed here"):
            question("KS")
