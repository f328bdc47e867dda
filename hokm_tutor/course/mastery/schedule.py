"""The one review queue. Nothing of it is stored: the answers are replayed through FSRS, a day at a time.

FSRS keeps its default weights and its target of 90% recall. A day's answers to an item count as one review.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from statistics import fmean
from typing import Literal, NamedTuple

from fsrs import Card, Rating, Scheduler

from hokm_tutor.course.mastery.skills import (
    PUZZLE,
    credit,
    day_of,
    first_tries,
    is_drill,
    mastery_of,
    skill_of,
    tries_by_skill,
)
from hokm_tutor.learner.class_code import drill_seed
from hokm_tutor.learner.record import Answer, Record

DRILLS_A_SKILL = 3
_GONE = "gone:"
_A_DAY = timedelta(1)
_GOOD, _HARD = 0.8, 0.5  # a day's mean credit
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False)


class Item(NamedTuple):
    due: date
    kind: Literal["skill", "puzzle", "mistake"]
    name: str  # the skill, or the id
    missed: date = date.min  # the day of the miss that brings it back, if one does


def review_queue(record: Record, today: date) -> list[Item]:
    """All that will come back, the soonest first. Of those due on one day, the weakest skill is first."""
    return sorted([*_skills(record, today), *_missed(record, today)], key=lambda item: item.due)


def due_now(record: Record, today: date) -> list[Item]:
    """The latest misses come first, so that no backlog keeps yesterday's out of the day's first sitting."""
    due = (item for item in review_queue(record, today) if item.due <= today)
    return sorted(due, key=lambda item: item.missed, reverse=True)


def without(name: str, record: Record) -> Record:
    """Leaves a puzzle or mistake that can no longer be opened out of the queue, until it is answered again."""
    return replace(record, settings={**record.settings, f"{_GONE}{name}": _tries(name, record)})


def _tries(name: str, record: Record) -> str:
    return str(sum(answer.id == name for answer in record.answers))


def review_seed(code: str | None) -> str:
    """A class has a row of review drills of its own, so its pupils all start at the first."""
    return "review" if code is None else f"review@{drill_seed(code)}"


def _is_review_drill(answer: Answer) -> bool:
    return "/practice/review/" in answer.id or "/practice/review@" in answer.id


def _skills(record: Record, today: date) -> Iterable[Item]:
    missed = defaultdict(list)
    for answer in record.answers:
        if not answer.right and is_drill(answer):
            missed[skill_of(answer)].append(day_of(answer))
    first = tries_by_skill(record.answers, False)
    states = {skill: mastery_of(skill, tries) for skill, tries in first.items()}
    for skill, state in sorted(states.items(), key=lambda pair: pair[1].score):
        tries = list(filter(is_drill, first[skill]))
        reviews = [day_of(answer) for answer in tries if _is_review_drill(answer)]
        misses = missed[skill]
        # Only the review of a later day settles a miss. Other right answers, however many, do not.
        before = max((day for day in misses if day < today), default=None)
        owed = before is not None and sum(day > before for day in reviews) < DRILLS_A_SKILL
        if owed or (state.weak and reviews.count(today) < DRILLS_A_SKILL):
            yield Item(today, "skill", skill, max(misses))
        elif today in misses:
            yield Item(today + _A_DAY, "skill", skill, today)
        elif state.weak or len(tries) >= DRILLS_A_SKILL:
            yield Item(_next_day(tries), "skill", skill)


def _missed(record: Record, today: date) -> Iterable[Item]:
    """A puzzle or a mistake is due at once, until it has been tried again. Missed again, it is due the next day."""
    since_miss: dict[str, list[Answer]] = {}
    for answer in record.answers:
        if answer.id in since_miss or not (answer.right or is_drill(answer)):
            since_miss.setdefault(answer.id, []).append(answer)
    for name, answers in since_miss.items():
        if (gone := record.settings.get(f"{_GONE}{name}")) and gone == _tries(name, record):
            continue
        last = day_of(answers[-1])
        if any(day_of(answer) == last and not answer.right for answer in answers):
            due, missed = min(today, last) if len(answers) == 1 else last + _A_DAY, last
        else:
            due, missed = _next_day(first_tries(answers)), date.min
        if name.startswith(PUZZLE):
            yield Item(due, "puzzle", name, missed)
        elif name in record.mistakes:
            yield Item(due, "mistake", name, missed)


def _next_day(answers: Iterable[Answer]) -> date:
    credits = defaultdict(list)
    for answer in answers:
        credits[day_of(answer)].append(credit(answer))
    card = Card(card_id=0)
    for day in sorted(credits):
        mean = fmean(credits[day])
        rating = Rating.Good if mean >= _GOOD else Rating.Hard if mean >= _HARD else Rating.Again
        card, _ = _SCHEDULER.review_card(card, rating, datetime.combine(day, time(), UTC))
    return card.due.date()
