"""Play-outs as tricks, and the events in them that an idea can promise. Each gives one value for each deal."""

from collections.abc import Iterable

import numpy as np

from hokm_tutor.game.cards import PACK, SUITS, Card, Suit
from hokm_tutor.game.view import View
from hokm_tutor.players.network.batch import Array
from hokm_tutor.players.network.opening import places, trump_number
from hokm_tutor.players.network.playout import UNPLAYED, Playouts


class Tricks:
    """Arrays are by deal and trick, from the trick in hand. A trick after the round's end is nobody's."""

    def __init__(self, view: View, playouts: Playouts) -> None:
        self._cards, seats = (part.reshape(len(part), -1, view.rules.players) for part in playouts)
        suits, trump = self._cards // 13, trump_number(view.trump)
        self._led = suits[..., 0]
        heights = np.array([*map(view.ranking.height, PACK)])[self._cards]
        strength = 26 * (suits == trump) + 13 * (suits == self._led[..., None]) + heights
        best = strength.argmax(2)[..., None]
        self._winner, taker = (np.take_along_axis(part, best, 2)[..., 0] for part in (self._cards, seats))
        self._by_opponent = np.isin(seats, view.opponents)
        self.mine: Array = taker == view.seat
        self.theirs: Array = np.isin(taker, view.opponents)
        self.ours: Array = (taker != UNPLAYED) & ~self.theirs
        self.partners: Array = self.ours & ~self.mine
        self.cut: Array = (self._winner // 13 == trump) & (self._led != trump)

    @property
    def margin(self) -> Array:
        """By deal, the side's tricks less the others'."""
        tricks: Array = self.ours.sum(1) - self.theirs.sum(1)
        return tricks

    def led(self, suit: Suit) -> Array:
        tricks: Array = self._led == SUITS.index(suit)
        return tricks

    def taken_in(self, suit: Suit) -> Array:
        """Taken with a card of the suit."""
        tricks: Array = self._winner // 13 == SUITS.index(suit)
        return tricks

    def taken_by(self, cards: Iterable[Card]) -> Array:
        return np.isin(self._winner, places(cards))

    def costing_them(self, cards: Iterable[Card]) -> Array:
        """An opponent played one of the cards to it."""
        tricks: Array = np.asarray((np.isin(self._cards, places(cards)) & self._by_opponent).any(2))
        return tricks


def now(tricks: Array) -> Array:
    return tricks[:, 0]


def later(tricks: Array) -> Array:
    return np.asarray(tricks[:, 1:].any(1))


def ever(tricks: Array) -> Array:
    return np.asarray(tricks.any(1))


def at_least(count: int, tricks: Array) -> Array:
    deals: Array = tricks.sum(1) >= count
    return deals
