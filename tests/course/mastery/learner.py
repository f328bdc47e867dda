"""Answers the review, the test and the trainer as a learner would."""

from dataclasses import replace

from hokm_tutor.game.cards import Cards
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import lesson_test
from tests.widgets.visitor import Visitor


def question_of(page):
    activity = page.activity
    return activity._asking[0][1] if hasattr(activity, "_asking") else activity.exercise.drill.question


def give(page, *, right):
    """Watch whatever comes first, then answer."""
    page.go_until(lambda _: page.state["ask"] or page.state["choosable"])
    question = question_of(page)
    options = question.ask.options if question.ask else question.view.legal_moves()
    if question.ask and question.ask.kind == "cards":
        options = [Cards([card]) for card in options]
    choice = question.answers[0] if right else next(one for one in options if one not in question.answers)
    return page.choose(list(choice) if isinstance(choice, Cards) else choice)


def sit_test(results, lesson, monkeypatch, lang="en"):
    monkeypatch.setenv("QUERY_STRING", f"lesson={lesson}")
    page = Visitor(lesson_test(lang=lang)).press("begin")
    for result in results:
        assert "hint" not in page.actions and "pass" not in page.actions
        give(page, right=result == "+").press("onward")
    return page


def sleep_a_night():
    """To the record, a clock that moves on a day is the same as answers that move back one."""

    def a_day_older(record):
        return replace(record, answers=tuple(one._replace(at=one.at - 24 * 3600) for one in record.answers))

    Progress().insist(a_day_older)
