"""The stored rates, what the lessons make of them, and the tool that measures them."""

import re

import numpy as np
import pytest

from hokm_tutor import HokmError
from hokm_tutor.course.inferences.clues import BY_LESSON, INFERENCES, SOUND
from hokm_tutor.course.inferences.rates import COMPANIES, rates
from hokm_tutor.course.lessons.first_lead import DRILLED
from hokm_tutor.course.lessons.guesses import GUESSES
from hokm_tutor.course.maxims.worth import worth
from hokm_tutor.locales import say
from hokm_tutor.widgets import Lesson
from hokm_tutor.widgets.inferences import inference_table
from tests.course.maxims.test_prose import quoted
from tests.locales.whole import WHOLE
from tools.measure_inferences import measure, played, rate_of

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


@pytest.mark.parametrize("lang", WHOLE)
def test_the_lesson_on_the_call_says_what_was_found(lang):
    called = rates()["called_long"]["club"]
    assert quoted("opening-lead", lang) == f" {100 * called.true:.0f} {100 * called.counted:.0f} "
    assert true("called_the_ace", "club") < 0.5 < true("called_the_ace", "beginner")
    assert all(rates()["trump_lead_is_long"][company].is_telling for company in GOOD_PLAYERS)
    for habit in ("trump_lead_is_long", "king_shows_queen", "ace_shows_king", "middling_lead_is_alone"):
        assert not rates()[habit]["beginner"].is_telling


@pytest.mark.parametrize("name", DRILLED)
def test_a_lead_that_is_drilled_pays(name):
    assert worth()[name].verdict == "helps"


def test_the_lessons_tell_the_trials_as_they_came_out():
    assert max(DRILLED, key=lambda name: worth()[name].gain) == "low_from_a_king"
    assert (worth()["keep_the_side_ace"].verdict, worth()["shun_the_likely_cut"].verdict) == ("unclear", "hurts")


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


def test_the_network_plays_whole_rounds_as_it_would_alone():
    def cards(numbers):
        return [line[-1].moves for line in played("network", numbers, 52) if line[-1].over]

    assert cards([0, 1]) == [*cards([0]), *cards([1])]
    assert len(cards([0, 1])) == 2 and cards([0])[0] != played("club", [0], 52)[0][-1].moves


@pytest.mark.slow
@pytest.mark.parametrize("company", ["beginner", "club"])
def test_fresh_deals_bear_out_the_stored_rates(company):
    """If a bot has changed, run `python -m tools.measure_inferences`."""
    fresh = measure(company, 60, 300, seed="fresh")
    assert len(fresh) >= 6
    for name, rate in fresh.items():
        stored = rates()[name][company]
        assert abs(rate.true - stored.true) < 2 * np.hypot(rate.margin, stored.margin), name
