"""A duplicate match: each deal is played once from every side, so that neither player has the better cards."""

import random
import runpy
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from hokm_tutor.game.cards import Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, quote
from hokm_tutor.players.bots import LEVELS, bot

Chooser = Callable[[View], Move]
NAMES = (*LEVELS, "random")


class Outcome(NamedTuple):
    """One round, from the first player's side."""

    points: int  # negative for a loss
    kot: bool
    seconds: list[list[float]]  # processor time of each move, for each player


class Estimate(NamedTuple):
    mean: float
    error: float | None  # one standard error; a single deal has none

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        error = statistics.stdev(samples) / len(samples) ** 0.5 if len(samples) > 1 else None
        return cls(statistics.fmean(samples), error)


@dataclass(frozen=True)
class Duel:
    """Players are named by a level, `random`, or the path of a Python file with `call_trump` and `play`."""

    first: str
    second: str
    rules: Rules
    seed: int
    partner: str | None = None  # sits opposite each of the two, who otherwise partner themselves

    def check(self) -> None:
        """Refuse now a player that cannot be seated."""
        if self.partner is not None and self.rules.players != 4:
            raise HokmError("duel.no_partners")
        for name in self._names:
            self._seat(name, 0)

    @property
    def _names(self) -> tuple[str, ...]:
        return (self.first, self.second) if self.partner is None else (self.first, self.second, self.partner)

    def play(self, number: int) -> list[Outcome]:
        """One deal, with the first player on each side in turn and the second on the rest."""
        seed = f"duel {self.seed} {number}"
        start = Round.deal(self.rules, seed=seed, hakem=number % self.rules.players)
        outcomes = []
        for side in range(self.rules.sides):
            chance = random.Random(f"{seed} {side}")
            players = [int(self.rules.side(seat) != side) for seat in range(self.rules.players)]
            if self.partner is not None:
                players[2:] = 2, 2
            seats = [self._seat(self._names[player], chance.getrandbits(32)) for player in players]
            state = start
            seconds: list[list[float]] = [[] for _ in self._names]
            while not state.over:
                view, began = state.view(state.turn), time.process_time()
                move = seats[state.turn](view)
                seconds[players[state.turn]].append(time.process_time() - began)
                state = state.play(move)
            outcomes.append(Outcome(state.points if state.winner == side else -state.points, state.is_kot, seconds))
        return outcomes

    def _seat(self, name: str, seed: int) -> Chooser:
        if name in LEVELS:
            return bot(name, seed).choose
        if name == "random":
            chance = random.Random(seed)
            return lambda view: chance.choice(view.legal_moves())
        script = _Script(name, _load(name))
        if self.rules.players != 4:
            raise HokmError("duel.four_only", file=quote(name))
        return script.choose


def estimate(deals: Sequence[Sequence[Outcome]], measure: Callable[[Outcome], float]) -> Estimate:
    """A mean by round. The rounds of one deal share their luck, so the error counts deals."""
    return Estimate.of([statistics.fmean(map(measure, rounds)) for rounds in deals])


@dataclass(frozen=True)
class _Script:
    name: str
    functions: dict[str, Any]

    def choose(self, view: View) -> Move:
        hand, legal = [str(card) for card in view.hand], view.legal_moves()
        history = [(seat, str(card)) for seat, card in view.history]
        function = "call_trump" if view.phase is Phase.CALL else "play"
        given = (hand,) if view.phase is Phase.CALL else (view.seat, hand, str(view.trump), view.hakem, history)
        with blaming(self.name):
            move = self.functions[function](*given)
        if not isinstance(move, str) or move not in legal:
            moves = " ".join(legal)
            raise HokmError(
                "duel.illegal", file=quote(self.name), function=function, word=quote(repr(move)), moves=moves
            )
        return legal[legal.index(move)]


@cache
def _load(name: str) -> dict[str, Any]:
    try:
        found = Path(name).is_file()
    except (OSError, ValueError):
        found = False
    if not found:
        raise HokmError("duel.unknown_player", word=quote(name), known=NAMES)
    with blaming(name):
        functions = runpy.run_path(name, run_name="duel_player")
    for function in ("call_trump", "play"):
        if not callable(functions.get(function)):
            raise HokmError("duel.no_function", file=quote(name), function=function)
    return functions


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """Turn a file's own failure into a refusal that names its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        line, trace = getattr(error, "lineno", None) if isinstance(error, SyntaxError) else None, error.__traceback__
        while trace:
            line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == name else line
            trace = trace.tb_next
        said = error.msg if isinstance(error, SyntaxError) else error  # in full, it repeats the file and the line
        cause = quote(" ".join(f"{type(error).__name__}: {said}".split()))
        key = "duel.failed_at" if line else "duel.failed"
        raise HokmError(key, file=quote(name), line=line, cause=cause) from None
