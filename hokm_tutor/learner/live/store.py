"""What a live class shares, in one SQLite file. Each write is on the disk before it returns."""

import json
from pathlib import Path
from typing import Any

from hokm_tutor.locales import HokmError

VERSION = 1


class ClassStore:
    """JSON values by kind and name, in the order in which they were first kept."""

    def __init__(self, path: Path) -> None:
        import sqlite3  # a browser's Python lacks it, and holds no class

        self._path, self._failure = path, sqlite3.Error
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = sqlite3.connect(path, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise HokmError("live.store.unusable", path=path, cause=error) from None
        if self._run("PRAGMA user_version")[0][0] > VERSION:
            raise HokmError("live.store.newer", path=path)
        self._run("PRAGMA secure_delete = ON")  # or a removed pupil's name would stay in the file
        self._run("CREATE TABLE IF NOT EXISTS kept (kind TEXT, name TEXT, value TEXT, PRIMARY KEY (kind, name))")
        self._run(f"PRAGMA user_version = {VERSION}")

    def all(self, kind: str) -> dict[str, Any]:
        rows = self._run("SELECT name, value FROM kept WHERE kind = ? ORDER BY rowid", kind)
        return {name: json.loads(value) for name, value in rows}

    def get(self, kind: str, name: str, default: Any = None) -> Any:
        rows = self._run("SELECT value FROM kept WHERE kind = ? AND name = ?", kind, name)
        return json.loads(rows[0][0]) if rows else default

    def keep(self, kind: str, name: str, value: object) -> None:
        statement = "INSERT INTO kept VALUES (?, ?, ?) ON CONFLICT (kind, name) DO UPDATE SET value = excluded.value"
        self._run(statement, kind, name, json.dumps(value))

    def drop(self, kind: str, name: str) -> None:
        self._run("DELETE FROM kept WHERE kind = ? AND name = ?", kind, name)

    def close(self) -> None:
        self._database.close()

    def _run(self, statement: str, *values: str) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall()
        except self._failure as error:
            raise HokmError("live.store.unusable", path=self._path, cause=error) from None
