"""Sixty of the reviewed deals: varied, with few turns at which a sound card must be given up, and graded."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from hokm_tutor.course.masters.deal import GRADES, ROLES, SEAT, MasterDeal, Reviewed
from hokm_tutor.course.masters.following import Following
from hokm_tutor.players.search import Sampler

EACH = 20  # deals for a role
EYE = 0.25  # points: a card so far behind is taken to be e times less likely
HABIT = 4  # and the usual card this many times more
# What counts for and against a deal. The unit is one key decision.
NEW_IDEA, SAME_IDEA, FORK = 1.0, 0.3, 0.45
GLANCE, GLANCES = 4, 30  # layouts in a hasty search, and how many such searches try each key decision
HASTE = 2  # what their misses count for in a grade, beside the hardness
PLAIN = 0.25  # a deal less hard than this is no test


def hardness(deal: MasterDeal) -> float:
    """Minus the logarithm of the chance that a player of habit, with a rough eye for value, finds every key card."""
    return -sum(math.log(_found(deal.turns[at])) for at in deal.keys)


def _found(turn: Reviewed) -> float:
    assert turn.key
    pulls = [(HABIT if turn.key.usual in w.cards else 1) * math.exp(-w.behind / EYE) for w in turn.worths]
    return sum(pull for pull, worth in zip(pulls, turn.worths, strict=True) if worth.standing != "wrong") / sum(pulls)


def turns_of(deal: MasterDeal) -> Iterator[Following]:
    """The learner's, along the line."""
    turn = Following.begin(deal)
    while not turn.round.over:
        if turn.at in deal.turns:
            yield turn
        turn = turn.after(turn.next_card())


def found_in_haste(turn: Following, seed: int, glances: int) -> float:
    """The share of hasty searches whose favourite is not wrong."""
    cards = [worth.cards[0] for worth in turn.deal.turns[turn.at].worths]
    points = Sampler(turn.view, seed).weigh(cards, GLANCE * glances).points.reshape(len(cards), glances, GLANCE)
    return statistics.fmean(turn.standing(cards[at]) != "wrong" for at in points.sum(2).argmax(0))


def difficulty(deal: MasterDeal) -> float:
    """A deal is hard both where habit leads astray, and where the gain shows on few of the layouts."""
    shares = [found_in_haste(turn, 0, GLANCES) for turn in turns_of(deal) if turn.at in deal.keys]
    return hardness(deal) - HASTE * sum(math.log(max(share, 1 / GLANCES)) for share in shares)


def forks(deal: MasterDeal) -> int:
    """The turns at which a card that is as good as the line's would lead away from a key decision."""
    return sum(
        any(turn.standing(card) == "good" and turn.leads_away(card) for card in turn.view.legal_cards)
        for turn in turns_of(deal)
    )


def choose(deals: Iterable[MasterDeal]) -> list[MasterDeal]:
    """The roles take turns. No two deals give the learner the same hand."""
    pool, ideas = [(deal, forks(deal)) for deal in deals if hardness(deal) >= PLAIN], Counter[str]()
    chosen: dict[str, list[MasterDeal]] = {role: [] for role in ROLES}

    def merit(entry: tuple[MasterDeal, int]) -> tuple[float, str]:
        deal, own = entry[0], {key.idea for key in entry[0].keys.values()}
        worn = sum(ideas[idea] for idea in own) / len(own)
        return len(deal.keys) + NEW_IDEA * len(own) - SAME_IDEA * worn - FORK * entry[1], deal.code

    for role in ROLES * EACH:
        if not (fitting := [entry for entry in pool if entry[0].role == role]):
            raise ValueError(f"only {len(chosen[role])} deals are fit for the role {role}: screen more seeds")
        best, _ = max(fitting, key=merit)
        chosen[role].append(best)
        ideas.update({key.idea for key in best.keys.values()})
        pool = [entry for entry in pool if entry[0].line.start.hands[SEAT] != best.line.start.hands[SEAT]]
    ranked = sorted((deal for row in chosen.values() for deal in row), key=difficulty)
    return [replace(deal, grade=GRADES[at * len(GRADES) // len(ranked)]) for at, deal in enumerate(ranked)]
