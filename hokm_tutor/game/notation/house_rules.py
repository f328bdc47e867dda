"""House rules on one line: a preset's name, then any changed settings, as in `israeli, players=3, target=5`."""

import re
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from hokm_tutor.game.cards import Call
from hokm_tutor.game.folding import clean, fold
from hokm_tutor.game.rules import CHOICES, PRESETS, Rules
from hokm_tutor.game.spelling import LONGEST_TEXT
from hokm_tutor.game.words import MOVE_NAMES, lookup
from hokm_tutor.locales import HokmError, quote

_NAMES = tuple(field.name for field in fields(Rules))
_PRESET_NAMES = lookup(
    {
        "standard": "standard استاندارد معمولی רגיל סטנדרטי",
        "israeli": "israeli اسرائیلی اسراییلی ישראלי",
        "pagat": "pagat پاگات پگت פגאט",
    }
)
_SWITCHES = lookup({True: "yes on true بله آری כן", False: "no off false نه خیر לא"})
# These three go by their names at the table, in any language.
_SPOKEN = {
    word: setting
    for word, move in MOVE_NAMES.items()
    for setting, calls in (("naras", (Call.NARAS, Call.TAK_NARAS)), ("low_redeal", (Call.REDEAL,)))
    if move in calls
} | lookup({"bam": "bam baam بام באם בם", "low_redeal": "low-card-redeal"})
_SETTING = re.compile(
    rf"\b({'|'.join(name.replace('_', '[ _-]?') for name in sorted(_NAMES, key=len, reverse=True))})(?![a-z_])",
    re.IGNORECASE | re.ASCII,
)
_COUNT_FIRST = re.compile(r"^\s*(\d)[ -]?(?:players?|نفره?|שחקנים)\s*$", re.IGNORECASE)
_NEXT_SETTING = re.compile(r"[,;](?! ?\d\b(?![ -]?(?:player|نفر|שחקנים)))")  # not the comma of "discards=3, 2"


def read_rules(text: str, *, players: int = 4) -> Rules:
    """The rules that a `Rules:` line gives. `players` holds unless the text has that setting."""
    return Rules(**{"players": players, **read_settings(text)})


def write_rules(rules: Rules) -> str:
    """The nearest preset, and what differs from it."""

    def changes(preset: str) -> list[str]:
        base = Rules.preset(preset)
        return [name for name in _NAMES if getattr(rules, name) != getattr(base, name)]

    preset = min(PRESETS, key=lambda name: len(changes(name)))
    return ", ".join([preset, *(f"{name}={_value_text(getattr(rules, name))}" for name in changes(preset))])


def read_settings(text: str) -> dict[str, Any]:
    """The settings that the text fixes, by way of its preset or by name."""
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise HokmError("game.not_rules", word=quote(text))
    preset: dict[str, Any] = {}
    changed: dict[str, Any] = {}
    for at, (name, value) in enumerate(_parts(" ".join(clean(text).split()))):
        if name in changed:
            raise HokmError("notation.setting_twice", setting=name)
        if name:
            changed[name] = _value(name, value)
        elif at == 0 and fold(value) in _PRESET_NAMES:
            preset = PRESETS[_PRESET_NAMES[fold(value)]]
        elif at == 0 and not re.search("[=:]", value):
            raise HokmError("game.unknown_preset", word=quote(value), known=tuple(PRESETS))
        else:
            raise HokmError("notation.unknown_setting", word=quote(value), known=_NAMES)
    return preset | changed


def names_a_rule(text: str) -> bool:
    """Whether a preset or a setting is named anywhere in the text."""
    return bool(_SETTING.search(text)) or any(fold(word) in _PRESET_NAMES for word in re.findall(r"\w+", text))


def _parts(text: str) -> Iterator[tuple[str, str]]:
    """Each setting with its value; words that belong to no setting come with an empty name."""
    names = {fold(name): name for name in _NAMES}
    for phrase in _by_setting_names(_NEXT_SETTING.split(text)):
        loose, *rest = (part.strip(" =:()") for part in _SETTING.split(_COUNT_FIRST.sub(r"players=\1", phrase)))
        first, _, others = loose.partition(" ")
        yield from (("", words) for words in ((first, others) if fold(first) in _PRESET_NAMES else (loose,)) if words)
        yield from zip((names[fold(name)] for name in rest[::2]), rest[1::2], strict=True)


def _by_setting_names(phrases: list[str]) -> Iterator[str]:
    """Naras and tak-naras are one setting, so naming both is no slip."""
    seen = set()
    for phrase in phrases:
        word, value, *_ = *re.split("[=:]", phrase, maxsplit=1), ""
        if fold(word) not in _SPOKEN:
            yield phrase
        elif (named := f"{_SPOKEN[fold(word)]}={value.strip()}") not in seen:
            seen.add(named)
            yield named


def _value(name: str, text: str) -> object:
    """The value meant, or else the text itself, for `Rules` to refuse by name."""
    if name == "discards":
        counts = re.fullmatch(r"([0-9]{1,3})[ ,/+-]+([0-9]{1,3})", text)
        return (int(counts[1]), int(counts[2])) if counts else text
    choices = CHOICES[name]
    if isinstance(choices[0], bool):
        return _SWITCHES.get(fold(text or "yes"), text)
    if isinstance(choices[0], int):
        return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else text
    return next((choice for choice in choices if fold(str(choice)) == fold(text)), text)


def _value_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-".join(map(str, value)) if isinstance(value, tuple) else str(value)
