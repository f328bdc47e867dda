"""One thread serves the whole room, so work takes turns: a click first, and nobody's for long."""

import _thread
import asyncio
import signal
import threading
import time
from collections.abc import Callable
from enum import IntEnum
from itertools import count
from typing import Any, TypeVar

from hokm_tutor.players.alarms import TimeUp

MOST_SECONDS = 5  # of processor time, for one piece of work
_LISTENING_SECONDS = 0.001  # between two pieces, so that a click that has arrived is queued before the next is chosen
_ALARM = signal.SIGABRT  # only ever simulated. Windows has no SIGALRM
_Result = TypeVar("_Result")


class Haste(IntEnum):
    CLICK = 0
    STEP = 1  # a bot's card, or a cell of a page that is opening
    IDLE = 2


class Turns:
    def __init__(self, after_each: Callable[[], None]) -> None:
        self._after_each = after_each
        self._waiting = asyncio.PriorityQueue[tuple[Haste, int, Callable[[], Any], asyncio.Future[Any]]]()
        self._order = count()
        self._began: float | None = None

    def take(self, haste: Haste, work: Callable[[], _Result]) -> asyncio.Future[_Result]:
        """The future raises `TimeoutError` if the work was cut short."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.put_nowait((haste, next(self._order), work, done))
        return done

    async def serve(self) -> None:
        signal.signal(_ALARM, self._cut_short)
        threading.Thread(target=self._watch, daemon=True).start()
        while True:
            *_, work, done = await self._waiting.get()
            try:
                done.set_result(self._timed(work))
            except TimeUp:
                done.set_exception(TimeoutError())
            except Exception as error:
                done.set_exception(error)
            self._after_each()
            await asyncio.sleep(_LISTENING_SECONDS)

    def _timed(self, work: Callable[[], _Result]) -> _Result:
        self._began = time.process_time()
        try:
            return work()
        finally:
            self._began = None

    def _watch(self) -> None:
        while True:
            time.sleep(MOST_SECONDS / 10)
            _thread.interrupt_main(_ALARM)

    def _cut_short(self, *_: object) -> None:
        if self._began is not None and time.process_time() - self._began > MOST_SECONDS:
            raise TimeUp
