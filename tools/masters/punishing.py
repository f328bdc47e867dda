"""For each wrong card, a layout that fits and beats it."""

from collections.abc import Sequence

import numpy as np

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.course.masters.deal import Punishment, played_on, points_won
from hokm_tutor.game.cards import PACK, Card, Cards
from hokm_tutor.players.coach_weighing import Weighed
from hokm_tutor.players.network.opening import places
from hokm_tutor.players.network.playout import UNPLAYED, play_out
from hokm_tutor.players.network.position import Position
from hokm_tutor.players.principles.counting import Counted

TRIED = (3, 20)  # layouts for each card; and then for each that is still unpunished
HOPELESS = 1.5  # how much more it counts that the wrong card is lost than that the right one wins


def punishments(view: Counted, weighed: Weighed, right: Card, wrong: Sequence[Card]) -> dict[Card, Punishment]:
    """From the coach's own deals, so each also suits the call and the way that the others have played."""
    found: dict[Card, Punishment] = {}
    for tried in TRIED:
        if left := [card for card in wrong if card not in found]:
            found |= _among(view, weighed, right, left, tried)
    return found


def _among(view: Counted, weighed: Weighed, right: Card, wrong: list[Card], tried: int) -> dict[Card, Punishment]:
    assert weighed.deals is not None
    ours = np.clip(weighed.points[right], -1, 1)
    merits = [ours - HOPELESS * np.clip(weighed.points[card], -1, 2) for card in wrong]
    gains = [weighed.points[right] - weighed.points[card] for card in wrong]
    # A layout on which the two cards do alike punishes nothing, however badly it lies.
    rows = np.concatenate([np.lexsort((-m, -np.minimum(g, 0.8)))[:tried] for m, g in zip(merits, gains, strict=True)])
    deals, first = weighed.deals[rows], np.concatenate([np.repeat(places(wrong), tried), places([right] * len(rows))])
    played = play_out(Position(view), np.tile(deals, (2, 1)), first).cards[:, len(view.trick) :]
    lines = [Cards(PACK[at] for at in row[row != UNPLAYED]) for row in played]
    fitting = FittingDeals(view)
    best: dict[Card, tuple[tuple[bool, bool], Punishment]] = {}
    for deal, then, instead in zip(deals, lines, lines[len(rows) :], strict=False):
        start = fitting.round(deal)
        low, high = (points_won(played_on(start, line)) for line in (then, instead))
        merit = low < 0 < high, low < 0
        # With few tried, only a lost round will do. A kot that slips away is the last resort.
        if low < high and (low < 0 or tried == TRIED[-1]) and (then[0] not in best or merit > best[then[0]][0]):
            best[then[0]] = merit, Punishment(start.hands[1:], then, instead)
    return {card: punishment for card, (_, punishment) in best.items()}
