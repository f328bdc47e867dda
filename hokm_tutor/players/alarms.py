"""Two ways to stop a pupil's endless loop: with a process to end, and without."""

import dis
import faulthandler
import sys
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FrameType
from typing import IO, Any


class TimeUp(BaseException):
    """Holds the line that was running. It is not an `Exception`, which the pupil's code may catch."""


@contextmanager
def exit_after(traceback: IO[str], seconds: float) -> Iterator[None]:
    """Ends the process, even inside one long call, and writes down where it was."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=traceback)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@contextmanager
def raise_after(is_watched: Callable[[FrameType], bool], seconds: float, *, waiting: float = 0) -> Iterator[None]:
    """The clock is read at each line of a watched frame, so one long call such as `sleep` is not cut short.

    Up to `waiting` seconds are not counted if they are no sign of a loop: those in which this process did not run,
    and the longest pause between two lines, which may be Python collecting a large notebook's garbage.
    """
    last_line, began_work, before = time.monotonic(), time.process_time(), sys.gettrace()
    deadline, longest_pause, is_set = last_line + seconds, 0.0, True

    def enter(frame: FrameType, event: str, value: Any) -> Callable[..., Any] | None:
        if not is_watched(frame):
            return None
        frame.f_trace = step  # first, or Python 3.12 and later ignore the next line
        frame.f_trace_opcodes = _spins(frame.f_code)
        return step

    def step(frame: FrameType, event: str, value: Any) -> Callable[..., Any]:
        nonlocal last_line, longest_pause
        now = time.monotonic()
        last_line, longest_pause = now, max(longest_pause, now - last_line)
        if now > deadline and (now > deadline + waiting or time.process_time() - began_work > seconds + longest_pause):
            raise time_up(frame)
        return step

    def time_up(frame: FrameType) -> TimeUp:
        late = TimeUp(frame.f_lineno)
        weakref.finalize(late, set_again, frame)
        return late

    def set_again(frame: FrameType) -> None:
        """Raising ends the tracing, and a bare `except:` inside the loop would then let it run for ever."""
        if is_set:
            sys.settrace(enter)
            frame.f_trace = step

    sys.settrace(enter)
    try:
        yield
    finally:
        is_set = False
        sys.settrace(before)


@lru_cache(maxsize=256)
def _spins(code: CodeType) -> bool:
    """Whether it has a jump to itself, as in `while True: pass`, which never starts a new line."""
    return any(step.opcode in dis.hasjrel and step.argval == step.offset for step in dis.get_instructions(code))
