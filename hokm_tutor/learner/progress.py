"""What one learner has done, kept in JSON files that several tabs may share.

The finished rounds have a file of their own, so that keeping an answer or a move never writes them.
"""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from hokm_tutor.learner.home import learner_home, write_whole
from hokm_tutor.learner.kept_round import both_rounds
from hokm_tutor.learner.record import Answer, Record, free_name, salvage
from hokm_tutor.learner.record_file import MOST_BYTES, RecordFile, RoundsFile
from hokm_tutor.locales import HokmError, Message

FIRST_LEARNER = 1
_LOCK_SECONDS = 10
_CURRENT = "progress-current.txt"


class Progress:
    """Every read sees the file as it is now, and every write changes only its own part, under a lock.

    It belongs for good to the learner who was current when it was made, so an open tab never credits another.
    Trouble with the file never stops play: it is reported through `notices`.
    """

    def __init__(self, home: Path | None = None, learner: int | None = None) -> None:
        self.home = home or learner_home()
        self.learner = learner or _current_learner(self.home)
        self.path = _path(self.home, self.learner)
        self._main = RecordFile(self.path)
        self._rounds = RoundsFile(self.path.with_name(f"{self.path.stem}-rounds.json"))
        self.tab_class: str | None = None  # the class that this tab is in, even if another tab joins another
        self.listeners: list[Callable[[Answer], object]] = []  # each hears every answer as it is given
        self._notices: list[Message] = []
        self._unkept: dict[str, str] = {}  # settings that could not be written, which still hold on this page

    def tell(self, notice: Message) -> None:
        self._notices.append(notice)

    def notices(self) -> tuple[Message, ...]:
        """What the learner should be told about the file since this was last asked."""
        told, self._notices = tuple(dict.fromkeys(self._notices)), []
        return told

    def record(self, exercise: str, *, right: bool, hinted: bool = False, topic: str = "") -> None:
        answer = Answer.now(exercise, right=right, hinted=hinted, topic=topic)
        self.change(lambda record: replace(record, answers=(*record.answers, answer)))
        for listener in self.listeners:
            listener(answer)

    def tries(self) -> list[tuple[str, bool, bool]]:
        """Each answer as (id, right, hinted), the oldest first."""
        return [answer[:3] for answer in self.read().answers]

    def solved(self) -> frozenset[str]:
        return frozenset(answer.id for answer in self.read().answers if answer.right)

    def setting(self, name: str) -> str | None:
        return self._unkept.get(name, self.read().settings.get(name))

    def remember(self, name: str, value: str) -> None:
        self._unkept[name] = value
        if self.change(lambda record: replace(record, settings={**record.settings, name: value})):
            del self._unkept[name]

    def matches(self) -> dict[str, dict[str, str]]:
        """The kept matches by name, the latest last."""
        return {name: dict(match) for name, match in self.read().matches.items()}

    def keep_match(self, name: str, match: dict[str, str] | None, *, replacing: dict[str, str] | None) -> str | None:
        """Store a match, or drop it with `None`. Returns its name, or `None` if the file could not be written.

        If another tab has played on since this one stored `replacing`, both are kept, this one under a new name.
        """

        def keep(record: Record) -> Record:
            nonlocal name
            matches = dict(record.matches)
            if matches.get(name, replacing) != replacing:
                name = free_name(name, matches)
            matches.pop(name, None)
            return replace(record, matches=matches if match is None else {**matches, name: dict(match)})

        return name if self.change(keep) else None

    def read(self) -> Record:
        """The record; or an empty one, and a notice of why."""
        try:
            return self.read_whole()
        except HokmError as error:
            self.tell(error.message)
            return Record()

    def read_whole(self) -> Record:
        """The same, but refusing where it cannot be read."""
        if not self.path.exists():
            return Record()
        try:
            with ExitStack() as reading:
                with suppress(OSError):  # a folder that cannot be written takes no lock, and needs none
                    reading.enter_context(self._lock())
                return self._load()
        except OSError as error:
            raise HokmError(self._cause(error)) from None

    def label(self) -> Record:
        """The name and identity, for a list of learners. A damaged file is left for its own learner to hear of."""
        try:
            with suppress(HokmError):
                return self._main.read()
            return salvage(self._main.content())
        except OSError:
            return Record()

    def change(self, edit: Callable[[Record], Record]) -> bool:
        """Store an edit of the record as it is now, or leave a notice. Says whether it was stored."""
        try:
            self.insist(edit)
        except HokmError as error:
            self.tell(error.message)
            return False
        return True

    def insist(self, edit: Callable[[Record], Record]) -> None:
        """The same, but refusing where it cannot be stored."""
        try:
            self.home.mkdir(parents=True, exist_ok=True)
            with self._lock():
                if self._rounds.path.exists() and not self.path.exists():  # of a learner who has been removed
                    self._rounds.path.rename(self._rounds.aside("old"))
                self._store(edit(self._load()))
        except OSError as error:
            raise HokmError(self._cause(error)) from None

    def reset(self) -> Path:
        """Start afresh under the same name, and return where the old record is kept."""
        kept = self.path

        def wipe(record: Record) -> Record:
            nonlocal kept
            kept = self._main.aside("old")
            write_whole(kept, record.text().encode())
            return Record(name=record.name, settings=record.identified if record.identity else {})

        self.insist(wipe)
        return kept

    def make_current(self) -> None:
        """Pages opened from now on are this learner's."""
        try:
            self.home.mkdir(parents=True, exist_ok=True)
            with FileLock(self.home / "progress-current.lock", timeout=_LOCK_SECONDS):
                write_whole(self.home / _CURRENT, str(self.learner).encode())
        except OSError as error:
            self.tell(self._cause(error))

    def _lock(self) -> FileLock:
        return FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS)

    def _load(self) -> Record:
        record, rounds = self._sound(self._main), self._sound(self._rounds).rounds
        # An earlier release kept its rounds with the rest, and so does an export. The next write moves them.
        return replace(record, rounds=both_rounds(rounds, record.rounds) if record.rounds else rounds)

    def _sound(self, file: RecordFile) -> Record:
        """What the file holds. A damaged one is set aside."""
        try:
            return file.read()
        except HokmError as error:
            if error.message.key == "mastery.file.newer":
                raise HokmError("table.progress.newer", path=file.path) from None
        # The learner keeps their name, and their number is not given to the next one.
        saved = salvage(file.content())
        self.tell(Message("table.progress.damaged", path=file.path.rename(file.aside("damaged"))))
        file.write(saved, saved.text().encode())
        return saved

    def _store(self, record: Record) -> None:
        """Writes only what has changed. The rounds go first, so that moving them there cannot lose them."""
        parts = {self._rounds: Record(rounds=record.rounds), self._main: replace(record, rounds={})}
        changed = {file: file.encode(part) for file, part in parts.items() if part != file.read()}
        if not self.path.exists():
            changed[self._main] = self._main.encode(parts[self._main])
        if sum(len(changed[file]) if file in changed else file.size for file in parts) > MOST_BYTES:
            raise HokmError("mastery.file.full", path=self.path)
        for file, content in changed.items():
            file.write(parts[file], content)

    def _cause(self, error: OSError) -> Message:
        return Message("table.progress.unusable", path=self.path, cause=error.strerror or error)


def _path(home: Path, learner: int) -> Path:
    return home / ("progress.json" if learner == FIRST_LEARNER else f"progress-{learner}.json")


def _current_learner(home: Path) -> int:
    try:
        return max(FIRST_LEARNER, int((home / _CURRENT).read_bytes()[:6]))
    except (OSError, ValueError):
        return FIRST_LEARNER
