"""Puzzles as text: a `.hokm` position under a few more keys. A text may hold several."""

import re
from collections.abc import Collection, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hokm_tutor.course.puzzles.aims import AIMS, KINDS
from hokm_tutor.course.puzzles.puzzle import Puzzle, code_of, make_puzzle, trimmed
from hokm_tutor.course.puzzles.veiling import veiled
from hokm_tutor.game.cards import Card, Cards
from hokm_tutor.game.folding import clean, fold
from hokm_tutor.game.notation import read_game, write_game
from hokm_tutor.game.notation.decoding import asking_for_utf8
from hokm_tutor.game.notation.entries import TextLine, check_version, entry, reading, refusal
from hokm_tutor.game.notation.keys import Key
from hokm_tutor.game.notation.pasting import pasted_lines
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_cards
from hokm_tutor.game.state import Phase
from hokm_tutor.game.words import MOVE_NAMES
from hokm_tutor.locales import LANGUAGES, HokmError, Message, quote

VERSION = 1
SUFFIXES = (".hokm", ".txt")
_FORMAT = "Puzzle format"
_KEYS = {fold(key): key for key in (_FORMAT, "Kind", "Aim", "Code", "Level", "Themes", "Answers")}
# Typed by hand, these must not pass for a title, which the solver sees.
_SPELLINGS = (
    _KEYS | {"theme": "Themes"} | {fold(word): "Answers" for word in ("answer", "solution", "جواب", "תשובה", "פתרון")}
)
_HAND = re.compile("^(?:South|East|North|West):", re.MULTILINE)
_KEYED = re.compile(r"([^:=\t]{1,40})[:=\t]([^#]*)")


@dataclass(frozen=True)
class Sheet:
    """What a text says of one puzzle, before any proof."""

    rounds: tuple[Round, ...]  # of a match, those that have reached their play
    title: str
    kind: str | None
    aim: str | None
    first_line: int
    tells: bool  # it names answers or themes

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def fit_to_send(self) -> bool:
        return not self.tells and self.round == veiled(self.round, self.kind or "open")

    @cached_property
    def code(self) -> str | None:
        """The code that it has if it is a puzzle, which takes no proof to tell."""
        if self.kind is None or self.aim is None or self.round.phase is not Phase.PLAY or not self.round.scored:
            return None
        return code_of(trimmed(self.round, self.kind), self.kind, self.aim)

    @cached_property
    def puzzle(self) -> Puzzle:
        """Proven afresh: any code, level, themes and answers in the text count for nothing."""
        with reading(TextLine(self.first_line, "")) if self.first_line > 1 else nullcontext():
            if self.kind is None or self.aim is None:
                raise HokmError("puzzles.refusal.no_kind", kinds=KINDS, aims=tuple(AIMS))
            return make_puzzle(self.round, self.kind, self.aim, self.title)


def write_puzzle(puzzle: Puzzle) -> str:
    """The text to send: the question alone, with no answer, no theme and no hand that its solver may not see."""
    # The sender cannot know the reader's language.
    remarks = [f"# {Message('puzzles.send.veiled').text(lang)}\n" for lang in LANGUAGES if puzzle.kind != "open"]
    return _head(puzzle) + "".join(remarks) + write_game(veiled(puzzle.round, puzzle.kind), title=puzzle.title)


def puzzle_file(puzzle: Puzzle) -> tuple[str, str]:
    """The name and the text of the file to send."""
    return f"{puzzle.code}.hokm", write_puzzle(puzzle)


def write_copy(puzzle: Puzzle) -> str:
    """The question with the cards just as they came, so that it keeps its code."""
    return _head(puzzle) + write_game(puzzle.round, title=puzzle.title)


def write_shipped(puzzle: Puzzle) -> str:
    return _head(puzzle, puzzle.code, puzzle.level, " ".join(puzzle.themes), puzzle.answers) + puzzle.position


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
    lines = pasted_lines(text)
    with asking_for_utf8(text):
        yield from _sheets(lines)


def _sheets(lines: list[str]) -> Iterator[Sheet]:
    keys, start = dict[str, TextLine](), 0
    for at, line in enumerate(lines):
        keyed = _KEYED.match(clean(line))
        if keyed and (key := _SPELLINGS.get(fold(keyed[1]))):
            value = TextLine(at + 1, keyed[2].strip(":= \t"))
            if key == _FORMAT:
                check_version(value, VERSION)
                if key in keys:
                    end = _end_of_game(lines[:at], start, keys[key].number)
                    yield _sheet(keys, lines[:end], start)
                    keys, start = {}, end
            elif key in keys:
                raise refusal(value, "notation.key_twice", name=key, first=keys[key].number)
            keys[key], lines[at] = value, ""  # blank, so that the other lines keep their numbers
    yield _sheet(keys, lines, start)


def puzzle_files(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and not path.is_dir()]
    except OSError as error:
        raise HokmError("puzzles.set.no_folder", path=quote(folder), cause=error.strerror or error) from None
    # 2.hokm comes before 10.hokm. A Mac leaves a hidden twin beside each file that it copies.
    shown = (path for path in paths if not path.name.startswith("."))
    return sorted(shown, key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(9), path.name.casefold()))


def _head(puzzle: Puzzle, *more: object) -> str:
    values = zip(_KEYS.values(), (VERSION, puzzle.kind, puzzle.aim, *more), strict=False)
    return "".join(f"{key + ':':9} {value}".rstrip() + "\n" for key, value in values)


def _end_of_game(lines: list[str], start: int, format_line: int) -> int:
    """Where the next puzzle's title begins. A `Title` line is the next one's only if this one's stands on top too."""
    titles_on_top, end = any(entry(0, line).line.text for line in lines[start:format_line]), len(lines)
    for at in range(len(lines) - 1, format_line - 1, -1):
        key, (_, text) = entry(at + 1, lines[at])
        if not (titles_on_top and key is Key.TITLE) and (key or _is_moves(text)):
            break
        end = at if text else end
    return end


def _is_moves(text: str) -> bool:
    """Half the words will do, so that a mistyped last trick is refused, and never passes for a title."""
    words = text.replace(",", " ").split()
    return bool(words) and (_is_move(text) or 2 * sum(map(_is_move, words)) >= len(words))


def _is_move(text: str) -> bool:
    with suppress(HokmError):
        return fold(text) in MOVE_NAMES or bool(parse_cards(text))
    return False


def _sheet(keys: dict[str, TextLine], lines: list[str], start: int) -> Sheet:
    kind, aim = _word(keys.get("Kind"), KINDS), _word(keys.get("Aim"), AIMS)
    record = read_game("\n" * start + "\n".join(lines[start:]))
    rounds = (record.game,) if isinstance(record.game, Round) else record.game.rounds
    played = tuple(one for one in rounds if one.phase in (Phase.PLAY, Phase.OVER))
    return Sheet(played or rounds, record.title, kind, aim, start + 1, "Answers" in keys or "Themes" in keys)


def _word(line: TextLine | None, known: Collection[str]) -> str | None:
    if line and fold(line.text) not in known:
        raise refusal(line, "puzzles.refusal.unknown_word", word=quote(line.text), known=tuple(known))
    return line and fold(line.text)
