"""What a player who counts the cards can tell from a view. All of it is certain: none of it is a guess."""

from functools import cached_property
from itertools import combinations
from typing import Self, TypeAlias

from hokm_tutor.game.cards import SUITS, Card, Suit, beats
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message

KOT_IN_SIGHT = 4  # tricks to none

BySuit: TypeAlias = dict[str | None, tuple[Card, ...]]


class Counted(View):
    """A view, with the counting done."""

    @classmethod
    def of(cls, view: View) -> Self:
        counted = object.__new__(cls)
        vars(counted).update(vars(view))
        return counted

    def holding(self, suit: str | None) -> tuple[Card, ...]:
        return self._held.get(suit, ())

    def unseen_in(self, suit: str | None) -> tuple[Card, ...]:
        return self._unseen.get(suit, ())

    @cached_property
    def trumps(self) -> tuple[Card, ...]:
        return self.holding(self.trump)

    @cached_property
    def side_suits(self) -> tuple[Suit, ...]:
        """The suits in this hand, trump apart."""
        return tuple(suit for suit in SUITS if suit is not self.trump and self.holding(suit))

    @cached_property
    def opponents_to_play(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.still_to_play if seat in self.opponents)

    @cached_property
    def their_trumps(self) -> frozenset[Card]:
        """The trumps that an opponent may hold."""
        return frozenset(card for seat in self.opponents for card in self.may_hold(seat, self.trump))

    @property
    def is_urgent(self) -> bool:
        """Whether no winner should wait: a side is one trick short of the round, or well on its way to a kot."""
        most = max(self.tricks)
        return self.scored and (most >= self.rules.tricks_to_win - 1 or KOT_IN_SIGHT <= most == sum(self.tricks))

    def seat_name(self, seat: int) -> Message:
        return self.rules.seat_name(seat)

    def outranks(self, card: Card, other: Card) -> bool:
        """Whether a card stands higher than another in this round's order, suits aside."""
        return self.ranking.height(card) > self.ranking.height(other)

    def is_first(self, card: Card) -> bool:
        """Whether a card heads its whole suit: the ace, or in naras the 2."""
        return card[0] == self.ranking.ranks[0]

    def above(self, card: Card) -> tuple[Card, ...]:
        """The unseen cards that outrank this one in its suit."""
        height = self.ranking.height
        return tuple([other for other in self.unseen_in(card.suit) if height(other) > height(card)])

    def has_tak(self, suit: str | None) -> bool:
        return bool(self.holding(suit)) and not self.above(self.holding(suit)[0])

    def may_hold(self, seat: int, suit: str | None) -> tuple[Card, ...]:
        """The cards of a suit that another seat holds in some deal that fits this view, from the top down."""
        cards = self.unseen_in(suit) if self.hand_sizes[seat] else ()
        if self._placed:
            free = (seat, suit) not in self._ruled_out
            return tuple(card for card in cards if (self._placed[card] == seat if card in self._placed else free))
        return () if (seat, suit) in self._ruled_out else cards

    def may_cut(self, seat: int, suit: Suit | None) -> bool:
        """Whether a seat is known to be out of a side suit, and may still have a trump."""
        return suit is not self.trump and not self.may_hold(seat, suit) and bool(self.may_hold(seat, self.trump))

    def may_beat(self, seat: int, card: Card) -> bool:
        """Whether a seat may have a higher card of the suit led, or is known to be out of it and may cut."""
        led = self.led or card.suit
        cards = self.may_hold(seat, led) or self.may_hold(seat, self.trump)
        return bool(cards) and beats(cards[0], card, self.trump)

    def cutters(self, suit: Suit | None) -> tuple[int, ...]:
        """The opponents yet to play who may cut this suit."""
        return tuple(seat for seat in self.opponents_to_play if self.may_cut(seat, suit))

    def is_top(self, card: Card) -> bool:
        """Whether no opponent yet to play can have a higher card of its suit. It may still be cut."""
        held = (self.may_hold(seat, card.suit) for seat in self.opponents_to_play)
        return all(self.outranks(card, cards[0]) for cards in held if cards)

    def is_sure(self, card: Card) -> bool:
        """Whether no opponent yet to play can have any card that beats it."""
        return self.is_top(card) and (
            card.suit is self.trump or not any(self.may_hold(seat, self.trump) for seat in self.opponents_to_play)
        )

    def should_hold(self, card: Card) -> bool:
        """Whether only a cut that nobody has given warning of could beat this card, once it holds the trick."""
        return not any(self.may_beat(seat, card) for seat in self.opponents_to_play)

    def are_equal(self, card: Card, other: Card) -> bool:
        """Whether two cards of this hand do the same work: one suit, and nothing between them that still counts."""
        height = self.ranking.height
        low, high = sorted((height(card), height(other)))
        rivals = (*self.unseen_in(card.suit), *([self.winning.card] if self.winning else []))
        return card.suit is other.suit and not any(r.suit is card.suit and low < height(r) < high for r in rivals)

    @cached_property
    def losing_cards(self) -> tuple[Card, ...]:
        """The legal cards that would leave the trick with whoever holds it."""
        best = self.winning
        return tuple(card for card in self.legal_cards if best and not beats(card, best.card, self.trump))

    @cached_property
    def _held(self) -> BySuit:
        return _by_suit(self.hand)

    @cached_property
    def _unseen(self) -> BySuit:
        return _by_suit(self.unseen)

    @cached_property
    def _placed(self) -> dict[Card, int]:
        """Exposed cards still in another hand. One of two players may have discarded them unseen."""
        if self.rules.players == 2:
            return {}
        return {card: seat for seat, card in self.exposed if card in self.unseen_in(card.suit)}

    @cached_property
    def _ruled_out(self) -> frozenset[tuple[int, Suit]]:
        """Shown voids, and what follows: hands that are filled by the suits only they can hold have no other."""
        if self.rules.players == 2 or not (self.voids or self._placed):
            return self.voids
        others = self.rules.seats_from(self.seat)[1:]
        room = {seat: self.hand_sizes[seat] for seat in others}
        loose = {suit: len(self.unseen_in(suit)) for suit in SUITS}
        for card, seat in self._placed.items():
            room[seat] -= 1
            loose[card.suit] -= 1
        holders = {suit: {seat for seat in others if (seat, suit) not in self.voids} for suit in SUITS}
        ruled_out = set(self.voids)
        for size in range(1, len(others)):
            for group in combinations(others, size):
                theirs = [suit for suit in SUITS if holders[suit].issubset(group)]
                if sum([loose[suit] for suit in theirs]) == sum([room[seat] for seat in group]):
                    ruled_out.update((seat, suit) for seat in group for suit in SUITS if suit not in theirs)
        return frozenset(ruled_out)


def _by_suit(cards: tuple[Card, ...]) -> BySuit:
    suits: dict[Suit, list[Card]] = {suit: [] for suit in SUITS}
    for card in cards:
        suits[card.suit].append(card)
    return {suit: tuple(held) for suit, held in suits.items()}
