"""A file that holds a record or a part of one, and is parsed again only when it has changed."""

from functools import lru_cache
from itertools import count
from pathlib import Path

from hokm_tutor.learner.home import write_whole
from hokm_tutor.learner.record import Answer, Record, read_record, rows_text

MOST_BYTES = 50_000_000  # of a whole record, and so of an export


@lru_cache(maxsize=4)
def parsed(content: bytes) -> Record:
    """Pages that share a process, as the static site's do, each open the same files."""
    return read_record(content)


class RecordFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: object = None
        self._record = Record()
        self._written: tuple[tuple[Answer, ...], str] = (), ""  # the answers last turned into text, and that text

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def content(self) -> bytes:
        return self.path.read_bytes() if self.path.stat().st_size <= MOST_BYTES else b""

    def read(self) -> Record:
        """A missing file is an empty record."""
        if not self.path.exists():
            return Record()
        if (seen := self._look()) != self._seen:
            self._record, self._seen = parsed(self.content()), seen
        return self._record

    def encode(self, record: Record) -> bytes:
        """Turning all the earlier answers into text again would be most of the work of a write."""
        known, text = self._written
        if record.answers[: len(known)] != known:
            known, text = (), ""
        self._written = record.answers, ",".join(filter(None, (text, rows_text(record.answers[len(known) :]))))
        return record.text(self._written[1]).encode()

    def write(self, record: Record, content: bytes) -> None:
        write_whole(self.path, content)
        self._record, self._seen = record, self._look()

    def aside(self, why: str) -> Path:
        """A free name beside this one."""
        names = (self.path.with_name(f"{self.path.stem}-{why}-{n}.json") for n in count(1))
        return next(name for name in names if not name.exists())

    def _look(self) -> object:
        """Comparing bytes is far cheaper than parsing them."""
        return self.content()


class RoundsFile(RecordFile):
    """Too large even to compare at each answer. It changes only a few times a round, and nearly always in size."""

    def _look(self) -> object:
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
