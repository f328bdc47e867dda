"""Naras and tak-naras are saras with the ranks relabelled, so a round and its twin agree in everything."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import Card, Round, Rules, advise, bot, card_odds, solve
from hokm_tutor.analysis.dds import has_dds, solve_with_dds
from hokm_tutor.analysis.endings import certain_cards
from hokm_tutor.course.puzzles.lines import LINES
from hokm_tutor.course.puzzles.moments import play_out
from hokm_tutor.course.puzzles.themes import ideas_on
from hokm_tutor.game.cards import shuffle
from hokm_tutor.locales import Message
from hokm_tutor.players.contrast import contrast
from hokm_tutor.players.principles import breach, hint, support

ORDERS = {"naras": "23456789TJQKA", "tak-naras": "A23456789TJQK"}
calls, seeds, tables = st.sampled_from(list(ORDERS)), st.integers(0, 10**6), st.sampled_from([2, 3, 4])


def relabel(value, call):
    """With every card in it changed for the saras card of the same standing."""
    if isinstance(value, Card):
        return Card("AKQJT98765432"[ORDERS[call].index(value[0])] + value[1])
    if isinstance(value, Message):
        return Message(value.key, **{name: relabel(one, call) for name, one in value.values.items()}).text("en")
    if isinstance(value, dict):
        return {relabel(key, call): one for key, one in value.items()}
    return [relabel(one, call) for one in value] if isinstance(value, tuple | list) else value


def plain(value):
    if isinstance(value, Message):
        return value.text("en")
    return [plain(one) for one in value] if isinstance(value, tuple | list) else value


def twins(call, players, seed, size=None):
    """Both rounds at each move of one random play: from the call with two players, or else from the first lead."""
    rules, chance = Rules(players=players, naras=True, no_trump=True), random.Random(seed)
    pack = shuffle(rules.pack, seed)
    if players == 2 and size is None:
        state = Round.from_pack(pack, rules=rules).play(call)
        twin = Round.from_pack(relabel(pack, call), rules=rules).play("saras")
    else:
        # The 2 that three players leave out has no 2 for a twin, so they play endings without it and its twin.
        size = size or (13 if players == 4 else 12)
        cards = [card for card in pack if players != 3 or relabel(card, call) != "2C"]
        hands = [cards[seat * size :][:size] for seat in range(players)]
        played = rules.hand_size - size
        tricks = [(played + side) // rules.sides for side in range(rules.sides)]
        state = Round.from_hands(hands, call, tricks=tricks, rules=rules)
        twin = Round.from_hands(relabel(hands, call), "saras", tricks=tricks, rules=rules)
    while not state.over:
        yield state, twin
        move = chance.choice(state.legal_moves())
        state, twin = state.play(move), twin.play(relabel(move, call))
    assert (twin.over, twin.tricks, twin.winner, twin.points) == (True, state.tricks, state.winner, state.points)


def views(pair):
    return [state.view(state.turn) for state in pair]


@settings(max_examples=12, deadline=None, derandomize=True)
@given(calls, tables, seeds)
def test_the_engine_the_odds_and_the_principles(call, players, seed):
    for at, (state, twin) in enumerate(twins(call, players, seed)):
        view, other = views((state, twin))
        assert (state.turn, relabel(state.hands, call)) == (twin.turn, plain(twin.hands))
        assert [relabel(view.tak(suit), call) for suit in "SHDC"] == [other.tak(suit) for suit in "SHDC"]
        assert relabel(hint(view), call) == plain(hint(other))
        if at % 4 == seed % 4:
            assert relabel(card_odds(view), call) == card_odds(other)
            for move in view.legal_moves():
                twin_move, better = relabel(move, call), hint(view).move
                assert relabel(breach(view, move), call) == plain(breach(other, twin_move))
                assert relabel(support(view, move), call) == plain(support(other, twin_move))
                told = contrast(other, relabel(better, call), twin_move, None)
                assert relabel(contrast(view, better, move, None), call) == plain(told)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(calls, tables, seeds)
def test_the_solver_and_the_proofs(call, players, seed):
    for state, twin in twins(call, players, seed, size=3):
        assert relabel(solve(state), call) == solve(twin)
        view, other = views((state, twin))
        if players > 2:
            assert relabel(certain_cards(view, view.legal_cards), call) == certain_cards(other, other.legal_cards)


@pytest.mark.parametrize("kind", LINES)
@pytest.mark.parametrize("call", ORDERS)
def test_puzzles(call, kind):
    solved = 0
    for seed in range(12):
        line, other = (LINES[kind](start, "win") for start in next(twins(call, 4, seed, 2 if kind == "odds" else 3)))
        assert relabel(line.right, call) == list(other.right)
        if line.right:
            end, other_end = play_out(line), play_out(other)
            assert relabel(end.history, call) == plain(other_end.history)
            assert [idea.theme for _, idea in ideas_on(end)] == [idea.theme for _, idea in ideas_on(other_end)]
            solved += 1
    assert solved


@pytest.mark.skipif(not has_dds(), reason="needs endplay")
@pytest.mark.parametrize("call", ORDERS)
def test_dds(call):
    for state, _ in list(twins(call, 4, 1, size=6))[:4]:
        assert solve_with_dds(state) == solve(state)


@pytest.mark.parametrize(
    ("call", "players"), [("naras", 4), ("tak-naras", 2), pytest.param("tak-naras", 3, marks=pytest.mark.slow)]
)
def test_the_bots_and_the_coach(call, players):
    for pair in list(twins(call, players, 5))[1::19]:
        view, other = views(pair)
        for level in ("beginner", "club", "expert"):
            assert relabel(bot(level).choose(view), call) == bot(level).choose(other)
        advice, twin = advise(view), advise(other)
        assert relabel(advice.values, call) == twin.values
        assert (relabel(advice.message, call), advice.idea) == (twin.reason, twin.idea)
        worst = list(advice.values)[-1]
        assert relabel(advice.against(worst), call) == twin.why_not(relabel(worst, call))
        if view.legal_cards:
            lines = zip(advice.lines(worst), twin.lines(relabel(worst, call)), strict=True)
            assert all(relabel(line.moves, call) == list(other.moves) for line, other in lines)
