"""Whether a learner is improving: what they gave away over time, how sure that is, and where most of it goes."""

from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean, stdev, variance
from typing import NamedTuple, TypeAlias

from hokm_tutor.course.mastery.losses import KINDS
from hokm_tutor.course.mastery.marks import bots_losses
from hokm_tutor.learner.kept_round import KeptRound
from hokm_tutor.learner.record import Record

WINDOW = 20  # rounds in an average, unless there are very many
MOST_POINTS = 60
SURE = 2  # standard errors
_BORROWED = 4  # a few rounds say little of their own spread, so the beginner bot's counts as this many more
_FEWEST_FOR_A_LEAK = 5

Losses: TypeAlias = Mapping[str, float]


class Average(NamedTuple):
    rounds: int
    kinds: Losses  # a round
    margin: float  # of the total, either way

    @property
    def total(self) -> float:
        return sum(self.kinds.values())


class Leak(NamedTuple):
    kind: str
    loss: float  # a round
    is_clear: bool  # it is ahead of the next by more than chance would explain


def reviewed_rounds(record: Record) -> dict[int, list[KeptRound]]:
    """By the number of players, whose rounds differ too much to share a plot."""
    found: dict[int, list[KeptRound]] = {}
    for kept in record.rounds.values():
        if kept.losses is not None and kept.players:
            found.setdefault(kept.players, []).append(kept)
    return found


def total(losses: Losses) -> float:
    return sum(losses.get(kind, 0.0) for kind in KINDS)


def marks(players: int) -> dict[str, Average]:
    """Each bot's average at such a table."""
    return {level: average(rounds, players) for level, rounds in bots_losses()[players].items()}


def average(rounds: Sequence[Losses], players: int) -> Average:
    kinds = {kind: fmean(one.get(kind, 0.0) for one in rounds) for kind in KINDS}
    mean = sum(kinds.values())
    squares = sum((total(one) - mean) ** 2 for one in rounds) + _BORROWED * _usual_variance(players)
    return Average(len(rounds), kinds, SURE * (squares / (len(rounds) - 1 + _BORROWED) / len(rounds)) ** 0.5)


@cache
def _usual_variance(players: int) -> float:
    return variance(map(total, bots_losses()[players]["beginner"]))


def window(rounds: int) -> int:
    """With very many rounds, a longer one keeps the plot calm."""
    return max(WINDOW, rounds // 100 * 5)


def running_averages(rounds: Sequence[Losses], players: int) -> dict[int, Average]:
    """By the number of the last round in each. They are spaced evenly, and end with the latest."""
    count, size = len(rounds), window(len(rounds))
    ends = sorted({-(-count * step // MOST_POINTS) for step in range(1, MOST_POINTS + 1)})
    return {end: average(rounds[max(end - size, 0) : end], players) for end in ends}


def biggest_leak(rounds: Sequence[Losses]) -> Leak | None:
    """In the latest rounds, unless they gave nothing away."""
    latest = rounds[-window(len(rounds)) :]
    means = {kind: fmean(one.get(kind, 0.0) for one in latest) for kind in KINDS}
    first, second, *_ = sorted(KINDS, key=lambda kind: -means[kind])
    if not means[first]:
        return None
    gaps = [one.get(first, 0.0) - one.get(second, 0.0) for one in latest]
    is_clear = len(gaps) >= _FEWEST_FOR_A_LEAK and fmean(gaps) > SURE * stdev(gaps) / len(gaps) ** 0.5
    return Leak(first, means[first], is_clear)
