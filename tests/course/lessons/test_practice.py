import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import Round, solve
from hokm_tutor.activities.lessons.attempt import Attempt
from hokm_tutor.course.lessons import practice
from hokm_tutor.course.lessons.disguise import disguise
from hokm_tutor.course.lessons.margins import margin
from hokm_tutor.course.lessons.practice import practice_drill
from hokm_tutor.learner.progress import Progress
from tests.course.lessons.learner import LESSONS, Learner, lesson_named, tones, untaught, wrong_choices
from tools.audit_drills import MOST_ALIKE, by_recipe, commonest_answer

seeds = st.integers() | st.text(max_size=12)


@pytest.mark.parametrize("name", LESSONS)
def test_each_recipe_soon_deals_a_drill_that_can_be_failed_and_solved(name, monkeypatch):
    monkeypatch.setattr(practice, "MOST_DEALS", 400)
    lesson = lesson_named(name)
    for number, recipe in enumerate(lesson.practice, 1):
        drill = practice_drill(lesson, "class 7b", number)
        assert drill.goal == recipe.goal
        learner = Learner(Attempt(drill, lesson, Progress()))
        scene = learner.choose(wrong_choices(drill)[0])
        assert tones(scene)[0] == "wrong"
        if scene.panel.action("retry"):
            assert scene.panel.notes[-1].message.key != "lessons.no_cost"
            learner.press("retry")
        assert tones(learner.choose(drill.question.answers[0]))[0] == "right"
        assert not untaught(learner.said(), lesson)


@settings(max_examples=25)
@given(st.sampled_from(LESSONS), seeds, st.integers(1, 10**6))
def test_a_seed_and_a_number_fix_the_drill(name, seed, number):
    one, other = (practice_drill(lesson_named(name), seed, number) for _ in range(2))
    assert one == other
    assert wrong_choices(one)


@pytest.mark.parametrize("name", ["following-suit", "cutting", "counting", "signalling"])
def test_practice_does_not_repeat_itself(name):
    drills = [practice_drill(lesson_named(name), seed, number) for seed in (0, "כיתה") for number in range(1, 7)]
    assert len({drill.round for drill in drills}) == len(drills)


@settings(max_examples=30)
@given(st.sampled_from(lesson_named("leading").drills), seeds)
def test_a_disguise_keeps_the_worth_of_every_card(drill, seed):
    assert sorted(solve(disguise(drill.round, str(seed))).values()) == sorted(solve(drill.round).values())


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_no_one_answer_passes_a_recipe(name):
    for drills in by_recipe(lesson_named(name), 0, 16, []):
        assert commonest_answer(drills)[1] <= MOST_ALIKE, drills[0].goal


@pytest.mark.parametrize(
    ("name", "answers"), [("scoring", {"1", "2", "3"}), ("three-players", {"south", "east", "west", "nobody"})]
)
def test_the_first_question_of_a_test_out_takes_every_answer(name, answers):
    drills = [practice_drill(lesson_named(name), f"test-{sitting}", 1) for sitting in range(40)]
    assert {str(drill.question.answers[0]) for drill in drills} == answers
    assert commonest_answer(drills)[1] <= 0.55


def test_cutting_low_has_a_margin_only_where_the_high_trump_wins_later():
    def cutting(hands):
        return Round.from_hands(hands, "S", leader=1).play("8D").play("2D").play("QD").view(0)

    assert margin(cutting(["KS 3S", "8D 2C", "2D 3C", "QD 9S"]), ["3S"]) > 0.5
    assert margin(cutting(["KS 3S", "8D 2C", "2D 3C", "QD AS"]), ["3S"]) == 0
