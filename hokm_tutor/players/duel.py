"""A duplicate match: each deal is played once from every side, so that neither player has the better cards."""

import random
import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from hokm_tutor.game.cards import Call, Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import CHOICES, Rules
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, quote
from hokm_tutor.players.bots import LEVELS, bot
from hokm_tutor.players.script import Script

Player = str | Script  # a level, `random`, or a file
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
    first: Player
    second: Player
    rules: Rules
    seed: int
    partner: Player | None = None  # sits opposite each of the two, who otherwise partner themselves
    call: Call | None = None  # every hakem makes it, whatever the player would choose

    def __post_init__(self) -> None:
        if self.partner is not None and self.rules.players != 4:
            raise HokmError("duel.no_partners")
        if self.scripts and self.rules.players != 4:
            raise HokmError("duel.four_only", file=quote(self.scripts[0].name))

    @property
    def _players(self) -> tuple[Player, ...]:
        return (self.first, self.second) if self.partner is None else (self.first, self.second, self.partner)

    @property
    def scripts(self) -> list[Script]:
        return [player for player in self._players if isinstance(player, Script)]

    def play_all(self, numbers: Iterable[int]) -> Iterator[list[Outcome]]:
        return map(self.play, numbers)

    def play(self, number: int) -> list[Outcome]:
        """One deal, with the first player on each side in turn and the second on the rest."""
        seed = f"duel {self.seed} {number}"
        for script in self.scripts:
            script.new_deal(seed)
        start = Round.deal(self.rules, seed=seed, hakem=number % self.rules.players)
        outcomes = []
        for side in range(self.rules.sides):
            chance = random.Random(f"{seed} {side}")
            players = [int(self.rules.side(seat) != side) for seat in range(self.rules.players)]
            if self.partner is not None:
                players[2:] = 2, 2
            seats = [seated(self._players[player], chance.getrandbits(32)) for player in players]
            state = start
            while self.call and state.phase is Phase.CALL:  # red or black can lead to a new deal
                state = state.play(self.call)
            seconds: list[list[float]] = [[] for _ in self._players]
            while not state.over:
                view, began = state.view(state.turn), time.process_time()
                move = seats[state.turn](view)
                seconds[players[state.turn]].append(time.process_time() - began)
                state = state.play(move)
            outcomes.append(Outcome(state.points if state.winner == side else -state.points, state.is_kot, seconds))
        return outcomes


def find_player(name: str, seconds: int) -> Player:
    if name in NAMES:
        return name
    with suppress(OSError, ValueError):
        if Path(name).is_file():
            return Script(name, Path(name).read_bytes(), seconds)
    raise HokmError("duel.unknown_player", word=quote(name), known=NAMES)


def allowing(rules: Rules, call: Call) -> Rules:
    """These rules, with the setting switched on that offers this call."""
    switches: list[dict[str, Any]] = [{name: True} for name, values in CHOICES.items() if values == (False, True)]
    for switch in [{}, *switches]:
        if call in (changed := replace(rules, **switch)).calls:
            return changed
    raise HokmError("duel.no_such_call", call=call)


def estimate(deals: Sequence[Sequence[Outcome]], measure: Callable[[Outcome], float]) -> Estimate:
    """A mean by round. The rounds of one deal share their luck, so the error counts deals."""
    return Estimate.of([statistics.fmean(map(measure, rounds)) for rounds in deals])


def seated(player: Player, seed: int) -> Chooser:
    if isinstance(player, Script):
        return player.choose
    if player == "random":
        chance = random.Random(seed)
        return lambda view: chance.choice(view.legal_moves())
    return bot(player, seed).choose
