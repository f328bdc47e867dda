import sys
from functools import partial

import numpy as np
import pytest

from hokm_tutor.players.network.batch import unpack
from hokm_tutor.players.network.features import open_sight, reader_sight, seat_sight
from hokm_tutor.players.network.weights import Networks, networks

torch = pytest.importorskip("torch")

from tests.tools.test_company import midway  # noqa: E402
from tools.training import __main__ as command  # noqa: E402
from tools.training.club import watch_club  # noqa: E402
from tools.training.learning import Pupil, critic_loss, player_loss, reader_loss  # noqa: E402
from tools.training.models import SHAPES, Model, QuickCritic, QuickPlayer, fresh  # noqa: E402
from tools.training.run import Run  # noqa: E402
from tools.training.selfplay import gather  # noqa: E402

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def one_thread():
    torch.set_num_threads(1)


def lessons(players, count=8):
    player, critic, _ = networks(players)
    return gather(np.random.default_rng(0), count, players, player, critic, player)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_pytorch_and_numpy_read_the_same_weights_alike(players):
    (tables, tells), (player, critic, reader) = midway(players), networks(players)
    sight = seat_sight(tables, tables.turn)
    assert QuickPlayer({}, Model(player.weights, False)).outputs(sight) == pytest.approx(
        player.outputs(sight), abs=1e-3
    )
    sight = open_sight(tables)
    assert QuickCritic({}, Model(critic.weights, False)).outputs(sight) == pytest.approx(
        critic.outputs(sight), abs=1e-3
    )
    holders, styles = Model(reader.weights, False).readings(*reader_sight(tables, tells, tables.turn))
    for ours, theirs in zip((holders.transpose(1, 2), styles), reader.scores(tables, tells, tables.turn), strict=True):
        assert ours.detach().cpu().numpy() == pytest.approx(theirs, abs=1e-3)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_self_play_gives_the_critic_chances_that_add_up(players):
    _, for_critic, _ = lessons(players)
    assert for_critic["target"].sum(1) == pytest.approx(1, abs=1e-4)
    assert for_critic["target"][~for_critic["possible"]] == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_clubs_moves_are_among_the_networks_choices(players):
    watched = watch_club(np.random.default_rng(0), 3, players)
    assert ((watched["gain"] * unpack(watched["masks"][:, 0].copy())).sum(1) == 1).all()


def test_each_network_learns_its_lessons():
    rng = np.random.default_rng(0)
    for part, loss, taught in zip(
        SHAPES, (partial(player_loss, heat=0), critic_loss, reader_loss), lessons(4), strict=True
    ):
        pupil = Pupil(fresh(rng, part), False)
        losses = [pupil.learn(rng, taught, loss, 10_000, 0.002) for _ in range(4)]
        assert losses == sorted(set(losses), reverse=True)


def test_a_run_that_is_stopped_ends_with_the_same_weights_as_one_that_is_not(tmp_path, monkeypatch):
    def train(name):
        folder = str(tmp_path / name)
        monkeypatch.setattr(sys, "argv", ["training", folder, "--checkpoints", folder, "--only", "partners"])
        command.main()
        return Networks.load(tmp_path / name / "partners.npz")

    monkeypatch.setitem(command.GAMES, "partners", command.Game(8, 8, {4: 4}, {4: 2}))
    monkeypatch.setattr("tools.training.run.WARMING", 1)
    (tmp_path / "stopped").mkdir()
    run = Run.begin(0, command.START / "partners.npz", {4: 2}, False)
    run.step({4: 4}, 8)
    run.save(tmp_path / "stopped" / "partners.pt")
    for whole, stopped, halfway in zip(train("whole"), train("stopped"), run.networks(), strict=True):
        assert all(np.array_equal(matrix, stopped.weights[name]) for name, matrix in whole.weights.items())
        assert not np.array_equal(whole.weights["suits"], halfway.weights["suits"].astype(np.float16))
