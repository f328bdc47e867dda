"""What an inference is: a function from one card, as a seat saw it played, to a claim about its player's hand."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from hokm_tutor.game.cards import RANKS, Card, beats
from hokm_tutor.game.trick import Play, winning_play
from hokm_tutor.game.view import View


class Claim(NamedTuple):
    """The seat holds from `least` to `most` of these cards, which are of one suit and run from the top down."""

    seat: int
    cards: tuple[Card, ...]
    least: int = 0
    most: int = len(RANKS)

    def is_true(self, hand: Iterable[Card]) -> bool:
        return self.least <= len(set(self.cards).intersection(hand)) <= self.most


class Seen(NamedTuple):
    """The card at this place in a view's history. An inference looks no further than that card."""

    view: View
    at: int

    @property
    def seat(self) -> int:
        return self.view.history[self.at].seat

    @property
    def card(self) -> Card:
        return self.view.history[self.at].card

    @property
    def place(self) -> int:
        """In its trick: 1 for the lead, up to 4."""
        return self.at % 4 + 1

    @property
    def opens(self) -> bool:
        return self.at == 0 and not self.view.gone

    @property
    def is_trump(self) -> bool:
        return self.card.suit is self.view.trump

    @property
    def follows(self) -> bool:
        return self.place > 1 and self.card.suit is self._before[0].card.suit

    @property
    def best(self) -> Play:
        """What held the trick when the card was played. A lead has only itself."""
        return winning_play(self._before or self.view.history[self.at : self.at + 1], self.view.trump)

    @property
    def wins(self) -> bool:
        return beats(self.card, self.best.card, self.view.trump)

    @property
    def concedes(self) -> bool:
        """Whether it leaves an opponent's card on top."""
        return self.best.seat % 2 != self.seat % 2 and not self.wins

    def left(self, suit: str | None) -> list[Card]:
        """The suit's cards that had not been played by then, from the top down."""
        played = {*self.view.gone, *(card for _, card in self.view.history[: self.at + 1])}
        return [card for card in self.view.ranking.pack if card.suit == suit and card not in played]

    def beaters(self, suit: str | None) -> list[Card]:
        return [card for card in self.left(suit) if beats(card, self.best.card, self.view.trump)]

    def lacks(self, cards: Iterable[Card]) -> Claim:
        return Claim(self.seat, tuple(cards), most=0)

    def holds(self, cards: Iterable[Card], least: int = 1) -> Claim:
        return Claim(self.seat, tuple(cards), least)

    @property
    def _before(self) -> tuple[Play, ...]:
        return self.view.history[self.at - self.at % 4 : self.at]


Inference: TypeAlias = Callable[[Seen], Claim | None]
