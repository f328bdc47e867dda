"""Cards, suits and the other moves. Each is the text that names it, so `card == "AS"` holds."""

import random
from collections.abc import Callable, Iterable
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
    """What a hakem may say in place of a suit."""

    SARAS = "saras"
    NARAS = "naras"
    TAK_NARAS = "tak-naras"
    VASAT = "vasat"
    HASHTOM = "hashtom"
    RED = "red"
    BLACK = "black"
    REDEAL = "redeal"


NO_TRUMPS = (Call.SARAS, Call.NARAS, Call.TAK_NARAS)
BLIND_CALLS = (Call.VASAT, Call.HASHTOM, Call.RED, Call.BLACK)


class Draw(_NamedMove):
    """What one of two players does with the top card of the stock."""

    KEEP = "keep"
    BURN = "burn"


class Card(Pictured, str):
    """One of the 52 cards, made from its two-letter `text`: `Card("TH")`. `parse_cards` reads other spellings.

    It is that text, so `card == "TH"` holds. `suit` is "S", "H", "D" or "C", and `rank` runs from 2 to 14, the ace.
    Cards are ordered by rank, whatever the call: in naras, ask the view which cards win.
    """

    rank: int
    suit: Suit
    _strength: int
    _made: ClassVar[dict[str, Self]] = {}

    def __new__(cls, text: str) -> Self:
        if not isinstance(text, str) or len(text) != 2 or text[0] not in RANKS or text[1] not in "SHDC":
            raise HokmError("game.not_a_card", word=quote(text))
        if text not in cls._made:
            card = cls._made[text] = str.__new__(cls, text)
            rank, suit = RANKS.index(text[0]) + 2, "SHDC".index(text[1])
            vars(card).update(rank=rank, suit=Suit(text[1]), _strength=4 * rank - suit)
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
Trump: TypeAlias = Suit | Call  # of the calls, only NO_TRUMPS

SUITS = tuple(Suit)
PACK = Cards(Card(rank + suit) for suit in SUITS for rank in reversed(RANKS))


class Ranking:
    """An order of the ranks. All play compares cards through one, so "high" always means high in this round."""

    def __init__(self, ranks: str) -> None:
        self.ranks = ranks  # from the top down
        self.pack = Cards(Card(rank + suit) for suit in SUITS for rank in ranks)
        twins = dict(zip(self.pack, PACK, strict=True))
        # A card's twin has its place in the usual order, so twins compare as the cards do in play.
        self.twin: Callable[[Card], Card] = twins.__getitem__
        self.height: Callable[[Card], int] = {card: twin.rank for card, twin in twins.items()}.__getitem__
        self.place: Callable[[Card], int] = {card: place for place, card in enumerate(self.pack)}.__getitem__

    def highest(self, cards: Iterable[Card]) -> Card:
        return max(cards, key=self.twin)

    def lowest(self, cards: Iterable[Card]) -> Card:
        return min(cards, key=self.twin)

    def rising(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards, key=self.twin)


USUAL = Ranking("AKQJT98765432")
_RANKINGS: dict[Move | None, Ranking] = {
    Call.NARAS: Ranking("23456789TJQKA"),
    Call.TAK_NARAS: Ranking("A23456789TJQK"),
}


def ranking(trump: Move | None) -> Ranking:
    return _RANKINGS.get(trump, USUAL)


def arrange(cards: Iterable[Card], trump: Trump | None = None) -> Cards:
    """Spades, hearts, diamonds, clubs, each from the top down under this `trump`: the order of every hand."""
    return Cards(sorted(cards, key=ranking(trump).place))


def shuffle(cards: Iterable[Card], seed: int | str) -> Cards:
    # Only `random()` is promised to repeat in every Python, and stored games depend on it.
    chance = random.Random(seed).random
    return Cards(sorted(cards, key=lambda _: chance()))


def beats(card: Card, best: Card, trump: Trump | None) -> bool:
    """Whether `card` takes the trick from `best`, the card that holds it so far."""
    if card.suit is not best.suit:
        return card.suit is trump
    height = ranking(trump).height
    return height(card) > height(best)
