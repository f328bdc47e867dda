"""The stored rates, what the lessons make of them, and the tool that measures them."""

import re

import numpy as np
import pytest

from hokm_tutor import HokmError
from hokm_tutor.course.inferences.clues import BY_LESSON, INFERENCES, SOUND
from hokm_tutor.course.inferences.rates import COMPANIES, rates
from hokm_tutor.course.lessons.guesses import GUESSES
from hokm_tutor.locales import say
from hokm_tutor.widgets import Lesson
from hokm_tutor.widgets.inferences import inference_table
from tests.locales.whole import WHOLE
from tools.measure_inferences import measure, rate_of

GOOD_PLAYERS = ("club", "network")


def true(name, company):
    return rates()[name][company].true


def test_everything_is_measured():
    assert rates().keys() == {*INFERENCES, *(goal.__name__ for goal in GUESSES)}
    assert all(rates().values())


@pytest.mark.parametrize("name", [*SOUND, *(goal.__name__ for goal in GUESSES)])
def test_what_settles_a_drill_is_clearly_likeliest_among_good_players(name):
    for company in GOOD_PLAYERS:
        rate = rates()[name][company]
        assert rate.is_telling and rate.true > 2 / 3, company


def test_the_lesson_on_the_cards_says_what_was_found():
    assert true("won_dearly", "beginner") < rates()["won_dearly"]["beginner"].counted
    for company in GOOD_PLAYERS:
        assert true("second_played_low", company) < true("let_it_go", company) - 0.1
        assert true("second_did_not_cut", company) < true("did_not_cut", company) - 0.1


@pytest.mark.parametrize("lang", WHOLE)
@pytest.mark.parametrize("lesson", BY_LESSON)
def test_the_table_shows_each_rate_as_it_was_measured(lesson, lang):
    found = [rate for name in BY_LESSON[lesson] for company in COMPANIES if (rate := rates()[name].get(company))]
    cells = re.findall(r'<td class="hokm-rate(.*?)">(.*?)<small>(.*?)</small>', inference_table(lesson, lang).markup)
    for rate, (kind, figure, counted) in zip(found, cells, strict=True):
        assert say(rate.true, lang, ".0%").strip("\u2066\u2069<>") in figure
        assert say(rate.counted, lang, ".0%") in counted and bool(kind) == rate.is_telling


def test_a_lesson_without_inferences_says_so():
    with pytest.raises(HokmError, match="inferences"):
        Lesson("cutting").inferences()


def test_a_margin_is_taken_over_rounds():
    alone = rate_of(np.array([[1, 1, 0.5], [1, 0, 0.5]] * 200))
    in_fours = rate_of(np.array([[4, 4, 2], [4, 0, 2]] * 50))
    assert (alone, in_fours) == ((400, 0.5, 0.05, 0.5), (400, 0.5, 0.1, 0.5))
    assert rate_of(np.array([[1, 1, 0.5]] * 100)).margin == 0.03


@pytest.mark.slow
@pytest.mark.parametrize("company", COMPANIES)
def test_fresh_deals_bear_out_the_stored_rates(company):
    """If a bot or the weights have changed, run `python -m tools.measure_inferences`."""
    fresh = measure(company, 60, 300, seed="fresh")
    assert len(fresh) >= 6
    for name, rate in fresh.items():
        stored = rates()[name][company]
        assert abs(rate.true - stored.true) < 2 * np.hypot(rate.margin, stored.margin), name
