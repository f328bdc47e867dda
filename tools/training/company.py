"""Who sits at the training tables, and how those who are not experts choose a card."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple, Self

import numpy as np

from hokm_tutor.players.network.batch import SUITS, Array, Batch, Style, unpack
from hokm_tutor.players.network.tells import BITS, Tells

Lead = IntEnum("Lead", "HIGH TAK_OR_LONG TAK_OR_SHORT TAK_OR_ANY TRUMPS LONG TOP_OF_LONG", start=0)
Win = IntEnum("Win", "GRAB CHEAPLY SECOND_LOW HIGH_UNLESS_LAST EVEN_PARTNERS", start=0)
Throw = IntEnum("Throw", "LOWEST SHORT LONG", start=0)
SLIP = 0.015  # the least share of moves made at random, so that the critic knows bad positions too


class Mix(NamedTuple):
    # The share of tables with only experts, with one expert side, with one expert among others all alike, and mixed.
    tables: tuple[float, float, float, float]
    others: tuple[float, float, float, float]  # the share of each style, from `CLUB` on, among those others


FOR_PLAY = Mix((0.27, 0.33, 0.12, 0.28), (0.32, 0.28, 0.26, 0.14))
FOR_READING = Mix((0.18, 0.34, 0.24, 0.24), (0.27, 0.27, 0.22, 0.24))


@dataclass(frozen=True)
class Company:
    """Each array is by round and seat."""

    styles: Array
    plays_as: Array  # the same, except that a careless player has another style between slips
    slips: Array
    leads: Array
    wins: Array
    throws: Array

    @classmethod
    def seat(cls, rng: np.random.Generator, count: int, players: int, mix: Mix = FOR_PLAY) -> Self:
        rows, shape = np.arange(count)[:, None], (count, 4)
        table, expert = rng.choice(4, (count, 1), p=mix.tables), rng.integers(players, size=(count, 1))
        sides = 3 if players == 3 else 2
        is_expert = (table == 0) | (expert == SUITS) | (players <= SUITS)
        is_expert |= (table == 1) & (expert % sides == SUITS % sides) | (table == 3) & (rng.random(shape) < 0.15)
        alike = np.where(table == 3, SUITS, 0)
        styles = rng.choice(list(Style)[1:], shape, p=mix.others)[rows, alike] * ~is_expert
        careless = styles == Style.CARELESS
        plays_as = np.where(careless, rng.integers(Style.CARELESS, size=shape), styles)
        lapses = np.where(rng.random(shape) < 0.3, rng.uniform(SLIP, 0.15, shape), SLIP)
        slips = np.where(careless, rng.uniform(0.25, 1.2, shape), np.where(is_expert, SLIP, lapses))
        # A beginner has the first habit of each kind.
        habits = (rng.integers(len(kind), size=shape)[rows, alike] for kind in (Lead, Win, Throw))
        return cls(styles, plays_as, slips, *(habit * (plays_as == Style.PLAIN) for habit in habits))

    def __getitem__(self, rows: Array) -> Self:
        return type(self)(*(column[rows] for column in vars(self).values()))

    def by_habit(self, rng: np.random.Generator, tables: Batch, tells: Tells) -> Array:
        """The move of a plain player or a beginner."""
        rows, legal = np.arange(len(tables)), unpack(tables.legal()).reshape(-1, 4, 13)
        lead, win, throw = (habit[rows, tables.turn, None, None] for habit in (self.leads, self.wins, self.throws))
        small, length = tells.ranks.astype(np.float32), legal.sum(2, keepdims=True, dtype=np.float32)
        trump = (tables.trumps[:, None] & (SUITS == 0))[..., None]
        whim = rng.random((len(tables), 4, 1), np.float32)
        if tables.at:
            spare = small + np.choose(throw, [0, -5, 5]) * length - 200 * trump
            liking = np.where(unpack(tables.winning()).reshape(-1, 4, 13), _winner(tables, win, small), spare)
        else:
            tak, long = 300 * ((BITS == 0) & ~trump), 20 * length + small
            by_lead = {
                Lead.HIGH: 500 * (small == 0) - small + 200 * (trump & (small == 0)),
                Lead.TAK_OR_LONG: tak + long,
                Lead.TAK_OR_SHORT: tak - 20 * length + small,
                Lead.TAK_OR_ANY: tak + 200 * whim + small,
                Lead.TRUMPS: tak + long + 700 * (trump & ((BITS == 0) | (length > 3))) + 20 * (BITS == 0),
                Lead.LONG: long + 15 * (BITS == 0),
                Lead.TOP_OF_LONG: tak + 20 * length - small,
            }
            liking = np.choose(lead, [by_lead[habit] for habit in Lead]) - 200 * trump
        return np.where(legal, liking + whim, -np.inf).reshape(-1, 52).argmax(1)


def _winner(tables: Batch, win: Array, small: Array) -> Array:
    """The liking for each card that would take the lead: above that for any other card, or below."""
    ours = (tables.winner % tables.sides == tables.turn % tables.sides)[:, None, None]
    follows, last = (tables.led[:, None] == SUITS)[..., None], tables.at == tables.players - 1
    safe = ours & (last | (tables.beaters < 2)[:, None, None] | ~follows)
    cheap, high, spared = 500 + small, 500 - small, small - 500
    careful = np.where(follows & (not last), high, cheap)
    by_win = {
        Win.GRAB: np.where(ours & ~follows, small - 200, high),
        Win.CHEAPLY: np.where(ours, spared, cheap + 20 * ((BITS == 0) & follows & (not last))),
        Win.SECOND_LOW: np.where(safe | follows & (BITS > 0) & (tables.at == 1 and not last), spared, careful),
        Win.HIGH_UNLESS_LAST: np.where(safe, spared, careful),
        Win.EVEN_PARTNERS: np.where(ours & ~follows, spared, cheap),
    }
    return np.choose(win, [by_win[habit] for habit in Win])
