"""The coach's numbers: every move on the same fitting deals, and whether two moves can be told apart."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.analysis.endings import Certainty, certain_cards, is_small_ending
from hokm_tutor.analysis.goals import stakes
from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.state import Phase
from hokm_tutor.players.network.batch import Array
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.search import PLAYED_OUT, TRICKS_AHEAD, Sampler, Weighing

# A browser's numpy is some twenty times slower, and a click waits for the batch in hand. It gets as many deals in all.
BATCHES = 40 if sys.platform == "emscripten" else 4
CARDS = 20_000 // BATCHES  # that the network plays in one batch, over all moves and deals
MOST_DEALS = 800 // BATCHES  # in one batch
FEW_DEALS = 2000  # where no more than this many fit, the coach goes through them evenly, and the seed plays no part
DOUBT = 0.01  # an estimate stays this far from 0 and from 1
# A standard error covers only the luck of the sample. The network errs too, so each test has a floor in points.
CLOSE_ERRORS, CLOSE_POINTS = 2.0, 0.03
CLEAR_ERRORS, CLEAR_POINTS = 3.0, 0.06


class Gap(NamedTuple):
    """How many points a move falls short of another, and the standard error of that."""

    points: float
    error: float

    @property
    def is_close(self) -> bool:
        return self.points <= max(CLOSE_ERRORS * self.error, CLOSE_POINTS)

    @property
    def is_clear(self) -> bool:
        return self.points > max(CLEAR_ERRORS * self.error, CLEAR_POINTS)


@dataclass(frozen=True)
class Weighed:
    """The batches pooled, for every legal move."""

    equals: dict[Move, tuple[Move, ...]]  # each legal move's run of equal cards, lowest first
    points: dict[Move, NDArray[np.float64]]  # on each deal
    chances: dict[Move, float]
    certain: dict[Move, Certainty]
    deals: Array | None = None  # none before the first lead

    def gap(self, better: Move, worse: Move) -> Gap:
        gaps = self.points[better] - self.points[worse]
        return Gap(float(gaps.mean()), float(gaps.std(ddof=1) / len(gaps) ** 0.5))

    def value(self, move: Move) -> float:
        return float(self.points[move].mean())


def estimate(chance: float) -> float:
    """However the sampled deals went, only a proof can say "never" or "always"."""
    return min(max(float(chance), DOUBT), 1 - DOUBT)


def sample(view: Counted, seed: int) -> Iterator[Weighing]:
    """The network's verdict on each distinct move, a batch of deals at a time so that a review can pause."""
    distinct = list(dict.fromkeys(run[0] for run in _equals(view).values()))
    search, deals = Sampler(view, seed), min(CARDS // (len(distinct) * _cards_ahead(view)) or 1, MOST_DEALS)
    few = view.phase is Phase.PLAY and FittingDeals(view).count <= FEW_DEALS
    for batch in range(BATCHES):
        yield search.weigh(distinct, deals, (batch + 0.5) / BATCHES if few else None)


def weigh(view: Counted, batches: Sequence[Weighing]) -> Weighed:
    """Pool the batches, and in a small ending put in what is certain."""
    equals, distinct = _equals(view), batches[0].moves
    points = np.hstack([batch.points for batch in batches]).astype(np.float64)
    chances = np.hstack([batch.chances for batch in batches]).astype(np.float64).mean(axis=1)
    certain = _certain(view, distinct)
    for row, move in enumerate(distinct):
        played_blind, chances[row] = chances[row], estimate(chances[row])
        if verdict := certain.get(move):
            # So late in a round no kot is left to play for.
            points[row] = stakes(view, view.side)[not verdict.wins]
            # The proof is with open hands. Where the blind play-outs disagree, a later trick may leave a guess.
            chances[row] = verdict.wins if verdict.proven and played_blind == verdict.wins else estimate(verdict.wins)
        if (winner := _settled_by(view, move)) is not None:
            chances[row] = winner == view.side
    rows = {move: distinct.index(run[0]) for move, run in equals.items()}
    return Weighed(
        equals,
        {move: points[row] for move, row in rows.items()},
        {move: float(chances[row]) for move, row in rows.items()},
        {move: certain[run[0]] for move, run in equals.items() if run[0] in certain},
        np.vstack(dealt) if (dealt := [batch.deals for batch in batches if batch.deals is not None]) else None,
    )


def _cards_ahead(view: Counted) -> int:
    """How far the network plays on in each deal."""
    if view.phase is not Phase.PLAY:
        return 1
    tricks = TRICKS_AHEAD if view.scored and len(view.hand) > PLAYED_OUT else len(view.hand)
    return tricks * view.rules.players - len(view.trick)


def _settled_by(view: Counted, move: Move) -> int | None:
    """The side that is bound to win the round with this trick, if the move leaves no doubt."""
    if view.phase is not Phase.PLAY or not view.scored:
        return None
    if view.bam_side is not None:
        return view.bam_side
    seat, best = view.winning if view.winning and move in view.losing_cards else (view.seat, Card(move))
    taker = view.rules.side(seat)
    if view.still_to_play and not (taker == view.side and view.is_sure(best)):
        return None
    return view.rules.winner([count + (side == taker) for side, count in enumerate(view.tricks)])


def _certain(view: Counted, moves: Sequence[Move]) -> dict[Move, Certainty]:
    """The exact results that overrule the network's."""
    if not is_small_ending(view):
        return {}
    verdicts = certain_cards(view, [Card(move) for move in moves])
    # A card that loses to perfect defence may be the best try. That is settled only if another is sure to win.
    return dict(verdicts.items()) if any(verdict.wins for verdict in verdicts.values()) else {}


def _equals(view: Counted) -> dict[Move, tuple[Move, ...]]:
    if view.phase is not Phase.PLAY:
        return {move: (move,) for move in view.legal_moves()}
    cards = view.legal_cards
    return {card: tuple(other for other in view.ranking.rising(cards) if view.are_equal(card, other)) for card in cards}
