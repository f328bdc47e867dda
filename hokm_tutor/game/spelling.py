"""Reading cards and moves as people type them."""

from collections.abc import Iterable

from hokm_tutor.game.cards import Call, Card, Cards, Draw, Move, Suit, Trump
from hokm_tutor.locales import HokmError, quote

_WORDS: dict[str, Move] = {word.lower(): word for word in (*Suit, *Call, *Draw)}


def parse_cards(text: str | Iterable[str]) -> Cards:
    """The cards in the text, in order."""
    return Cards(Card(word.upper()) for word in (text.split() if isinstance(text, str) else text))


def parse_card(text: str) -> Card:
    return Card(text.upper())


def parse_move(text: str) -> Move:
    return _WORDS.get(text.lower()) or parse_card(text)


def parse_trump(text: str) -> Trump:
    move = parse_move(text)
    if isinstance(move, Suit) or move is Call.SARAS:
        return move
    raise HokmError("game.not_a_trump", word=quote(text))
