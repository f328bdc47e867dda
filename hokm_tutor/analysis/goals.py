"""What a side plays for, as a graph: each trick's taker leads to what is left of the goal, or settles it."""

from collections.abc import Callable
from functools import cache
from math import inf
from typing import NamedTuple, TypeAlias

from hokm_tutor.game.rules import Rules
from hokm_tutor.game.state import PublicState

Tricks: TypeAlias = tuple[int, ...]


class Goal:
    """Goals that ask the same of the same tricks are one object, so the search can share what it learns about them."""

    def __init__(self, ours: tuple[bool, ...], left: int, after: "tuple[Goal | bool, ...]") -> None:
        self.ours = ours  # per seat: whether it plays for the goal or against it
        self.after = after  # per seat that takes the next trick
        self.limits = tuple(self._limits(seat, left) for seat in range(len(ours)))

    def _limits(self, seat: int, left: int) -> "Limits":
        in_a_row, in_vain = inf, -inf
        for taker, rest in enumerate(self.after):
            if isinstance(rest, Goal):
                later = rest.limits[seat]
            else:
                later = Limits(0, -inf) if rest == self.ours[seat] else Limits(inf, left - 1)
            in_vain = max(in_vain, later.in_vain + (taker == seat))
            if taker == seat:
                in_a_row = later.in_a_row + 1
        return Limits(in_a_row, in_vain)


class Limits(NamedTuple):
    in_a_row: float  # so many tricks at once settle the goal in this seat's favour
    in_vain: float  # and so do more than this many, whenever they come


def take_tricks(rules: Rules, side: int, count: int, left: int) -> Goal | bool:
    """Take at least `count` of the `left` tricks, with all cards played out."""
    return _take_tricks(_seats_of(rules, side), count, left)


def score_points(state: PublicState, side: int, points: int, left: int) -> Goal | bool:
    """End the round at least `points` ahead, stopping where the rules stop. 1 is a win, 2 a kot and -1 escapes one."""
    rules = state.rules

    def verdict(tricks: Tricks) -> Goal | bool | None:
        winner = rules.winner(tricks)
        if winner is None:
            return None
        sign = 1 if winner == side else -1
        reached = sign * rules.points(tricks, state.hakem) >= points
        if rules.plays_for_bam(tricks) and reached != (sign * rules.bam_points(winner, state.hakem) >= points):
            return _settle_bam(rules, side, winner, rules.hand_size - sum(tricks))
        return reached

    if state.winner is not None:
        return state.points * (1 if state.winner == side else -1) >= points
    return _unfold(rules, _seats_of(rules, side), verdict, state.tricks, left)


def at_stake(state: PublicState, side: int, left: int) -> Goal | bool:
    """Win the round; or, once a side plays on for a bam, make it or stop it."""
    if state.bam_side is None:
        return score_points(state, side, 1, left)
    return _settle_bam(state.rules, side, state.bam_side, left)


def stakes(state: PublicState, side: int) -> tuple[int, int]:
    """The side's points, less the others', if it reaches that goal and if it does not. A kot to come is left out."""
    if state.bam_side is None:
        return 1, -1
    kot, bam = (points(state.bam_side, state.hakem) for points in (state.rules.kot_points, state.rules.bam_points))
    return (bam, kot) if side == state.bam_side else (-kot, -bam)


def _settle_bam(rules: Rules, side: int, bam_side: int, left: int) -> Goal | bool:
    return take_tricks(rules, side, left if side == bam_side else 1, left)


def _unfold(
    rules: Rules, ours: tuple[bool, ...], verdict: Callable[[Tricks], Goal | bool | None], start: Tricks, left: int
) -> Goal | bool:
    @cache
    def goal(tricks: Tricks, left: int) -> Goal | bool:
        if (settled := verdict(tricks)) is not None:
            return settled
        after = (
            goal(tuple(count + (side == rules.side(taker)) for side, count in enumerate(tricks)), left - 1)
            for taker in range(rules.players)
        )
        return _goal(ours, left, tuple(after))

    return goal(start, left)


@cache
def _take_tricks(ours: tuple[bool, ...], count: int, left: int) -> Goal | bool:
    if not 0 < count <= left:
        return count <= 0
    return _goal(ours, left, tuple(_take_tricks(ours, count - taken, left - 1) for taken in ours))


@cache
def _goal(ours: tuple[bool, ...], left: int, after: tuple[Goal | bool, ...]) -> Goal | bool:
    return after[0] if isinstance(after[0], bool) and len(set(after)) == 1 else Goal(ours, left, after)


def _seats_of(rules: Rules, side: int) -> tuple[bool, ...]:
    return tuple(rules.side(seat) == side for seat in range(rules.players))
