"""A small network that copies the club bot, so that it can sit at thousands of training tables at once."""

import numpy as np

from hokm_tutor.game.cards import PACK
from hokm_tutor.game.round import Round
from hokm_tutor.players.bots import bot
from hokm_tutor.players.network.batch import Array, unpack
from hokm_tutor.players.network.layers import Player
from tools.training.gradients import Soap, fresh_player
from tools.training.learning import learn, player_gradient
from tools.training.selfplay import Lessons, deal, join, player_lessons

PASSES = 5


def copy_club(rng: np.random.Generator, rounds: int) -> Player:
    lessons, soap = watch_club(rng, rounds), Soap(fresh_player(rng, 64, 96))
    for done in range(PASSES):
        rate = 0.006 * (1 - done / PASSES) ** 2
        learn(rng, soap, lessons, lambda weights, batch: player_gradient(weights, batch, None), 512, rate)
    return Player(soap.weights)


def watch_club(rng: np.random.Generator, count: int) -> Lessons:
    """The club bot's choices, from rounds that the engine and the arrays play side by side."""
    tables, club, lessons = deal(rng, count, 4, odd_calls=0), bot("club"), []
    held = np.stack([unpack(tables.cards[..., seat]) for seat in range(4)], 1)
    rounds = [Round.from_hands([[PACK[at] for at in np.flatnonzero(hand)] for hand in hands], "S") for hands in held]
    while rounds:
        cards = [club.choose(state.view(state.turn)) for state in rounds]
        moves = np.array([_move(state, card) for state, card in zip(rounds, cards, strict=True)])
        choices = unpack(tables.choices())
        free = choices.sum(1) > 1
        lessons.append(player_lessons(tables[free], tables.turn[free], _standing_for(moves, choices)[free]))
        rounds, tables = [state.play(card) for state, card in zip(rounds, cards, strict=True)], tables.play(moves)
        rounds, tables = [state for state in rounds if not state.over], tables[tables.result() < 0]
    return join(lessons)


def _move(state: Round, card: str) -> int:
    higher = sum(other.suit == card[1] and other > card for hand in state.hands for other in hand)
    return 13 * "SHDC".index(card[1]) + higher


def _standing_for(moves: Array, choices: Array) -> Array:
    """Mark the highest of each move's equals."""
    tops = (np.arange(52) * (choices & (np.arange(52) <= moves[:, None]))).max(1)
    return np.eye(52, dtype=np.float32)[tops]
