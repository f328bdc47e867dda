"""Trying a learner's function on an exercise's cases, here in the learner's own Python."""

import dis
import inspect
import linecache
import random
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from io import StringIO
from itertools import islice
from traceback import walk_tb
from types import FrameType
from typing import Any, Literal, NamedTuple

from hokm_tutor.course.coding.answers import is_right
from hokm_tutor.course.coding.cases import Case, copied
from hokm_tutor.course.coding.task import Task
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.players.alarms import TimeUp, raise_after

_MOST_PRINTED = 2000  # characters
_MOST_YIELDED = 10_000
_WAITING_SECONDS = 4  # so that a busy machine does not fail a right answer
_CALLS_IN_ALL = 40  # all the cases together have this many times the limit of one call
_LIBRARIES = sys.stdlib_module_names | {"hokm_tutor"}


class OwnLine(NamedTuple):
    function: str
    number: int
    text: str


class Returned(NamedTuple):
    value: Any  # in the exercise's form, if it has that form
    as_python: str


@dataclass(frozen=True)
class Checkup:
    state: Literal["passed", "untried", "wrong"]
    verdict: Message
    case: Case | None = None  # the smallest that fails
    expected: Any = None
    returned: Returned | None = None
    lines: tuple[OwnLine, ...] = ()  # the calls that led to an error, the innermost last
    printed: str = ""
    notes: tuple[Message, ...] = ()


def try_function(function: Callable[..., Any], task: Task) -> Checkup:
    if _is_stub(function):
        return _untried(task)
    try:
        inspect.signature(function).bind(*task.parameters)
    except TypeError:
        return Checkup("wrong", Message("checking.parameters", call=f"{task.name}({', '.join(task.parameters)})"))
    chance = random.getstate()
    try:
        return _try_cases(function, task)
    finally:
        random.setstate(chance)


def _try_cases(function: Callable[..., Any], task: Task) -> Checkup:
    cases, changed, has_printed = task.cases, dict[str, None](), False
    deadline = time.process_time() + _CALLS_IN_ALL * task.seconds
    for number, case in enumerate(cases):
        if time.process_time() > deadline:
            return Checkup("wrong", Message("checking.slow", name=task.name, done=number, cases=len(cases)))
        given, printed = copied(case), _Printed()
        random.seed(number)  # so that a simulation has the same verdict each time
        with redirect_stdout(printed), redirect_stderr(printed):
            fault = _try_case(function, task, given, case)
        if fault:
            return replace(fault, printed=printed.getvalue())
        has_printed |= bool(printed.tell())
        changed |= {name: None for name, now, was in zip(task.parameters, given, case, strict=True) if now != was}
    notes = [Message("checking.changes", name=task.name, parameter=name) for name in changed]
    notes += [Message("checking.prints")] * has_printed
    return Checkup("passed", Message("checking.passed", name=task.name, cases=len(cases)), notes=tuple(notes))


def _try_case(function: Callable[..., Any], task: Task, given: Case, case: Case) -> Checkup | None:
    is_own = partial(_is_own, getattr(inspect.unwrap(function), "__globals__", None))
    try:
        with raise_after(is_own, task.seconds, waiting=_WAITING_SECONDS):
            answer = function(*given)
            if isinstance(answer, Iterator):
                answer = list(islice(answer, _MOST_YIELDED))
            as_python = quote(repr(answer))
    except NotImplementedError:
        return _untried(task)
    except (Exception, SystemExit, TimeUp) as error:
        return Checkup("wrong", _why_stopped(error, task), case, lines=_own_lines(error, is_own))
    if answer is ...:
        return _untried(task)
    expected = task.answer(*copied(case))
    try:
        read = task.form.read(answer)
    except (TypeError, ValueError, LookupError, OverflowError) as error:
        return Checkup("wrong", _why_unread(answer, error, task), case, expected, Returned(None, as_python))
    if is_right(read, expected, task.form):
        return None
    return Checkup("wrong", Message("checking.wrong", name=task.name), case, expected, Returned(read, as_python))


def _untried(task: Task) -> Checkup:
    return Checkup("untried", Message("checking.untried", name=task.name))


def _is_stub(function: Callable[..., Any]) -> bool:
    """Its body does nothing. One that works and then forgets to return has been tried."""
    return inspect.isfunction(function) and all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE") or (step.opname.endswith("_CONST") and step.argval is None)
        for step in dis.get_instructions(function)
    )


def _is_own(namespace: object, frame: FrameType) -> bool:
    """Code from any of the learner's cells or files, as against Python's, a library's or the engine's."""
    if frame.f_globals is namespace:
        return True
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package not in _LIBRARIES and "-packages" not in frame.f_code.co_filename


def _why_stopped(error: BaseException, task: Task) -> Message:
    if isinstance(error, TimeUp):
        return Message("checking.endless", name=task.name, seconds=task.seconds)
    if isinstance(error, RecursionError):
        return Message("checking.bottomless", name=task.name)
    cause = error.message if isinstance(error, HokmError) else quote(f"{type(error).__name__}: {error}")
    return Message("checking.error", name=task.name, cause=cause)


def _why_unread(answer: object, error: Exception, task: Task) -> Message:
    if isinstance(error, HokmError) and error.message.key == "game.card_twice":
        return Message("checking.twice", name=task.name, card=error.message.values["card"])
    return Message(
        "checking.nothing" if answer is None else "checking.other_form", name=task.name, form=task.form.words
    )


def _own_lines(error: BaseException, is_own: Callable[[FrameType], bool]) -> tuple[OwnLine, ...]:
    lines = (
        OwnLine(frame.f_code.co_name, number, linecache.getline(frame.f_code.co_filename, number).strip())
        for frame, number in walk_tb(error.__traceback__)
        if is_own(frame) and number
    )
    # A comprehension has a frame of its own, on its function's line; and a recursion repeats its lines.
    distinct: dict[tuple[int, str], OwnLine] = {}
    for line in (line for line in lines if not re.fullmatch("def .*:", line.text)):  # a call too deep to begin
        distinct[line[1:]] = distinct.pop(line[1:], line)
    return tuple(distinct.values())


class _Printed(StringIO):
    """Keeps only the start, since an endless loop may print."""

    def write(self, text: str) -> int:
        super().write(text[: _MOST_PRINTED - self.tell()])
        return len(text)
