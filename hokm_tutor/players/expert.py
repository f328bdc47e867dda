"""The expert: the network names the likely moves, and a search over sampled deals chooses among them.

1. The candidates are the card that a principle names and up to four that the network likes. Equal cards count as one.
2. Deals are sampled that fit the view, weighted by who the reader thinks holds what, and in what style each plays.
3. On each, a candidate is played on for a few tricks, and the critic values the result (search.py).
4. The most points win, but the principled card keeps its place unless another gains enough.

Calls, discards and draws are weighed by the critic at the first lead, on up to 512 shuffles.
"""

import sys
from dataclasses import dataclass

import numpy as np

from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.players.principles import backed_by, hint
from hokm_tutor.players.principles.answer import GIVING, READING
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.search import PLAYED_OUT, TRICKS_AHEAD, Sampler

# With four players, looking further gains more than sampling more. A browser's numpy is too slow for either.
FAR_AHEAD = TRICKS_AHEAD if sys.platform == "emscripten" else 4
BATCHES = (24, 32, 56, 96)  # deals; after each batch, the moves that are clearly behind drop out
OPENING_BATCHES = (96, 160, 256)  # before the first lead a deal costs little
CLEARLY = 1.7  # standard errors
UNLIKELY, MOST_TRIED = 0.002, 5
# These four are in points.
TRIFLE = 0.002  # a move that can gain no more than this is not worth more deals
INSTINCT_WORTH = 0.006  # for each factor of e in the network's liking, which has seen far more deals than the search
PRINCIPLE_WORTH = 0.004  # a move must gain this much to displace the one that a principle names
ANSWER_WORTH = 0.06  # and this much to break the partnership's signal, since a partner relies on it


@dataclass(frozen=True)
class Expert:
    seed: int

    def choose(self, view: View) -> Move:
        principled = hint(view)
        if len(view.legal_moves()) == 1:
            return principled.move
        search = Sampler(view, self.seed, FAR_AHEAD if view.rules.players == 4 else TRICKS_AHEAD)
        liking = _candidates(search, principled.move)
        if len(liking) == 1:
            return principled.move
        moves, pull = list(liking), INSTINCT_WORTH * np.log(np.array(list(liking.values())) + UNLIKELY)
        deaf = set(_deaf_leads(view)) - {principled.move}
        pull -= ANSWER_WORTH * np.array([move in deaf for move in moves])
        is_signal = principled.principle in (*GIVING, *READING)
        margin = ANSWER_WORTH if is_signal else PRINCIPLE_WORTH
        points = _race(search, moves, pull + margin * (np.arange(len(moves)) == 0))
        best = max(points, key=lambda at: points[at] + pull[at])
        return moves[0 if 0 in points and points[0] + margin >= points[best] else best]


def _candidates(search: Sampler, principled: Move) -> dict[Move, float]:
    """The moves worth a search and how much the network likes each, with the principled one first."""
    view = search.view
    if view.phase is not Phase.PLAY:
        return dict.fromkeys([principled, *view.legal_moves()], 1.0)
    runs = sorted(search.instinct(), key=lambda run: (principled not in run[0], -run[1]))
    least = UNLIKELY if len(view.hand) > PLAYED_OUT + 1 else 0  # near the end a search is cheap, and sees the most
    others: dict[Move, float] = {
        view.ranking.lowest(cards): liking for cards, liking in runs[1:MOST_TRIED] if liking >= least
    }
    return {principled: runs[0][1]} | others


def _deaf_leads(view: View) -> list[Card]:
    """The idle leads in other side suits, while partner's signal still asks for one."""
    asked = {Card(found.move).suit for principle in READING for found in backed_by(view, principle)}
    counted = Counted.of(view)
    others = (counted.holding(suit) for suit in counted.side_suits if asked and suit not in asked)
    return [card for held in others if len(held) > 1 for card in held if counted.above(card)]


def _race(search: Sampler, moves: list[Move], pull: np.ndarray) -> dict[int, float]:
    """The mean points of each move that stays in the running, by its place in the list."""
    running, points = np.arange(len(moves)), np.zeros((len(moves), 0))
    for deals in BATCHES if search.view.phase is Phase.PLAY else OPENING_BATCHES:
        points = np.hstack([points, search.weigh([moves[at] for at in running], deals).points])
        scores = points + pull[running, None]
        behind = scores[scores.mean(1).argmax()] - scores
        close = behind.mean(1) + TRIFLE <= CLEARLY * behind.std(1) / points.shape[1] ** 0.5
        close[scores.mean(1).argmax()] = True
        close |= np.abs(points.mean(1) - points.mean(1).max()) < PRINCIPLE_WORTH * (running == 0)
        running, points = running[close], points[close]
        if len(running) == 1:
            break
    return dict(zip(running.tolist(), points.mean(1).tolist(), strict=True))
