import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
import pytest

from hokm_tutor import HokmError, Round, Rules, card_odds
from hokm_tutor.analysis.deals import NOBODY, PLACE, FittingDeals
from hokm_tutor.game.state import Phase

VARIANTS = [(name, players) for name in ("standard", "israeli", "pagat") for players in (2, 3, 4)]


def states(rules, seed, call=None):
    chance, state = random.Random(seed), Round.deal(rules, seed=seed, hakem=seed % rules.players)
    yield state
    while not state.over:
        state = state.play(call if call and state.phase is Phase.CALL else chance.choice(state.legal_moves()))
        yield state


def brute_force(state, seat):
    """Every set of hands with which the engine accepts the cards played, and that holds the exposed cards."""
    view = state.view(seat)

    def share(cards, at):
        if at == len(state.hands):
            yield ()
            return
        for hand in [view.hand] if at == seat else combinations(cards, len(state.hands[at])):
            for rest in share([card for card in cards if card not in hand], at + 1):
                yield (frozenset(hand), *rest)

    for hands in share(view.unseen, 0):
        whole = [hand | {card for who, card in state.history if who == at} for at, hand in enumerate(hands)]
        if any(card not in whole[who] for who, card in state.exposed):
            continue
        held, led = [set(hand) for hand in whole], None
        for number, (who, card) in enumerate(state.history):
            led = led if number % len(hands) else card.suit
            if card.suit != led and any(other.suit == led for other in held[who]):
                break
            held[who].remove(card)
        else:
            yield hands


def small_endings():
    for name, players in VARIANTS:
        if (name, players) != ("israeli", 2):
            rules = Rules.preset(name, players)
            limit = {2: 4, 3: 11, 4: 11}[players]
            late = (
                [s for s in states(rules, seed) if s.history and sum(map(len, s.hands)) <= limit] for seed in range(60)
            )
            yield from [found[0] for found in late if found][:4]


@pytest.mark.parametrize("state", list(small_endings()), ids=lambda state: f"{state.rules.players}p")
def test_count_odds_and_listing_match_brute_force(state):
    view = state.view(state.turn)
    fitting, expected = FittingDeals(view), list(brute_force(state, state.turn))
    deals, chances = fitting.every()
    assert fitting.count == len(expected) == len(deals)
    assert {tuple(map(frozenset, fitting.hands(deal))) for deal in deals} == set(expected)
    assert chances == pytest.approx(1 / len(expected))
    assert fitting.odds() == {
        card: tuple(
            Fraction(sum(card in hands[at] for hands in expected), len(expected)) for at in range(len(state.hands))
        )
        for card in view.unseen
    }


def test_samples_are_uniform_where_greedy_dealing_is_not():
    state = Round.from_hands(["AS AH 2D 3D", "2C 3C 4H 4D", "KS 5C 6C 5D", "QS JS 5H 6H"], "D")
    for card in ["AS", "2C", "KS", "JS", "AH", "4H", "5C", "5H"]:
        state = state.play(card)
    fitting = FittingDeals(state.view(0))
    seen = Counter(deal.tobytes() for deal in fitting.sample(30_000, seed=1))
    assert set(seen) == {deal.tobytes() for deal in fitting.every()[0]}
    mean = 30_000 / fitting.count
    assert sum((count - mean) ** 2 / mean for count in seen.values()) < len(seen) + 4 * (2 * len(seen)) ** 0.5


@pytest.mark.parametrize(("name", "players"), VARIANTS)
def test_every_sampled_round_looks_the_same_and_plays_on(name, players):
    rules = Rules.preset(name, players)
    for seed, call in enumerate(rules.calls[3:]):
        for state in list(states(rules, seed, call))[:: 1 + seed % 2]:
            for seat in range(players):
                view = state.view(seat)
                fitting = FittingDeals(view)
                other = fitting.round(fitting.sample(1, seed)[0], seed)
                assert other.view(seat) == view
                assert list(map(len, other.set_aside)) == list(map(len, state.set_aside))
                cards = [*other.stock, *sum(other.hands + other.set_aside, ()), *(c for _, c in other.history)]
                assert len(cards) == len(set(cards))
                odds = fitting.odds()
                assert all(odds[card][at] for at, hand in enumerate(state.hands) for card in hand if card in odds)
                hidden = [size - len(view.hand) * (at == seat) for at, size in enumerate(view.hand_sizes)]
                assert [sum(row[at] for row in odds.values()) for at in range(players)] == hidden
            while not other.over and len(state.moves) % 12 == 0:
                other = other.play(other.legal_moves()[-1 if other.history else 0])


def test_a_card_turned_up_is_certain():
    state = Round.deal(Rules.preset("israeli"), seed=3).play("vasat")
    ((seat, card),) = state.exposed
    assert seat == 2
    assert card_odds(state.view(1))[card] == (0, 0, 1, 0)
    assert set(FittingDeals(state.view(1)).sample(50, 0)[:, PLACE[card]]) == {2}


def test_before_the_call_most_cards_are_in_the_stock():
    odds = card_odds(Round.deal(seed=1).view(0))
    assert len(odds) == 47
    assert set(odds.values()) == {(0, 5 / 47, 5 / 47, 5 / 47)}


def two_player_games(exposed):
    rules = Rules.preset("israeli", 2)
    games = (list(states(rules, seed, "red")) for seed in range(0, 400, 2))
    return (game for game in games if len(game[-1].exposed) == exposed and not game[-1].redeals)


@pytest.mark.parametrize("exposed", [1, 2, 4])
def test_an_exposed_card_survives_two_discards_three_times_in_five(exposed):
    for state in next(two_player_games(exposed))[1:]:
        if not state.history:
            kept = min(len(state.hands[0]), 5) if state.phase is Phase.DISCARD else 3
            fitting = FittingDeals(state.view(1))
            assert {fitting.odds()[card] for _, card in state.exposed} == {(Fraction(kept, 5), 0)}
    held = fitting.sample(4000, 0)[:, [PLACE[card] for _, card in state.exposed]] != NOBODY
    assert held.mean() == pytest.approx(3 / 5, abs=0.03)
    assert (exposed - held.sum(axis=1)).max() <= 2


def test_an_exposed_card_is_weighed_against_the_cards_played_since():
    views = (state.view(1) for game in two_player_games(1) for state in game if len(state.history) == 6)
    view = next(view for view in views if view.exposed[0].card in view.unseen and not view.voids)
    card = view.exposed[0].card
    # By Bayes: the three cards played came from 12 unexposed ones if it was kept, and from 13 if not.
    kept, thrown = 3 * comb(12, 3), 2 * comb(13, 3)
    assert FittingDeals(view).odds()[card][0] == Fraction(kept, kept + thrown)


def test_a_seed_repeats_and_scores_do_not_matter():
    view = Round.deal(seed=1).play("S").view(0)
    assert np.array_equal(FittingDeals(view).sample(9, 4), FittingDeals(replace(view, scores=(3, 1))).sample(9, 4))


def test_a_round_is_not_a_view():
    with pytest.raises(HokmError, match="view"):
        card_odds(Round.deal(seed=1))
