"""The signals' trial, and all that the lesson and the manual say of it."""

import json
from pathlib import Path

from hokm_tutor import Round, Rules, bot
from hokm_tutor.course.maxims.conventions import MEASURED, STORED, Showing, counting, records
from hokm_tutor.widgets import Lesson
from tools.measure_signals import SIGNED, manual_row


def test_the_stored_run_is_what_the_code_plays():
    """If the club bot has changed, run tools/measure_signals.py again."""
    stored, found = json.loads(STORED.read_text(encoding="utf-8")), dict.fromkeys(MEASURED, Showing())
    for number in range(SIGNED):
        found = counting(found, stored["seed"], number)
    assert json.dumps(found) == stored["first"]


def test_branching_changes_as_many_plays_and_wins_as_many_as_playing_every_round_in_full():
    def played(number, **conventions):
        state = Round.deal(
            Rules(**{"ns_signal": "none", "ew_signal": "none"} | conventions), seed=f"signals 1 {number}"
        )
        while not state.over:
            state = state.play(bot("club").choose(state.view(state.turn)))
        return state

    found, won, changed = dict.fromkeys(MEASURED, Showing()), dict.fromkeys(MEASURED, 0), dict.fromkeys(MEASURED, 0)
    for number in range(12):
        found, silent = counting(found, 1, number), played(number)
        for name in MEASURED:
            for side, setting in enumerate(("ns_signal", "ew_signal")):
                end = played(number, **{setting: name})
                won[name] += end.winner == side
                changed[name] += end.history != silent.history
    assert any(changed.values())
    assert {name: one.weighed[1:3] for name, one in found.items()} == {name: (won[name], changed[name]) for name in won}


def test_the_lessons_verdicts_are_the_runs():
    answer = records()["answer"]
    assert answer.obeyed.verdict == "hurts" and answer.weighed.gain > answer.obeyed.gain / 2
    for record in records().values():
        assert record.weighed.gain + record.weighed.margin < 100 / 200
        assert record.overheard.verdict != "hurts"
    assert f'<b><bdi dir="ltr">−{-answer.obeyed.gain:.2f}<' in Lesson("signalling").worth().markup


def test_the_manual_lists_the_run():
    manual = (Path(__file__).parents[3] / "docs" / "maxims.md").read_text(encoding="utf-8")
    assert "\n".join(manual_row(name, record) for name, record in records().items()) in manual
    assert f"{records()['answer'].weighed.deals // 2:,} deals" in manual
