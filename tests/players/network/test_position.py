import random
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

from hokm_tutor import Round, Rules, bot
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.players.network.batch import WHOLE_SUIT, Style, unpack
from hokm_tutor.players.network.opening import Openings
from hokm_tutor.players.network.position import Position, share_out
from hokm_tutor.players.network.weights import networks
from hokm_tutor.players.principles import hint


def holdings(view, count):
    """For each card left, the share of sampled deals in which each seat holds it."""
    position, players = Position(view), view.rules.players
    tables = position.deals(position.beliefs(networks(players).reader), count, np.random.default_rng(0))
    held = np.stack([unpack(tables.cards[..., (seat - view.hakem) % players] & WHOLE_SUIT) for seat in range(players)])
    assert (view.hand_sizes == held.sum(2).T).all()
    assert held.sum(0).max() == 1
    return {card: held[:, :, number].mean(1) for card, number in position.numbers.items()}


def test_deals_come_in_proportion_to_their_weights():
    weights = np.array([[1, 2, 3], [0, 1, 5], [2, 2, 0], [4, 1, 1], [1, 0, 1.0]])
    exact = {deal: weights[range(5), deal].prod() for deal in set(permutations([0, 0, 1, 2, 2]))}
    drawn = Counter(map(tuple, share_out(weights, [2, 1, 2], 40_000, np.random.default_rng(0)).tolist()))
    assert set(drawn) == {deal for deal, weight in exact.items() if weight}
    for deal, count in drawn.items():
        assert count / 40_000 == pytest.approx(exact[deal] / sum(exact.values()), abs=0.008)


@pytest.mark.parametrize(("players", "call"), [(4, "vasat"), (4, "H"), (3, "hashtom"), (3, "red"), (2, "black")])
def test_sampled_deals_fit_the_view(players, call):
    chance = random.Random(players)
    state = Round.deal(Rules.preset("israeli", players), seed=3, hakem=1).play(call)
    while not state.over:
        view = state.view(chance.randrange(players))
        if state.phase == "play" and view.unseen:
            shares = holdings(view, 30)
            assert all(shares[card][view.seat] == 1 for card in view.hand)
            for card, odds in FittingDeals(view).odds().items():
                assert all(share == exact for share, exact in zip(shares[card], odds, strict=True) if exact in (0, 1))
        state = state.play(chance.choice(state.legal_moves()))


def test_the_hakem_is_expected_to_be_long_in_trumps_unless_the_call_was_blind():
    def hakems_share(call, seed):
        state = Round.deal(Rules.preset("israeli"), seed=seed)
        state = state.play(call or hint(state.view(0)).move)
        view = state.play(hint(state.view(0)).move).view(1)
        shares = holdings(view, 200)
        return np.mean([shares[card][0] for card in view.unseen_in(view.trump)])

    by_counting = 12 / 38
    called, blind = (np.mean([hakems_share(call, seed) for seed in range(8)]) for call in (None, "vasat"))
    assert called > by_counting + 0.06 > blind


@pytest.mark.parametrize(
    ("level", "style"), [("beginner", Style.BEGINNER), ("club", Style.CLUB), (None, Style.CARELESS)]
)
def test_partners_style_is_judged_from_its_cards_and_the_search_seats_it(level, style):
    chance, seated = random.Random(0), []
    for seed in range(12):
        state = Round.deal(seed=seed)
        while len(state.history) < 27:
            player = level if state.turn == 2 else "club"
            view = state.view(state.turn)
            state = state.play(bot(player).choose(view) if player else chance.choice(view.legal_moves()))
        position = Position(state.view(0))
        tables = position.deals(position.beliefs(networks(4).reader), 50, np.random.default_rng(0))
        assert (tables.styles[:, 0] == Style.EXPERT).all()
        seated.extend(tables.styles[:, 2])
    others = Counter(one for one in seated if one != Style.EXPERT or level != "club")
    assert others.most_common(1)[0][0] == style


def test_an_ending_with_no_play_yet_is_dealt_by_counting_alone():
    view = Round.from_hands(["AS 2S 3H", "KS 4H 5H", "QS JS 9D", "AD KD 2C"], "H", tricks=(5, 5)).view(0)
    shares = holdings(view, 4000)
    assert np.array([shares[card][1:] for card in view.unseen]) == pytest.approx(1 / 3, abs=0.03)


@pytest.mark.parametrize("rules", [Rules.preset(name, n) for name in ("israeli", "pagat") for n in (2, 3, 4)], ids=repr)
def test_every_opening_leads_to_full_hands(rules):
    chance = random.Random(1)
    state = Round.deal(rules, seed=2, hakem=1)
    while state.phase != "play":
        for view in map(state.view, range(rules.players)):
            openings = Openings(view, 8, np.random.default_rng(0))
            for move in (None, *view.legal_moves()):
                held = np.bitwise_count(openings.after(move).cards)
                assert (held.sum(1)[:, : rules.players] == rules.hand_size).all()
        state = state.play(chance.choice(state.legal_moves()))
