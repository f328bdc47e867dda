"""What the networks are shown. Every feature is one bit, and seats are counted from the one who looks.

A count is a row of ones, as long as the count. Cards are bits 0-12, from the tak down. For each suit, a seat is shown:

    its holding   13-18 length, 19 it can take the lead, 20-23 the first four marks
    the unseen    13-18 length, 19 one can take the lead, 20-23 length beyond six
    each other    0-12 unseen cards under one that it gave up, 13-15 how many are not, 16-21 winners that it let go,
                  22-31 its marks
    the trick     0-12 cards that would take the lead, 13 this suit is trump, 14 it was led, 15 it is winning

The open sight has four holdings and the trick. Both sights have one word for the table:

    0-3 the hakem's place, 4-7 whose turn, 8-11 cards on the table, 12-15 who is winning, 16-39 tricks by side,
    40-42 players, 43 saras, 48-49 the target, 50-62 tricks left, 63 a blind call

After it come four bits for each seat's style, with none set for an expert. The reader has to judge the styles, so in
their place it is shown each other seat's counts from tells.py, two bits to a count. For each suit it also has the ranks
still in play, and three bits for how many unseen cards lie in each other seat's every lane.
"""

from math import prod
from typing import NamedTuple, Self

import numpy as np

from hokm_tutor.players.network.batch import (
    AROUND,
    MARKS,
    OUT_OF_REACH,
    OVER,
    SUITS,
    UNDER,
    WHOLE_SUIT,
    Array,
    Batch,
)
from hokm_tutor.players.network.tells import LANES, Tells

PLACE = {players: np.argsort(around, 1).astype(np.int64) for players, around in AROUND.items()}
MASKS = np.arange(1 << 13, dtype=np.int64)
LENGTH = np.bitwise_count(MASKS).astype(np.int64)
# The cards, then a bit for each length from one to six.
HOLDING = MASKS | ((1 << np.minimum(LENGTH, 6)) - 1) << 13
LONG = (1 << np.clip(LENGTH - 6, 0, 4)) - 1
ROOM = (1 << np.minimum(LENGTH, 3)) - 1
FEW = (1 << np.searchsorted([1, 2, 4], LENGTH, side="right").astype(np.int64)) - 1
LOWEST = np.concatenate([[0], 1 << np.log2(MASKS[1:]).astype(np.int64)])


class Sight(NamedTuple):
    """Packed bits: by round and suit, and by round."""

    suits: Array
    table: Array

    def rows(self, rows: Array | slice) -> Self:
        return type(self)(self.suits[rows], self.table[rows])


def seat_sight(tables: Batch, seat: Array) -> Sight:
    """What one seat knows. The other hands enter only as their union, the cards that it has not seen."""
    cards, winning = _around(tables, seat), tables.winning()
    mine, others = cards[..., 0], cards[..., 1:]
    unseen = (others[..., 0] | others[..., 1] | others[..., 2]) & WHOLE_SUIT
    under = others >> UNDER & unseen[..., None]
    over = others >> OVER & unseen[..., None] & 63
    shown = under | ROOM[unseen[..., None] ^ under] << 13 | over << 16 | others >> MARKS << 22
    parts = [
        _octets(_holding(mine, winning), 3),
        _octets(HOLDING[unseen] | (unseen & winning > 0) << 19 | LONG[unseen] << 20, 3),
        _octets(shown, 4),
        _octets(_trick(tables, winning), 2),
    ]
    return Sight(np.concatenate(parts, 2), _table(tables, seat))


def reader_sight(tables: Batch, tells: Tells, seat: Array) -> tuple[Sight, Array]:
    """What one seat can read the others by. Also the lanes themselves, by round, suit, other seat and lane."""
    sight, others, rows = seat_sight(tables, seat), AROUND[tables.players][seat, 1:], np.arange(len(tables))[:, None]
    unseen = np.bitwise_or.reduce(_around(tables, seat)[..., 1:], 2) & WHOLE_SUIT
    lanes = tells.lanes[rows, :, others].transpose(0, 2, 1, 3) & unseen[..., None, None]
    sizes = (FEW[lanes] << 3 * np.arange(LANES)).sum(3)
    in_play = np.bitwise_or.reduce(1 << tells.ranks.astype(np.int64), 2) & WHOLE_SUIT
    counts = np.packbits((tells.counts[rows, others][..., None] > np.arange(2)).reshape(len(tables), -1), 1)
    suits = np.concatenate([sight.suits, _octets(sizes, 4), _octets(in_play, 2)], 2)
    return Sight(suits, np.concatenate([sight.table[:, :8], counts], 1)), lanes.astype(np.uint16)


def open_sight(tables: Batch) -> Sight:
    """All the hands of a deal, from the seat whose turn it is."""
    cards, winning = _around(tables, tables.turn), tables.winning()
    parts = [_octets(_holding(cards, winning[..., None]), 3), _octets(_trick(tables, winning), 2)]
    return Sight(np.concatenate(parts, 2), _table(tables, tables.turn))


def roles(tables: Batch) -> Array:
    """By round and suit, the choices, then the highest, the lowest and the cheapest winner among them."""
    choices = tables.choices()
    return np.stack([choices, choices & -choices, LOWEST[choices], LOWEST[choices & tables.winning()]])


def _around(tables: Batch, seat: Array) -> Array:
    return np.take_along_axis(tables.cards, AROUND[tables.players][seat][:, None], 2)


def _holding(cards: Array, winning: Array) -> Array:
    held = cards & WHOLE_SUIT
    bits: Array = HOLDING[held] | (held & winning > 0) << 19 | (cards >> MARKS & 15) << 20
    return bits


def _trick(tables: Batch, winning: Array) -> Array:
    bits: Array = winning | (tables.trumps[:, None] & (SUITS == 0)) << 13
    if tables.at:
        bits |= (tables.led[:, None] == SUITS) << 14 | (tables.best_suit[:, None] == SUITS) << 15
    return bits


def _table(tables: Batch, seat: Array) -> Array:
    rows, place = np.arange(len(tables)), PLACE[tables.players]
    bits = 1 << place[seat, 0] | 16 << place[seat, tables.turn] | 256 << tables.at
    if tables.at:
        bits |= 4096 << place[seat, tables.winner]
    for n in range(tables.sides):
        bits |= ((1 << np.minimum(tables.tricks[rows, (seat + n) % tables.sides], 8)) - 1) << 16 + 8 * n
    bits |= 1 << 38 + tables.players | (1 << min(tables.left, 13)) - 1 << 50
    target = tables.target
    flags = {43: ~tables.trumps, 48: target == 8, 49: target == OUT_OF_REACH, 63: tables.blind}
    for shift, flag in flags.items():
        bits |= np.asarray(flag, np.int64) << shift
    styles = 1 << tables.styles[rows[:, None], AROUND[tables.players][seat]] >> 1
    words = np.stack([bits, styles @ (1 << 4 * SUITS)], 1)
    return words.astype("<i8").view(np.uint8)[:, :10]


def _octets(words: Array, count: int) -> Array:
    octets = words.astype("<u4", order="C")[..., None].view(np.uint8)[..., :count]
    return octets.reshape(len(words), 4, count * prod(words.shape[2:]))
