"""Puzzle files: a `.hokm` position under a few more keys. A file may hold several, and a folder is a set."""

import re
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.course.puzzles.aims import AIMS, KINDS
from hokm_tutor.course.puzzles.puzzle import Puzzle, make_puzzle
from hokm_tutor.game.cards import Card, Cards
from hokm_tutor.game.folding import clean, fold
from hokm_tutor.game.notation import read_game
from hokm_tutor.game.notation.decoding import file_bytes, text_lines
from hokm_tutor.game.notation.entries import Line, reading, refusal
from hokm_tutor.game.round import Round
from hokm_tutor.locales import HokmError, Message, quote

VERSION = 1
SUFFIXES = (".hokm", ".txt")
MOST_IN_A_SET = 200
_FORMAT = "Puzzle format"
_KEYS = {fold(key): key for key in (_FORMAT, "Kind", "Aim", "Code", "Level", "Themes", "Answers")}
_HAND = re.compile("^(?:South|East|North|West):", re.MULTILINE)
_KEYED = re.compile(r"([^:=\t]{1,40})[:=\t]([^#]*)")


class Sheet(NamedTuple):
    """What a text says of one puzzle, before any proof."""

    round: Round
    title: str
    kind: str | None
    aim: str | None
    first_line: int


class PuzzleSet(NamedTuple):
    puzzles: tuple[Puzzle, ...]
    faults: tuple[Message, ...]  # each names a file that was left out, and why


def write_puzzle(puzzle: Puzzle) -> str:
    found = (puzzle.code, puzzle.level, " ".join(puzzle.themes), puzzle.answers)
    values = zip(_KEYS.values(), (VERSION, puzzle.kind, puzzle.aim, *found), strict=True)
    return "".join(f"{key + ':':9} {value}".rstrip() + "\n" for key, value in values) + puzzle.position


def read_shipped(path: Path) -> Iterator[Puzzle]:
    """A file just as the miner wrote it. Its answers are taken on trust, because the tests prove them."""
    for block in path.read_text(encoding="utf-8").split(f"{_FORMAT}: {VERSION}\n")[1:]:
        *head, position = block.split("\n", len(_KEYS) - 1)
        kind, aim, code, level, themes, answers = (line.partition(":")[2].strip() for line in head)
        yield Puzzle(
            code=code,
            kind=kind,
            aim=aim,
            players=len(_HAND.findall(position)),
            level=int(level),
            themes=tuple(themes.split()),
            answers=Cards(map(Card, answers.split())),
            position=position.rstrip() + "\n",
        )


def read_sheets(text: str | bytes) -> Iterator[Sheet]:
    """The puzzles in a text however it was typed or saved. A plain game is one, with no kind and no aim."""
    lines, keys, start = text_lines(text), dict[str, Line](), 0
    for at, line in enumerate(lines):
        keyed = _KEYED.match(clean(line))
        if keyed and (key := _KEYS.get(fold(keyed[1]))):
            value = Line(at + 1, keyed[2].strip(":= \t"))
            if key == _FORMAT:
                _check_version(value)
                if key in keys:
                    yield _sheet(keys, lines[:at], start)
                    keys, start = {}, at
            elif key in keys:
                raise refusal(value, "notation.key_twice", name=key, first=keys[key].number)
            keys[key], lines[at] = value, ""  # blank, so that the other lines keep their numbers
    yield _sheet(keys, lines, start)


def read_puzzles(text: str | bytes) -> Iterator[Puzzle]:
    """Each is proven afresh: the code, level, themes and answers in the text are only for its reader."""
    for position, title, kind, aim, first_line in read_sheets(text):
        with reading(Line(first_line, "")) if first_line > 1 else nullcontext():
            if kind is None or aim is None:
                raise HokmError("puzzles.refusal.no_kind", kinds=KINDS, aims=tuple(AIMS))
            yield make_puzzle(position, kind, aim, title)


def read_folder(folder: Path) -> PuzzleSet:
    """Every puzzle file in a folder, in the order of their names. A bad one is named, and the rest still load."""
    puzzles, faults = list[Puzzle](), list[Message]()
    for path in puzzle_files(folder):
        room = MOST_IN_A_SET - len(puzzles) - len(faults)
        try:
            found = list(islice(read_puzzles(file_bytes(path)), room + 1))
        except HokmError as error:
            found = []
            faults.append(Message("puzzles.set.bad_file", name=quote(path.name), cause=error.message))
        puzzles += found[:room]
        if not room or len(found) > room:
            faults.append(Message("puzzles.set.full", most=MOST_IN_A_SET, name=quote(path.name)))
            break
    return PuzzleSet(tuple({puzzle.code: puzzle for puzzle in puzzles}.values()), tuple(faults))


def puzzle_files(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and not path.is_dir()]
    except OSError as error:
        raise HokmError("puzzles.set.no_folder", path=quote(folder), cause=error.strerror or error) from None
    # 2.hokm comes before 10.hokm. A Mac leaves a hidden twin beside each file that it copies.
    shown = (path for path in paths if not path.name.startswith("."))
    return sorted(shown, key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(9), path.name.casefold()))


def _sheet(keys: dict[str, Line], lines: list[str], start: int) -> Sheet:
    kind, aim = _word(keys.get("Kind"), KINDS), _word(keys.get("Aim"), AIMS)
    record = read_game("\n" * start + "\n".join(lines[start:]))
    position = record.game if isinstance(record.game, Round) else record.game.round
    return Sheet(position, record.title, kind, aim, start + 1)


def _word(line: Line | None, known: Collection[str]) -> str | None:
    if line and fold(line.text) not in known:
        raise refusal(line, "puzzles.refusal.unknown_word", word=quote(line.text), known=tuple(known))
    return line and fold(line.text)


def _check_version(line: Line) -> None:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", line.text):
        raise refusal(line, "notation.bad_format", word=quote(line.text), known=VERSION)
    if int(line.text) > VERSION:
        raise refusal(line, "notation.newer_format", version=int(line.text), known=VERSION)
