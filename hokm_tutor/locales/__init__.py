"""The catalogues: logic names a sentence and its values, and this turns them into words.

A key is `<area>.<name>`, found in `<lang>/<area>.toml`. A sentence that depends on a number is a table with `one` and
`other` (and, where wanted, `zero` and `two`), chosen by the value called `count`.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = {"en": "English", "fa": "فارسی", "he": "עברית"}
RIGHT_TO_LEFT = frozenset({"fa", "he"})
_PERSIAN_DIGITS = str.maketrans("0123456789.%", "۰۱۲۳۴۵۶۷۸۹٫٪")
_PLURALS = {0: "zero", 1: "one", 2: "two"}
_LONGEST_QUOTE = 120


class Message:
    """A sentence that has no language yet.

    Values may be numbers (`{chance:.0%}`), cards (`{card}` is A♠, `{card:name}` is "ace of spades"), suits, other
    messages, lists of these (`{cards}` joins with "and", `{cards:or}` with "or", `{reasons:spaced}` with spaces) and
    plain text, which stays as typed.
    """

    __slots__ = ("key", "values")

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def text(self, lang: str = "en") -> str:
        area, _, name = self.key.partition(".")
        entry: Any = catalogue(lang, area)
        for part in name.split("."):
            entry = entry[part]
        if not isinstance(entry, str):
            counted: Any = self.values["count"]
            entry = entry.get(_PLURALS.get(counted), entry["other"])
        return str(entry.format_map({name: _Value(value, lang) for name, value in self.values.items()}))

    def say(self, lang: str, style: str) -> str:
        return self.text(lang)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.key, self.values) == (other.key, other.values)

    def __hash__(self) -> int:
        return hash(self.key)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Message({', '.join([repr(self.key), *(f'{name}={value!r}' for name, value in self.values.items())])})"


class HokmError(ValueError):
    """A refusal. `str(error)` names the cause in English, and `error.text(lang)` in any language."""

    def __init__(self, key: str | Message, /, **values: object) -> None:
        self.message = key if isinstance(key, Message) else Message(key, **values)
        super().__init__(self.message)

    def text(self, lang: str = "en") -> str:
        return self.message.text(lang)


def check_language(lang: str) -> str:
    if not isinstance(lang, str) or lang not in LANGUAGES:
        raise HokmError("game.unknown_language", word=str(lang), known=tuple(LANGUAGES))
    return lang


@cache
def catalogue(lang: str, area: str) -> Mapping[str, Any]:
    return tomllib.loads((files(__name__) / check_language(lang) / f"{area}.toml").read_text(encoding="utf-8"))


def isolate(text: str, lang: str) -> str:
    """Keep left-to-right text such as 10♠ in one piece inside a right-to-left sentence."""
    return f"\u2066{text}\u2069" if lang in RIGHT_TO_LEFT else text


def say(value: object, lang: str, style: str = "") -> str:
    """One value as it stands in a sentence. Cards, suits and messages know their own words."""
    if hasattr(value, "say"):
        return str(value.say(lang, style))
    if isinstance(value, int | float):
        number = _percentage(value, style) if style.endswith("%") else format(value, style)
        number = number.translate(_PERSIAN_DIGITS) if lang == "fa" else number
        return isolate(number, lang) if number[0] in "+-<>" else number
    if isinstance(value, tuple | list):
        words = [say(item, lang, "" if style in ("or", "spaced") else style) for item in value]
        if len(words) < 2 or style == "spaced":
            return " ".join(words)
        joins = catalogue(lang, "game")["list"]
        # Hebrew writes "and" onto the next word, with a hyphen before a digit or a foreign letter.
        last = joins["or" if style == "or" else "and" if "א" <= words[-1][:1] <= "ת" else "and_foreign"]
        return str(joins["comma"].join(words[:-1]) + last + words[-1])
    text = str(value)
    return f"\u2068{text}\u2069" if lang in RIGHT_TO_LEFT else text


def _percentage(share: float, style: str) -> str:
    """Rounding never makes a share into none or all."""
    shown = format(share, style)
    if 0 < share < 1 and float(shown[:-1]) in (0, 100):
        least = 10.0 ** -(int(style[-2]) + 2)
        return f"<{least:{style}}" if share < least else f">{1 - least:{style}}"
    return shown


def quote(typed: object) -> str:
    """What somebody typed, cut short enough to show in a refusal."""
    text = str(typed)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


class _Value:
    def __init__(self, value: object, lang: str) -> None:
        self.value, self.lang = value, lang

    def __format__(self, style: str) -> str:
        return say(self.value, self.lang, style)
