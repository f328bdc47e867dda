"""From a view in play to arrays: what the table has shown, and deals weighted by what that seems to say."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hokm_tutor.analysis.deals import NOBODY, FittingDeals
from hokm_tutor.game.cards import BLIND_CALLS, PACK, Card
from hokm_tutor.game.view import View
from hokm_tutor.players.network.batch import ANSWERED, AROUND, GONE, MARKS, WHOLE_SUIT, Array, Batch, Style, unpack
from hokm_tutor.players.network.layers import Player, Reader, softmax
from hokm_tutor.players.network.opening import places, target, trump_number
from hokm_tutor.players.network.tells import Tells

DOUBT = 0.02  # people play cards that the network would not, so no fitting deal is ruled out
GOLDEN = (5**0.5 - 1) / 2  # its multiples, less their whole parts, spread evenly between 0 and 1


class Beliefs(NamedTuple):
    """About the next player, partner and the player before. With two players, the last is the cards out of play."""

    cards: Array  # by unseen card, a weight for each
    styles: Array  # for each, the chance of every style


class Position:
    """One seat's view as a single row of `Batch`, in which the next player holds every unseen card."""

    def __init__(self, view: View) -> None:
        self.view, rules = view, view.rules
        self.place = (view.seat - view.hakem) % rules.players
        self.left = max(view.hand_sizes)
        self.is_ending = self.left + len(view.finished_tricks) < rules.hand_size
        trump = trump_number(view.trump)
        twin = view.ranking.twin  # to the networks, naras is saras with other ranks printed on the cards
        live = {*map(twin, view.hand), *map(twin, view.unseen)}
        numbers = card_numbers(live, trump)
        self.numbers = {card: numbers[twin(card)] for card in view.ranking.pack if twin(card) in live}
        leader = ((view.history[0].seat if view.history else view.turn) - view.hakem) % rules.players
        played = tuple(twin(card) for _, card in view.history)
        shown, self.tells = _replay(frozenset(live.union(played)), trump, rules.players, leader, played)
        cards = shown.cards.copy()
        for place, seat in enumerate(rules.seats_from(view.hakem)):
            if rules.convention(seat) != "answer":  # the only signal that the networks know
                cards[..., place] &= ~np.int64(ANSWERED << MARKS)
        for step, held in enumerate((view.hand, view.unseen)):
            for card in held:
                suit, bit = divmod(self.numbers[card], 13)
                cards[0, suit, (self.place + step) % rules.players] |= 1 << bit
        tricks = np.zeros((1, 3), np.int64)
        tricks[0, : rules.sides] = np.roll(_score(view), -view.hakem)
        blind = np.array([int(view.call in BLIND_CALLS or self.is_ending)])
        self.table = replace(
            shown, cards=cards, left=self.left, tricks=tricks, target=np.array([target(rules)]), blind=blind
        )
        if not view.scored:
            self.table = at_level_score(self.table)

    def equals(self) -> dict[Card, int]:
        """For each legal card, the move that stands for it and for those that are its equals."""
        choices = self.table.choices()[0].tolist()
        moves = {}
        for card in self.view.legal_cards:
            suit, bit = divmod(self.numbers[card], 13)
            moves[card] = 13 * suit + (choices[suit] & (2 << bit) - 1).bit_length() - 1
        return moves

    def beliefs(self, reader: Reader) -> Beliefs:
        view, seat = self.view, np.array([self.place])
        (scores,), (styles,) = reader.scores(self.table, self.tells, seat)
        styles = softmax(styles)
        if self.is_ending:
            # Nothing is known of the earlier tricks, so only what the cards since then have shown may count.
            blank = replace(self.tells, lanes=0 * self.tells.lanes, counts=0 * self.tells.counts)
            scores -= reader.scores(replace(self.table, cards=self.table.cards & WHOLE_SUIT), blank, seat)[0][0]
        styles[[self.is_ending or seat is None for seat, _ in self._holders()]] = np.arange(len(Style)) == Style.EXPERT
        if not view.unseen:  # the last card of a round may be this seat's own
            return Beliefs(np.zeros((0, 3)), styles)
        exposed = {card: seat for seat, card in view.exposed}
        allowed = np.array(
            [
                [
                    room > 0
                    and (seat is None or ((seat, card.suit) not in view.voids and exposed.get(card, seat) == seat))
                    for seat, room in self._holders()
                ]
                for card in view.unseen
            ]
        )
        chances = softmax(np.where(allowed, scores[[self.numbers[card] for card in view.unseen]], -np.inf))
        # Dealing to exact hand sizes sharpens the chances, the more so the fewer the cards; the power undoes that.
        free = max(2, int((allowed.sum(1) > 1).sum()))
        return Beliefs((chances.astype(np.float64) + DOUBT) ** (1 - 1 / free) * allowed, styles)

    def in_company(self, beliefs: Beliefs, count: int, offset: float) -> Batch:
        """Copies of the table, where the others have each style as often as it is likely, and tend to be alike."""
        tables, marks = self.table[np.zeros(count, np.int64)], (offset + GOLDEN * np.arange(count)) % 1
        styles = (marks[:, None, None] > beliefs.styles.cumsum(1)[:, :-1]).sum(2)
        tables.styles[:, AROUND[tables.players][self.place, 1:]] = styles
        return tables

    def deals(self, beliefs: Beliefs, count: int, chance: np.random.Generator) -> Batch:
        holder = share_out(beliefs.cards, [room for _, room in self._holders()], count, chance)
        return self._dealt(self.in_company(beliefs, count, chance.random()), holder)

    def evenly(self, beliefs: Beliefs, count: int, offset: float) -> Batch:
        """Deals taken at even steps through all that fit, each as often as it is likely. For few deals only."""
        holder = self._slots(FittingDeals(self.view).every()[0])
        so_far = beliefs.cards[np.arange(len(beliefs.cards)), holder].prod(1).cumsum()
        chosen = np.searchsorted(so_far, (np.arange(count) + offset) / count * so_far[-1])
        return self._dealt(self.in_company(beliefs, count, offset), holder[chosen])

    def tables(self, deals: Array) -> Batch:
        """From deals as `FittingDeals` writes them, with an expert in every seat."""
        return self._dealt(self.table[np.zeros(len(deals), np.int64)], self._slots(deals))

    def owners(self, tables: Batch) -> Array:
        """And back again."""
        deals = np.full((len(tables), len(PACK)), NOBODY, np.int8)
        for place, seat in enumerate(self.view.rules.seats_from(self.view.hakem)):
            held = unpack(np.ascontiguousarray(tables.cards[..., place] & WHOLE_SUIT))[:, list(self.numbers.values())]
            rows, cards = np.nonzero(held)
            deals[rows, places(self.numbers)[cards]] = seat
        return deals

    def _slots(self, deals: Array) -> Array:
        """By deal and unseen card, which of the three other places holds it."""
        slots = np.zeros(self.view.rules.players + 1, np.int64)
        for slot, (seat, room) in enumerate(self._holders()):
            if room:
                slots[NOBODY if seat is None else seat] = slot
        holder: Array = slots[deals[:, places(self.view.unseen)]]
        return holder

    def _dealt(self, tables: Batch, holder: Array) -> Batch:
        suit, bit = np.divmod(np.array([self.numbers[card] for card in self.view.unseen], np.int64), 13)
        bits = (suit[:, None] == np.arange(4)) * (1 << bit[:, None])
        for slot, column in enumerate(AROUND[tables.players][self.place, 1:]):
            tables.cards[..., column] = tables.cards[..., column] & ~WHOLE_SUIT | (holder == slot) @ bits
        return tables

    def _holders(self) -> list[tuple[int | None, int]]:
        """The seat in each of the three other places, if there is one, and how many cards lie there."""
        view = self.view
        others = [(seat, view.hand_sizes[seat]) for seat in view.rules.seats_from(view.seat)[1:]]
        if len(others) == 1:
            return [others[0], (None, 0), (None, len(view.unseen) - others[0][1])]
        return [others[0], others[1] if len(others) == 3 else (None, 0), others[-1]]


def _score(view: View) -> tuple[int, ...]:
    """A bam needs every trick that is left, just as a round does when the others have six."""
    if view.bam_side is None:
        return view.tricks
    short = view.rules.tricks_to_win - 1
    return tuple(count - short if side == view.bam_side else short for side, count in enumerate(view.tricks))


def share_out(weights: Array, room: list[int], count: int, chance: np.random.Generator) -> Array:
    """Deal the cards to three holders with this much room, each deal in proportion to the product of its weights."""
    # ways[card, a, b] weighs all the ways to deal from this card on, giving a - 1 to the first and b - 1 to the second.
    ways = np.zeros((len(weights) + 1, room[0] + 2, room[1] + 2))
    ways[-1, 1, 1] = 1
    for card in reversed(range(len(weights))):
        (first, second, third), later = weights[card], ways[card + 1]
        ways[card, 1:, 1:] = first * later[:-1, 1:] + second * later[1:, :-1] + third * later[1:, 1:]
    holder = np.empty((count, len(weights)), np.int64)
    a, b = np.full(count, room[0] + 1), np.full(count, room[1] + 1)
    for card, draw in enumerate(chance.random((len(weights), count))):
        (first, second, third), later = weights[card], ways[card + 1]
        to_first = first * later[a - 1, b]
        to_either = to_first + second * later[a, b - 1]
        mark = draw * (to_either + third * later[a, b])
        holder[:, card] = chosen = (mark >= to_first).astype(np.int64) + (mark >= to_either)
        a, b = a - (chosen == 0), b - (chosen == 1)
    return holder


def at_level_score(tables: Batch) -> Batch:
    """An ending with no score is played for tricks, and every trick counts most when the sides are level."""
    played = (17 if tables.players == 3 else 13) - tables.left
    level = [(played + side) // tables.sides if side < tables.sides else 0 for side in range(3)]
    return replace(tables, tricks=np.tile(level, (len(tables), 1)))


def for_tricks(player: Player, tables: Batch) -> Array:
    """By round, the best move in an ending with no score."""
    chances = player.moves(tables)
    if tables.left == 2 and tables.sides == 2:
        # At 5-6, one trick of the two is worth nothing to one side, so a move must also be good at 6-5.
        chances = chances * player.moves(replace(tables, tricks=tables.tricks[:, [1, 0, 2]]))
    moves: Array = chances.argmax(1)
    return moves


def card_numbers(live: set[Card] | frozenset[Card], trump: int) -> dict[Card, int]:
    """Each card's number as a move."""
    numbers: dict[Card, int] = {}
    for suit in range(4):
        cards = [card for card in PACK[13 * suit : 13 * suit + 13] if card in live]
        numbers |= {card: 13 * ((suit - trump) % 4) + bit for bit, card in enumerate(cards)}
    return numbers


@lru_cache(512)
def _replay(
    live: frozenset[Card], trump: int, players: int, leader: int, played: tuple[Card, ...]
) -> tuple[Batch, Tells]:
    """The trick, marks and tells after these cards, with no hands. A round's next move finds the rest cached."""
    if not played:
        empty = Batch.start(np.full((1, 52), GONE), np.array([trump]), players, 7, False)
        owners = np.where(np.isin(np.arange(52), places(live)), 0, GONE)[None]
        return replace(empty, turn=np.array([leader])), Tells.start(owners, np.array([trump]))
    before, tells = _replay(live, trump, players, leader, played[:-1])
    move = np.array([card_numbers(live.difference(played[:-1]), trump)[played[-1]]])
    return before.play(move), tells.play(before, move)
