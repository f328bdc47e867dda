"""Two moves played out on one imagined deal, so that a learner can watch what tells them apart."""

import numpy as np

from hokm_tutor.analysis.deals import PLACE, FittingDeals
from hokm_tutor.game.cards import PACK, Card, Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.view import View
from hokm_tutor.players.network.batch import Array
from hokm_tutor.players.network.playout import UNPLAYED, play_out
from hokm_tutor.players.network.position import Position
from hokm_tutor.players.principles import hint

TRIED = 24  # deals, once the cards are in play
TRIED_OPENINGS = 8  # the club bot plays these out, one card at a time


def two_lines(view: View, better: Move, worse: Move, deals: Array | None) -> tuple[Round, Round]:
    """One deal that fits the view, finished after each move. Each round starts at the view.

    `deals` are the candidates, the most telling first. Before the first lead there are none, and fresh ones are dealt.
    """
    fitting = FittingDeals(view)
    if deals is None:
        starts = [fitting.round(deal, seed) for seed, deal in enumerate(fitting.sample(TRIED_OPENINGS, 0))]
        pairs = [(_by_principle(start.play(better)), _by_principle(start.play(worse))) for start in starts]
    else:
        starts = [fitting.round(deal) for deal in deals[:TRIED]]
        high, low = (_by_network(view, starts, deals[:TRIED], Card(move)) for move in (better, worse))
        pairs = list(zip(high, low, strict=True))
    return max(pairs, key=lambda pair: _shows(view.side, *pair))


def _by_network(view: View, starts: list[Round], deals: Array, first: Card) -> list[Round]:
    played = play_out(Position(view), deals, np.full(len(deals), PLACE[first])).cards[:, len(view.trick) :]
    ends = []
    for state, places in zip(starts, played, strict=True):
        for place in places[places != UNPLAYED]:
            state = state.play(PACK[place])
        ends.append(_by_principle(state))  # the network stops at a kot, where a bam may be played for
    return ends


def _by_principle(state: Round) -> Round:
    while not state.over:
        state = state.play(hint(state.view(state.turn)).move)
    return state


def _shows(side: int, better: Round, worse: Round) -> tuple[bool, int, int]:
    """Whether the better move alone wins, scores more, and takes more tricks. By how much would only favour freaks."""
    points = [end.points * (1 if end.winner == side else -1) for end in (better, worse)]
    tricks = [2 * end.tricks[side] - sum(end.tricks) for end in (better, worse)]
    return points[0] > 0 > points[1], int(np.sign(points[0] - points[1])), int(np.sign(tricks[0] - tricks[1]))
