import random
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from hokm_tutor import HokmError, Round, Rules
from hokm_tutor.players.network.layers import Critic
from hokm_tutor.players.network.position import Position, for_tricks
from hokm_tutor.players.network.weights import networks
from hokm_tutor.players.search import outlook, weigh_moves

# At 6-0 with spades trump, the ace takes the seventh trick.
SEVENTH = ["AS 2H 3H 4H 5H 6H 7H", "KS QS JS TS 9S 8S 7S", "AD KD QD JD TD 9D 8D", "AC KC QC JC TC 9C 8C"]


@pytest.mark.parametrize("rules", [Rules(no_trump=True), *(Rules.preset("israeli", n) for n in (2, 3, 4))], ids=repr)
def test_every_view_of_a_round_has_sound_values(rules):
    chance, state = random.Random(0), Round.deal(rules, seed=1, hakem=1)
    state = state.play(rules.calls[-1]) if rules.no_trump else state
    while not state.over:
        weighing = weigh_moves(state.view(state.turn), deals=3)
        assert weighing.moves == state.legal_moves()
        assert weighing.points.shape == weighing.chances.shape == (len(weighing.moves), 3)
        for seen in (weighing, outlook(state.view((state.turn + 1) % rules.players), deals=3)):
            assert ((seen.chances >= 0) & (seen.chances <= 1)).all()
            assert (np.abs(seen.points) <= rules.hakem_kot + 1e-6).all()
        state = state.play(chance.choice(weighing.moves))
    for view in map(state.view, range(rules.players)):
        won, final = view.side == state.winner, outlook(view, deals=1)
        assert (final.points[0], final.chances[0]) == (state.points if won else -state.points, won)


@pytest.mark.parametrize(("hakem", "points"), [(0, 5), (2, 5), (1, 9)])
def test_a_kot_scores_by_the_house_rules(hakem, points):
    rules = replace(Rules(), kot=5, hakem_kot=9)
    state = Round.from_hands(SEVENTH, "S", hakem=hakem, leader=0, tricks=(6, 0), rules=rules)
    weighing = weigh_moves(state.view(0), deals=20, moves=["AS"])
    assert (weighing.points == points).all()
    assert (weighing.chances == 1).all()
    assert (outlook(state.play("AS").view(1), deals=20).points == -points).all()


def test_an_ending_with_no_score_is_weighed_in_tricks():
    state = Round.from_hands(["AS KS QS", "2H 3H 4H", "2D 3D 4D", "2C 3C 4C"], "S")
    assert (weigh_moves(state.view(0), deals=10).points == 3).all()
    assert (outlook(state.play("AS").play("2H").play("2D").play("2C").play("KS").view(0), deals=10).points == 3).all()
    while not state.over:
        state = state.play(state.legal_moves()[0])
        last = outlook(state.view(3), deals=2)
    assert (last.points[0], last.chances[0]) == (-3, 0)


def test_with_no_score_a_side_that_cannot_take_both_the_last_tricks_still_plays_for_one():
    # Leading the 3 loses it to the 4. Leading the club keeps it for a cut.
    position = Position(Round.from_hands(["3S 7C", "4C 5C", "6D 5H", "4S KD"], "S").view(0))
    assert for_tricks(networks(4).player, position.table) == position.numbers["7C"]


def test_a_seed_gives_the_same_deals_whichever_moves_are_weighed():
    view = Round.deal(seed=4).play("S").view(0)
    every, one = weigh_moves(view, deals=6, seed=-3), weigh_moves(view, deals=6, seed=-3, moves=view.hand[5:6])
    assert one.points[0] == pytest.approx(every.points[5], abs=1e-4)
    assert not np.allclose(weigh_moves(view, deals=6, seed=3).points, every.points)


@pytest.mark.parametrize(("seat", "moves"), [(1, None), (0, ["KS"]), (0, [])])
def test_only_legal_moves_are_weighed(seat, moves):
    with pytest.raises(HokmError, match="legal moves"):
        weigh_moves(Round.from_hands(SEVENTH, "S").view(seat), moves=moves)


def test_a_search_keeps_to_one_core_and_gives_the_others_back(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    during, outcomes = set(), Critic.outcomes
    monkeypatch.setattr(Critic, "outcomes", lambda *given: during.update(threads()) or outcomes(*given))
    with threadpool_limits(2):
        before = threads()
        outlook(Round.deal(seed=0).view(0), deals=2)
        assert (during, threads()) == ({1} if before else set(), before)


def test_the_weights_stay_under_ten_megabytes():
    sizes = [len(file.read_bytes()) for file in files("hokm_tutor.players.network").iterdir() if ".npz" in file.name]
    assert len(sizes) == 2
    assert sum(sizes) < 10_000_000
