"""From lines to entries: which key each belongs to, and where it stood."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from hokm_tutor.game.folding import clean, fold
from hokm_tutor.game.notation.facts import bare_value, is_value, stated_fact
from hokm_tutor.game.notation.keys import KEYS, SEAT_KEYS, VERSION, Key
from hokm_tutor.game.words import MOVE_NAMES
from hokm_tutor.locales import HokmError, Message, quote

# These may run over several lines.
_LISTS = frozenset({*SEAT_KEYS[4], Key.UNSEEN, Key.PACK, Key.DISCARDS, Key.DRAWS, Key.PLAY, Key.DEAL})
_SENTENCES = frozenset({Key.FORMAT, Key.RULES, Key.ROUND, Key.TRICKS, Key.BOARD})  # may end in a full stop
_MOST_LINES = 100  # under one key: more than a line for every card
_LONGEST_TITLE = 1000  # in lines, each of which is searched for facts
_KEYED = re.compile(r"([^:=\t]{1,40})[:=\t](.*)")
_BEFORE_A_KEY = re.compile(r"^\W*(?:\d{1,2}[.)])?")  # an emoji, or the number of an item in a list
_SAYS_SOMETHING = re.compile(r"[^\W_]")
_BARE_DEAL = re.compile(r"[NESW] ?: ?(?:[-AKQJT\d.]+ +){3}[-AKQJT\d.]+", re.IGNORECASE)


class TextLine(NamedTuple):
    number: int
    text: str


class KeyedLine(NamedTuple):
    """One line: its key, if it begins with one, and the rest."""

    key: Key | None
    line: TextLine


Section: TypeAlias = dict[Key, list[TextLine]]


def refusal(line: TextLine, key: str, /, **values: object) -> HokmError:
    return HokmError("notation.at_line", line=line.number, cause=Message(key, **values))


@contextmanager
def reading(line: TextLine) -> Iterator[str]:
    """Give the line's text, and its number to any refusal."""
    try:
        yield line.text
    except HokmError as error:
        raise HokmError("notation.at_line", line=line.number, cause=error.message) from None


def entry(number: int, text: str) -> KeyedLine:
    line = TextLine(number, clean(text).partition("#")[0].strip().strip("` "))
    if _BARE_DEAL.fullmatch(line.text) and line.text.count(".") >= 9:
        return KeyedLine(Key.DEAL, line)
    keyed = _KEYED.match(line.text)
    word = fold(_BEFORE_A_KEY.sub("", keyed[1])) if keyed else ""
    key = KEYS.get(word)
    if keyed is None or key is None:
        return KeyedLine(None, line)
    value = keyed[2].lstrip(":= \t").strip("* ")
    if key in _SENTENCES:
        value = value.rstrip(".,;! ")
    if key is Key.TITLE:
        value = re.split("[:：=\t]", text, maxsplit=1)[-1].strip()
    elif word == "משחק" and not value.isdecimal():  # Hebrew says this of a round, and of the play
        key = Key.PLAY
    return KeyedLine(key, TextLine(number, value))


def split(lines: Sequence[str]) -> tuple[str, list[Section]]:
    """The title, and the sections: what stands before any `Round` key, then each round of a match."""
    entries = [entry(number, text) for number, text in enumerate(lines, 1) if text and not text.startswith("#")]
    for key, line in entries:
        if key is Key.FORMAT:  # first, since a newer format may have keys that this one lacks
            check_version(line, VERSION)
    start = _first_key(entries)
    _check_title(entries[:start], entries[start:])
    title = [lines[line.number - 1] for _, line in entries[:start]]
    title += (line.text for key, line in entries[start:] if key is Key.TITLE and line.text)
    return "\n".join(title), sections(entries[start:])


def sections(entries: Sequence[KeyedLine]) -> list[Section]:
    found: list[Section] = [{}]
    last = None
    for key, line in entries:
        if key is Key.ROUND:
            found.append({})
        if key is None:
            if not _SAYS_SOMETHING.search(line.text):
                continue
            keyed = _KEYED.match(line.text)
            if keyed and ":" in line.text and fold(keyed[1]) not in MOVE_NAMES and not keyed[1].isdecimal():
                raise refusal(line, "notation.unknown_key", word=quote(keyed[1].strip()))
            if last is None or last not in _LISTS:
                raise refusal(line, "notation.no_key", word=quote(line.text))
            key = last
        elif key in found[-1] and key not in (Key.PLAY, Key.TITLE):
            raise refusal(line, "notation.key_twice", name=key, first=found[-1][key][0].number)
        found[-1].setdefault(key, []).append(line)
        if len(found[-1][key]) > _MOST_LINES and key in _LISTS:
            raise refusal(line, "notation.too_many_lines", name=key, most=_MOST_LINES)
        last = key
    return found


def check_version(line: TextLine, known: int) -> None:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", line.text):
        raise refusal(line, "notation.bad_format", word=quote(line.text), known=known)
    if int(line.text) > known:
        raise refusal(line, "notation.newer_format", version=int(line.text), known=known)


def _first_key(entries: Sequence[KeyedLine]) -> int:
    """Where the title ends. Some keys are everyday words too, as in "Hokm: Friday night" or "Deal: the last one"."""
    trumps = [at for at, (key, _) in enumerate(entries) if key is Key.TRUMP]
    for at, (key, line) in enumerate(entries):
        in_title = (
            key in (None, Key.BOARD)
            or (len(trumps) > 1 and at == trumps[0] and not is_value(line.text))
            or (key is Key.DEAL and line.text != "" and ":" not in line.text)
            or (key is Key.ROUND and not line.text.isdecimal())
        )
        if not in_title:
            return at
    return len(entries)


def _check_title(title: Sequence[KeyedLine], game: Sequence[KeyedLine]) -> None:
    """A line such as "Leadr: East" or "East leads" must not pass for a title, and so change the game unseen."""
    given = {key: line.text for key, line in reversed(game) if key}
    if not given:
        return
    if len(title) > _LONGEST_TITLE:
        raise refusal(title[_LONGEST_TITLE].line, "notation.too_many_lines", name=Key.TITLE, most=_LONGEST_TITLE)
    for key, line in title:
        if key is None and (fact := stated_fact(line.text, given) or bare_value(line.text, given)):
            if fact.misspelt:
                raise refusal(line, "notation.misspelt_key", word=quote(fact.misspelt), name=fact.key)
            raise refusal(line, "notation.fact_in_title", word=quote(line.text), name=fact.key, title=Key.TITLE)
