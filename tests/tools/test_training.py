import numpy as np
import pytest

from hokm_tutor.players.network.batch import unpack
from hokm_tutor.players.network.features import open_sight, seat_sight
from hokm_tutor.players.network.layers import Critic, Player, trunk
from hokm_tutor.players.network.weights import Networks
from tools.training.__main__ import Run
from tools.training.club import watch_club
from tools.training.gradients import Soap, backward, fresh_critic, fresh_player
from tools.training.selfplay import deal, gather, with_club_seats


def small_run(rng):
    return Run(rng, Soap(fresh_player(rng, 16, 16)), Soap(fresh_critic(rng, 16, 16, 8)), None)


@pytest.mark.parametrize("heads", [{"move": "second", "holder": "second"}, {"outcome": "last"}])
def test_gradients_match_finite_differences(heads):
    rng = np.random.default_rng(0)
    tables = deal(rng, 5, 4)
    sight = open_sight(tables) if "outcome" in heads else seat_sight(tables, tables.turn)
    fresh = fresh_critic(rng, 8, 6, 4) if "outcome" in heads else fresh_player(rng, 8, 6)
    weights = {name: matrix + rng.normal(0, 0.1, matrix.shape) for name, matrix in fresh.items()}

    def outputs(weights):
        return {head: trunk(weights, sight)[layer] @ weights[head] for head, layer in heads.items()}

    def loss(weights):
        return sum(np.square(output).sum() for output in outputs(weights).values()) / 2

    grads = backward(weights, trunk(weights, sight), outputs(weights))
    for name, matrix in weights.items():
        nudge = rng.normal(0, 1e-7, matrix.shape)
        change = (loss(weights | {name: matrix + nudge}) - loss(weights | {name: matrix - nudge})) / 2
        assert change == pytest.approx(np.vdot(grads[name], nudge), rel=1e-4)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_self_play_gives_the_critic_chances_that_add_up(players):
    rng = np.random.default_rng(0)
    player, critic = small_run(rng).networks()
    tables = with_club_seats(rng, deal(rng, 8, players), 0.5 * (players == 4))
    _, lessons = gather(rng, tables, player, critic, player)
    assert lessons["target"].sum(1) == pytest.approx(1, abs=1e-4)
    assert lessons["target"][~lessons["possible"]] == pytest.approx(0, abs=1e-6)


def test_the_clubs_moves_are_among_the_networks_choices():
    lessons = watch_club(np.random.default_rng(0), 3)
    assert ((lessons["gain"] * unpack(lessons["masks"][:, 0])).sum(1) == 1).all()


def test_a_step_of_training_changes_the_weights_and_they_survive_saving(tmp_path):
    run = small_run(np.random.default_rng(0))
    run.step({2: 4, 3: 4}, 0)
    run.networks().save(tmp_path / "weights.npz")
    player, critic = Networks.load(tmp_path / "weights.npz")
    assert (type(player), type(critic)) == (Player, Critic)
    assert np.abs(player.weights["move"]).max() > 0
    assert critic.weights["suits"] == pytest.approx(run.critic.weights["suits"], abs=1e-3)
