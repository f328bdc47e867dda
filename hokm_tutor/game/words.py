"""What players call the cards and moves, gathered from every language's catalogues."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from hokm_tutor.game.cards import RANKS, Call, Draw, Move, Suit
from hokm_tutor.game.folding import fold
from hokm_tutor.locales import LANGUAGES, HokmError, language

_Meaning = TypeVar("_Meaning")


def lookup(spellings: Mapping[_Meaning, str]) -> dict[str, _Meaning]:
    """Turn each meaning's spellings, separated by spaces, into a table from the folded word to its meaning."""
    return meanings((word, meaning) for meaning, words in spellings.items() for word in words.split())


def meanings(spellings: Iterable[tuple[str, _Meaning]]) -> dict[str, _Meaning]:
    """Languages may be mixed in one text, so a new one must not give a word a second meaning."""
    table: dict[str, _Meaning] = {}
    for word, meaning in spellings:
        if table.setdefault(fold(word), meaning) != meaning:
            raise HokmError("spelling.two_meanings", word=word)
    return table


SUIT_SIGNS = {sign: suit for suit in Suit for sign in (suit.lower(), suit.symbol)}
_MOVES: tuple[Move, ...] = (*Suit, *Call, *Draw)
MOVE_NAMES: dict[str, Move] = meanings(
    [
        *SUIT_SIGNS.items(),
        *((move.say(lang, ""), move) for lang in LANGUAGES for move in _MOVES),
        *((word, move) for lang in LANGUAGES for move in _MOVES for word in language(lang).moves.get(move, ())),
    ]
)
SUIT_NAMES = {word: move for word, move in MOVE_NAMES.items() if isinstance(move, Suit) and word not in SUIT_SIGNS}

RANK_SIGNS = {"10": "T", **{rank.lower(): rank for rank in "AKQJT98765432"}}
RANK_NAMES = meanings(
    (word, rank) for lang in LANGUAGES for rank in RANKS for word in language(lang).ranks.get(rank, ())
)

# Words that join the others: "ace of spades", "shah-e del", "2-lu", "دولوی خشت", "מלך הלב".
FILLERS = frozenset(fold(word) for lang in LANGUAGES for word in language(lang).fillers)

# Among these words, "as" is the Persian for an ace.
_PERSIAN = (*(language("fa").moves[suit] for suit in Suit), *language("fa").ranks.values())
PERSIAN_IN_LATIN = frozenset(word for words in _PERSIAN for word in words if word.isascii())
