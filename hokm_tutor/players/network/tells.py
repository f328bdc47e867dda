"""What each seat's cards tell of its hand and of its habits. Only the reader sees this, so a search never updates it.

A seat that leads its highest card has none above it; one that wins cheaply has no cheaper winner. Each such habit has a
lane: the cards that the seat lacks if it has the habit. When it then plays one of them, it has shown that it has not.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from hokm_tutor.players.network.batch import GONE, SUITS, WHOLE_SUIT, Array, Batch

LANES, DEEDS = 9, 15
BITS = np.arange(13, dtype=np.int64)
PLAYED_RANK = 13  # fills a suit's ranks from the end as its cards go
TEN = 4


@dataclass(frozen=True)
class Tells:
    """Cards are numbered as in `Batch`, beside which this is played."""

    ranks: Array  # by round, suit and card: 0 for an ace, up to 12 for a 2
    lanes: Array  # by round, suit, seat and lane
    counts: Array  # by round and seat: how often it has played from each lane, then how often it has done each deed

    @classmethod
    def start(cls, owners: Array, trump: Array) -> Self:
        count = len(owners)
        owners = owners.reshape(count, 4, 13)[np.arange(count)[:, None], (trump[:, None] + SUITS) % 4]
        ranks = np.sort(np.where(owners == GONE, PLAYED_RANK, BITS), 2).astype(np.int8)
        return cls(ranks, np.zeros((count, 4, 4, LANES), np.int16), np.zeros((count, 4, LANES + DEEDS), np.int8))

    def __getitem__(self, rows: Array) -> Self:
        return type(self)(self.ranks[rows], self.lanes[rows], self.counts[rows])

    def play(self, tables: Batch, moves: Array) -> Self:
        """After these moves are made at these tables."""
        rows, turn, (suit, bit) = np.arange(len(tables)), tables.turn, np.divmod(moves.astype(np.int64), 13)
        ranks, lanes, counts = self.ranks.copy(), self.lanes.copy(), self.counts.copy()
        denied, deeds = self._told(tables, suit, bit)
        counts[rows, turn] += np.concatenate([lanes[rows, suit, turn] >> bit[:, None] & 1, deeds], 1).astype(np.int8)
        lanes[rows, :, turn] |= denied.astype(np.int16)
        of_suit, higher = lanes[rows, suit], ((1 << bit) - 1).astype(np.int16)[:, None, None]
        lanes[rows, suit] = of_suit & higher | of_suit >> 1 & ~higher
        ranks[rows, suit, bit] = PLAYED_RANK
        ranks[rows, suit] = np.sort(ranks[rows, suit], 1)
        return type(self)(ranks, lanes, counts)

    def _told(self, tables: Batch, suit: Array, bit: Array) -> tuple[Array, Array]:
        """By round, suit and lane, the cards that this move speaks against; and by round, which deeds it is."""
        rows, winning = np.arange(len(tables)), tables.winning()
        rank, leads = self.ranks[rows, suit, bit], np.full(len(tables), tables.at == 0)
        wins = winning[rows, suit] >> bit & 1 == 1
        loses, off, trump = ~leads & ~wins, ~leads & (suit != tables.led), tables.trumps & (suit == 0)
        ours = ~leads & (tables.winner % tables.sides == tables.turn % tables.sides)
        same = suit[:, None] == SUITS
        other_sides = ~same & ((SUITS > 0) | ~tables.trumps[:, None])
        above, below = same * ((1 << bit) - 1)[:, None], same * (WHOLE_SUIT & -2 << bit)[:, None]
        bigger = (1 << (self.ranks < rank[:, None, None]).sum(2)) - 1
        smaller = WHOLE_SUIT & -1 << (self.ranks <= rank[:, None, None]).sum(2)
        denied = [
            (leads, above),
            (leads, below),
            (leads, other_sides * bigger),
            (leads & (bit > 0), other_sides),  # their taks
            (wins, above),
            (wins, below & winning),
            (loses, below),
            (loses & ~ours, winning * (same | off[:, None])),
            (loses & off, other_sides * smaller),
        ]
        deeds = [
            leads & (bit == 0),
            leads & (bit > 0) & (rank <= TEN),
            leads & (bit > 0) & (rank > TEN),
            leads & trump,
            wins & ours,
            wins & ours & ((tables.beaters == 0) | (tables.at == 3)),
            wins & ~off & (tables.at == 1) & (bit > 0),
            wins & ~off & (tables.at == 1) & (bit == 0),
            wins & ~off & (tables.at == tables.players - 1) & (tables.beaters - bit > 3),
            wins & off & (rank <= TEN),
            wins & off & (rank > TEN),
            loses & (rank <= TEN),
            loses & (rank > TEN),
            loses & off & trump,
            loses & off & ~ours & tables.trumps,
        ]
        return np.stack([cards * when[:, None] for when, cards in denied], 2), np.stack(deeds, 1)
