"""What each signal is worth to club bots, and how often it is true: the run that `tools.measure_signals` stored.

A deal is first played with no signals. Then one pair takes up a convention, and the play branches at the first card
that this changes. The pair either weighs partner's signal, as `club` does, or obeys it before any other lead. Last, the
opponents of the pair that weighs it read it too, and make no idle lead of its suit, nor draw trumps that it shows.
"""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from hokm_tutor.course.maxims.findings import Finding
from hokm_tutor.course.maxims.trials import Pair
from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import CONVENTIONS, Rules
from hokm_tutor.players.principles import answer, hint
from hokm_tutor.players.principles.conventions import signal_of
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.order import CLUB

STORED = Path(__file__).with_name("conventions.json")
MEASURED = tuple(name for name in CONVENTIONS if name != "none")
_SILENT = Rules(ns_signal="none", ew_signal="none")
_AGREED = {name: Rules(ns_signal=name, ew_signal=name) for name in MEASURED}

_Habit: TypeAlias = Callable[[Counted], Move | None]
"""A move where signals have a say in it; otherwise None, and the seat plays as it would without them."""


class Trust(NamedTuple):
    sent: int = 0  # cards that read as a yes
    credible: int = 0  # those that partner's own hand and count did not rule out
    true: int = 0

    @property
    def share(self) -> float:
        return self.true / self.sent

    @property
    def checked(self) -> float:
        return self.true / self.credible

    def plus(self, other: "Trust") -> "Trust":
        return Trust(*map(sum, zip(self, other, strict=True)))


class Showing(NamedTuple):
    """Of one convention. Each deal counts twice, once for each pair."""

    weighed: Finding = Finding()  # against no signals
    obeyed: Finding = Finding()  # likewise
    overheard: Finding = Finding()  # against opponents who take no notice; a loss is what the signal gives away
    meant: Trust = Trust()
    by_chance: Trust = Trust()  # the same reading, of a player who is not signalling

    @classmethod
    def of(cls, stored: Mapping[str, Mapping[str, int]]) -> "Showing":
        gains = (Finding(**stored[name]) for name in cls._fields[:3])
        return cls._make([*gains, *(Trust(**stored[name]) for name in cls._fields[3:])])


class _Played(NamedTuple):
    steps: list[tuple[Round, Counted, Move]]
    end: Round


@cache
def records() -> Mapping[str, Showing]:
    stored = json.loads(STORED.read_text(encoding="utf-8"))
    return {name: Showing.of(found) for name, found in stored["found"].items()}


def counting(so_far: Mapping[str, Showing], seed: int | str, number: int) -> dict[str, Showing]:
    """These records, with one more deal in them."""
    found, silent = dict(so_far), _play(Round.deal(_SILENT, seed=f"signals {seed} {number}"), {})
    for name, record in so_far.items():
        for side in (0, 1):
            ours, theirs = partial(_weighing, name), partial(_overhearing, name)
            weighed = _branch(silent, side, {side: ours})
            obeyed = _branch(weighed, side, {side: partial(_obeying, name)})
            overheard = _branch(weighed, 1 - side, {side: ours, 1 - side: theirs})
            found[name] = record = Showing(
                record.weighed.counting(Pair(side, weighed.end, silent.end)),
                record.obeyed.counting(Pair(side, obeyed.end, silent.end)),
                record.overheard.counting(Pair(side, overheard.end, weighed.end)),
                record.meant.plus(_trust(weighed, name, side)),
                record.by_chance.plus(_trust(silent, name, side)),
            )
    return found


def _play(state: Round, habits: Mapping[int, _Habit]) -> _Played:
    steps = []
    while not state.over:
        view, moves = Counted.of(state.view(state.turn)), state.legal_moves()
        move = moves[0] if len(moves) == 1 else (view.side in habits and habits[view.side](view)) or hint(view).move
        steps.append((state, view, move))
        state = state.play(move)
    return _Played(steps, state)


def _branch(line: _Played, side: int, habits: Mapping[int, _Habit]) -> _Played:
    """The line itself, unless this side's habit changes a card of it."""
    for at, (state, view, move) in enumerate(line.steps):
        if view.side == side and len(view.legal_cards) > 1 and habits[side](view) not in (None, move):
            rest = _play(state, habits)
            return _Played(line.steps[:at] + rest.steps, rest.end)
    return line


def _agreeing(name: str, view: Counted) -> Counted:
    """The same view, count and all, at a table with this convention."""
    agreed = Counted.of(view)
    vars(agreed)["rules"] = _AGREED[name]
    return agreed


def _signal_moves(agreed: Counted) -> Iterator[Move]:
    giving, reading = (answer.give_the_answer, answer.give_a_signal), (answer.read_the_answer, answer.read_a_signal)
    return (move for principle in (giving if agreed.trick else reading) for move, _ in principle(agreed))


def _weighing(name: str, view: Counted) -> Move | None:
    if len(view.trick) % 2 or not view.history:
        return None
    agreed = _agreeing(name, view)
    return hint(agreed).move if any(_signal_moves(agreed)) else None


def _obeying(name: str, view: Counted) -> Move | None:
    return _weighing(name, view) if view.trick else next(_signal_moves(_agreeing(name, view)), None)


def _overhearing(name: str, view: Counted) -> Move | None:
    if view.trick or not view.history:
        return None
    heard = (signal_of(_agreeing(name, view), seat) for seat in view.opponents)
    if not (shunned := {signal.suit for signal in heard if signal and answer.still_stands(view, signal)}):
        return None
    usual, principles = hint(view), CLUB["lead"]
    idle = principles[principles.index(answer.read_a_signal) :]
    card = Card(usual.move)
    if card.suit is view.trump and card.suit in shunned:
        idle = principles
    elif usual.principle not in [principle.__name__ for principle in idle]:
        return usual.move
    leads = (Card(move) for principle in idle for move, _ in principle(view))
    return next((lead for lead in leads if lead.suit not in shunned), card)


def _trust(line: _Played, name: str, side: int) -> Trust:
    found, end = Trust(), _agreeing(name, Counted.of(line.end.view(side)))
    for seat in (side, side + 2):
        if (signal := signal_of(end, seat)) and signal.says_yes:
            after = next(state for state, _, _ in line.steps if len(state.history) > signal.at)
            is_credible = answer.still_stands(Counted.of(after.view((seat + 2) % 4)), signal)
            found = found.plus(Trust(1, is_credible, signal.is_true_of(after.hands[seat], end)))
    return found
