"""The shipped puzzles, and which of them a learner should see next."""

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path

from hokm_tutor.course.folders import exercises_folder
from hokm_tutor.course.puzzles.difficulty import LEVELS
from hokm_tutor.course.puzzles.files import puzzle_files, read_folder, read_shipped
from hokm_tutor.course.puzzles.puzzle import CODE_LENGTH, ID_PREFIX, Puzzle
from hokm_tutor.game.folding import fold
from hokm_tutor.learner.home import learner_home
from hokm_tutor.locales import HokmError, quote

IN_A_ROW = 2  # solved unaided to go up a level, or missed to go down
_DAILY_LEVELS = (2, 3, 4)


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """The shipped puzzles, in the order of their codes, which mixes kinds and themes."""
    found = (puzzle for path in puzzle_files(exercises_folder() / "puzzles") for puzzle in read_shipped(path))
    return tuple(sorted(found, key=lambda puzzle: puzzle.code))


def own_folder() -> Path:
    """Where the editor saves. It and each folder in it is a set."""
    return learner_home() / "puzzles"


def own_sets() -> list[Path]:
    folder = own_folder()
    try:
        inside = sorted(path for path in folder.iterdir() if path.is_dir() and not path.name.startswith("."))
    except OSError:
        return []
    return [folder, *inside]


def find_puzzle(name: str, among: Sequence[Puzzle] = ()) -> Puzzle:
    """The puzzle with this code or id: one of `among`, a shipped one, or one in the learner's own sets."""
    code = fold(str(name).strip().removeprefix(ID_PREFIX).rpartition("code=")[2]).upper()
    if len(code) == CODE_LENGTH:
        for puzzle in (*among, *puzzles()):
            if puzzle.code == code:
                return puzzle
        for folder in own_sets():
            for puzzle in read_folder(folder).puzzles:
                if puzzle.code == code:
                    return puzzle
    raise HokmError("puzzles.refusal.unknown_code", word=quote(name))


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
