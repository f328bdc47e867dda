import json

import pytest

from hokm_tutor.activities.lessons.experiment import DEALS_A_STEP, Experiment
from hokm_tutor.course.maxims.findings import STORED, VERSION, Finding, findings, signature
from hokm_tutor.course.maxims.trials import DISPUTED_HAND, TRIALS, play_pair
from hokm_tutor.game.spelling import parse_cards
from hokm_tutor.players.principles import hint
from hokm_tutor.widgets.table import table_for
from tests.widgets.visitor import Visitor


def test_the_stored_run_is_what_the_code_plays():
    """If the club bot has changed, run tools/measure_maxims.py again."""
    stored = json.loads(STORED.read_text(encoding="utf-8"))
    assert (stored["version"], list(stored["trials"])) == (VERSION, list(TRIALS))
    first = {name: trial["first"].split(", ") for name, trial in stored["trials"].items()}
    for number in range(len(first["count"])):
        for name in TRIALS:
            assert signature(play_pair(name, stored["seed"], number)) == first[name][number], (name, number)


def test_all_nine_maxims_are_tried_and_each_changed_some_play():
    assert {trial.maxim for trial in TRIALS.values()} == {None, *range(1, 10)}
    assert all(0 < found.helped + found.hurt <= found.changed <= found.deals for found in findings().values())


@pytest.mark.parametrize("name", ["cut_low", "answer", "count", "keep_the_better", "vasat"])
def test_the_shortcut_agrees_with_playing_each_move_afresh(name):
    differed = 0
    for number in range(12):
        pair = play_pair(name, "afresh", number)
        state = pair.with_it.start
        while not state.over:
            view = state.view(state.turn)
            state = state.play(TRIALS[name].without(view, hint(view)) if view.side == pair.side else hint(view).move)
        assert state == pair.without
        differed += state != pair.with_it
    assert differed


def test_the_disputed_five_are_played_with_each_call():
    one, other = (play_pair("hearts", 0, number) for number in range(2))
    assert set(one.with_it.start.hands[0]) == set(other.with_it.start.hands[0]) == set(parse_cards(DISPUTED_HAND))
    assert one.with_it.pack != other.with_it.pack
    assert (one.side, other.side, one.with_it.trump, one.without.trump) == (0, 0, "H", "D")


def test_gain_and_margin_by_hand():
    found = Finding(deals=100, helped=20, hurt=10)
    assert (found.gain, found.margin) == pytest.approx((10, 200 * (0.29 / 100) ** 0.5))
    assert found.say("fa", "") == "\u2066+۱۰٫۰\xa0±\xa0۱۰٫۸\u2069"


@pytest.mark.parametrize(
    ("helped", "hurt", "verdict"),
    [(0, 0, "unclear"), (4, 0, "unclear"), (5, 0, "helps"), (20, 10, "unclear"), (10, 30, "hurts")],
)
def test_a_verdict_needs_more_than_a_coin_would_give(helped, hurt, verdict):
    assert Finding(deals=100, helped=helped, hurt=hurt).verdict == verdict


def test_the_learners_run_shows_a_deal_that_the_maxim_decided():
    session = Experiment(seed=1)
    visitor = Visitor(table_for(session)).set("maxim", "Keep only good cards").set("deals", "100").press("go")
    assert session.found.deals == 100
    assert "more than luck" in visitor.notes and findings()["keep_the_better"].say("en", "") in visitor.notes
    assert "chose burn here, and without the maxim keep" in visitor.notes
    assert visitor.state["stock"]["offered"]


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_a_run_can_be_stopped_and_the_next_has_new_deals(lang):
    session, runs = Experiment(), []
    visitor = Visitor(table_for(session, lang=lang)).change("maxim", list(TRIALS).index("saras"))
    for _ in range(2):
        visitor.report("press", "go").report("step").press("stop")
        runs.append(session.found)
    assert [run.deals for run in runs] == [DEALS_A_STEP] * 2
    assert runs[0] != runs[1]
