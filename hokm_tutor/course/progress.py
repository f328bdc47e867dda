"""What the learner has done, kept in one JSON file that several tabs may share."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from hokm_tutor.course.folders import learner_home
from hokm_tutor.locales import HokmError, Message

VERSION = 1
MOST_BYTES = 50_000_000
_LOCK_SECONDS = 10


class Progress:
    """Every read sees the file as it is now, and every write changes only its own part, under a lock.

    Trouble with the file never stops play: it is reported through `notices`.
    """

    def __init__(self, home: Path | None = None) -> None:
        self.path = (home or learner_home()) / "progress.json"
        self._notices: list[Message] = []

    def notices(self) -> tuple[Message, ...]:
        """What the learner should be told about the file since this was last asked."""
        told, self._notices = tuple(dict.fromkeys(self._notices)), []
        return told

    def record(self, exercise: str, *, right: bool, hinted: bool = False) -> None:
        with self._editing() as stored:
            now = datetime.now(UTC).isoformat(timespec="seconds")
            stored["answers"].append({"id": exercise, "right": right, "hinted": hinted, "at": now})

    def tries(self) -> list[tuple[str, bool, bool]]:
        """Each answer as (id, right, hinted), the oldest first."""
        return [(answer["id"], answer["right"], bool(answer.get("hinted"))) for answer in self._read()["answers"]]

    def solved(self) -> frozenset[str]:
        return frozenset(answer["id"] for answer in self._read()["answers"] if answer["right"])

    def setting(self, name: str) -> str | None:
        value: str | None = self._read()["settings"].get(name)
        return value

    def remember(self, name: str, value: str) -> None:
        with self._editing() as stored:
            stored["settings"][name] = value

    def matches(self) -> dict[str, dict[str, str]]:
        """The unfinished matches by name, the latest last."""
        return dict(self._read()["matches"])

    def keep_match(self, name: str, match: dict[str, str] | None, *, replacing: dict[str, str] | None) -> str:
        """Store a match, or drop it with `None`, and return its name.

        If another tab has played on since this one stored `replacing`, both are kept, this one under a new name.
        """
        with self._editing() as stored:
            matches = stored["matches"]
            if matches.get(name, replacing) != replacing:
                stem = name.partition("+")[0]
                name = next(f"{stem}+{n}" for n in count(1) if f"{stem}+{n}" not in matches)
            matches.pop(name, None)
            if match is not None:
                matches[name] = match
        return name

    def _read(self) -> dict[str, Any]:
        stored = _blank()
        try:
            if self.path.exists():
                with self._lock():
                    stored = self._load()
        except (OSError, HokmError) as error:
            self._report(error)
        return stored

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Any]]:
        edited = False
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._lock():
                stored, edited = self._load(), True
                yield stored
                self._write(stored)
        except (OSError, HokmError) as error:
            self._report(error)
            if not edited:
                yield _blank()

    def _lock(self) -> FileLock:
        return FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS)

    def _load(self) -> dict[str, Any]:
        if not self.path.exists():
            return _blank()
        try:
            stored = json.loads(self.path.read_bytes()) if self.path.stat().st_size <= MOST_BYTES else None
        except (ValueError, RecursionError):
            stored = None
        version = stored.get("version") if isinstance(stored, dict) else None
        if type(version) is int and version > VERSION:
            raise HokmError("table.progress.newer", path=self.path)
        if isinstance(stored, dict) and version == VERSION and _is_sound(stored):
            return stored
        names = (self.path.with_name(f"progress-damaged-{n}.json") for n in count(1))
        aside = self.path.rename(next(name for name in names if not name.exists()))
        self._notices.append(Message("table.progress.damaged", path=aside))
        return _blank()

    def _write(self, stored: dict[str, Any]) -> None:
        fresh = self.path.with_suffix(".new")
        with fresh.open("w", encoding="utf-8") as file:
            file.write(json.dumps(stored))
            file.flush()
            os.fsync(file.fileno())
        fresh.replace(self.path)

    def _report(self, error: OSError | HokmError) -> None:
        if isinstance(error, HokmError):
            self._notices.append(error.message)
        else:
            self._notices.append(Message("table.progress.unusable", path=self.path, cause=error.strerror or error))


def _blank() -> dict[str, Any]:
    return {"version": VERSION, "answers": [], "settings": {}, "matches": {}}


def _is_sound(stored: dict[str, Any]) -> bool:
    answers, matches = stored.get("answers"), stored.get("matches")
    return (
        isinstance(answers, list)
        and all(isinstance(a, dict) and type(a.get("id")) is str and type(a.get("right")) is bool for a in answers)
        and _is_texts(stored.get("settings"))
        and isinstance(matches, dict)
        and all(map(_is_texts, matches.values()))
    )


def _is_texts(value: object) -> bool:
    return isinstance(value, dict) and all(isinstance(item, str) for item in value.values())
