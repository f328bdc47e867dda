"""The arrays are a second form of the rules, so these tests hold them to the engine."""

import random
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

from hokm_tutor import Round, Rules
from hokm_tutor.game.cards import PACK, beats
from hokm_tutor.players.network.batch import GONE, OUT, Batch, unpack
from hokm_tutor.players.network.features import reader_sight, seat_sight
from hokm_tutor.players.network.opening import target, trump_number
from hokm_tutor.players.network.position import Position, card_numbers
from hokm_tutor.players.network.tells import Tells
from hokm_tutor.players.principles import is_asked

VARIANTS = [Rules.preset(name, 3) for name in ("standard", "israeli", "pagat")] + [Rules(players=2), Rules()]


def side_by_side(rules, seed):
    """Each state of a random round, as the engine and as the arrays have it."""
    chance, size = random.Random(seed), rules.hand_size
    pack = chance.sample(rules.pack, len(rules.pack))
    hands = [pack[size * seat :][:size] for seat in range(rules.players)]
    trump, hakem = chance.choice(["S", "H", "D", "C", "saras"]), seed % rules.players
    state = Round.from_hands(hands, trump, hakem=hakem, rules=rules)
    place = {card: (seat - hakem) % rules.players for seat, hand in enumerate(hands) for card in hand}
    owners = np.array([[place.get(card, OUT if rules.players == 2 else GONE) for card in PACK]])
    tables = Batch.start(owners, np.array([trump_number(state.trump)]), rules.players, target(rules), False)
    while not state.over:
        view = state.view(state.turn)
        numbers = card_numbers({*view.hand, *view.unseen}, trump_number(state.trump))
        yield state, tables, numbers
        card = chance.choice(state.legal_moves())
        state, tables = state.play(card), tables.play(np.array([numbers[card]]))
    yield state, tables, {}


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_the_arrays_play_a_round_as_the_engine_does(rules):
    for seed in range(10):
        for state, tables, numbers in side_by_side(rules, seed):
            assert (tables.turn[0] + state.hakem) % rules.players == state.turn
            assert tuple(np.roll(tables.tricks[0, : rules.sides], state.hakem)) == state.tricks
            if state.over:
                assert tables.result()[0] == 2 * rules.side(state.winner - state.hakem) + state.is_kot
                continue
            assert tables.result()[0] == -1
            assert set(np.flatnonzero(unpack(tables.legal()))) == {numbers[card] for card in state.legal_moves()}


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_every_score_has_the_engines_result(rules):
    _, tables, _ = next(side_by_side(rules, 0))
    scores = {(0,) * rules.sides}
    while scores:
        scores = {(*score[:n], score[n] + 1, *score[n + 1 :]) for score, n in product(scores, range(rules.sides))}
        for score in scores:
            result = replace(tables, tricks=np.array([[*score, 0][:3]]), left=rules.hand_size - sum(score)).result()[0]
            winner = rules.winner(score)
            assert result == (-1 if winner is None else 2 * winner + (rules.points(score, 0) > 1))
        scores = {score for score in scores if rules.winner(score) is None}


@pytest.mark.parametrize("rules", VARIANTS[2:], ids=repr)
def test_a_view_alone_gives_the_network_all_that_it_saw_in_training(rules):
    for seed in range(3):
        for state, tables, _ in side_by_side(rules, seed):
            for seat in range(rules.players) if not state.over else ():
                position = Position(state.view(seat))
                place = np.array([position.place])
                for ours, theirs in zip(seat_sight(position.table, place), seat_sight(tables, place), strict=True):
                    assert np.array_equal(ours, theirs)


@pytest.mark.parametrize("rules", VARIANTS[2:], ids=repr)
def test_cards_share_a_move_just_when_nothing_tells_them_apart(rules):
    for seed in range(4):
        for state, _, _ in side_by_side(rules, seed):
            view = state.view(state.turn)
            equals = {} if state.over else Position(view).equals()
            for one, other in product(equals, repeat=2):
                low, high = sorted((one, other))
                split = any(low < card < high for card in view.unseen_in(one.suit))
                if view.winning:
                    split |= beats(low, view.winning.card, view.trump) != beats(high, view.winning.card, view.trump)
                assert (equals[one] == equals[other]) == (one.suit is other.suit and not split)


@pytest.mark.parametrize("rules", VARIANTS[2:], ids=repr)
def test_a_view_alone_gives_the_reader_all_that_it_saw_in_training(rules):
    steps = list(side_by_side(rules, 0))
    start = steps[0][0]
    owners = np.array([[GONE if card in start.gone else 0 for card in PACK]])
    tells = Tells.start(owners, np.array([trump_number(start.trump)]))
    for (state, tables, numbers), (after, _, _) in pairwise(steps):
        position = Position(state.view(state.turn))
        (ours, our_lanes), (theirs, their_lanes) = (
            reader_sight(*seen, tables.turn) for seen in ((position.table, position.tells), (tables, tells))
        )
        assert all(map(np.array_equal, (*ours, our_lanes), (*theirs, their_lanes)))
        tells = tells.play(tables, np.array([numbers[after.moves[-1]]]))
    assert tells.counts.any()


@pytest.mark.parametrize(("plays", "usual"), [("", "AS 7S 4H"), ("AS", "4S TS"), ("7S", "4S TS")])
def test_of_equal_cards_the_lowest_is_played_unless_it_is_a_lead_from_the_top(plays, usual):
    state = Round.from_hands(["AS KS 8S 7S 5H 4H", "JS TS 5S 4S 2D 3D", "QS 9S 6S AH KH QH", "AC KC QC JC TC 9C"], "C")
    position = Position((state.play(plays) if plays else state).view(int(bool(plays))))
    choices = np.flatnonzero(unpack(position.table.choices()))
    played = position.table[0 * choices].usual_equal(choices)
    assert set(played) == {position.numbers[card] for card in usual.split()}


def test_training_rewards_the_answer_that_the_lessons_teach():
    answered = 0
    for seed in range(60):
        for state, tables, numbers in side_by_side(Rules(), seed):
            if len(state.trick) == 2:
                view = state.view(state.turn)
                controlled = [
                    card for card in view.hand if card.suit != view.trump and view.tak(card.suit) in view.hand
                ]
                small = {numbers[card] for card in controlled if card != view.tak(card.suit) and is_asked(view)}
                assert set(np.flatnonzero(unpack(tables.answers()))) == small
                answered += bool(small)
    assert answered > 5
