"""The shipped puzzles and the learner's own: finding one, keeping one, and which to see next."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.course.folders import exercises_folder
from hokm_tutor.course.puzzles.difficulty import LEVELS
from hokm_tutor.course.puzzles.files import Sheet, puzzle_files, read_sheets, read_shipped, write_copy, write_puzzle
from hokm_tutor.course.puzzles.puzzle import CODE_LENGTH, ID_PREFIX, Puzzle
from hokm_tutor.game.folding import fold
from hokm_tutor.game.notation.decoding import file_bytes
from hokm_tutor.learner.home import write_whole
from hokm_tutor.learner.live.handed import handed_puzzle
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.locales import HokmError, Message, quote

MOST_IN_A_SET = 200
IN_A_ROW = 2  # solved unaided to go up a level, or missed to go down
_DAILY_LEVELS = (2, 3, 4)


class PuzzleSet(NamedTuple):
    puzzles: tuple[Puzzle, ...]
    faults: tuple[Message, ...]  # each names a file that was left out, and why


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """The shipped puzzles, in the order of their codes, which mixes kinds and themes.

    Returns a tuple. Each has `.id`, `.kind`, `.level`, `.themes`, `.aim`, its `.round` and the right first `.answers`.
    """
    found = (puzzle for path in puzzle_files(exercises_folder() / "puzzles") for puzzle in read_shipped(path))
    return tuple(sorted(found, key=lambda puzzle: puzzle.code))


def as_shipped(puzzle: Puzzle) -> Puzzle:
    """A shipped puzzle that was sent with its hidden hands dealt afresh is that puzzle still, under its own code."""
    question, seat = (puzzle.kind, puzzle.aim, puzzle.answers), puzzle.round.turn
    for one in puzzles() if puzzle.kind != "open" else ():
        if (one.kind, one.aim, one.answers) == question and one.round.view(seat) == puzzle.round.view(seat):
            return replace(one, title=puzzle.title)
    return puzzle


def own_folder() -> Path:
    """Where the editor saves. It and each folder in it is a set."""
    return this_tab().progress.home / "puzzles"


def received_folder() -> Path:
    """The set of what was pasted or opened on the puzzle page."""
    return own_folder() / "received"


def own_sets() -> list[Path]:
    folder = own_folder()
    try:
        inside = sorted(path for path in folder.iterdir() if path.is_dir() and not path.name.startswith("."))
    except OSError:
        return []
    return [folder, *inside]


def read_text(text: str | bytes) -> list[Puzzle]:
    """Every puzzle in a text, proven. One bad puzzle refuses them all."""
    if len(sheets := _sheets(text)) > MOST_IN_A_SET:
        raise HokmError("puzzles.refusal.too_many", most=MOST_IN_A_SET)
    return [as_shipped(sheet.puzzle) for sheet in sheets]


def read_folder(folder: Path) -> PuzzleSet:
    """Every puzzle file in a folder, in the order of their names. A bad one is named, and the rest still load."""
    loaded, faults = list[Puzzle](), list[Message]()
    for path in puzzle_files(folder):
        room = MOST_IN_A_SET - len(loaded) - len(faults)
        try:
            found = [as_shipped(sheet.puzzle) for sheet in _sheets(file_bytes(path))[: room + 1]]
        except HokmError as error:
            found = []
            faults.append(Message("puzzles.set.bad_file", name=quote(path.name), cause=error.message))
        loaded += found[:room]
        if not room or len(found) > room:
            faults.append(Message("puzzles.set.full", most=MOST_IN_A_SET, name=quote(path.name)))
            break
    return PuzzleSet(tuple({puzzle.code: puzzle for puzzle in loaded}.values()), tuple(faults))


def find_puzzle(name: str, among: Sequence[Puzzle] = ()) -> Puzzle:
    """The puzzle with this code or id: one of `among`, a shipped one, or an own one. No other is proven."""
    code = fold(str(name).strip().removeprefix(ID_PREFIX).rpartition("code=")[2]).upper()
    if len(code) == CODE_LENGTH:
        for puzzle in (*among, *puzzles()):
            if puzzle.code == code:
                return puzzle
        for sheet in _own_sheets(code):
            if sheet.code == code:
                return sheet.puzzle
    raise HokmError("puzzles.refusal.unknown_code", word=quote(name))


def save_puzzle(puzzle: Puzzle, folder: Path) -> tuple[Puzzle, Path]:
    """Write the text to send. It replaces only an earlier copy of itself, whose title it takes if it has none."""
    with _writing(folder):
        paths = (folder / f"{puzzle.code}{f'-{number}' * (number > 1)}.hokm" for number in count(1))
        path = next(at for at in paths if not (at.exists() and at.stat().st_size) or _only_sheet(at, puzzle.code))
        earlier = _only_sheet(path, puzzle.code)
        puzzle = replace(puzzle, title=puzzle.title or (earlier.title if earlier else ""))
        # A file that says the same stays as it was typed.
        if not (earlier and earlier.title == puzzle.title and earlier.fit_to_send):
            write_whole(path, write_puzzle(puzzle).encode())
    return puzzle, path


def keep_received(arrived: Iterable[Puzzle]) -> None:
    """Numbered as they arrive, which is the order of their set. One that comes again only gets its new title."""
    folder = received_folder()
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        paths = puzzle_files(folder)
        for puzzle in arrived:
            path = next((at for at in paths if at.stem.endswith(puzzle.code) and _only_sheet(at, puzzle.code)), None)
            if path is None:
                names = (folder / f"{number}-{puzzle.code}.hokm" for number in count(len(paths) + 1))
                paths.append(path := next(at for at in names if at not in paths))
            elif not puzzle.title:
                continue
            write_whole(path, write_copy(puzzle).encode())


def daily_puzzle(day: date | None = None) -> Puzzle:
    """It changes at midnight UTC, so that it is the same in every country."""
    pool = [puzzle for puzzle in puzzles() if puzzle.level in _DAILY_LEVELS]
    return pool[(day or datetime.now(UTC).date()).toordinal() % len(pool)]


def learners_level(tries: Iterable[tuple[str, bool, bool]]) -> int:
    """From each (id, right, hinted), oldest first. Only a first try counts, and never one that was to be expected."""
    levels = {puzzle.id: puzzle.level for puzzle in puzzles()}
    level, run = LEVELS[0], 0
    for name, right, hinted in tries:
        if (tried := levels.pop(name, None)) is None:
            continue
        if right and not hinted and tried >= level:
            run = max(run, 0) + 1
        elif not right and tried <= level:
            run = min(run, 0) - 1
        if abs(run) == IN_A_ROW:
            level, run = min(max(level + run // IN_A_ROW, LEVELS[0]), LEVELS[-1]), 0
    return level


@lru_cache(maxsize=10 * MOST_IN_A_SET)
def _sheets(text: str | bytes) -> tuple[Sheet, ...]:
    """A sheet keeps its code and its proof, so neither is worked out again until the text changes."""
    return tuple(islice(read_sheets(text), MOST_IN_A_SET + 1))


def _own_sheets(code: str) -> Iterator[Sheet]:
    """One that the teacher of a live class has set comes first, then those in a file named after the code."""
    if text := handed_puzzle(code):
        yield from _sheets(text)
    paths: list[Path] = []
    for folder in own_sets():
        with suppress(HokmError):
            paths += puzzle_files(folder)
    for path in sorted(paths, key=lambda path: code not in path.name):
        with suppress(HokmError):  # the set's own page names a bad file
            yield from _sheets(file_bytes(path))


def _only_sheet(path: Path, code: str) -> Sheet | None:
    """The puzzle with this code, if it is all that the file holds."""
    with suppress(HokmError):
        first, *others = _sheets(file_bytes(path))
        return first if not others and as_shipped(first.puzzle).code == code else None
    return None


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise HokmError("puzzles.refusal.not_saved", path=quote(path), cause=error.strerror or error) from None
