"""Many rounds played in step, as arrays.

Seat 0 is the hakem and suit 0 is trump. A card is a bit, counted from the top card left in its suit: playing one
closes the gap, so bit 0 is always the tak. A move is `13 * suit + bit`.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A browser's numpy has 32-bit integers unless told otherwise, so whatever is shifted far is made 64-bit by name.
SUITS = np.arange(4, dtype=np.int64)
WHOLE_SUIT = (1 << 13) - 1
# One seat's part in one suit is four lanes of 16 bits: the cards held, the cards under one that it gave up,
# the cards that would have won a trick that it let go, and the marks below.
UNDER, OVER, MARKS = 16, 32, 48
CARD_LANES = 1 | 1 << UNDER | 1 << OVER
VOID, LED, THROWN, ANSWERED, LED_LOW, OPENED, FOLLOWED_HIGH, PLAYED = (1 << n for n in range(8))
# Where each seat finds itself, the next player, partner and the player before. With fewer than four players the
# spare columns are empty, except that column `OUT` of a two-player round holds the unseen cards out of play.
AROUND = {
    4: np.array([[0, 1, 2, 3], [1, 2, 3, 0], [2, 3, 0, 1], [3, 0, 1, 2]]),
    3: np.array([[0, 1, 3, 2], [1, 2, 3, 0], [2, 0, 3, 1]]),
    2: np.array([[0, 1, 3, 2], [1, 0, 3, 2]]),
}
GONE, OUT = -1, 2
SARAS = 4  # as a trump, after the four suits
OUT_OF_REACH = 0  # as a target: the round is decided once nobody can draw level


class Style(IntEnum):
    """The kinds of player that the networks know. tools/training/company.py plays them."""

    EXPERT = 0
    CLUB = 1
    PLAIN = 2  # keeps to a few simple habits, which differ from one such player to the next
    BEGINNER = 3
    CARELESS = 4  # plays many cards at random


@dataclass(frozen=True)
class Batch:
    """Rounds that have all seen the same number of cards played."""

    players: int
    left: int  # tricks still to finish
    at: int  # cards on the table
    cards: Array  # by round, suit and seat
    styles: Array  # by round and seat
    tricks: Array  # by round and side, always three columns
    target: Array  # the tricks that win
    trumps: Array  # false for saras
    blind: Array  # true where trump says nothing of the hakem's cards
    turn: Array
    led: Array
    winner: Array
    best_suit: Array
    beaters: Array  # how many cards left in the best card's suit beat it

    @classmethod
    def start(cls, owners: Array, trump: Array, players: int, target: Array | int, blind: Array | bool) -> Self:
        """Rounds ready for the hakem's lead. `owners` is by round and card of the pack: a column, or `GONE`."""
        count, zero = len(owners), np.zeros(len(owners), np.int64)
        left, tricks = int((owners[0] == 0).sum()), np.zeros((count, 3), np.int64)
        owners = owners.reshape(count, 4, 13)[np.arange(count)[:, None], (trump[:, None] + SUITS) % 4]
        bits = 1 << np.maximum((owners != GONE).cumsum(2) - 1, 0)
        hands = np.stack([(bits * (owners == column)).sum(2, dtype=np.int64) for column in range(4)], 2)
        styles = np.full((count, 4), Style.EXPERT, np.int64)
        return cls(players, left, 0, hands, styles, tricks, zero + target, trump != SARAS, zero + blind, *[zero] * 5)

    def __len__(self) -> int:
        return len(self.turn)

    def __getitem__(self, rows: Array) -> Self:
        arrays: dict[str, Any] = {name: a[rows] for name, a in vars(self).items() if isinstance(a, np.ndarray)}
        return replace(self, **arrays)

    @property
    def sides(self) -> int:
        return 3 if self.players == 3 else 2

    def winning(self) -> Array:
        """By round and suit, the cards that would take the lead in this trick."""
        cards = np.zeros((len(self), 4), np.int64)
        if self.at:
            cards[:, 0] = self.trumps * WHOLE_SUIT
            cards[np.arange(len(self)), self.best_suit] = (1 << self.beaters) - 1
        return cards

    def legal(self) -> Array:
        """By round and suit, the cards that may be played."""
        rows = np.arange(len(self))
        hand: Array = self.cards[rows, :, self.turn] & WHOLE_SUIT
        if self.at:
            hand *= (self.led[:, None] == SUITS) | (hand[rows, self.led] == 0)[:, None]
        return hand

    def choices(self) -> Array:
        """The legal cards, with only the highest of each run of equals."""
        legal, winning = self.legal(), self.winning()
        tops: Array = legal & ~((legal << 1) & ~(winning + 1))
        return tops

    def usual_equal(self, choices: Array) -> Array:
        """Of each choice's equals, the one that people play: the lowest, unless they lead from the top of a suit."""
        suit, bit = np.divmod(choices.astype(np.int64), 13)
        legal, winning = (cards[np.arange(len(self)), suit] for cards in (self.legal(), self.winning()))
        under = (legal & ~(winning + 1)) >> bit + 1
        moves: Array = choices + np.bitwise_count(under & ~(under + 1)) * ((bit > 1) | (self.at > 0))
        return moves

    def play(self, moves: Array) -> Self:
        rows, (suit, bit) = np.arange(len(self)), np.divmod(moves.astype(np.int64), 13)
        higher = (1 << bit) - 1
        winning = self.winning()
        wins = (winning[rows, suit] >> bit & 1 == 1) | (self.at == 0)
        cards = self.cards.copy()
        self._mark(cards, suit, bit, wins, winning)
        holders, stay = cards[rows, suit], (higher * CARD_LANES | -1 << MARKS)[:, None]
        cards[rows, suit] = holders & stay | holders >> 1 & ~stay & WHOLE_SUIT * CARD_LANES
        winner = np.where(wins, self.turn, self.winner)
        after = replace(
            self,
            at=self.at + 1,
            cards=cards,
            turn=(self.turn + 1) % self.players,
            led=self.led if self.at else suit,
            winner=winner,
            best_suit=np.where(wins, suit, self.best_suit),
            beaters=np.where(wins, bit, self.beaters),
        )
        if after.at < self.players:
            return after
        tricks = self.tricks.copy()
        tricks[rows, winner % self.sides] += 1
        return replace(after, at=0, left=self.left - 1, turn=winner, tricks=tricks)

    def _mark(self, cards: Array, suit: Array, bit: Array, wins: Array, winning: Array) -> None:
        """Note what the whole table learns from this card."""
        rows, turn = np.arange(len(self)), self.turn
        mine = cards[rows, :, turn]
        marks = mine >> MARKS
        # PLAYED and the two bits above it count one, two and three cards.
        new = PLAYED | (marks[rows, suit] & 3 * PLAYED) << 1
        said = np.bitwise_or.reduce(marks, 1)
        if self.at:
            off = suit != self.led
            ours = self.winner % self.sides == turn % self.sides
            answers = off & ~wins & ours & (self.at == 2) & (self.beaters == 0) & (said & ANSWERED == 0)
            new |= off * THROWN | answers * ANSWERED | (~off & wins) * FOLLOWED_HIGH
            mine[rows, self.led] |= off * np.int64(VOID << MARKS)
            mine[rows, suit] |= ~wins * (WHOLE_SUIT & -2 << bit) << UNDER
            could = np.where(off, 0, suit)
            mine[rows, could] |= (~wins & ~ours) * winning[rows, could] << OVER
        else:
            new |= LED | (bit > 0) * LED_LOW | (said & LED == 0) * OPENED
        mine[rows, suit] |= new << MARKS
        cards[rows, :, turn] = mine

    def answers(self) -> Array:
        """By round and suit, the cards that would give the answer: small ones under a side suit's tak."""
        if self.players != 4 or self.at != 2:
            return np.zeros((len(self), 4), np.int64)
        rows, legal = np.arange(len(self)), self.legal()
        spoken = (self.cards[rows, :, self.turn] >> MARKS & ANSWERED).any(1)
        asked = (self.winner == (self.turn + 2) % 4) & (self.beaters == 0) & (legal[rows, self.led] == 0) & ~spoken
        side_suit = (SUITS > 0) | ~self.trumps[:, None]
        cards: Array = (legal & ~1) * (legal & 1) * side_suit * asked[:, None]
        return cards

    def result(self) -> Array:
        """By round: -1 while it is undecided, then twice the winning side, plus one for a kot."""
        if self.at:
            return np.full(len(self), -1)
        third, second, first = np.sort(self.tricks, 1).T
        kot = (second == 0) & (first >= np.where(self.target == OUT_OF_REACH, 7, self.target))
        decided = np.where(self.target == OUT_OF_REACH, kot | (first > second + self.left), first >= self.target)
        level = (first == second) & (second > third) & (self.players == 3)
        side = np.where(level, self.tricks.argmin(1), self.tricks.argmax(1))
        return np.where(decided | (self.left == 0), 2 * side + kot, -1)


def unpack(cards: Array) -> Array:
    """Bit masks by round and suit, as a flag for each of the 52 moves."""
    octets = cards.astype("<u2").view(np.uint8).reshape(len(cards), 4, 2)
    return np.unpackbits(octets, 2, count=13, bitorder="little").reshape(-1, 52).view(bool)
