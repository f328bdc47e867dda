"""Cards, suits and the other moves. Each is the text that names it, so `card == "AS"` holds."""

import random
from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar, NoReturn, Self, TypeAlias

from hokm_tutor.game.pictured import Pictured
from hokm_tutor.locales import HokmError, Message, isolate, key_for, quote

RANKS = "23456789TJQKA"
JACK, QUEEN, KING, ACE = 11, 12, 13, 14


class _NamedMove(StrEnum):
    @property
    def message(self) -> Message:
        return Message(key_for("game.move.*", self, (*Suit, *Call, *Draw)))

    def say(self, lang: str, style: str) -> str:
        return self.message.text(lang)

    def __repr__(self) -> str:
        return repr(self.value)


class Suit(_NamedMove):
    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"["SHDC".index(self)]

    @property
    def is_red(self) -> bool:
        return self in "HD"


class Call(_NamedMove):
    """What a hakem may call in place of a suit."""

    SARAS = "saras"
    VASAT = "vasat"
    HASHTOM = "hashtom"
    RED = "red"
    BLACK = "black"


class Draw(_NamedMove):
    """What one of two players does with the top card of the stock."""

    KEEP = "keep"
    BURN = "burn"


class Card(Pictured, str):
    """One of the 52 cards, made from its two-letter `text`: `Card("TH")`. `parse_cards` reads other spellings.

    It is that text, so `card == "TH"` holds. `suit` is "S", "H", "D" or "C", and `rank` runs from 2 to 14, the ace.
    Cards are ordered by rank.
    """

    rank: int
    suit: Suit
    _strength: int
    _place: int
    _made: ClassVar[dict[str, Self]] = {}

    def __new__(cls, text: str) -> Self:
        if not isinstance(text, str) or len(text) != 2 or text[0] not in RANKS or text[1] not in "SHDC":
            raise HokmError("game.not_a_card", word=quote(text))
        if text not in cls._made:
            card = cls._made[text] = str.__new__(cls, text)
            rank, suit = RANKS.index(text[0]) + 2, "SHDC".index(text[1])
            vars(card).update(rank=rank, suit=Suit(text[1]), _strength=4 * rank - suit, _place=15 * suit - rank)
        return cls._made[text]

    @classmethod
    def of(cls, rank: int, suit: str) -> Self:
        """The card of this `rank`, from 2 to 14, and `suit`."""
        return cls(RANKS[rank - 2] + suit)

    @property
    def label(self) -> str:
        """As printed on the card: 10♥."""
        return self[0].replace("T", "10") + self.suit.symbol

    def say(self, lang: str, style: str) -> str:
        if style == "name":
            return Message("game.card", rank=Message(key_for("game.rank.*", self[0], RANKS)), suit=self.suit).text(lang)
        return isolate(self.label, lang)

    def __lt__(self, other: str) -> bool:
        return self._strength < _card(other)._strength

    def __le__(self, other: str) -> bool:
        return self._strength <= _card(other)._strength

    def __gt__(self, other: str) -> bool:
        return self._strength > _card(other)._strength

    def __ge__(self, other: str) -> bool:
        return self._strength >= _card(other)._strength

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a card's {name} cannot be changed")

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)


def _card(text: str) -> Card:
    return text if type(text) is Card else Card(text)


class Cards(Pictured, tuple[Card, ...]):
    """A tuple of cards that a notebook draws."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(self)


Move: TypeAlias = Card | Suit | Call | Draw
Trump: TypeAlias = Suit | Call  # of the calls, only saras

SUITS = tuple(Suit)
PACK = Cards(Card(rank + suit) for suit in SUITS for rank in reversed(RANKS))


def arrange(cards: Iterable[Card]) -> Cards:
    """Spades, hearts, diamonds, clubs, each from the top down: the order of every hand."""
    return Cards(sorted(cards, key=lambda card: card._place))


def shuffle(cards: Iterable[Card], seed: int | str) -> Cards:
    # Only `random()` is promised to repeat in every Python, and stored games depend on it.
    chance = random.Random(seed).random
    return Cards(sorted(cards, key=lambda _: chance()))


def beats(card: Card, best: Card, trump: Trump | None) -> bool:
    """Whether `card` takes the trick from `best`, the card that holds it so far."""
    return card.rank > best.rank if card.suit is best.suit else card.suit is trump
