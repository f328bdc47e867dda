"""A class's results, from the files that its pupils hand in. Each file is a learner's record, cut down."""

import time
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path, PurePath
from typing import NamedTuple, TypeAlias

from hokm_tutor.course.classroom.problems import find_problem
from hokm_tutor.course.coding.standing import coding_mastery, coding_titles
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.mastery.skills import Mastery, first_tries, mastery, skills
from hokm_tutor.game.folding import clean
from hokm_tutor.learner.class_code import SETTING, code_in, drill_seed
from hokm_tutor.learner.record import IDENTITY, LONGEST_NAME, Answer, Record, file_stem, read_record, tidy_name
from hokm_tutor.learner.record_file import MOST_BYTES
from hokm_tutor.locales import HokmError, Message, quote

LARGEST_RESULT = 2_000_000  # bytes, not counting the games in a full export
MOST_FILES = 2000
MOST_MISSED = 6
MOST_OTHER_SKILLS = 40  # a pupil's file may name any number
_MOST_LOOKED_UP = 200
_MADE = "handed-in"  # nanoseconds since 1970: the latest of a pupil's files has the right name

HandedIn: TypeAlias = tuple[str, bytes | Message]  # a file's name, and its content or why that cannot be had


class Pupil(NamedTuple):
    name: str
    code: str | None
    skills: dict[str, Mastery]

    def skill(self, name: str) -> Mastery:
        return self.skills.get(name, Mastery())

    @property
    def answers(self) -> int:
        return sum(skill.answers for skill in self.skills.values())

    @property
    def right(self) -> int:
        return sum(skill.right for skill in self.skills.values())


class Missed(NamedTuple):
    id: str
    title: Message
    missed: int  # pupils whose first try was wrong
    tried: int


@dataclass(frozen=True)
class ClassResults:
    pupils: tuple[Pupil, ...]
    missed: tuple[Missed, ...]
    notices: tuple[Message, ...]

    @property
    def skills(self) -> tuple[str, ...]:
        """Those that somebody has begun: the course's, Hokm in Python's, and the other lessons that most pupils did."""
        known = (*skills(), *coding_titles())
        begun = Counter(name for pupil in self.pupils for name, skill in pupil.skills.items() if is_begun(skill))
        others = [name for name, _ in begun.most_common() if name not in known]
        return *(name for name in known if name in begun), *sorted(others[:MOST_OTHER_SKILLS])

    def share_right(self, skill: str) -> float | None:
        """Of all the class's first tries. There are none in a skill that was only tested out of."""
        tries = sum(pupil.skill(skill).answers for pupil in self.pupils)
        return sum(pupil.skill(skill).right for pupil in self.pupils) / tries if tries else None


class _Paper(NamedTuple):
    file: str
    record: Record
    name: str  # in the one form that every keyboard's spelling of it has
    answers: frozenset[Answer]

    @property
    def made(self) -> str:
        return self.record.settings.get(_MADE, "")

    def replaces(self, other: "_Paper") -> bool:
        """Two of the three must agree: pupils may share a name, and a copied folder gives them one identity."""
        identity = self.record.identity
        same_identity, same_name = bool(identity) and identity == other.record.identity, self.name == other.name
        return (same_identity and same_name) or ((same_identity or same_name) and other.answers <= self.answers)


def is_begun(skill: Mastery) -> bool:
    return skill.answers > 0 or skill.tested_out


def skills_in(answers: Sequence[Answer]) -> dict[str, Mastery]:
    return mastery(answers, others=True) | coding_mastery(answers)


def very_first_tries(answers: Sequence[Answer]) -> dict[str, bool]:
    return {answer.id: answer.right for answer in reversed(answers)}


def misses(pupils_firsts: Iterable[Mapping[str, bool]]) -> list[tuple[str, int, int]]:
    """Each id with how many missed it and how many tried it, the most missed first."""
    tried, missed = Counter[str](), Counter[str]()
    for firsts in pupils_firsts:
        tried.update(firsts.keys())
        missed.update(name for name, right in firsts.items() if not right)
    worst = sorted(missed, key=lambda name: (-missed[name], tried[name], name))[:_MOST_LOOKED_UP]
    return [(name, missed[name], tried[name]) for name in worst]


def hand_in(record: Record, code: str | None) -> tuple[str, str]:
    """The name and text of a pupil's file. It has no matches, and none of the learner's own settings."""
    settings = {SETTING: code or "", IDENTITY: record.identity or "", _MADE: str(time.time_ns())}
    small = Record(name=record.name, answers=tuple(first_tries(record.answers)), settings=settings)
    return f"{file_stem(f'hokm {record.name}')}.json", small.text()


def folder_files(folder: Path, *, but: Container[Path] = ()) -> Iterator[HandedIn]:
    """Folders inside are read too, since a school's site often gives each pupil one."""
    try:
        next(folder.iterdir(), None)  # a search would pass over a folder that is missing
        found = (path for path in folder.rglob("*") if not _is_hidden(path.relative_to(folder)) and not path.is_dir())
        paths = sorted(islice((path for path in found if path not in but), MOST_FILES + 1))
    except (OSError, ValueError) as error:
        raise HokmError("classroom.no_folder", path=quote(folder), why=getattr(error, "strerror", error)) from None
    if len(paths) > MOST_FILES:
        raise HokmError("classroom.results.too_many", most=MOST_FILES)
    return ((path.relative_to(folder).as_posix(), _content(path)) for path in paths)


def too_large() -> Message:
    return Message("classroom.results.too_large", megabytes=LARGEST_RESULT // 10**6)


def gather(files: Iterable[HandedIn]) -> ClassResults:
    notices: list[Message] = []
    papers: list[_Paper] = []
    for name, content in files:
        file = quote(tidy_name(name))
        try:
            record = _read(content)
        except HokmError as error:
            notices.append(Message("classroom.results.left_out", file=file, cause=error.message))
        else:
            papers.append(_Paper(file, record, clean(record.name).casefold(), frozenset(record.answers)))
    papers = _without_repeats(papers, notices)
    papers.sort(key=lambda paper: clean(_name(paper)).casefold())
    pupils = _pupils(papers, notices)
    return ClassResults(pupils, tuple(islice(_most_missed(papers), MOST_MISSED)), tuple(notices))


def _is_hidden(path: PurePath) -> bool:
    return any(part.startswith((".", "__MACOSX", "~$")) or part in ("Thumbs.db", "desktop.ini") for part in path.parts)


def _content(path: Path) -> bytes | Message:
    try:
        if not path.is_file():  # reading a pipe would never end
            return Message("mastery.file.foreign")
        if (size := path.stat().st_size) > MOST_BYTES:
            return too_large()
        return path.read_bytes() if size <= LARGEST_RESULT else _without_games(path.read_bytes())
    except OSError as error:
        return Message("notation.cannot_open", path=quote(tidy_name(path.name)), why=error.strerror)


def _without_games(content: bytes) -> bytes | Message:
    """The page does the same to a large file that is dropped on it."""
    with suppress(HokmError):
        small = replace(read_record(content), matches={}, rounds={}, mistakes={}).text().encode()
        if len(small) <= LARGEST_RESULT:
            return small
    return too_large()


def _read(content: bytes | Message) -> Record:
    if isinstance(content, Message):
        raise HokmError(content)
    return read_record(content)


def _name(paper: _Paper) -> str:
    return paper.record.name or PurePath(paper.file).stem[:LONGEST_NAME]


def _without_repeats(papers: list[_Paper], notices: list[Message]) -> list[_Paper]:
    """Each pupil's latest file; of those that do not say when they were made, the fullest."""
    kept: list[_Paper] = []
    for paper in sorted(papers, key=lambda paper: (paper.made, len(paper.answers), -len(paper.file)), reverse=True):
        if fuller := next((other for other in kept if other.replaces(paper)), None):
            key = "classroom.results.repeated" if paper.answers == fuller.answers else "classroom.results.older"
            notices.append(Message(key, file=paper.file, other=fuller.file))
        else:
            kept.append(paper)
    return kept


def _pupils(papers: Sequence[_Paper], notices: list[Message]) -> tuple[Pupil, ...]:
    codes = [code_in(paper.record.settings) for paper in papers]
    usual = Counter(drill_seed(code) for code in codes if code).most_common(1)
    pupils, seen = [], Counter[str]()
    for paper, code in zip(papers, codes, strict=True):
        name = _name(paper)
        seen[folded := clean(name).casefold()] += 1
        if seen[folded] > 1:
            name = f"{name} ({seen[folded]})"
            notices.append(Message("classroom.results.namesake", file=paper.file, name=name))
        if code and drill_seed(code) != usual[0][0]:
            notices.append(Message("classroom.results.other_class", file=paper.file, code=code))
        pupils.append(Pupil(name, code, skills_in(paper.record.answers)))
    return tuple(pupils)


def _most_missed(papers: Sequence[_Paper]) -> Iterator[Missed]:
    """By each pupil's very first try. What the projector cannot show, such as a short game, is passed over."""
    read = cache(read_lesson)
    for name, missed, tried in misses(very_first_tries(paper.record.answers) for paper in papers):
        try:
            yield Missed(name, find_problem(name, read).title, missed, tried)
        except HokmError:
            continue
