"""The exercises in a learner's record. Each leaves two answers at most: its first failure, and its first pass."""

from collections import defaultdict
from collections.abc import Iterable

from hokm_tutor.course.coding.registry import tasks
from hokm_tutor.course.coding.task import Task
from hokm_tutor.course.coding.track import PARTS
from hokm_tutor.course.mastery.skills import CODING, Mastery, credit
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Answer
from hokm_tutor.locales import Message, key_for


def coding_titles() -> dict[str, Message]:
    """Each notebook of the track is a skill in a class's results."""
    return {f"{CODING}{part}": Message(key_for("coding.part.*", part, PARTS)) for part in PARTS}


def keep_result(progress: Progress, task: Task, *, passed: bool) -> None:
    name = _answer_id(task)
    so_far = [right for tried, right, _ in progress.tries() if tried == name]
    if not so_far or (passed and not any(so_far)):
        progress.record(name, right=passed, hinted=bool(progress.setting(_helped(task))))


def keep_help(progress: Progress, task: Task) -> None:
    """A pass after this counts as hinted."""
    if not progress.setting(_helped(task)):
        progress.remember(_helped(task), "yes")


def coding_mastery(answers: Iterable[Answer]) -> dict[str, Mastery]:
    """Code seldom works at the first try, so what counts is the exercises passed, of those tried."""
    credits: dict[str, float] = {}
    for answer in answers:
        if answer.id.startswith(CODING):
            credits[answer.id] = credits.get(answer.id) or credit(answer)
    by_skill = defaultdict[str, list[float | None]](list)
    for task in tasks().values() if credits else ():
        by_skill[f"{CODING}{task.part}"].append(credits.get(_answer_id(task)))
    found = {}
    for skill, every in by_skill.items():
        if tried := [one for one in every if one is not None]:
            found[skill] = Mastery(score=sum(tried) / len(every), answers=len(tried), right=sum(map(bool, tried)))
    return found


def _answer_id(task: Task) -> str:
    return f"{CODING}{task.part}/{task.name}"


def _helped(task: Task) -> str:
    return f"helped:{task.name}"
