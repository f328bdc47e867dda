import pytest
from hypothesis import given
from hypothesis import strategies as st

from hokm_tutor import Round
from hokm_tutor.course.mastery.growth import MOST_POINTS, average, biggest_leak, marks, running_averages
from hokm_tutor.course.mastery.losses import KINDS, kind_of
from hokm_tutor.course.mastery.marks import bots_losses
from hokm_tutor.game.rules import SEATS
from hokm_tutor.players.review import own_choices
from tools.measure_growth import measure, shares_in_order


@pytest.mark.parametrize(
    ("leader", "south", "cards", "kind"),
    [
        (0, "2H 3C", "3C", "leads"),
        (3, "6D 4D", "5D 4D", "following"),
        (1, "2H 3C", "AS 2S 3S 2H", "cuts"),
        (1, "2H 3C", "AS 2S 3S 3C", "cuts"),
        (1, "2D 3C", "AS 2S 3S 3C", "throws"),
    ],
)
def test_each_card_has_its_kind(leader, south, cards, kind):
    played = Round.from_hands([south, "AS 4C", "2S 2C", "3S 5D"], "H", leader=leader, tricks=(5, 6))
    for card in cards.split():
        played = played.play(card)
    assert [kind_of(choice) for choice in own_choices(played) if choice] == [kind]


def test_the_call_has_its_kind():
    assert [kind_of(choice) for choice in own_choices(Round.deal(seed=1).play("H")) if choice] == ["calls"]


@pytest.mark.parametrize("players", SEATS)
def test_every_table_has_marks_in_order(players):
    beginner, club, expert = (mark.total for mark in marks(players).values())
    assert beginner > club > expert


def test_twenty_rounds_put_the_bots_in_order():
    totals = [[sum(one.values()) for one in rounds] for rounds in bots_losses()[4].values()]
    assert shares_in_order(totals, 20)[-1] > 0.9


@pytest.mark.slow
def test_the_stored_marks_are_still_what_the_coach_says():
    for number in range(3):
        assert measure("beginner", 4, number) == pytest.approx(bots_losses()[4]["beginner"][number], abs=0.021)


def test_the_margin_narrows_with_more_rounds_and_is_never_nothing():
    margins = [average([{"leads": 0.1}] * count, 4).margin for count in (1, 2, 5, 20)]
    assert margins == sorted(margins, reverse=True) and margins[-1] > 0


def test_improvement_shows_once_the_old_rounds_have_left_the_window():
    rounds = [{"leads": 0.3}] * 30 + [{"throws": 0.1}] * 20
    averages = running_averages(rounds, 4)
    assert [averages[end].total for end in (30, 40, 50)] == pytest.approx([0.3, 0.2, 0.1])
    assert biggest_leak(rounds) == ("throws", pytest.approx(0.1), True)


def test_a_leak_is_not_called_clear_on_a_few_rounds_or_a_small_gap():
    assert not biggest_leak([{"cuts": 0.5}] * 4).is_clear
    assert not biggest_leak([{"cuts": 0.11}, {"leads": 0.1}] * 10).is_clear
    assert biggest_leak([{}, {}]) is None


@given(st.lists(st.dictionaries(st.sampled_from(KINDS), st.floats(0, 2)), min_size=1, max_size=5), st.integers(1, 40))
def test_the_averages_end_with_the_latest_round_and_lie_among_the_rounds(some, times):
    averages, totals = running_averages(some * times, 4), [sum(one.values()) for one in some]
    assert max(averages) == len(some) * times and len(averages) == min(len(some) * times, MOST_POINTS)
    assert all(min(totals) - 1e-9 <= one.total <= max(totals) + 1e-9 for one in averages.values())
