"""Slowing down whoever guesses at the join word."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

FREE_GUESSES = 3
LONGEST_PAUSE = 4.0  # seconds
_FIRST_PAUSE = 0.5
_FORGOTTEN_AFTER = 600
_MOST_WAITING = 64  # a whole class may come from one address


@dataclass
class _Guesser:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    wrong: int = 0
    last_wrong: float = 0


class TooManyGuesses(Exception):
    pass


class Guesses:
    """An address has one guess heard at a time, right or wrong, so that sending many at once gains nothing."""

    def __init__(self) -> None:
        self._by_address: dict[str, _Guesser] = {}

    async def hear(self, address: str, is_right: Callable[[], bool]) -> bool:
        guesser = self._by_address.setdefault(address, _Guesser())
        if guesser.waiting >= _MOST_WAITING:
            raise TooManyGuesses
        guesser.waiting += 1
        try:
            async with guesser.turn:
                if is_right():
                    return True
                is_recent = time.monotonic() - guesser.last_wrong < _FORGOTTEN_AFTER
                guesser.wrong, guesser.last_wrong = guesser.wrong * is_recent + 1, time.monotonic()
                await asyncio.sleep(pause_after(guesser.wrong))
                return False
        finally:
            guesser.waiting -= 1


def pause_after(wrong: int) -> float:
    return min(LONGEST_PAUSE, _FIRST_PAUSE * max(0, wrong - FREE_GUESSES))
