import numpy as np
import pytest

from hokm_tutor import Round
from tools.guessing import scores, watch


def test_counting_scores_two_thirds_when_any_of_three_may_hold_any_card():
    assert scores(Round.deal(seed=0).play("S"), 0)[0] == pytest.approx(2 / 3)


@pytest.mark.parametrize("player", ["beginner", "club"])
def test_the_expert_guesses_better_than_counting(player):
    counted, guessed = np.mean([np.mean(watch(player, 0, number), 0) for number in range(15)], 0)
    assert guessed < counted
