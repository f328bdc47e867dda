import json
import re

import pytest

from hokm_tutor import HokmError
from hokm_tutor.course.maxims.findings import signature
from hokm_tutor.course.maxims.tips import BY_LESSON, TIPS
from hokm_tutor.course.maxims.trials import TRIALS
from hokm_tutor.course.maxims.worth import STORED, Payoff, try_tip, worth
from hokm_tutor.players.principles import hint
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.widgets import Lesson
from hokm_tutor.widgets.worth import worth_table
from tests.locales.whole import WHOLE
from tools import measure_maxims

stored = json.loads(STORED.read_text(encoding="utf-8"))


def test_every_tip_has_a_name_of_its_own_and_a_figure():
    assert list(worth()) == [tip.__name__ for tips in BY_LESSON.values() for tip in tips]
    assert not set(TIPS) & {*TRIALS, *measure_maxims.GROUPS}


@pytest.mark.parametrize("name", TIPS)
def test_the_stored_run_is_what_the_code_plays(name):
    """If the club bot has changed, run `python -m tools.measure_maxims tips`."""
    first = stored["trials"][name]["first"]
    pairs = {number: try_tip(name, stored["seed"], int(number)) for number in first}
    assert first and {number: pair and signature(pair) for number, pair in pairs.items()} == first

    pair = pairs[min(pairs)]
    for way, end in enumerate((pair.with_it, pair.without)):
        state = end.start
        while not state.over:
            view = Counted.of(state.view(state.turn))
            fork = view.side == pair.side and len(view.legal_cards) > 1 and TIPS[name](view)
            state = state.play(fork[way] if fork else hint(view).move)
        assert state == end, "the shortcut differs from playing each move afresh"


def test_gain_and_margin_by_hand():
    found = Payoff()
    for gain in (3, 1, 0, 0, None):
        found = found.counting(gain)
    assert found == (5, 4, 4, 10)
    assert (found.gain, found.margin) == pytest.approx((100, 200 * (1.5 / 4) ** 0.5))
    assert [Payoff(100, 50, gained, 25).verdict for gained in (-11, -10, 10, 11)] == [
        "hurts",
        "unclear",
        "unclear",
        "helps",
    ]


@pytest.mark.parametrize("lang", WHOLE)
@pytest.mark.parametrize("lesson", BY_LESSON)
def test_the_table_shows_each_tip_as_it_was_measured(lesson, lang):
    rows = re.findall(r'<tr class="hokm-(\w+)">.*?<td>([^<]*)</td></tr>', worth_table(lesson, lang).markup)
    found = [worth()[tip.__name__] for tip in BY_LESSON[lesson]]
    assert rows == [(one.verdict, one.say(lang, "")) for one in found]


def test_a_lesson_without_tips_says_so():
    with pytest.raises(HokmError, match="worth"):
        Lesson("cutting").worth()


def test_measuring_one_trial_keeps_the_others(tmp_path, monkeypatch):
    (copy := tmp_path / "worth.json").write_bytes(STORED.read_bytes())
    monkeypatch.setattr(measure_maxims.worth, "STORED", copy)
    monkeypatch.setattr("sys.argv", ["measure_maxims", "take_the_finesse", "--deals", "12"])
    measure_maxims.main()
    after = json.loads(copy.read_text(encoding="utf-8"))["trials"]
    assert [name for name in TIPS if after[name] != stored["trials"][name]] == ["take_the_finesse"]
    assert after["take_the_finesse"]["found"]["deals"] == 12


@pytest.mark.parametrize(
    ("lesson", "no_gain", "worth_most"),
    [
        (
            "defence",
            "wait_with_the_ace cover_a_picture force_the_hakem_last shun_the_double_void",
            "force_the_hakem_second",
        ),
        ("holding-back", "keep_the_top_trump never_cut_second", "cut_before_drawing"),
        ("finesse", "take_the_finesse throw_them_in", "reach_partner_by_a_cut"),
        ("the-score", "chase_the_kot_early fear_the_kot_early", "press_for_the_kot"),
    ],
)
def test_a_lesson_tells_which_of_its_tips_pay(lesson, no_gain, worth_most):
    """If these change, rewrite the paragraph above the lesson's table, in each language."""
    found = {tip.__name__: worth()[tip.__name__] for tip in BY_LESSON[lesson]}
    assert [name for name, one in found.items() if one.verdict != "helps"] == no_gain.split()
    assert max(found, key=lambda name: found[name].gain) == worth_most
