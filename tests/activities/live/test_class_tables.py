import json
import re

import pytest

from hokm_tutor import Rules
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.live.table_notes import table_notes
from hokm_tutor.activities.live.tables import Tables
from hokm_tutor.learner.live.gathering import Visit
from tests.activities.live.evening import Evening
from tests.activities.live.school_day import SchoolDay


def seat_class(evening, deals, together=2):
    evening.tables.seat_class(MyTable(), deals=deals, together=together, seed="deals")
    evening.wait(0)
    return [[phone for phone in evening.phones if phone.number in table.seats] for table in evening.tables.of_class]


def play_deal(evening, phones):
    for phone in phones:
        phone.press("next_deal")
    evening.finish_round(phones)
    evening.wait(0)


@pytest.mark.parametrize(("pupils", "together", "sizes"), [(5, "4", [3, 2]), (8, "4", [4, 4]), (5, "2", [2, 2, 1])])
def test_the_teacher_seats_those_who_are_here_evenly(pupils, together, sizes):
    evening = Evening(*map(str, range(pupils + 1)))
    evening.drop(evening.phones[0])
    assert "same_deals" not in evening.phones[0].buttons
    evening.open().press("same_deals").set("together", f"Up to {together}").press("seat_class")
    assert [len(table.people) for table in evening.tables.of_class] == sizes
    assert all(phone.state["title"].endswith("deal 1 of 4") for phone in evening.phones)


def test_an_empty_class_is_not_seated():
    assert "No pupil is here" in Evening().open().press("same_deals").press("seat_class").notes


def test_nothing_of_a_deal_is_given_away_until_every_table_has_played_it():
    evening = Evening("A", "B", "C", "D")
    fast, slow = seat_class(evening, 2)
    teacher = evening.open()
    play_deal(evening, fast), play_deal(evening, fast)
    assert "review" not in fast[0].buttons and fast[0].save() is None and evening.kept(fast[0]) == []
    assert teacher.state["form"][0]["options"] == ["Who sits where", "Standings"]
    assert "nothing to compare" in teacher.set("view", "Standings").notes
    assert not re.search("[♠♥♦♣]|Trump", json.dumps([json.loads(sent) for sent in teacher.sent], ensure_ascii=False))
    play_deal(evening, slow)
    assert [len(evening.kept(phone)) for phone in evening.phones] == [1] * 4
    assert "review" not in fast[0].buttons and "review" in fast[0].press("deal:1").buttons
    assert "Deal 2" not in teacher.state["form"][0]["options"]
    assert teacher.set("view", "Deal 1").press("replay:2").state["title"] == "Table 2, deal 1 of 2"


def test_tables_hold_the_same_hands_whoever_wins_and_are_set_against_each_other():
    evening = Evening("A", "B", "C", "D")
    for phones in seat_class(evening, 4):
        for _ in range(4):
            play_deal(evening, phones)
    evening.restart()
    one, other = (table.rounds for table in evening.tables.of_class)
    assert [played.start for played in one] == [played.start for played in other]
    assert [played.winner for played in one[:3]] != [played.winner for played in other[:3]]
    first, second = (sum(played.points * (1 - 2 * played.winner) for played in rounds) for rounds in (one, other))
    notes = evening.open().notes
    assert first != second and "cards of East" not in notes  # bots alone held those
    assert f"(table 1): {(first - second) / 2:+.1f}" in notes and f"(table 2): {(second - first) / 2:+.1f}" in notes


def test_the_teacher_stops_and_clears_and_a_match_of_their_own_goes_on():
    evening = Evening("A", "B", "C", "D")
    evening.sit_down(Rules())
    evening.play_until(lambda: evening.table().rounds[0].trick)
    own = evening.table()
    fast, slow = seat_class(evening, 3)
    play_deal(evening, fast)
    teacher = evening.open().press("stop").press("stop")
    evening.wait()
    assert "stopped" in slow[0].state["prompt"] and not slow[0].choices and "review" in fast[0].buttons
    assert "Deals to compare: 1 of 3" in teacher.state["prompt"]
    assert "seat_class" in teacher.press("clear").press("clear").buttons
    assert evening.table() == own and (len(evening.kept(fast[0])), len(evening.kept(slow[0]))) == (1, 0)


def come_late(evening, name):
    evening.gathering.join(name, f"device of {name}")
    evening.phones.append(evening.open(max(evening.gathering.roster.names)))
    evening.wait(0)
    return evening.phones[-1]


def test_a_latecomer_takes_over_from_a_bot_and_is_credited_with_none_of_its_moves():
    evening = Evening("A", "B", "C")
    pair, (alone,) = seat_class(evening, 3)
    play_deal(evening, pair), play_deal(evening, [alone])
    alone.press("next_deal")
    evening.play_until(lambda: len(evening.table(alone).rounds[1].finished_tricks) == 2, [alone])
    teacher, late = evening.open(), come_late(evening, "Late")
    assert "With no table: Late" in teacher.notes
    assert table_notes(Visit(evening.gathering, late.number, "start"))
    assert late.state["prompt"] == "Join a table, or open your own."
    assert late.press("late").state["title"] == "Table 2, deal 2 of 3" and len(late.state["hand"]) == 11
    assert "With no table" not in teacher.notes
    evening.finish_round([alone, late]), play_deal(evening, pair)
    evening.restart()
    assert evening.table(late).seats == (alone.number, None, late.number, None)
    assert evening.table(late).own_moves(2, 2)[:3] == [False, False, True]
    evening.wait(0), evening.wait(0)
    assert len(evening.kept(late)) == 1 and len(evening.kept(alone)) == 2


def test_no_late_seat_for_the_teacher_for_one_who_left_or_at_a_full_table():
    evening = Evening("A", "B", "C")
    ((first, *_),) = seat_class(evening, 1, together=4)
    assert "late" not in first.press("leave_table").press("really_leave").buttons
    assert "late" not in evening.open().press("leave").buttons
    quick, slow = come_late(evening, "Quick"), come_late(evening, "Slow")
    quick.press("late")
    assert "late" not in slow.buttons and "no seat is free" in slow.notes
    evening.gathering.remove(quick.number)
    evening.wait(0)
    assert slow.press("late").state["title"] == "Table 1, deal 1 of 1"


def test_the_comparison_is_back_after_a_restart_and_a_pupil_hears_of_the_last_deal():
    evening = Evening("A", "B")
    (phones,) = seat_class(evening, 2)
    play_deal(evening, phones)
    assert "last deal" not in phones[0].notes
    play_deal(evening, phones)
    assert "That was the last deal" in phones[0].notes
    evening.restart()
    teacher = evening.open()
    assert "Deals to compare: 2 of 2" in teacher.state["prompt"]
    assert "open_table" in teacher.press("leave").buttons and "clear" in teacher.press("compare").buttons


def test_the_teacher_is_warned_of_a_single_table():
    teacher = Evening("A", "B", "C").open().press("same_deals")
    assert "nothing to compare" in teacher.notes
    assert "nothing to compare" not in teacher.set("together", "Up to 2").notes


def test_a_waiting_table_comes_before_set_work():
    day = SchoolDay("A")
    day.board()[1].press("set")
    strip = day.strip(1)
    assert "Set work" in strip.notes
    day.gathering.part(Tables).seat_class(MyTable(), deals=1, together=2)
    day.wait()
    assert strip.links == ["tables.ipynb"]
