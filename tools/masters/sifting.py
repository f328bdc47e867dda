"""A small sample at each doubtful turn, so that the coach's full search is spent on few."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hokm_tutor.course.masters.deal import role_beside
from hokm_tutor.game.cards import Card
from hokm_tutor.game.notation import write_game
from hokm_tutor.game.round import Round
from hokm_tutor.players.principles import hint
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.search import Sampler
from tools.masters.screening import dealt, dealt_again
from tools.masters.shapes import shape

LOOK = 40  # deals
USUAL_BEHIND, OTHERS_BEHIND = 0.13, 0.08  # points
MOST_TURNS_ASIDE = 1  # before a key decision, where the club bot leaves the line's suit
ENOUGH = 4  # deals of one shape throughout, for each role and number of key decisions


class Lead(NamedTuple):
    """A turn that looks like a key decision."""

    at: int
    usual: str
    shape: str
    behind: float  # the usual card
    aside: int  # earlier turns at which the club bot leaves the line's suit


class Find(NamedTuple):
    line: str
    leads: list[Lead]


def sift(seed: int, found: Counter[tuple[str, str, int]]) -> Iterator[Find]:
    """`found` counts the deals of one shape throughout. Once a kind has enough, no more of it are looked at."""
    for prospect in dealt(seed):
        line = prospect.line()
        role = role_beside(line.hakem)
        doubts = list(_doubts(line, prospect.doubts))
        if len({lead.shape for _, lead in doubts}) == 1 and found[doubts[0][1].shape, role, len(doubts)] >= ENOUGH:
            continue
        leads: list[Lead] = []
        for number, (view, lead) in enumerate(doubts):
            is_last_hope = not leads and number == len(doubts) - 1
            if is_last_hope and (found[lead.shape, role, 1] >= ENOUGH or lead.aside - number > MOST_TURNS_ASIDE):
                break
            if behind := _behind(view, line.history[lead.at].card, Card(lead.usual)):
                leads.append(lead._replace(behind=behind))
        if leads:
            found[leads[0].shape, role, len(leads)] += len({lead.shape for lead in leads}) == 1
            yield Find(write_game(line), leads)


def deepened(line: Round, leads: list[Lead]) -> Find | None:
    """The same play as far as the last of these key decisions, and after it one more, of another shape."""
    state, known = list(line.replay())[leads[-1].at], {lead.shape for lead in leads}
    hopes = []
    for prospect in dealt_again(state):
        other = prospect.line()
        later = [(view, lead) for view, lead in _doubts(other, prospect.doubts) if lead.at > leads[-1].at]
        if later and later[0][1].shape not in known:
            hopes.append((other, *later[0]))
    # Most keys are trump leads, so any other comes first.
    for other, view, lead in sorted(hopes, key=lambda hope: (hope[2].shape == "trump lead", hope[2].aside)):
        if behind := _behind(view, other.history[lead.at].card, Card(lead.usual)):
            return Find(write_game(other), [*leads, lead._replace(behind=behind)])
    return None


def _doubts(line: Round, turns: list[int]) -> Iterator[tuple[Counted, Lead]]:
    aside = 0
    for at, state in zip(range(turns[-1] + 1), line.replay(), strict=False):
        if state.turn == 0:
            view, card = Counted.of(state.view(0)), line.history[at].card
            usual = Card(hint(view).move)
            if at in turns and not view.are_equal(card, usual):
                yield view, Lead(at, usual, shape(view, card, usual), 0.0, aside)
            aside += usual.suit is not card.suit


def _behind(view: Counted, card: Card, usual: Card) -> float | None:
    """What the usual card loses, if that is much, and no card of another suit comes near."""
    search = Sampler(view, 0)
    points = dict(zip(view.legal_cards, search.weigh(view.legal_cards, LOOK).points.mean(1), strict=True))
    gaps = {other: points[card] - worth for other, worth in points.items()}
    rival = np.min([gap for other, gap in gaps.items() if other.suit is not card.suit], initial=1.0)
    holds = gaps[usual] >= USUAL_BEHIND and rival >= OTHERS_BEHIND and min(gaps.values()) > -0.04
    return round(float(gaps[usual]), 2) if holds else None
