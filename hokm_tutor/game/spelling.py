"""Reading cards and moves as people type them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from hokm_tutor.game.cards import NO_TRUMPS, PACK, SUITS, Call, Card, Cards, Move, Suit, Trump
from hokm_tutor.game.folding import clean, fold
from hokm_tutor.game.words import FILLERS, MOVE_NAMES, PERSIAN_IN_LATIN, RANK_NAMES, RANK_SIGNS, SUIT_NAMES, SUIT_SIGNS
from hokm_tutor.locales import HokmError, quote

LONGEST_TEXT = 10_000  # the whole pack, spelt out in words, takes a tenth of this

_PLAIN: dict[str, Card] = {card: card for card in PACK}
_MEANINGS: dict[str, str] = {**RANK_SIGNS, **RANK_NAMES, **SUIT_SIGNS, **SUIT_NAMES, **dict.fromkeys(FILLERS, "")}
# Persian and Hebrew join words up, so theirs are found inside a longer one.
_JOINED = "|".join(sorted((word for word in _MEANINGS if not word.isascii()), key=len, reverse=True))
_PIECE = re.compile(f"{_JOINED}|[a-z]+|10|.")
_PHRASE_END = re.compile(r"[,;|/\r\n]")
_WORD = re.compile(r"""[^\s:()\[\]{}'"‘’“”«»׳״*_&+-]+""")
_BIBI = re.compile(r"\b(بی|bi)\s+(?=\1)", re.IGNORECASE)
_VOID = re.compile(r"[♠♥♦♣][ :]*-(?=\s*(?:[♠♥♦♣,;]|$))")
_HOLDINGS = re.compile(r"[AKQJT0-9 .-]+", re.IGNORECASE)


class _Word(NamedTuple):
    """Whole cards, ranks that await a suit, or a suit that awaits ranks."""

    typed: str
    cards: tuple[Card, ...] = ()
    ranks: tuple[str, ...] = ()
    suit: Suit | None = None  # beside cards: more ranks may follow, as in "♠A K Q"
    shared: Suit | None = None  # beside cards: more ranks may stand before, as in "A K Q♠"


def parse_cards(text: str | Iterable[str]) -> Cards:
    """Read cards as people type them: `AS`, `♠AKQ`, `10h`, `J..A.K`, `ace of spades`, `آس دل`, `מלך לב`.

    `text` is one string, or a list with one card in each. Returns a tuple of `Card`, in the order given.
    """
    if isinstance(text, str):
        cards = _read(text)
    elif isinstance(text, Iterable) and not isinstance(text, bytes):
        cards = [parse_card(item) for item in text]
    else:
        raise HokmError("game.not_a_card", word=quote(text))
    if len(set(cards)) < len(cards):
        raise HokmError("game.card_twice", card=next(card for at, card in enumerate(cards) if card in cards[:at]))
    return Cards(cards)


def parse_card(text: str) -> Card:
    """Just one card."""
    cards = _read(text) if isinstance(text, str) else []
    if len(cards) != 1:
        raise HokmError("game.not_a_card", word=quote(text))
    return cards[0]


def parse_move(text: str) -> Move:
    """A card, a suit, another call, `keep` or `burn`."""
    if isinstance(text, str) and text in _PLAIN:
        return _PLAIN[text]
    return _named_move(text) or parse_card(text)


def parse_trump(text: str) -> Trump:
    """A suit, saras, naras or tak-naras."""
    move = _named_move(text)
    if isinstance(move, Suit) or (isinstance(move, Call) and move in NO_TRUMPS):
        return move
    raise HokmError("game.not_a_trump", word=quote(text))


def _named_move(text: str) -> Move | None:
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        return None
    # "♥ hearts" and "del (hearts)" say one thing twice.
    meanings = {MOVE_NAMES.get(fold(word)) for word in _WORD.findall(re.sub("([♠♥♦♣])", r" \1 ", clean(text)))}
    return MOVE_NAMES.get(fold(text)) or (meanings.pop() if len(meanings) == 1 else None)


def _read(text: str) -> list[Card]:
    if len(text) > LONGEST_TEXT:
        raise HokmError("spelling.too_long", most=LONGEST_TEXT)
    try:
        return [_PLAIN[word] for word in text.split()]
    except KeyError:
        text = _BIBI.sub(r"\1", clean(text)).strip()
    if text.count(".") == len(SUITS) - 1 and _HOLDINGS.fullmatch(text):
        return _dotted(text)
    if text.startswith(tuple("♠♥♦♣")):
        text = _VOID.sub(" ", text)
    phrases = [list(_words(phrase)) for phrase in _PHRASE_END.split(text)]
    if any(fold(word.typed) in PERSIAN_IN_LATIN for phrase in phrases for word in phrase):
        aces = ("AS",) if text.isupper() else ("as", "As")
        with suppress(HokmError):  # among Persian words, "as" is the ace wherever it has a suit to take
            return _pair_phrases([[_ace(word) if word.typed in aces else word for word in each] for each in phrases])
    return _pair_phrases(phrases)


def _pair_phrases(phrases: Sequence[Sequence[_Word]]) -> list[Card]:
    try:
        return [card for phrase in phrases for card in _pair_up(phrase)]
    except HokmError:  # the commas may stand between the ranks of one suit
        return _pair_up([word for phrase in phrases for word in phrase])


def _dotted(text: str) -> list[Card]:
    holdings = [re.findall(r"10|[^ -]", holding.lower()) for holding in text.split(".")]
    if len(holdings) != len(SUITS):
        raise HokmError("spelling.four_suits", word=quote(text))
    if any(sign not in RANK_SIGNS for holding in holdings for sign in holding):
        raise HokmError("game.not_a_card", word=quote(text))
    return [Card(RANK_SIGNS[sign] + suit) for suit, holding in zip(SUITS, holdings, strict=True) for sign in holding]


def _words(phrase: str) -> Iterator[_Word]:
    words: list[_Word] = []
    for typed in _WORD.findall(re.sub(r"(?<=\.)-|-(?=\.)", "", phrase)):
        if "." in typed[:-1] and _HOLDINGS.fullmatch(typed):
            words.append(_Word(typed, cards=tuple(_dotted(typed))))
        else:
            words += filter(None, map(_word, typed.split(".")))
    for at, word in enumerate(words):
        yield _ace(word) if _means_ace(words, at) else word


def _ace(word: _Word) -> _Word:
    return _Word(word.typed, ranks=("A",))


def _means_ace(words: Sequence[_Word], at: int) -> bool:
    """Whether this is "as", the Persian for ace, rather than the ace of spades."""
    if words[at].typed.casefold() != "as":
        return False
    after, next_but_one, *_ = *words[at + 1 : at + 3], _Word(""), _Word("")
    if after.suit and not after.cards:
        return fold(after.typed) in SUIT_NAMES or not next_but_one.ranks
    return at == 1 and bool(words[0].suit) and not words[0].cards


@lru_cache(maxsize=1024)
def _word(typed: str) -> _Word | None:
    folded = fold(typed)
    # Runs of letters such as "AKQS" need capitals, or "cat" would be two clubs.
    spelt_out = len(folded) == 2 or typed.isupper() or not typed.isalpha() or not set(folded) & set("shdc")
    pieces = [
        part
        for piece in _PIECE.findall(folded)
        for part in (piece if spelt_out and piece not in _MEANINGS else [piece])
    ]
    if any(piece not in _MEANINGS for piece in pieces) or ({"e", "o"} & set(pieces) and len(pieces) > 1):
        raise HokmError("game.not_a_card", word=quote(typed))
    meanings = filter(None, (_MEANINGS[piece] for piece in pieces))
    runs = [tuple(run) for _, run in groupby(meanings, key=lambda meaning: isinstance(meaning, Suit))]
    if not runs:
        return None
    suit_first = isinstance(runs[0][0], Suit)
    suits, ranks = (runs[::2], runs[1::2]) if suit_first else (runs[1::2], runs[::2])
    if any(len(run) > 1 for run in suits) or (len(runs) > 1 and len(runs) % 2):
        raise HokmError("game.not_a_card", word=quote(typed))
    if len(runs) == 1:
        return _Word(typed, suit=Suit(suits[0][0])) if suit_first else _Word(typed, ranks=ranks[0])
    cards = tuple(Card(rank + suit) for (suit,), run in zip(suits, ranks, strict=True) for rank in run)
    if folded.isalnum():  # only a suit's symbol reaches beyond its own word
        return _Word(typed, cards=cards)
    return _Word(typed, cards, suit=cards[-1].suit) if suit_first else _Word(typed, cards, shared=cards[0].suit)


def _pair_up(words: Sequence[_Word]) -> list[Card]:
    """Give each rank its suit. Read from the end, it is clear whether a suit's ranks stand before or after it."""
    backwards: list[Card] = []
    loose: list[_Word] = []
    closing: _Word | None = None  # a suit whose ranks stand before it
    shared: Suit | None = None
    for word in (*reversed(words), _Word("")):
        if word.ranks:
            loose.append(word)
            continue
        if closing and not loose:
            raise HokmError("spelling.no_rank", word=quote(closing.typed))
        suit = (closing or word).suit or shared
        if loose and not suit:
            raise HokmError("spelling.no_suit", word=quote(loose[-1].typed))
        backwards += (Card(f"{rank}{suit}") for each in loose for rank in reversed(each.ranks))
        backwards += reversed(word.cards)
        closing = word if word.suit and not word.cards and (closing or not loose) else None
        loose, shared = [], word.shared
    return backwards[::-1]
