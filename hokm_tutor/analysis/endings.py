"""Cards that win, or lose, a small ending however the unseen cards lie. Each deal is played with open hands."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hokm_tutor.analysis.deals import NOBODY, PLACE, Deals, FittingDeals
from hokm_tutor.analysis.goals import at_stake
from hokm_tutor.analysis.search import LANES, REACHED, OutOfNodesError, Search
from hokm_tutor.game.cards import Card
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View

MOST_CARDS = 4
TRIED = 150  # deals, before any proof is attempted
_TRIAL_NODES = 100_000  # far more than those can take
_PROOF_NODES = 5_000


class Certainty(NamedTuple):
    wins: bool  # the round; or, while a bam is played for, the fight over it
    proven: bool  # for every fitting deal; otherwise for `TRIED` random ones, with no exception found since


def is_small_ending(view: View) -> bool:
    return view.phase is Phase.PLAY and view.scored and len(view.hand) <= MOST_CARDS


def certain_cards(view: View, cards: Sequence[Card]) -> dict[Card, Certainty]:
    """Those of the cards that have the same result in all fitting deals. None is ever missed.

    The deals tried first only spare the proof some work, so they are always the same ones.
    """
    ending = _Ending(view)
    sample = ending.boards(ending.fitting.sample(TRIED, 0)).tolist()
    verdicts = {}
    for card in cards:
        wins = bool(ending.answer(card, sample[0]) & REACHED)
        if all(bool(ending.answer(card, hands) & REACHED) == wins for hands in sample):
            verdicts[card] = Certainty(wins, proven=False)
    if not any(wins for wins, _ in verdicts.values()):
        return verdicts  # nothing hangs on a proof
    ending.search.nodes_left = _PROOF_NODES
    with suppress(OutOfNodesError):
        for card, (wins, _) in sorted(verdicts.items(), key=lambda item: not item[1].wins):
            if ending.always(card, wins):
                verdicts[card] = Certainty(wins, proven=True)
            else:
                del verdicts[card]
    return verdicts


class _Ending:
    def __init__(self, view: View) -> None:
        self.view, self.fitting = view, FittingDeals(view)
        self.search = Search(view.trump, _TRIAL_NODES)
        self._goal = at_stake(view, view.side, len(view.hand))

    def boards(self, deals: Deals) -> NDArray[np.int64]:
        """A row of bitboards for each deal."""
        boards = np.zeros((len(deals), self.view.rules.players + 1), np.int64)
        for card in (*self.view.hand, *self.view.unseen):
            boards[np.arange(len(deals)), deals[:, PLACE[card]]] += self.search.bits[card]
        return boards[:, :NOBODY]

    def answer(self, card: Card, hands: list[int]) -> int:
        self.search.lay_out(hands)
        return self.search.answer(self._goal, self.view.leader, (*self.view.trick, card))

    def always(self, card: Card, wins: bool) -> bool:
        """Solve one deal, strike out all that differ from it only in cards that did not matter, and go on."""
        for boards in self._by_shape:
            while len(boards):
                answer = self.answer(card, boards[0].tolist())
                if bool(answer & REACHED) != wins:
                    return False
                mattered = sum(lane & -(answer & lane & -(answer & lane)) for lane in LANES)
                boards = boards[((boards ^ boards[0]) & mattered).any(axis=1)]
        return True

    @cached_property
    def _by_shape(self) -> list[NDArray[np.int64]]:
        """The fitting deals, grouped by every seat's length in every suit."""
        boards = self.boards(self._without_twins(self.fitting.every()[0]))
        shapes = np.zeros(len(boards), np.int64)
        for hands in boards.T:
            for lane in LANES:
                shapes = shapes * (MOST_CARDS + 1) + np.bitwise_count(hands & lane)
        order = np.argsort(shapes, kind="stable")
        return np.split(boards[order], np.flatnonzero(np.diff(shapes[order])) + 1)

    def _without_twins(self, deals: Deals) -> Deals:
        """Two players: of unseen cards that touch, it does not matter which is held and which is out."""
        view = self.view
        alike = set(view.unseen).difference(card for _, card in view.exposed)
        live = {*view.unseen, *view.hand, *view.trick}
        keep = np.ones(len(deals), bool)
        for high, low in pairwise(card for card in view.ranking.pack if card in live):
            if high.suit is low.suit and {high, low} <= alike:
                keep &= (deals[:, PLACE[high]] != NOBODY) | (deals[:, PLACE[low]] == NOBODY)
        return deals[keep]
