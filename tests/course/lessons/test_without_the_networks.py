"""Training new networks, or reordering the club bot, must not change what a drill asks or accepts."""

import numpy as np
import pytest

from hokm_tutor import Round, advise
from hokm_tutor.course.lessons.practice import practice_drill
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.players.network import weights
from hokm_tutor.players.principles.order import CLUB
from tests.course.lessons.learner import every_lesson


def dealt(name):
    lesson = read_lesson(name)
    fresh = [practice_drill(lesson, "7b", number) for number in range(1, len(lesson.practice) + 1)]
    return [(drill.round, drill.question.answers) for drill in (lesson.opening, *lesson.drills, *fresh)]


@pytest.mark.parametrize("name", every_lesson())
def test_drills_and_their_answers_owe_nothing_to_the_networks_or_to_the_order_of_the_club_bot(name, monkeypatch):
    def refuse(file):
        raise LookupError(f"{file} was asked for")

    with monkeypatch.context() as changed:
        changed.setattr(weights, "_shipped", refuse)
        with pytest.raises(LookupError, match="was asked for"):
            advise(Round.deal(seed=1).view(0))
        for decision in ("lead", "follow"):
            changed.setitem(CLUB, decision, CLUB[decision][::-1])
        without = dealt(name)
    assert dealt(name) == without


def test_other_weights_change_the_chances_quoted_for_a_call_but_not_its_verdict(monkeypatch):
    def judged():
        lesson = read_lesson("the-call")
        drill = next(drill for drill in lesson.drills if drill.id == "the-call/high-against-long")
        return [lesson.judge(drill)(call) for call in drill.round.legal_moves()]

    before, shuffle = judged(), np.random.default_rng(0).permuted
    shuffled = weights.Networks(
        *(type(one)({name: shuffle(matrix) for name, matrix in one.weights.items()}) for one in weights.networks(4))
    )
    monkeypatch.setattr(weights, "_shipped", lambda file: shuffled)
    after = judged()
    assert [verdict.why for verdict in after] != [verdict.why for verdict in before]
    assert [verdict.right for verdict in after] == [verdict.right for verdict in before]
