from datetime import date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hokm_tutor.course.lessons.reading import read_course, read_outline
from hokm_tutor.course.mastery.path import next_station, stations
from hokm_tutor.course.mastery.schedule import due_now, review_queue
from hokm_tutor.course.mastery.skills import day_of, mastery, skill_of, skills
from hokm_tutor.learner.record import Answer, Record
from hokm_tutor.players.ideas.themes import THEMES
from hokm_tutor.players.principles import PRINCIPLES

FIRST_DAY = date(2030, 3, 1)


def day(number):
    return FIRST_DAY + timedelta(number)


def answer(name, right=True, *, on=0, hinted=False, topic=""):
    return Answer(name, right, hinted, int((datetime(2030, 3, 1, 12) + timedelta(on)).timestamp()), topic)


def drills(results, *, on=0, lesson="cutting", seed="0"):
    return [answer(f"{lesson}/practice/{seed}/{on}{n}", result == "+", on=on) for n, result in enumerate(results)]


def due(answers, on, **more):
    return [item.name for item in due_now(Record(answers=tuple(answers), **more), day(on))]


def test_eight_right_first_tries_master_a_skill_and_no_other():
    assert not mastery(drills("+" * 7))["cutting"].mastered
    scores = mastery(drills("+" * 8))
    assert scores["cutting"].score == pytest.approx(1 - 0.8**8)
    assert [skill for skill, state in scores.items() if state.mastered] == ["cutting"]


def test_a_second_try_counts_only_on_a_later_day():
    tries = [answer("cutting/a", False), answer("cutting/a")]
    assert mastery(tries)["cutting"].score == 0
    assert mastery([*tries, answer("cutting/a", on=1)])["cutting"].score == pytest.approx(0.2)


def test_hints_alone_never_master_a_skill():
    hinted = [answer(f"cutting/{n}", hinted=True) for n in range(100)]
    assert mastery(hinted)["cutting"].score == pytest.approx(0.5)


def test_puzzles_and_mistakes_count_for_the_skill_of_their_topic():
    solved, slip = answer("puzzle/A", topic="overcutting"), answer("mistake/b", False, topic="cut_low")
    assert mastery([solved, slip])["cutting"].score == pytest.approx(0.2 * 0.95)
    assert skill_of(answer("my-own-lesson/a")) is None


def test_every_theme_and_principle_counts_for_a_lesson_of_the_course():
    topics = [topic for listing in read_course() for topic in listing.topics]
    assert len(set(topics)) == len(topics) and set(topics) <= {*THEMES, *PRINCIPLES}
    assert [topic for topic in (*THEMES, *PRINCIPLES) if skill_of(answer("x", topic=topic)) is None] == []


@given(st.text("+-", max_size=30))
def test_a_right_answer_never_lowers_a_score_nor_a_miss_raises_it(results):
    worse, now, better = (mastery(drills(results + last))["cutting"].score for last in ("-", "", "+"))
    assert 0 <= worse <= now < better <= 1


def test_a_weak_skill_is_due_at_once_and_then_rests_until_tomorrow():
    answers = drills("+--")
    assert due(answers, 0) == ["cutting"]
    answers += drills("---", seed="review")
    assert (due(answers, 0), due(answers, 1)) == ([], ["cutting"])


def test_a_skill_just_begun_is_not_called_weak():
    assert due(drills("+"), 50) == []


def test_the_weakest_skill_comes_first():
    assert due([*drills("-++"), *drills("+--", lesson="counting")], 0) == ["counting", "cutting"]


def test_right_reviews_come_further_apart_and_a_lapse_brings_them_back():
    answers, today, gaps = drills("+" * 10), 0, []
    for results in ("+++", "+++", "+++", "-+-", "+++"):
        (item,) = review_queue(Record(answers=tuple(answers)), day(today))
        gaps.append((item.due - day(today)).days)
        today += gaps[-1]
        answers += drills(results, on=today, seed="review")
    assert 1 < gaps[0] < gaps[1] < gaps[2] < gaps[3]
    assert gaps[4] < gaps[1]


def test_a_missed_puzzle_is_due_until_tried_and_then_spaced():
    answers = [answer("puzzle/SOLVED"), answer("puzzle/MISSED", False)]
    assert due(answers, 0) == due(answers, 9) == ["puzzle/MISSED"]
    answers.append(answer("puzzle/MISSED"))
    assert (due(answers, 0), due(answers, 1)) == ([], ["puzzle/MISSED"])
    answers.append(answer("puzzle/MISSED", on=1))
    assert (due(answers, 2), due(answers, 30)) == ([], ["puzzle/MISSED"])


def test_a_clock_that_was_put_back_does_no_harm():
    assert due([*drills("+++", on=9), *drills("+++", on=2)], 400) == ["cutting"]


def test_continue_opens_the_lesson_last_worked_on_or_the_one_after():
    def following(answers):
        station = next_station(stations(Record(answers=tuple(answers))))
        return station and station.listing.name

    cutting = [answer(name) for name in read_outline("cutting")]
    assert following([]) == skills()[0]
    assert following([*cutting[:2], *drills("+", lesson="endings", seed="review")]) == "cutting"
    assert following(cutting) == skills()[skills().index("cutting") + 1]
    assert following(answer(f"{skill}/tested-out") for skill in skills()[:-1]) == skills()[-1]
    assert following(answer(f"{skill}/tested-out") for skill in skills()) is None


def test_one_miss_among_many_right_answers_is_due_the_next_day_until_it_is_reviewed():
    answers = drills("+++++-++++")
    assert (due(answers, 0), due(answers, 1)) == ([], ["cutting"])
    answers += [*drills("+++", on=1), *drills("+", on=1, seed="review")]
    assert due(answers, 1) == due(answers, 5) == ["cutting"]
    answers += drills("+++", on=2, seed="review")
    assert due(answers, 2) == due(answers, 3) == []


SOURCES = ("cutting/a{}", "cutting/practice/test-1/{}", "cutting/practice/review/{}", "trainer/1/0/{}", "puzzle/A")


@given(st.lists(st.tuples(st.sampled_from(SOURCES), st.booleans(), st.sampled_from([0, 0, 0, 1, 9])), max_size=40))
def test_yesterdays_misses_are_due_today_whatever_came_before(events):
    answers, today = [], 0
    for number, (source, right, wait) in enumerate(events):
        today += wait
        answers.append(answer(source.format(number), right, on=today, topic="counting" * source.startswith("trainer")))
    missed = {skill_of(one) or one.id for one in answers if not one.right and day_of(one) == day(today)}
    assert set(due(answers, today + 1)[: len(missed)]) == missed
