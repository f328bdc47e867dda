"""The catalogues: logic names a sentence and its values, and this turns them into words.

A language is a folder here with a `language.toml`. A key is `<area>.<name>`, found in `<lang>/<area>.toml`, and English
stands in for any that is missing. A sentence that depends on a number is a table of forms, such as `one` and `other`,
chosen by the value called `count`.

Write each key whole, so that it can be searched for and checked. Where a part of it is data, use `key_for`.
"""

import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any, NamedTuple

ENGLISH = "en"
PLURAL_FORMS = frozenset({"zero", "one", "two", "few", "many", "other"})
_DIGITS = "0123456789.%"
_LONGEST_QUOTE = 120


class Language(NamedTuple):
    """A language's `language.toml`. The English one explains each setting."""

    name: str
    direction: str = "ltr"
    digits: str = _DIGITS
    plurals: Mapping[str, str] = {"one": "1"}
    letters: str = ""
    crib_in_english: bool = False
    fillers: Sequence[str] = ()
    moves: Mapping[str, list[str]] = {}
    ranks: Mapping[str, list[str]] = {}
    keys: Mapping[str, list[str]] = {}

    def form(self, forms: Mapping[str, str], count: object) -> str:
        number = str(count).removesuffix(".0")
        fitting = (name for name, pattern in self.plurals.items() if name in forms and re.fullmatch(pattern, number))
        return forms[next(fitting, "other")]

    def numerals(self, number: str) -> str:
        return number.translate(str.maketrans(_DIGITS, self.digits))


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
        written_in = lang if has_sentence(lang, self.key) else ENGLISH
        if (entry := _sentence(written_in, self.key)) is None:
            raise KeyError(self.key)
        if not isinstance(entry, str):
            entry = language(written_in).form(entry, self.values["count"])
        text = str(entry.format_map({name: _Value(value, lang) for name, value in self.values.items()}))
        return text if written_in == lang else _own_direction(text, lang)

    def html(self, lang: str) -> str:
        return escape(self.text(lang))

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


def key_for(pattern: str, value: object, among: Collection[object]) -> str:
    """`key_for("puzzles.theme.*", theme, THEMES)`: the key with the value in place of the star.

    `among` is all that the value can be, made of literals and module-level names, so that a test can try every key.
    """
    if value not in among:
        raise KeyError(f"{pattern} is for {', '.join(map(str, among))}, and not for {value}")
    return pattern.replace("*", str(value))


class HokmError(ValueError):
    """A refusal. `str(error)` names the cause in English, and `error.text(lang)` in any language."""

    def __init__(self, key: str | Message, /, **values: object) -> None:
        self.message = key if isinstance(key, Message) else Message(key, **values)
        super().__init__(self.message)

    def text(self, lang: str = "en") -> str:
        """The cause, in the language `lang`."""
        return self.message.text(lang)


def check_language(lang: str) -> str:
    if not isinstance(lang, str) or lang not in LANGUAGES:
        raise HokmError("game.unknown_language", word=str(lang), known=tuple(LANGUAGES))
    return lang


def language(lang: str) -> Language:
    return _ABOUT[check_language(lang)]


@cache
def catalogue(lang: str, area: str) -> Mapping[str, Any]:
    """A whole area, with English for what the language lacks."""
    return _filled(own_catalogue(lang, area), own_catalogue(ENGLISH, area))


@cache
def own_catalogue(lang: str, area: str) -> Mapping[str, Any]:
    return _read(check_language(lang), area)


def has_sentence(lang: str, key: str) -> bool:
    return _sentence(lang, key) is not None


def _sentence(lang: str, key: str) -> Any:
    area, *names = key.split(".")
    entry: Any = own_catalogue(lang, area)
    for name in names:
        if (entry := entry.get(name)) is None:
            break
    return entry


def _filled(own: Mapping[str, Any], english: Mapping[str, Any]) -> dict[str, Any]:
    def is_group(entry: object) -> bool:
        """The forms of a plural are one sentence, and never a mixture of two languages."""
        return isinstance(entry, dict) and not ("other" in entry and entry.keys() <= PLURAL_FORMS)

    groups = {name: _filled(own.get(name, {}), entry) for name, entry in english.items() if is_group(entry)}
    return {**english, **own, **groups}


def _read(lang: str, area: str) -> dict[str, Any]:
    file = files(__name__) / lang / f"{area}.toml"
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig")) if file.is_file() else {}
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


def _find_languages() -> dict[str, Language]:
    """English first. Its refusals are plain English, since no catalogue can be used yet."""
    found = {}
    for lang in sorted((folder.name for folder in files(__name__).iterdir()), key=lambda name: (name != ENGLISH, name)):
        if settings := _read(lang, "language"):
            try:
                about = found[lang] = Language(**settings)
            except TypeError as error:
                raise ValueError(f"{lang}/language.toml: {error}") from None
            if about.direction not in ("ltr", "rtl") or len(about.digits) != len(_DIGITS):
                raise ValueError(f"{lang}/language.toml: direction is ltr or rtl, and digits stand for {_DIGITS}")
    return found


_ABOUT = _find_languages()
LANGUAGES = {lang: about.name for lang, about in _ABOUT.items()}
RIGHT_TO_LEFT = frozenset(lang for lang, about in _ABOUT.items() if about.direction == "rtl")


def isolate(text: str, lang: str) -> str:
    """Keep left-to-right text such as 10♠ in one piece inside a right-to-left sentence."""
    return f"\u2066{text}\u2069" if lang in RIGHT_TO_LEFT else text


def say(value: object, lang: str, style: str = "") -> str:
    """One value as it stands in a sentence. Cards, suits and messages know their own words."""
    if hasattr(value, "say"):
        return str(value.say(lang, style))
    if isinstance(value, int | float):
        number = _percentage(value, style) if style.endswith("%") else format(value, style)
        number = language(lang).numerals(number)
        return isolate(number, lang) if number[0] in "+-<>" else number
    if isinstance(value, tuple | list):
        words = [say(item, lang, "" if style in ("or", "spaced") else style) for item in value]
        if len(words) < 2 or style == "spaced":
            return " ".join(words)
        joins = catalogue(lang, "game")["list"]
        # Hebrew writes "and" onto the next word, with a hyphen before a digit or a foreign letter.
        is_native = re.match(language(lang).letters, words[-1].removeprefix("\u2068"))
        last = joins["or" if style == "or" else "and" if is_native else "and_foreign"]
        return str(joins["comma"].join(words[:-1]) + last + words[-1])
    return _own_direction(str(value), lang)


def _own_direction(text: str, lang: str) -> str:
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
