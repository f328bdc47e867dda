"""All that one seat knows. Bots, hints, grades and the page work from this, never from a round."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hokm_tutor.game.cards import Card, Cards, Move, Suit, arrange, beats
from hokm_tutor.game.state import Phase, PublicState
from hokm_tutor.game.trick import Play, playable, winning_play


@dataclass(frozen=True, kw_only=True, repr=False)
class View(PublicState):
    """All that one seat knows, with no way to reach more. Get one from `round.view(seat)` or `match.view(seat)`.

    Its own are `seat` and `hand`, and with two players `set_aside` (what it saw go out) and `offered` (the card to keep
    or burn). The whole table knows `rules`, `hakem`, `phase`, `turn`, `trump`, `trick` (lead first), `history` (each
    seat and card so far), `hand_sizes`, and per side `tricks` and `scores`.
    """

    seat: int
    hand: Cards
    hand_sizes: tuple[int, ...]
    set_aside: Cards  # two players: the cards that this seat saw go out of play
    offered: Card | None  # two players: the top of the stock, on this seat's turn to draw
    stock_size: int
    scores: tuple[int, ...]  # the match's points per side; zeros outside a match

    def __repr__(self) -> str:
        return (
            f"<View of {self.rules.seat_name(self.seat)}: hand [{self.hand}], trump {self.trump}, trick [{self.trick}]>"
        )

    def rows(self) -> list[dict[str, Any]]:
        """As `Round.rows`, but of the hands only this seat's."""
        return self._rows({self.seat: self.hand})

    def legal_moves(self) -> tuple[Move, ...]:
        """This seat's moves; none when it is another's turn."""
        return self._moves_from(self.hand) if self.turn == self.seat else ()

    @cached_property
    def legal_cards(self) -> tuple[Card, ...]:
        """The cards that this seat may play to the trick now."""
        return playable(self.hand, self.trick) if self.phase is Phase.PLAY and self.turn == self.seat else ()

    @property
    def side(self) -> int:
        """This seat's side: its index in `tricks` and `scores`."""
        return self.rules.side(self.seat)

    @property
    def partner(self) -> int | None:
        """Partner's seat; None with two or three players."""
        return self.rules.partner(self.seat)

    @cached_property
    def opponents(self) -> tuple[int, ...]:
        """The seats of the other sides, in order of play."""
        return tuple(seat for seat in self.rules.seats_from(self.seat) if self.rules.side(seat) != self.side)

    @property
    def still_to_play(self) -> tuple[int, ...]:
        """The seats that play to this trick after the one whose turn it is."""
        return self.rules.seats_from(self.leader)[len(self.trick) + 1 :]

    @property
    def can_follow(self) -> bool:
        """Whether this seat holds the suit led."""
        return any(card.suit is self.led for card in self.hand)

    @cached_property
    def winning(self) -> Play | None:
        """The play that holds the trick so far."""
        return winning_play(self.plays, self.trump) if self.trick else None

    @property
    def partner_is_winning(self) -> bool:
        """Whether partner's card holds the trick so far."""
        return self.winning is not None and self.winning.seat == self.partner

    @property
    def winning_cards(self) -> tuple[Card, ...]:
        """The legal cards that would hold the trick, for now."""
        best = self.winning
        return tuple(card for card in self.legal_cards if best is None or beats(card, best.card, self.trump))

    @cached_property
    def out(self) -> frozenset[Card]:
        """The cards that this seat knows to be played or out of play."""
        return frozenset([*self.gone, *self.set_aside, *(play.card for play in self.history)])

    @cached_property
    def unseen(self) -> Cards:
        """The cards that others may hold, exposed ones included. With two players many are in fact out of play."""
        known = self.out.union(self.hand)
        return arrange((card for card in self.rules.pack if card not in known and card != self.offered), self.trump)

    @cached_property
    def voids(self) -> frozenset[tuple[int, Suit]]:
        """Each (seat, suit) that a seat has shown to lack, by not following."""
        tricks = (*self.finished_tricks, self.plays)
        return frozenset(
            (seat, plays[0].card.suit)
            for plays in tricks
            for seat, card in plays
            if card.suit is not plays[0].card.suit
        )

    def holding(self, suit: str | None) -> tuple[Card, ...]:
        """This seat's cards of a `suit`, from the top down."""
        return tuple(card for card in self.hand if card.suit == suit)

    def unseen_in(self, suit: str | None) -> tuple[Card, ...]:
        """The unseen cards of a `suit`, from the top down."""
        return tuple(card for card in self.unseen if card.suit == suit)

    def tak(self, suit: str) -> Card | None:
        """The highest card of the `suit` that is not known to be played or out."""
        return max((*self.holding(suit), *self.unseen_in(suit)), key=self.ranking.twin, default=None)
