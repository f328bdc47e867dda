"""Random endings, and the plainest way to solve them: the reference and the baseline for the solver."""

import random
from collections.abc import Callable
from dataclasses import replace

from hokm_tutor import Round, Rules
from hokm_tutor.game.cards import Move


def random_ending(
    players: int, size: int, seed: int, *, mid_trick: bool = True, rules: Rules | None = None, scored: bool = False
) -> Round:
    """Any trump and any leader. Every third ending crowds into two suits, where ranks matter most."""
    chance, rules = random.Random(seed), rules or Rules(players=players)
    crowded = mid_trick and seed % 3 == 0 and players * size <= 26
    cards = chance.sample(rules.pack[:26] if crowded else rules.pack, players * size)
    played = rules.hand_size - size
    while True:
        takers = chance.choices(range(rules.sides), k=played)
        tricks = [takers.count(side) for side in range(rules.sides)]
        if not scored or rules.winner(tricks) is None:
            break
    ending = Round.from_hands(
        [cards[seat::players] for seat in range(players)],
        chance.choice(["S", "H", "D", "C", "saras"]),
        leader=chance.randrange(players),
        tricks=tricks if scored else None,
        rules=rules,
    )
    for _ in range(chance.randrange(players) if mid_trick else 0):
        ending = ending.play(chance.choice(ending.legal_moves()))
    return ending


def minimax(position: Round, worth: Callable[[Round, int], int]) -> dict[Move, int]:
    """For each legal card, the `worth` of the finished round that the mover's side can force."""
    side = position.rules.side(position.turn)
    known: dict[object, int] = {}

    def value(state: Round) -> int:
        if state.over:
            return worth(state, side)
        key = (state.hands, state.trick, state.turn, state.tricks)
        if key not in known:
            choose = max if state.rules.side(state.turn) == side else min
            known[key] = choose(value(state.play(card)) for card in state.legal_moves())
        return known[key]

    return {card: value(position.play(card)) for card in position.legal_moves()}


def plain_tricks(position: Round) -> dict[Move, int]:
    return minimax(replace(position, scored=False), lambda end, side: end.tricks[side] - position.tricks[side])


def plain_points(position: Round) -> dict[Move, int]:
    return minimax(position, lambda end, side: end.points if end.winner == side else -end.points)
