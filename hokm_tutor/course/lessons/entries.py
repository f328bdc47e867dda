"""The tables of an exercise file, read key by key, so that every refusal names its place."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from hokm_tutor.course.folders import exercises_folder
from hokm_tutor.course.lessons.exercises import Words
from hokm_tutor.game.notation.decoding import file_bytes, text_lines
from hokm_tutor.locales import LANGUAGES, HokmError, Message, key_for, quote

VERSION = 1
MOST_ENTRIES = 200
_NAME = re.compile(r"[\w-]{1,60}")
_Value = TypeVar("_Value")


class FileSection:
    """One table of a file. As a context it names its place in any refusal, and refuses keys that were never read."""

    def __init__(self, values: dict[str, Any], place: str) -> None:
        self.unread, self.place = values, place

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error is None and self.unread:
            error = HokmError("exercises.unknown_key", key=quote(next(iter(self.unread))))
        if isinstance(error, HokmError):
            raise HokmError("exercises.at", place=self.place, cause=error.message) from None

    def __contains__(self, key: str) -> bool:
        return key in self.unread

    def wrong(self, key: str, kind: str, **values: object) -> HokmError:
        return HokmError("exercises.wrong", key=key, kind=Message(kind, **values))

    def take(self, key: str, kind: type[_Value], default: _Value | None = None) -> _Value:
        value = self.unread.pop(key, default)
        if value is None:
            raise HokmError("exercises.missing", key=key)
        if type(value) is not kind:
            raise self.wrong(key, key_for("exercises.kind.*", kind.__name__, ("str", "int", "bool", "list", "dict")))
        return value

    def name(self, key: str) -> str:
        if not _NAME.fullmatch(name := self.take(key, str)):
            raise self.wrong(key, "exercises.kind.name")
        return name

    def number(self, key: str, least: int, most: int, default: int) -> int:
        if not least <= (number := self.take(key, int, default)) <= most:
            raise self.wrong(key, "exercises.kind.between", least=least, most=most)
        return number

    def one_of(self, key: str, known: tuple[Any, ...], default: str | None = None) -> Any:
        word = self.take(key, str, default).strip().lower()
        if word not in known:
            raise HokmError("exercises.not_one_of", key=key, word=quote(word), known=known)
        return word

    def words(self, key: str) -> Words:
        texts = {"en": self.take(key, str)} if isinstance(self.unread.get(key), str) else self.take(key, dict)
        if not texts or not all(lang in LANGUAGES and isinstance(text, str) and text for lang, text in texts.items()):
            raise self.wrong(key, "exercises.kind.text", known=tuple(LANGUAGES))
        return Words(texts)

    def words_if_any(self, key: str) -> Words | None:
        return self.words(key) if key in self else None

    def word_list(self, key: str) -> tuple[str, ...]:
        words = self.take(key, list, [])
        if not all(isinstance(word, str) and word for word in words):
            raise self.wrong(key, "exercises.kind.words")
        return tuple(words)

    def table(self, key: str) -> "FileSection":
        return FileSection(self.take(key, dict), key)

    def tables(self, key: str) -> list["FileSection"]:
        entries = self.take(key, list, [])
        if len(entries) > MOST_ENTRIES or not all(isinstance(entry, dict) for entry in entries):
            raise self.wrong(key, "exercises.kind.tables", most=MOST_ENTRIES)
        return [FileSection(entry, f"{key} {number}") for number, entry in enumerate(entries, 1)]


@contextmanager
def open_file(path: Path) -> Iterator[FileSection]:
    shipped = path.parent == exercises_folder() and path.is_file()
    with FileSection({}, path.name) as top:
        try:
            # Our own files are UTF-8, so that no page waits for an encoding to be found.
            source = path.read_text(encoding="utf-8") if shipped else file_bytes(path)
            top.unread = tomllib.loads("\n".join(text_lines(source)))
        except HokmError:
            raise
        except (ValueError, RecursionError) as error:
            raise HokmError("exercises.not_toml", cause=quote(error)) from None
        if (version := top.take("version", int)) != VERSION:
            raise HokmError("exercises.version", found=quote(version), version=VERSION)
        yield top
