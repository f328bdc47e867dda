"""Fresh rounds to train on."""

from typing import NamedTuple

import numpy as np

from hokm_tutor.players.network.batch import GONE, OUT, OUT_OF_REACH, SARAS, Array, Batch, Style
from hokm_tutor.players.network.opening import draw_out, longest_suit
from hokm_tutor.players.network.tells import Tells

ODD_CALLS = {2: 0.12, 3: 0.12, 4: 0.08}  # the share of saras, and of blind calls


class Dealt(NamedTuple):
    tables: Batch
    tells: Tells
    owners: Array  # by round and card of the pack
    trump: Array


def deal(rng: np.random.Generator, styles: Array, players: int) -> Dealt:
    """Most hakems call their longest suit, and a beginner that of the highest card. Some call blind, some saras."""
    count = len(styles)
    rows = np.arange(count)[:, None]
    pack = rng.permuted(np.tile(np.arange(52 - (players == 3)), (count, 1)), axis=1)
    highest = pack[rows[:, 0], (pack[:, :5] % 13).argmin(1)] // 13
    naive = rng.random(count) < np.select([styles[:, 0] == Style.BEGINNER, styles[:, 0] == Style.CARELESS], [0.8, 0.5])
    blind = rng.random(count) < ODD_CALLS[players]
    trump = np.select([blind, naive], [rng.integers(4, size=count), highest], longest_suit(pack[:, :5], rng))
    saras = rng.random(count) < ODD_CALLS[players]
    trump[saras] = SARAS
    owners = np.full((count, 52), OUT if players == 2 else GONE)
    if players == 2:
        for seat in range(2):
            hand, seen = draw_out(pack[:, 25 * seat :][:, :5], 3, pack[:, 25 * seat + 5 :], trump)
            # Search takes the cards that one player saw go out as known to both, so training does too.
            owners[rows[seat::2], seen[seat::2]] = GONE
            owners[rows, hand] = seat
    else:
        owners[rows, pack] = np.repeat(np.arange(players), pack.shape[1] // players)
    target = rng.choice([7, 7, 8, OUT_OF_REACH], count) if players == 3 else 7
    tables = Batch.start(owners, trump, players, target, blind & ~saras)
    tables.styles[:] = styles
    return Dealt(tables, Tells.start(owners, trump), owners, trump)
