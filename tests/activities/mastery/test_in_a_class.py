"""A class code fixes what the trainer, the test and the review deal, whatever else each pupil has done."""

from datetime import date

import pytest

from hokm_tutor.course.classroom.problems import find_problem
from hokm_tutor.course.mastery.schedule import due_now
from hokm_tutor.learner.class_code import join_class
from hokm_tutor.learner.home import HOME_VARIABLE
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import counting_trainer, daily_review
from tests.course.mastery.learner import give, question_of, sit_test
from tests.widgets.visitor import Visitor

PAST = ("trainer/1/0/1", "trainer/2/1/1", "cutting/practice/test-1/1", "cutting/practice/review/7", "odds/opening")


@pytest.fixture
def pupil(tmp_path_factory, monkeypatch):
    """Sits down at a new computer, with these answers given before joining the class."""

    def sit_down(code, past=()):
        monkeypatch.setenv(HOME_VARIABLE, str(tmp_path_factory.mktemp("pupil")))
        for name in past:
            Progress().record(name, right=False)
        join_class(Progress(), code)

    return sit_down


def trainer_deal(level):
    page = Visitor(counting_trainer()).set("level", str(level))
    return give(page, right=True).activity._line.now.pack


def position(page):
    return page.activity.exercise.drill.round


def first_of_a_test(lesson, monkeypatch):
    page = sit_test("", lesson, monkeypatch)
    return position(give(page, right=False))


def review_drill():
    Progress().record("cutting/one", right=False)
    return position(give(Visitor(daily_review()), right=False))


def test_a_class_shares_the_trainers_deals_at_each_level(pupil):
    pupil("Room 7B")
    first, second, harder = trainer_deal(1), trainer_deal(1), trainer_deal(2)
    pupil("room-7b", PAST)
    assert [trainer_deal(2), trainer_deal(1), trainer_deal(1)] == [harder, first, second]
    join_class(Progress(), "8A")
    assert len({first, second, harder, trainer_deal(1)}) == 4


def test_a_class_shares_its_tests_of_each_lesson(pupil, monkeypatch):
    pupil("כיתה ז")
    first, second = (first_of_a_test("cutting", monkeypatch) for _ in range(2))
    pupil("כיתה-ז", PAST)
    first_of_a_test("counting", monkeypatch)
    assert [first_of_a_test("cutting", monkeypatch) for _ in range(2)] == [first, second]
    assert find_problem(Progress().tries()[-1][0]).pose().round == second
    join_class(Progress(), "8A")
    assert len({first, second, first_of_a_test("cutting", monkeypatch)}) == 3


def test_a_class_shares_its_review_drills(pupil):
    pupil("7B")
    first, second = review_drill(), review_drill()
    pupil("7b", ["cutting/practice/review/7"])
    assert [review_drill(), review_drill()] == [first, second]
    assert not due_now(Progress().read(), date.today())  # the class's drills count among the day's three
    pupil("8A")
    assert len({first, second, review_drill()}) == 3


def test_a_second_go_is_new_even_if_the_record_cannot_be_written(pupil, monkeypatch):
    pupil("7B")
    monkeypatch.setattr(Progress, "change", lambda *_: None)
    page = sit_test("-", "cutting", monkeypatch)
    give(page, right=False).press("onward")
    assert position(page.press("again")) != position(sit_test("", "cutting", monkeypatch))
    page = Visitor(counting_trainer())
    first = question_of(give(page, right=True)).view.hand
    while "new_round" not in page.actions:
        give(page, right=True)
    assert question_of(give(page.press("new_round"), right=True)).view.hand != first


def test_outside_a_class_the_deals_follow_the_learners_own_record(pupil, monkeypatch):
    pupil(None, PAST[:4])
    first_of_a_test("cutting", monkeypatch)
    give(Visitor(counting_trainer()), right=True)
    review_drill()
    dealt = [name for name, *_ in Progress().tries()[4:]]
    assert dealt == ["cutting/practice/test-5/1", "trainer/1/2/1", "cutting/one", "cutting/practice/review/8"]
