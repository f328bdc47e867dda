"""One learner's record, and the text that it is stored and exported as. docs/files.md describes the format."""

import json
import re
import secrets
import time
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from itertools import count
from typing import Any, NamedTuple, Self

from hokm_tutor.learner.kept_round import TIMES, KeptRounds, are_rounds, both_rounds, read_rounds
from hokm_tutor.locales import HokmError, quote

FORMAT = "hokm-tutor progress"
VERSION = 2
LONGEST_NAME = 60
IDENTITY = "id"  # a setting, so that earlier releases keep it too
_ANSWER_TYPES = (str, bool, bool, int, str)
_JOINERS = "\u200c\u200d"  # part of Persian spelling, and of some emoji


class Answer(NamedTuple):
    id: str  # "cutting/keep-the-ace", "puzzle/K7M2QX"
    right: bool
    hinted: bool
    at: int  # seconds since 1970, UTC
    topic: str = ""  # a theme, principle or lesson, where the id does not begin with the lesson

    @classmethod
    def now(cls, exercise: str, *, right: bool, hinted: bool = False, topic: str = "") -> Self:
        return cls(str(exercise), bool(right), bool(hinted), int(time.time()), str(topic))


@dataclass(frozen=True, kw_only=True)
class Record:
    name: str = ""
    answers: tuple[Answer, ...] = ()  # the oldest first
    settings: Mapping[str, str] = field(default_factory=dict)
    matches: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # the latest last
    rounds: KeptRounds = field(default_factory=dict)  # every finished one
    mistakes: Mapping[str, str] = field(default_factory=dict)  # by id, each a round that ends with the mistake

    @property
    def identity(self) -> str | None:
        """A random word that stays when the name changes. A record gets one with its name."""
        return self.settings.get(IDENTITY)

    @property
    def identified(self) -> dict[str, str]:
        """The setting that holds the identity, made now if there was none."""
        return {IDENTITY: self.identity or secrets.token_hex(8)}

    def named(self, name: str) -> "Record":
        return replace(self, name=name, settings={**self.settings, **self.identified})

    def text(self, answers: str | None = None) -> str:
        """`answers` is the text of their rows, for a caller that has it already.

        Only the rounds need format 2, so an earlier release still reads a record without any, such as a hand-in.
        """
        parts = {"format": FORMAT, "version": VERSION if self.rounds else 1}
        parts |= {part.name: getattr(self, part.name) for part in fields(self)}
        parts |= {"answers": (), "rounds": {name: kept._asdict() for name, kept in self.rounds.items()}}
        texts = {name: _json(part) for name, part in parts.items()}
        texts["answers"] = f"[{rows_text(self.answers) if answers is None else answers}]"
        return "{" + ",".join(f'"{name}":{text}' for name, text in texts.items()) + "}\n"

    def merged(self, other: "Record") -> "Record":
        """All that either holds, and nothing twice. This one's name and settings stand."""
        new = Counter(other.answers) - Counter(self.answers)
        added = []
        for answer in other.answers:  # in their own order, which tells a first try from a second in the same second
            if new[answer]:
                new[answer] -= 1
                added.append(answer)
        return replace(
            self,
            name=self.name or other.name,
            answers=tuple(sorted((*self.answers, *added), key=lambda one: one.at)) if added else self.answers,
            settings={**other.settings, **self.settings},
            matches=_both(self.matches, other.matches),
            rounds=both_rounds(self.rounds, other.rounds),
            mistakes={**other.mistakes, **self.mistakes},
        )


def rows_text(answers: tuple[Answer, ...]) -> str:
    return _json(answers)[1:-1]


def _json(part: object) -> str:
    return json.dumps(part, separators=(",", ":"))


def read_record(data: str | bytes) -> Record:
    """Refuses anything but a whole record of a known version, naming the cause."""
    try:
        stored = json.loads(data)
    except (ValueError, RecursionError):
        start = data[:400] if isinstance(data, str) else data[:400].replace(b"\0", b"").decode("latin-1")
        raise HokmError("mastery.file.broken" if FORMAT in start else "mastery.file.foreign") from None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise HokmError("mastery.file.foreign")
    version = stored.get("version")
    if type(version) is int and version > VERSION:
        raise HokmError("mastery.file.newer", version=quote(version))
    for part, is_sound in _PARTS.items():
        if not is_sound(stored.get(part)):
            raise HokmError("mastery.file.part", part=part)
    parts = {part.name: stored[part.name] for part in fields(Record)}
    parts.update(name=tidy_name(stored["name"]), answers=tuple(map(Answer._make, stored["answers"])))
    parts.update(rounds=read_rounds(stored["rounds"]))
    return Record(**parts)


def salvage(data: bytes) -> Record:
    """A record with just the name that a damaged file begins with."""
    with suppress(ValueError):
        if found := re.search(rb'"name":\s*("(?:[^"\\]|\\.)*")', data[:1000]):
            return Record(name=tidy_name(json.loads(found[1]))[:LONGEST_NAME])
    return Record()


def file_stem(name: str, gap: str = "-") -> str:
    """A name's letters and digits with their vowel signs, and `gap` for whatever else stands between them."""
    kept = (char if char in _JOINERS or unicodedata.category(char)[0] in "LMN" else " " for char in name)
    return gap.join("".join(kept).split())


def tidy_name(name: str) -> str:
    """One line, without the invisible marks that could turn the text around it."""
    spaced = " ".join(name.split())
    seen = (char for char in spaced if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(seen).split()).strip(_JOINERS + " ")


def free_name(name: str, taken: Mapping[str, object]) -> str:
    stem = name.partition("+")[0]
    return next(f"{stem}+{n}" for n in count(1) if f"{stem}+{n}" not in taken)


def _both(ours: Mapping[str, Any], theirs: Mapping[str, Any]) -> dict[str, Any]:
    """Where one name stands for two things, theirs gets a new name. Ours stay the latest."""
    held = {json.dumps(value, sort_keys=True) for value in ours.values()}
    added: dict[str, Any] = {}
    for name, value in theirs.items():
        if json.dumps(value, sort_keys=True) not in held:
            added[free_name(name, {**ours, **theirs, **added}) if name in ours else name] = value
    return {**added, **ours}


def _is_answers(value: object) -> bool:
    return isinstance(value, list) and all(
        isinstance(row, list) and tuple(map(type, row)) == _ANSWER_TYPES and row[3] in TIMES for row in value
    )


def _is_texts(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(item, str) for item in value.values())


_PARTS: dict[str, Callable[[Any], bool]] = {
    "version": lambda version: type(version) is int and 1 <= version <= VERSION,
    "name": lambda name: isinstance(name, str) and len(name) <= LONGEST_NAME,
    "answers": _is_answers,
    "settings": _is_texts,
    "matches": lambda matches: isinstance(matches, dict) and all(map(_is_texts, matches.values())),
    "rounds": are_rounds,
    "mistakes": _is_texts,
}
