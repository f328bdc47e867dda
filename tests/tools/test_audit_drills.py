"""The drills' answers, set against the coach. These depend on the networks' weights, as no lesson's test may."""

import pytest

from hokm_tutor import advise
from hokm_tutor.course.lessons.practice import practice_drill
from tests.course.lessons.learner import LESSONS, all_drills, every_lesson, lesson_named
from tools.audit_drills import against_the_coach

ADVICE = ("best_call", "close_call", "best_discard", "best_draw")


@pytest.mark.parametrize("name", every_lesson())
def test_the_coach_calls_no_right_card_a_mistake_and_no_wrong_card_as_good(name):
    for drill, as_good, mistaken in against_the_coach(all_drills(name), seed=0):
        assert (as_good, mistaken) == ((), ()), drill.id


@pytest.mark.parametrize("name", LESSONS)
def test_the_coach_agrees_with_a_drill_of_each_recipe(name):
    lesson = lesson_named(name)
    drills = [practice_drill(lesson, "class 7b", number) for number in range(1, len(lesson.practice) + 1)]
    for drill, as_good, mistaken in against_the_coach(drills, seed=0):
        assert (as_good, mistaken) == ((), ()), drill.goal


@pytest.mark.parametrize("name", ["the-call", "two-players", "house-rules"])
def test_the_coach_calls_no_right_choice_a_mistake(name):
    for drill in all_drills(name):
        if drill.goal in ADVICE:
            assert not set(drill.question.answers) & set(advise(drill.question.view, seed=1).mistakes), drill.id


def test_the_coach_lets_either_of_two_discards_go_first():
    (drill,) = (drill for drill in all_drills("two-players") if drill.id == "two-players/ace-or-trump")
    assert not {"8H", "2S"} & set(advise(drill.round.undo().view(0)).mistakes)
