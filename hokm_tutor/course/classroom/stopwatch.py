"""Stopping a pupil's endless loop where the bot has no process of its own to end."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from hokm_tutor.locales import HokmError


class _TimeUp(BaseException):
    """Not an `Exception`, which the pupil's code may catch."""


@contextmanager
def time_limit(file: str, seconds: int) -> Iterator[None]:
    """The clock is read at each step in that file, so one long call such as `sleep` is not cut short."""
    deadline, before = time.monotonic() + seconds, sys.gettrace()

    def watch(frame: FrameType, event: str, value: Any) -> Callable[..., Any] | None:
        if frame.f_code.co_filename != file:
            return None
        if time.monotonic() > deadline:
            raise _TimeUp(frame.f_lineno)
        frame.f_trace_opcodes = True  # `while True: pass` never starts a new line
        return watch

    sys.settrace(watch)
    try:
        yield
    except _TimeUp as late:
        raise HokmError("classroom.bots.hung_at", file=file, seconds=seconds, line=late.args[0]) from None
    finally:
        sys.settrace(before)
