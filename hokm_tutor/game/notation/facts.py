"""Telling a fact of the game from a title or a remark, in a line that has no key."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from hokm_tutor.game.folding import fold
from hokm_tutor.game.notation.house_rules import names_a_rule, read_settings
from hokm_tutor.game.notation.keys import KEYS, SEAT_KEYS, Key
from hokm_tutor.game.spelling import parse_cards, parse_trump
from hokm_tutor.game.words import MOVE_NAMES, lookup
from hokm_tutor.locales import HokmError

_SEATS = SEAT_KEYS[4]
_EVERYDAY = (Key.TITLE, Key.FORMAT, Key.SEED, Key.ROUND, Key.DEAL, Key.BOARD, Key.UNSEEN)
# The words that show what a line is about.
_CUES = {word: key for word, key in KEYS.items() if key not in _EVERYDAY and len(word) > 1} | lookup(
    {Key.LEADER: "leads led plays starts turn move نوبت תור מתחיל", Key.TRICKS: "score امتیاز תוצאה"}
)
# A puzzle's file opens as a game too, and what it says of the puzzle changes nothing at the table.
_OF_A_PUZZLE = lookup({None: "kind aim goal code level theme themes answer answers solution hint هدف جواب מטרה תשובה"})
_LONGEST_LINE, _LONGEST_REMARK = 400, 7  # in characters, and in words; anything longer is a story
_LABELLED = re.compile(r"(.*[^\W\d].*?)[:=\t]+(.*)")
_WORD = re.compile(r"\w+")
_COUNT = r"(?<![\d.])(?:1[0-3]|\d)(?!\.?\d)"
_COUNTS = re.compile(rf"{_COUNT}(?:(?:[ ,:-]| to | به )+{_COUNT}){{1,2}}")


class Fact(NamedTuple):
    key: Key  # the likeliest
    misspelt: str = ""  # the line's first word, where it was plainly meant for that key


def is_value(text: str) -> bool:
    """Whether some key could take this text."""
    return bool(_keys_taking(text))


def stated_fact(text: str, given: Mapping[Key, str]) -> Fact | None:
    """What the line says of the game, if anything. `given` is what the lines with keys say."""
    if len(text) > _LONGEST_LINE:
        return None
    first, rest, *_ = *re.split(r"[\s:=]+", text, maxsplit=1), ""
    if fold(first) in _OF_A_PUZZLE:
        return None
    if rest and (key := _cue(first)) and key in _keys_taking(rest):
        return Fact(key, misspelt=first)
    labelled = _LABELLED.fullmatch(text)
    key = _under_label(labelled[1], labelled[2].strip(" .!*"), given) if labelled else None
    key = key or _in_remark(text.strip(" .!*"), given)
    return Fact(key) if key else None


def bare_value(text: str, given: Mapping[Key, str]) -> Fact | None:
    """A line that is only cards, trick counts or rules. A lone card, suit or seat is a fair title."""
    keys = _keys_taking(text) if len(text) <= _LONGEST_LINE else []
    if Key.PLAY in keys and len(parse_cards(text)) > 1:
        return Fact(Key.PLAY)
    return next((Fact(key) for key in (Key.TRICKS, Key.RULES) if key in keys and key not in given), None)


def _under_label(label: str, value: str, given: Mapping[Key, str]) -> Key | None:
    """As in "First to play: East" or "Our tricks: NS 6, EW 5", but not "Lesson: hearts" or "Puzzle 3: East"."""
    keys = _keys_taking(value)
    hinted = [*keys, *_hinted(value), *([Key.TRICKS] if len(re.findall(_COUNT, value)) > 1 else [])]
    cues = _cues(label) if hinted else []
    if key := next((cue for cue in cues if cue in hinted), None):
        return key
    if not keys or (re.search(r"\d", label) and not cues):
        return None
    if keys[0] is Key.TRUMP:
        return None if Key.TRUMP in given else Key.TRUMP
    one_card_by_name = keys[0] is Key.PLAY and len(parse_cards(value)) == 1 and len(value) > 3
    return None if one_card_by_name and not cues else keys[0]


def _in_remark(text: str, given: Mapping[Key, str]) -> Key | None:
    """As in "East leads" or "Israeli rules". Such a line is a good title where a key settles the matter."""
    if len(_WORD.findall(text)) > _LONGEST_REMARK:
        return None
    settled = set(given)
    if Key.PLAY in given or _seat(given.get(Key.HAKEM, "")) in _named_seats(text):
        settled.add(Key.LEADER)
    hinted = [key for key in _hinted(text) if key not in settled]
    cues = [Key.LEADER if cue is Key.PLAY else cue for cue in _cues(text)] if hinted else []
    return next((cue for cue in cues if cue in hinted), None)


def _keys_taking(text: str) -> list[Key]:
    """The keys that could take all of this text, the likeliest first."""
    if _seat(text):
        return [Key.LEADER, Key.HAKEM, *([Key.TRUMP] if _reads(parse_trump, text) else [])]
    if _COUNTS.fullmatch(text.rstrip(".")):
        return [Key.TRICKS]
    if fold(text) in MOVE_NAMES or _reads(parse_trump, text):
        return [Key.TRUMP, Key.CALL, Key.DRAWS]
    if _reads(parse_cards, text):
        return [Key.PLAY, *_SEATS, Key.PACK, Key.DISCARDS]
    return [Key.RULES] if _reads(read_settings, text) else []


def _hinted(text: str) -> list[Key]:
    """The keys that could take some part of this text."""
    seat = bool(_named_seats(text))
    found = {
        Key.LEADER: seat,
        Key.HAKEM: seat,
        Key.TRICKS: _COUNTS.search(text),
        Key.RULES: names_a_rule(text),
        Key.TRUMP: any(len(word) > 1 and fold(word) in MOVE_NAMES for word in _WORD.findall(text)),
    }
    return [key for key, seen in found.items() if seen]


def _reads(parse: Callable[[str], object], text: str) -> bool:
    with suppress(HokmError):
        return bool(parse(text))
    return False


def _seat(text: str) -> Key | None:
    key = KEYS.get(fold(text))
    return key if key in _SEATS else None


def _named_seats(text: str) -> list[Key]:
    return [seat for word in _WORD.findall(text) if len(word) > 1 and (seat := _seat(word))]


def _cues(text: str) -> list[Key]:
    return [cue for word in _WORD.findall(text) if (cue := _cue(word))]


@lru_cache(maxsize=1024)
def _cue(word: str) -> Key | None:
    close = get_close_matches(fold(word), _CUES, n=1, cutoff=0.8)
    return _CUES[close[0]] if close else None
