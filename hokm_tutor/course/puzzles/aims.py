"""What a puzzle asks for, as a goal that the searches take. Each stops where the rules stop."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from hokm_tutor.analysis.goals import Goal, Tricks, score_points, take_tricks
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.state import Phase, PublicState
from hokm_tutor.locales import Message, key_for

KINDS = ("open", "hidden", "odds")
AIMS = {"win": 1, "kot": 2, "escape": -1}  # the points that each needs, under the standard scoring


def goal_of(state: PublicState, side: int, aim: str) -> Goal | bool:
    """The goal from the start of the trick in hand, or whether it was reached."""
    return _goal(state.rules, state.tricks, side, aim, _tricks_left(state))


def harder_goal(state: PublicState, side: int, aim: str) -> Goal | bool:
    """The aim with a trick to spare, which good defence never allows needlessly."""
    rules, left = state.rules, _tricks_left(state)
    if aim == "win":
        return take_tricks(rules, side, rules.tricks_to_win - state.tricks[side] + 1, left)
    if aim == "kot" or state.tricks[side]:
        return False
    return _goal(rules, tuple(count + bool(count) for count in state.tricks), side, aim, left)


def easier_goals(state: PublicState, side: int, aim: str) -> Iterator[Goal | bool]:
    """The aim less one trick, less two, and so on."""
    rules, left = state.rules, _tricks_left(state)
    needed = rules.tricks_to_win - state.tricks[side]
    for short in range(1, needed) if aim != "escape" else ():
        if aim == "win":
            yield take_tricks(rules, side, needed - short, left)
        else:
            yield _goal(rules, tuple(n + short * (at == side) for at, n in enumerate(state.tricks)), side, aim, left)


def open_aims(state: PublicState, side: int) -> tuple[str, ...]:
    """The aims that the count of tricks has not yet settled."""
    return tuple(aim for aim in AIMS if isinstance(goal_of(state, side, aim), Goal))


def _tricks_left(state: PublicState) -> int:
    return state.rules.hand_size - sum(state.tricks)


@lru_cache(maxsize=4096)
def _goal(rules: Rules, tricks: Tricks, side: int, aim: str, left: int) -> Goal | bool:
    # A table may score a kot as 1, or play on for a bam, and it is a kot all the same.
    standard = replace(rules, kot=2, hakem_kot=3, bam=False)
    state = PublicState(rules=standard, hakem=0, phase=Phase.PLAY, turn=0, tricks=tricks)
    return score_points(state, side, AIMS[aim], left)


def task_at(state: PublicState, side: int, aim: str) -> Message:
    rules = state.rules
    needed = rules.tricks_to_win - state.tricks[side]
    if aim == "escape":
        return Message("puzzles.task.escape", target=rules.tricks_to_win)
    if aim == "kot":
        return Message("puzzles.task.kot", count=needed)
    if rules.players == 3:
        return Message("puzzles.task.three")
    return Message("puzzles.task.win", count=needed)


def kind_name(kind: str) -> Message:
    return Message(key_for("puzzles.kind.*", kind, KINDS))


def aim_name(aim: str) -> Message:
    return Message(key_for("puzzles.aim.*", aim, AIMS))
