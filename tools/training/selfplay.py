"""Rounds of self-play, and the lessons in them for the two networks.

The critic values the position after every likely move of the same deal, so the player learns from differences
between moves, with none of the luck of the deal or of later play in them.
"""

from dataclasses import replace

import numpy as np

from hokm_tutor.players.network.batch import AROUND, GONE, OUT, OUT_OF_REACH, SARAS, WHOLE_SUIT, Array, Batch, unpack
from hokm_tutor.players.network.features import open_sight, roles, seat_sight
from hokm_tutor.players.network.layers import (
    Critic,
    Player,
    outcome_order,
    possible_outcomes,
)
from hokm_tutor.players.network.opening import draw_out, longest_suit

Lessons = dict[str, Array]
POINTS = np.array([1, 2, 1, 3, 1, 3], np.float32)
PAYOFF = np.where(np.arange(6) // 2 == np.arange(3)[:, None], POINTS, -POINTS)  # by side and result
SLIP = 0.015  # the share of moves made at random, so that the critic knows bad positions too
LIKELY = 0.08  # a rarer move is valued only some of the time, and then counts for more
TRACE = 0.7
ANSWER_WORTH = 0.06  # in points: without it, self-play would settle on signals of its own


def deal(rng: np.random.Generator, count: int, players: int, odd_calls: float = 0.03) -> Batch:
    """Fresh rounds. Most hakems call their longest suit; some call blind, and as many saras."""
    rows = np.arange(count)[:, None]
    pack = rng.permuted(np.tile(np.arange(52 - (players == 3)), (count, 1)), axis=1)
    blind = rng.random(count) < odd_calls
    trump = np.where(blind, rng.integers(4, size=count), longest_suit(pack[:, :5], rng))
    trump[rng.random(count) < odd_calls] = SARAS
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
    return Batch.start(owners, trump, players, target, blind)


def with_club_seats(rng: np.random.Generator, tables: Batch, share: float) -> Batch:
    """Give the copy of the club bot one seat, or one side, at this share of the tables."""
    seats = rng.choice([1, 2, 4, 8, 5, 10, 5, 10], len(tables))
    return replace(tables, club_seats=seats * (rng.random(len(tables)) < share))


def gather(
    rng: np.random.Generator, tables: Batch, player: Player, critic: Critic, club: Player | None
) -> tuple[Lessons, Lessons]:
    """Play the rounds out. Returns the player's lessons and the critic's."""
    for_player, for_critic, steps = [], [], []
    count, ids, value = len(tables), np.arange(len(tables)), critic.outcomes(tables)
    while len(tables):
        rows, masks = np.arange(len(tables)), roles(tables)
        is_club = tables.club_seats >> tables.turn & 1 == 1
        chances = np.zeros((len(tables), 52), np.float32)
        for who, seats in ((player, ~is_club), (club, is_club)):
            if seats.any():
                chances[seats] = who.moves(tables[seats])
        choices = unpack(masks[0])
        slips = rng.random(len(tables)) < SLIP
        slip = (rng.random(chances.shape, np.float32) * choices + choices).argmax(1)
        tried = rng.random(chances.shape, np.float32) * LIKELY < chances
        tried[rows, chances.argmax(1)] = True
        share = tried * np.maximum(chances, LIKELY)
        share /= share.sum(1, keepdims=True)
        drawn = (share.cumsum(1) > 0.9999 * rng.random((len(tables), 1))).argmax(1)
        moves = np.where(slips, slip, drawn)
        tried[rows, moves] = True

        parent, move = np.nonzero(tried)
        after = tables[parent].play(move)
        outcomes = critic.outcomes(after)
        expected = np.add.reduceat(outcomes * share[parent, move, None], np.searchsorted(parent, rows))
        gain = np.zeros_like(chances)
        gain[parent, move] = ((outcomes - expected[parent]) * PAYOFF[tables.turn[parent] % tables.sides]).sum(1)
        gain *= (share > 0) * LIKELY / np.clip(chances, LIKELY / 50, LIKELY)
        gain += ANSWER_WORTH * unpack(tables.answers())

        if (free := ~is_club & (choices.sum(1) > 1)).any():
            for_player.append(player_lessons(tables[free], tables.turn[free], gain[free]))
        # The coach also asks who holds what when it is not the seat's turn, or the seat has no choice.
        if (idle := rng.random(len(tables)) < (0.05 if tables.tricks.any() else 0.25)).any():
            for_player.append(player_lessons(tables[idle], rng.integers(tables.players, size=idle.sum()), None))
        order = outcome_order(tables)
        possible = np.take_along_axis(possible_outcomes(tables), order, 1)
        for_critic.append(open_sight(tables)._asdict() | {"possible": possible})
        steps.append((ids, value, expected, order, TRACE * (moves == drawn)))

        played = np.flatnonzero(move == moves[parent])
        going = after.result()[played] < 0
        tables, ids, value = after[played[going]], ids[going], outcomes[played[going]]

    surprise = np.zeros((count, 6), np.float32)
    for lessons, (ids, value, expected, order, trace) in zip(for_critic[::-1], steps[::-1], strict=True):
        target = (expected + trace[:, None] * surprise[ids]).astype(np.float32)
        surprise[ids] = target - value
        lessons["target"] = np.take_along_axis(target, order, 1)
    return join(for_player), join(for_critic)


def player_lessons(tables: Batch, seat: Array, gain: Array | None) -> Lessons:
    hands = np.take_along_axis(tables.cards, AROUND[tables.players][seat][:, None, 1:], 2) & WHOLE_SUIT
    return seat_sight(tables, seat)._asdict() | {
        "masks": roles(tables).transpose(1, 0, 2) * (gain is not None),
        "gain": np.zeros((len(tables), 52), np.float32) if gain is None else gain,
        "hands": hands.astype(np.uint16),
    }


def join(parts: list[Lessons]) -> Lessons:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
