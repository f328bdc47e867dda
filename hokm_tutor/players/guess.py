"""Who probably holds each unseen card, as the expert reads the play. For counting alone, see analysis/odds.py."""

import numpy as np

from hokm_tutor.game.cards import Card
from hokm_tutor.game.view import View
from hokm_tutor.players.network.one_core import one_core
from hokm_tutor.players.network.opening import places
from hokm_tutor.players.network.position import Position
from hokm_tutor.players.network.weights import networks

DEALS = 2000  # so a share is within about 0.02 of the reader's own


@one_core()
def guessed_odds(view: View, seed: int = 0) -> dict[Card, tuple[float, ...]]:
    """For a view in play: the share of the expert's sampled deals in which each seat holds each unseen card."""
    position = Position(view)
    tables = position.deals(position.beliefs(networks(view.rules.players).reader), DEALS, np.random.default_rng(seed))
    shares = (position.owners(tables)[:, places(view.unseen), None] == np.arange(view.rules.players)).mean(0)
    return dict(zip(view.unseen, map(tuple, shares.tolist()), strict=True))
