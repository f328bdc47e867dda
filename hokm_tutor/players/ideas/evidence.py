"""Which plan the play-outs bear out: its event must come more often with the better card, and bring the gain."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

import numpy as np

from hokm_tutor.game.cards import Card
from hokm_tutor.locales import Message
from hokm_tutor.players.ideas.plans import Plan
from hokm_tutor.players.ideas.tricks import Tricks
from hokm_tutor.players.network.batch import Array

SURE_ERRORS = 2.5  # standard errors: a plan with nothing in it passes about once in 150 tries
LEAST_LIFT = 0.105  # in the share of deals; less would not show in tenths
NEARLY_ALL = 0.9  # an event that comes so often leaves too few other deals to compare


class BorneOut(NamedTuple):
    theme: str
    sentence: Message
    turned: Array  # the deals in which the event came with the better card alone


def borne_out(plans: Iterable[Plan], better: Tricks, worse: Tricks, gains: Array, other: Card) -> BorneOut | None:
    """The first plan that holds. Of those that differ only in a count, the clearest."""
    for _, alike in groupby(plans, key=lambda plan: plan.promise.key):
        tried = [(plan, plan.event(better), plan.event(worse)) for plan in alike]
        plan, high, low = max(tried, key=lambda one: one[1].mean() - one[2].mean())
        if _holds(high, low, gains, better.margin - worse.margin, plan.waits):
            sentence = Message("coach.evidence.alone", plan=plan.promise, high=_often(high))
            if not plan.waits:
                sentence = Message("coach.evidence.against", **sentence.values, low=_seldom(low), other=other)
            return BorneOut(plan.theme, sentence, high & ~low)
    return None


def split_errors(gains: Array, where: Array) -> float:
    """By how many standard errors the gain is greater in these deals than in the others."""
    inside, outside = gains[where], gains[~where]
    if min(len(inside), len(outside)) < 4:
        return 0.0
    error = np.sqrt(inside.var(ddof=1) / len(inside) + outside.var(ddof=1) / len(outside))
    return float((inside.mean() - outside.mean()) / max(error, 1e-3))


def errors_above_zero(values: Array) -> float:
    return float(values.mean() / max(values.std(ddof=1) / len(values) ** 0.5, 1e-3))


def _holds(high: Array, low: Array, gains: Array, tricks: Array, waits: bool) -> bool:
    """By deal, `gains` are the search's points, and `tricks` what the better card gained in the play-outs."""
    lift, turned = high.astype(float) - low, high & ~low
    if lift.mean() < LEAST_LIFT or errors_above_zero(lift) < SURE_ERRORS or gains[turned].mean() <= 0:
        return False
    if turned.mean() >= NEARLY_ALL:
        return True
    # Where the card gains no more with the event than without it, the event is not the reason. The search sees what
    # an early event is worth, and the play-outs a late one.
    least = SURE_ERRORS if waits else 0
    return any(split_errors(gained, turned) > least for gained in (gains, tricks))


def _often(deals: Array) -> Message:
    tenths = round(10 * deals.mean())
    return Message("coach.evidence.nearly_all") if tenths == 10 else Message("coach.evidence.tenths", count=tenths)


def _seldom(deals: Array) -> Message:
    tenths = round(10 * deals.mean())
    return Message("coach.evidence.of_ten", count=tenths) if tenths else Message("coach.evidence.hardly_any")
