import pytest

from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.widgets import Lesson, counting_trainer, solve_puzzles
from tests.course.mastery.learner import give
from tests.widgets.visitor import Visitor


def test_a_listener_hears_each_answer_as_it_is_given():
    progress, heard = this_tab().progress, []
    progress.listeners.append(heard.append)
    opening = read_lesson("cutting").opening
    Visitor(Lesson("cutting").opening()).choose(opening.question.answers[0])
    assert [(answer.id, answer.right) for answer in heard] == [(opening.id, True)]
    give(Visitor(counting_trainer()), right=False)
    assert len(heard) == 2
    Visitor(solve_puzzles()).press("reveal")
    assert len(heard) == 3 and tuple(heard) == progress.read().answers


@pytest.mark.parametrize(("kind", "value"), [("press", "go:99"), ("change", ["pace", 9]), ("change", ["pace", -1])])
def test_what_the_scene_does_not_offer_does_nothing(kind, value):
    page = Visitor(counting_trainer())
    before = page.state
    assert page.report(kind, value).state == before | {"serial": 1}
