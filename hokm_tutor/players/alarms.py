"""Two ways to stop a pupil's endless loop: with a process to end, and without."""

import faulthandler
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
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
def raise_after(is_watched: Callable[[FrameType], bool], seconds: float) -> Iterator[None]:
    """The clock is read at each step of a watched frame, so one long call such as `sleep` is not cut short."""
    deadline, before = time.monotonic() + seconds, sys.gettrace()

    def watch(frame: FrameType, event: str, value: Any) -> Callable[..., Any] | None:
        if event == "call" and not is_watched(frame):
            return None
        if time.monotonic() > deadline:
            raise TimeUp(frame.f_lineno)
        frame.f_trace_opcodes = True  # `while True: pass` never starts a new line
        return watch

    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)
