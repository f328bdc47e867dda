"""A player written as a Python file, with `call_trump` and `play`. Every call into it goes through here."""

import random
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from traceback import walk_tb
from types import FrameType, ModuleType

from hokm_tutor.game.cards import Move
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.players.alarms import TimeUp, raise_after


class Script:
    """Making one runs nothing. It has `seconds` for its own moves in one deal, whatever the others take."""

    def __init__(self, name: str, code: bytes, seconds: int) -> None:
        self.name, self._code, self._seconds, self._left = name, code, seconds, float(seconds)
        self.alarm = partial(raise_after, partial(_is_in, name))

    def new_deal(self, seed: str) -> None:
        self._left = self._seconds
        self._require("call_trump")
        self._require("play")
        random.seed(seed)  # so that a file which uses chance plays a deal alike on any core

    def choose(self, view: View) -> Move:
        hand, legal = [str(card) for card in view.hand], view.legal_moves()
        history = [(seat, str(card)) for seat, card in view.history]
        function = "call_trump" if view.phase is Phase.CALL else "play"
        given = (hand,) if view.phase is Phase.CALL else (view.seat, hand, str(view.trump), view.hakem, history)
        text, shown = self._call(function, *given)
        if text not in legal:
            raise HokmError("duel.illegal", file=quote(self.name), function=function, word=shown, moves=" ".join(legal))
        return legal[legal.index(text)]

    def play_each(self, positions: Iterable[tuple[object, ...]]) -> Iterator[tuple[str, str]]:
        """What `play` answers to each set of arguments, legal or not."""
        return (self._call("play", *given) for given in positions)

    def hung(self, line: int | None) -> Message:
        key = "duel.hung_at" if line else "duel.hung"
        return Message(key, file=quote(self.name), seconds=self._seconds, line=line)

    def _call(self, function: str, *given: object) -> tuple[str, str]:
        """The text that the function returned, if it was text, and how Python shows what it returned."""
        self._require(function)
        with self._running():
            answer = getattr(self._module, function)(*given)
            return answer if isinstance(answer, str) else "", quote(repr(answer))

    def _require(self, function: str) -> None:
        if not callable(vars(self._module).get(function)):
            raise HokmError("duel.no_function", file=quote(self.name), function=function)

    @cached_property
    def _module(self) -> ModuleType:
        module = sys.modules["hokm_player"] = ModuleType("hokm_player")  # a dataclass looks itself up there
        module.__file__ = self.name
        random.seed(0)
        with self._running():
            exec(compile(self._code, self.name, "exec"), vars(module))
        return module

    @contextmanager
    def _running(self) -> Iterator[None]:
        """Keep the clock, and turn the file's own failure into a refusal that names its line."""
        began = time.monotonic()
        try:
            with self.alarm(self._left):
                yield
        except TimeUp as late:
            raise HokmError(self.hung(*late.args)) from None
        except (Exception, SystemExit) as error:
            lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == self.name]
            # In full, a syntax error repeats the file and the line.
            said, line = (error.msg, error.lineno) if isinstance(error, SyntaxError) else (error, None)
            line = lines[-1] if lines else line
            cause = quote(" ".join(f"{type(error).__name__}: {said}".split()))
            key = "duel.failed_at" if line else "duel.failed"
            raise HokmError(key, file=quote(self.name), line=line, cause=cause) from None
        self._left -= time.monotonic() - began
        if self._left <= 0:
            raise HokmError(self.hung(None))


def _is_in(file: str, frame: FrameType) -> bool:
    return frame.f_code.co_filename == file
