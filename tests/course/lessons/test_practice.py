import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import advise, solve
from hokm_tutor.course.lessons import practice
from hokm_tutor.course.lessons.attempt import Attempt
from hokm_tutor.course.lessons.disguise import disguise
from hokm_tutor.course.lessons.practice import practice_drill
from hokm_tutor.learner.progress import Progress
from hokm_tutor.players.principles import PRINCIPLES
from tests.course.lessons.learner import LESSONS, Learner, lesson_named, tones, untaught, wrong_choices

seeds = st.integers() | st.text(max_size=12)


@pytest.mark.parametrize("name", LESSONS)
def test_each_recipe_soon_deals_a_drill_that_can_be_failed_and_solved(name, monkeypatch):
    monkeypatch.setattr(practice, "MOST_DEALS", 400)
    lesson = lesson_named(name)
    for number, recipe in enumerate(lesson.practice, 1):
        drill = practice_drill(lesson, "class 7b", number)
        assert drill.goal == recipe.goal
        if drill.goal in PRINCIPLES:
            assert not set(drill.question.answers) & set(advise(drill.question.view).mistakes), recipe.goal
        learner = Learner(Attempt(drill, lesson, Progress()))
        scene = learner.choose(wrong_choices(drill)[0])
        assert tones(scene)[0] == "wrong"
        if scene.offers("retry"):
            assert scene.notes[-1].message.key != "lessons.no_cost"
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
