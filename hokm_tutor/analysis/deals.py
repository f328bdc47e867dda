"""The deals that fit a view: counted, sampled and listed by how each suit splits among the hidden hands.

A deal is a row of 52 owners in the order of `PACK`: a seat, or `NOBODY` for a card that is played, out or in the stock.
"""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product
from math import comb, factorial, prod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hokm_tutor.game.cards import PACK, Card, Cards, Draw, arrange, shuffle
from hokm_tutor.game.deal import pack_dealing
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import FIRST_CARDS
from hokm_tutor.game.state import NO_CARDS, Phase, public_fields
from hokm_tutor.game.view import View

NOBODY = -1
PLACE = {card: place for place, card in enumerate(PACK)}

Deals: TypeAlias = NDArray[np.int8]
_Counts: TypeAlias = tuple[int, ...]  # cards per seat, and last those that nobody holds


class _Group(NamedTuple):
    """Unseen cards that are alike in who may hold them."""

    cards: tuple[Card, ...]
    holders: tuple[int, ...]


class _Split(NamedTuple):
    """How many cards of each group every holder has."""

    shares: tuple[_Counts, ...]
    deals: int
    weight: int  # of each of those deals


class FittingDeals:
    """Every way that the unseen cards can lie, given hand sizes, shown voids and exposed cards.

    All shuffles are equally likely, and so are all of an opponent's face-down discards. So every deal has the same
    weight, unless an exposed card may have been discarded. It survives two discards 3 times in 5.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        self._exposed = {card: seat for seat, card in view.exposed if card in view.unseen}
        room = [size - len(view.hand) * (seat == view.seat) for seat, size in enumerate(view.hand_sizes)]
        self._room = (*room, len(view.unseen) - sum(room))
        self._groups = self._group()
        self._splits = [split for split in map(self._weigh, _shares(self._groups, self._room)) if split.weight]
        self._total = sum(split.deals * split.weight for split in self._splits)

    @property
    def count(self) -> int:
        """How many different sets of hands fit."""
        return sum(split.deals for split in self._splits)

    def odds(self) -> dict[Card, tuple[Fraction, ...]]:
        """For each unseen card, the chance that each seat holds it."""
        chances = {}
        for at, group in enumerate(self._groups):
            held = (
                sum(split.deals * split.weight * split.shares[at][seat] for split in self._splits)
                for seat in range(self.view.rules.players)
            )
            row = tuple(Fraction(cards, self._total * len(group.cards)) for cards in held)
            chances.update(dict.fromkeys(group.cards, row))
        return {card: chances[card] for card in self.view.unseen}

    def spread(self, seat: int, cards: Collection[Card]) -> list[Fraction]:
        """The chance that a seat holds none of these unseen cards, just one, just two, and so on."""
        chances = [Fraction()] * (len(cards) + 1)
        named = [sum(card in cards for card in group.cards) for group in self._groups]
        sizes = [len(group.cards) for group in self._groups]
        for split in self._splits:
            groups = list(zip(sizes, named, (share[seat] for share in split.shares), strict=True))
            hands = self._total * prod(comb(size, held) for size, _, held in groups)
            for taken in product(*(range(min(among, held) + 1) for _, among, held in groups)):
                ways = prod(
                    comb(among, some) * comb(size - among, held - some)
                    for (size, among, held), some in zip(groups, taken, strict=True)
                )
                chances[sum(taken)] += Fraction(split.deals * split.weight * ways, hands)
        return chances

    def sample(self, count: int, seed: int | np.random.Generator) -> Deals:
        """Independent deals, each as likely as it is at the table: draw a split, then shuffle within each group."""
        chance = np.random.default_rng(seed)
        drawn = chance.choice(len(self._splits), count, p=self._split_chances)
        deals = self._known(count)
        for group, owners in zip(self._groups, self._owners, strict=True):
            deals[:, _places(group)] = chance.permuted(owners[drawn], axis=1)
        return deals

    def every(self) -> tuple[Deals, NDArray[np.float64]]:
        """All `count` deals, and the chance of each. For small endings only."""
        blocks = []
        for split in self._splits:
            block = self._known(1)
            for group, share in zip(self._groups, split.shares, strict=True):
                ways = self._arrangements(share)
                block = np.repeat(block, len(ways), axis=0)
                block[:, _places(group)] = np.tile(ways, (len(block) // len(ways), 1))
            blocks.append(block)
        chances = [split.weight / self._total for split in self._splits]
        return np.concatenate(blocks), np.repeat(chances, [split.deals for split in self._splits])

    def hands(self, deal: Deals) -> tuple[Cards, ...]:
        owners = deal.tolist()
        return tuple(
            arrange((card for card, owner in zip(PACK, owners, strict=True) if owner == seat), self.view.trump)
            for seat in range(self.view.rules.players)
        )

    def round(self, deal: Deals, seed: int | str = 0) -> Round:
        """A round that looks like the view from its seat and plays on from here. The seed orders the other cards."""
        view, hands = self.view, self.hands(deal)
        loose = [card for card in view.unseen if deal[PLACE[card]] == NOBODY]
        # An exposed card that nobody holds was discarded, so it comes first and is kept from the stock.
        loose = sorted(shuffle(loose, seed), key=lambda card: card not in self._exposed)
        top = [view.offered] if view.offered else []
        stock = Cards(top + loose[len(loose) + len(top) - view.stock_size :])
        return Round(
            **public_fields(view),
            hands=hands,
            set_aside=tuple(
                view.set_aside if seat == view.seat else arrange(loose[: self._seen_by(seat)], view.trump)
                for seat in range(view.rules.players)
            ),
            stock=stock,
            pack=self._pack(hands, stock, seed) if view.phase is Phase.CALL else NO_CARDS,
        )

    def _pack(self, hands: tuple[Cards, ...], stock: Cards, seed: int | str) -> Cards:
        dealt = [shuffle(hand, f"{seed}/{seat}") for seat, hand in enumerate(hands)]
        return Cards(pack_dealing(dealt, self.view.hakem, self.view.rules) + stock)

    def _group(self) -> list[_Group]:
        view = self.view
        groups: dict[tuple[tuple[int, ...], bool], list[Card]] = {}
        for card in view.unseen:
            holders = [at for at, room in enumerate(self._room) if room and (at, card.suit) not in view.voids]
            if card in self._exposed:
                owner = self._exposed[card]
                holders = [at for at in holders if at == owner or at == view.rules.players == 2]
            groups.setdefault((tuple(holders), card in self._exposed), []).append(card)
        # The freest group goes last, where it has to take whatever room is left.
        return sorted((_Group(tuple(cards), key[0]) for key, cards in groups.items()), key=lambda g: len(g.holders))

    def _weigh(self, shares: tuple[_Counts, ...]) -> _Split:
        deals = prod(factorial(sum(share)) // prod(map(factorial, share)) for share in shares)
        view = self.view
        if view.rules.players > 2 or not self._exposed:
            return _Split(shares, deals, 1)
        # Count the ways to choose the hakem's other discards, and to fill the unexposed places of the pack.
        thrown = sum(s[NOBODY] for s, g in zip(shares, self._groups, strict=True) if g.cards[0] in self._exposed)
        others = self._discarded_by(view.hakem) - thrown
        had = view.hand_sizes[view.hakem] + sum(seat == view.hakem for seat, _ in view.history)
        unexposed = had - len(view.exposed) + thrown
        if others < 0 or unexposed < 0:
            return _Split(shares, deals, 0)
        orders = factorial(unexposed) * factorial(self._room[NOBODY] - thrown)
        return _Split(shares, deals, comb(FIRST_CARDS - len(view.exposed), others) * orders)

    def _discarded_by(self, seat: int) -> int:
        view = self.view
        if view.phase in (Phase.CALL, Phase.DISCARD):
            return FIRST_CARDS - view.hand_sizes[seat]
        return view.rules.discards[seat != view.hakem] if view.draws or view.phase is Phase.DRAW else 0

    def _seen_by(self, seat: int) -> int:
        """How many cards a seat has seen go out of play."""
        view = self.view
        burnt = sum(who == seat and (draw is Draw.BURN or view.rules.burnt_seen) for who, draw in view.draws)
        left_over = len(PACK) - 2 * FIRST_CARDS - 2 * len(view.draws)
        looked = seat == view.hakem and bool(view.draws) and view.phase is not Phase.DRAW
        return self._discarded_by(seat) + burnt + min(left_over, 2) * looked

    def _known(self, count: int) -> Deals:
        deals = np.full((count, len(PACK)), NOBODY, np.int8)
        deals[:, [PLACE[card] for card in self.view.hand]] = self.view.seat
        return deals

    def _arrangements(self, share: _Counts) -> Deals:
        """Every way to hand out a group's cards in these numbers."""
        ways = np.full((1, sum(share)), NOBODY, np.int8)
        for seat, count in enumerate(share[:NOBODY]):
            if count:
                free = np.nonzero(ways == NOBODY)[1].reshape(len(ways), -1)
                picks = free[:, list(combinations(range(free.shape[1]), count))]
                ways = np.repeat(ways, picks.shape[1], axis=0)
                np.put_along_axis(ways, picks.reshape(-1, count), seat, axis=1)
        return ways

    @cached_property
    def _split_chances(self) -> list[float]:
        return [split.deals * split.weight / self._total for split in self._splits]

    @cached_property
    def _owners(self) -> list[Deals]:
        """Per group and split, the owners of the group's cards in one of their orders."""
        holders = np.array([*range(self.view.rules.players), NOBODY], np.int8)
        return [
            np.array([holders.repeat(split.shares[at]) for split in self._splits]) for at in range(len(self._groups))
        ]


def _places(group: _Group) -> list[int]:
    return [PLACE[card] for card in group.cards]


def _shares(groups: list[_Group], room: _Counts) -> Iterator[tuple[_Counts, ...]]:
    """Every way to share out the groups that fills the room exactly."""
    if not groups:
        yield ()
        return
    for share in _parts(len(groups[0].cards), groups[0].holders, room):
        left = tuple(space - taken for space, taken in zip(room, share, strict=True))
        for later in _shares(groups[1:], left):
            yield (share, *later)


def _parts(cards: int, holders: tuple[int, ...], room: _Counts) -> Iterator[_Counts]:
    if not holders:
        if not cards:
            yield (0,) * len(room)
        return
    first, others = holders[0], holders[1:]
    for taken in range(max(0, cards - sum(room[at] for at in others)), min(cards, room[first]) + 1):
        for share in _parts(cards - taken, others, room):
            yield (*share[:first], taken, *share[first + 1 :])
