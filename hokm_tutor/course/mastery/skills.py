"""One score for each skill, worked out from the answers. A skill is what one lesson teaches, and has its name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from hokm_tutor.course.lessons.exercises import Words
from hokm_tutor.course.lessons.reading import START, read_course
from hokm_tutor.learner.record import Answer

MASTERED = 0.8
WEAK = 0.6
STEP = 0.2  # of the way from the score to an answer's credit
HINTED_CREDIT = 0.5
PUZZLE, MISTAKE, TESTED_OUT = "puzzle/", "mistake/", "/tested-out"
CODING = "python:"  # begins the id of an exercise in Hokm in Python
MASTER = "master:"  # and of a master deal
_QUARTER_HOUR = 900  # seconds. In every time zone, a day begins with one
_HARD_MISS_STEP = STEP / 4  # puzzles and matches are meant to stretch, so a miss there says less


class Mastery(NamedTuple):
    score: float = 0.0  # from 0 to 1
    answers: int = 0  # that counted
    misses: int = 0  # of drills
    tested_out: bool = False
    right: int = 0  # of the answers that counted

    @property
    def mastered(self) -> bool:
        return self.score >= MASTERED

    @property
    def weak(self) -> bool:
        """A low score with no miss in it is only a skill just begun."""
        return self.score < WEAK and self.misses > 0


@cache
def skills() -> tuple[str, ...]:
    return tuple(listing.name for listing in read_course())


def skill_title(skill: str) -> Words:
    return read_course()[skills().index(skill)].title


def skill_of(answer: Answer) -> str | None:
    """None for what lies outside the course, such as a teacher's own lesson."""
    return _skill_by_topic().get(answer.topic or answer.id.partition("/")[0])


@cache
def _skill_by_topic() -> dict[str, str]:
    return {topic: listing.name for listing in read_course() for topic in (listing.name, *listing.topics)}


def is_drill(answer: Answer) -> bool:
    return not answer.id.startswith((PUZZLE, MISTAKE, MASTER))


def day_of(answer: Answer) -> date:
    return _day(answer.at // _QUARTER_HOUR)


@lru_cache(maxsize=65_536)  # each pass over a long record must find them all again
def _day(quarter_hour: int) -> date:
    return date.fromtimestamp(quarter_hour * _QUARTER_HOUR)


def credit(answer: Answer) -> float:
    return 0.0 if not answer.right else HINTED_CREDIT if answer.hinted else 1.0


def first_tries(answers: Iterable[Answer]) -> Iterator[Answer]:
    """Each exercise's first answer of each day. A second try, with the reason still on show, proves nothing.

    Code is another matter: its pass is kept too.
    """
    seen = set()
    for answer in answers:
        name, right, _, at, _ = answer
        if (key := (name, _day(at // _QUARTER_HOUR), right and name.startswith(CODING))) not in seen:
            seen.add(key)
            yield answer


def other_skill_of(answer: Answer) -> str | None:
    """For an answer outside the course, the lesson that its id begins with: a teacher's own, say."""
    lesson, slash, _ = answer.id.partition("/")
    return lesson if slash and is_drill(answer) and lesson != START else None


def mastery(answers: Iterable[Answer], *, others: bool = False) -> dict[str, Mastery]:
    """Every skill in the order of the course, and with `others` those outside it. `answers` come oldest first."""
    return {skill: mastery_of(skill, tries) for skill, tries in tries_by_skill(tuple(answers), others).items()}


@lru_cache(maxsize=1)
def tries_by_skill(answers: tuple[Answer, ...], others: bool) -> Mapping[str, Sequence[Answer]]:
    """The start page asks three times: for its menu, its path and its review."""
    by_skill: dict[str, list[Answer]] = {skill: [] for skill in skills()}
    for answer in first_tries(answers):
        if skill := skill_of(answer) or (other_skill_of(answer) if others else None):
            by_skill.setdefault(skill, []).append(answer)
    return by_skill


def mastery_of(skill: str, tries: Iterable[Answer]) -> Mastery:
    score, counted, misses, tested_out, right = Mastery()
    the_test = f"{skill}{TESTED_OUT}"
    for answer in tries:
        if answer.right and answer.id == the_test:
            score, tested_out = max(score, MASTERED), True
        elif answer.right:
            score, counted, right = score + STEP * (credit(answer) - score), counted + 1, right + 1
        else:
            score -= (STEP if is_drill(answer) else _HARD_MISS_STEP) * score
            counted, misses = counted + 1, misses + is_drill(answer)
    return Mastery(score, counted, misses, tested_out, right)
