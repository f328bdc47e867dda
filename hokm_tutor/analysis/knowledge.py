"""Play as one seat sees it: which cards each other seat may hold, and so which cards it may play.

A card that is played tells only that its seat held it and lacked certain others. So "who may hold each card", with the
hand sizes, describes the fitting layouts exactly. It is kept as one number: 64 bits a seat, 16 of them a suit.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hokm_tutor.analysis.goals import Goal
from hokm_tutor.analysis.search import LANES, SUIT_BITS
from hokm_tutor.game.cards import PACK, SUITS, Card, Cards, Ranking, arrange
from hokm_tutor.game.view import View

SEAT_BITS = 64
EVERY_CARD = sum(LANES)
EVERY_SEAT = sum(1 << SEAT_BITS * seat for seat in range(4))
_BITS = tuple(1 << SUIT_BITS * SUITS.index(card.suit) + card.rank - 2 for card in PACK)  # by place in a ranking's pack
_PLACE = {bit: place for place, bit in enumerate(_BITS)}
_LANE = {bit: lane for bit in _BITS for lane in LANES if bit & lane}


class Known(NamedTuple):
    """A position, as far as the seat knows it."""

    may_hold: int
    sizes: tuple[int, ...]
    goal: Goal | bool  # as it stood when the trick in hand began
    turn: int
    later: int = 0  # a bit at the place of each seat that plays to this trick after `turn`
    led: int = 0
    beating: int = EVERY_CARD  # the cards that would take over the trick
    taker: int = -1

    def cards_of(self, seat: int) -> int:
        return self.may_hold >> SEAT_BITS * seat & EVERY_CARD


class Viewpoint:
    """The moves between known positions, for one seat and one trump."""

    def __init__(self, view: View) -> None:
        self.seat, self.partner = view.seat, view.partner
        self._trump, self._ranking = view.trump, view.ranking
        self.trumps = sum(lane for lane, suit in zip(LANES, SUITS, strict=True) if suit is view.trump)
        self.others = view.rules.seats_from(view.seat)[1:]
        self._three_others = (*self.others, 3, 3)[:3]  # at a smaller table, seat 3 stands for an empty hand
        self._players = view.rules.players
        self._seats = sum(1 << SEAT_BITS * seat for seat in range(self._players))

    def known(self, view: View, goal: Goal | bool) -> Known:
        """What the seat can count from its view: the cards gone, the suits not followed and the cards turned up."""
        shown = {card: seat for seat, card in view.exposed}
        may_hold = board(view.hand, self._ranking) << SEAT_BITS * self.seat
        for seat in self.others:
            cards = (c for c in view.unseen if (seat, c.suit) not in view.voids and shown.get(c, seat) == seat)
            may_hold |= board(cards, self._ranking) << SEAT_BITS * seat
        known = Known(may_hold, (len(view.hand),) * self._players, goal, view.leader)
        for card in view.trick:
            known = self._after(known, may_hold, bit_of(card, self._ranking))
        return known._replace(sizes=view.hand_sizes)

    def plays(self, known: Known, *, distinct: bool = False) -> Iterator[tuple[int, Known]]:
        """Each card that the seat on turn may play, and what is known then. `distinct` leaves out equal cards."""
        may_hold, seat, led = known.may_hold, known.turn, known.led
        if seat == self.partner:
            yield from self._partners_plays(known)
            return
        held = known.cards_of(seat)
        groups = [(held & led, may_hold)]
        if seat != self.seat or not held & led:
            groups.append((held & ~led, may_hold & ~(led << SEAT_BITS * seat)))
        for cards, narrowed in groups:
            for card in _distinct(cards, narrowed, known) if distinct else bits(cards):
                after = self._after(known, narrowed, card)
                if seat == self.seat or self.fits(after.may_hold, after.sizes):
                    yield card, after

    def fits(self, may_hold: int, sizes: tuple[int, ...]) -> bool:
        """Whether any layout is left: every group of hands needs enough cards to fill it (Hall's theorem)."""
        # Written out in full, since a proof asks at every node.
        first, second, third = self._three_others
        a, b, c = (
            may_hold >> SEAT_BITS * first & EVERY_CARD,
            may_hold >> SEAT_BITS * second & EVERY_CARD,
            may_hold >> SEAT_BITS * third & EVERY_CARD,
        )
        sizes += (0, 0)
        in_a, in_b, in_c = sizes[first], sizes[second], sizes[third]
        return (
            a.bit_count() >= in_a
            and b.bit_count() >= in_b
            and c.bit_count() >= in_c
            and (a | b).bit_count() >= in_a + in_b
            and (a | c).bit_count() >= in_a + in_c
            and (b | c).bit_count() >= in_b + in_c
            and (a | b | c).bit_count() >= in_a + in_b + in_c
        )

    def layout(self, known: Known, like: tuple[Cards, ...]) -> tuple[Cards, ...]:
        """Hands that fit, with as many cards as can be left where `like` has them."""
        may_hold, sizes, hands = known.may_hold, list(known.sizes), [list[Card]() for _ in like]
        hands[self.seat] += (card_at(bit, self._ranking) for bit in bits(known.cards_of(self.seat)))
        wishes = [(seat, card) for seat in self.others for card in like[seat]]
        for seat, card in (*wishes, *((seat, card) for seat in self.others for card in self._ranking.pack)):
            bit = bit_of(card, self._ranking)
            if sizes[seat] and may_hold >> SEAT_BITS * seat & bit:
                rest, left = may_hold & ~(bit * EVERY_SEAT), [*sizes]
                left[seat] -= 1
                if self.fits(rest, tuple(left)):
                    may_hold, sizes = rest, left
                    hands[seat].append(card)
        return tuple(arrange(hand, self._trump) for hand in hands)

    def _partners_plays(self, known: Known) -> Iterator[tuple[int, Known]]:
        may_hold, held = known.may_hold, known.cards_of(known.turn)
        winning = known.beating if known.taker != self.seat else 0
        for card in rule_order(in_play(may_hold), known.led, winning, self.trumps):
            if card & held:
                after = self._after(known, may_hold, card)
                if self.fits(after.may_hold, after.sizes):
                    yield card, after
                may_hold &= ~(card << SEAT_BITS * known.turn)

    def _after(self, known: Known, may_hold: int, card: int) -> Known:
        _, sizes, goal, seat, later, led, beating, taker = known
        may_hold &= ~(card * EVERY_SEAT)
        sizes = (*sizes[:seat], sizes[seat] - 1, *sizes[seat + 1 :])
        if not led:
            led, later = _LANE[card], self._seats ^ 1 << SEAT_BITS * seat
        if card & beating:
            beating, taker = _LANE[card] & -2 * card | (0 if card & self.trumps else self.trumps), seat
        if not later:
            return Known(may_hold, sizes, goal.after[taker] if isinstance(goal, Goal) else goal, taker)
        turn = (seat + 1) % self._players
        return Known(may_hold, sizes, goal, turn, later ^ 1 << SEAT_BITS * turn, led, beating, taker)


@lru_cache(maxsize=1 << 14)
def rule_order(live: int, led: int, winning: int, trumps: int) -> tuple[int, ...]:
    """The partner's rule. `winning` holds the cards that would take the trick from an opponent.

    Take the trick from an opponent as cheaply as possible. Otherwise follow low, or throw the side card that is
    furthest from being the tak. Lead the card that is nearest to it. Ties go to spades, hearts, diamonds, clubs.
    """

    def above(card: int) -> int:
        return (live & _LANE[card] & -2 * card).bit_count()

    if not led:
        return tuple(sorted(bits(live), key=above))
    following, cuts = live & led, live & trumps & ~led
    throws = sorted(bits(live & ~led & ~trumps), key=lambda card: -above(card))
    return (
        *bits(following & winning),
        *bits(following & ~winning),
        *bits(cuts & winning),
        *throws,
        *bits(cuts & ~winning),
    )


def _distinct(cards: int, may_hold: int, known: Known) -> Iterator[int]:
    """One of each run of touching cards with the same holders, unless a later seat could top one with the next."""
    for lane in LANES:
        if cards & lane:
            below = None
            for card in bits(in_play(may_hold) & lane):
                holders, wins = may_hold >> card.bit_length() - 1 & EVERY_SEAT, card & known.beating != 0
                contested = wins and holders & (known.later if known.led else ~(1 << SEAT_BITS * known.turn))
                if card & cards and (contested or below != (holders, wins)):
                    yield card
                below = holders, wins


def in_play(may_hold: int) -> int:
    may_hold |= may_hold >> 2 * SEAT_BITS
    return (may_hold | may_hold >> SEAT_BITS) & EVERY_CARD


@lru_cache(maxsize=1 << 14)
def bits(cards: int) -> tuple[int, ...]:
    """Each card by itself, the lowest first."""
    return (cards & -cards, *bits(cards & cards - 1)) if cards else ()


def bit_of(card: Card, ranking: Ranking) -> int:
    """The higher the card in this ranking, the higher its bit."""
    return _BITS[ranking.place(card)]


def card_at(bit: int, ranking: Ranking) -> Card:
    return ranking.pack[_PLACE[bit]]


def board(cards: Iterable[Card], ranking: Ranking) -> int:
    return sum(bit_of(card, ranking) for card in cards)
