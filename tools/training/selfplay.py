"""Rounds in varied company, and the lessons in them for the three networks.

The critic values the position after every likely move of the same deal, so the player learns from differences
between moves, with none of the luck of the deal or of later play in them.
"""

from dataclasses import replace

import numpy as np

from hokm_tutor.players.network.batch import AROUND, WHOLE_SUIT, Array, Batch, Style, unpack
from hokm_tutor.players.network.features import open_sight, reader_sight, roles, seat_sight
from hokm_tutor.players.network.layers import Critic, Player, outcome_order, possible_outcomes
from hokm_tutor.players.network.tells import Tells
from tools.training.company import FOR_READING, Company
from tools.training.dealing import deal

Lessons = dict[str, Array]
POINTS = np.array([1, 2, 1, 3, 1, 3], np.float32)
PAYOFF = np.where(np.arange(6) // 2 == np.arange(3)[:, None], POINTS, -POINTS)  # by side and result
LIKELY = 0.08  # a rarer move is valued only some of the time, and then counts for more
TRACE = 0.7
ANSWER_WORTH = 0.06  # in points: without it, self-play would settle on signals of its own
COPIED, READ = 0.35, 0.25  # the share of others' moves that the player copies, and of positions that the reader sees
READ_ALONE = 0.35  # the same, when only the reader learns


def gather(
    rng: np.random.Generator, count: int, players: int, player: Player, critic: Critic, club: Player
) -> tuple[Lessons, Lessons, Lessons]:
    """Deal this many rounds and play them out. Returns the lessons for the player, the critic and the reader."""
    company = Company.seat(rng, count, players)
    tables, tells, *_ = deal(rng, company.styles, players)
    for_player, for_critic, for_reader, steps = [], [], [], []
    ids, value = np.arange(count), critic.outcomes(tables)
    while len(tables):
        rows, choices = np.arange(len(tables)), unpack(tables.choices())
        is_expert = tables.styles[rows, tables.turn] == Style.EXPERT
        chances, slip = intentions(rng, tables, tells, company, player, club)
        tried = rng.random(chances.shape, np.float32) * LIKELY < chances
        tried[rows, chances.argmax(1)] = True
        share = tried * np.maximum(chances, LIKELY)
        share /= share.sum(1, keepdims=True)
        drawn = draw(rng, share)
        moves = np.where(is_expert & (slip >= 0), slip, drawn)
        tried[rows, moves] = True

        parent, move = np.nonzero(tried)
        before = tables[parent]
        exact = ~is_expert[parent] | (slip[parent] == move)
        cards = np.where(exact, move, before.usual_equal(move))
        after = before.play(cards)
        outcomes = critic.outcomes(after)
        expected = np.add.reduceat(outcomes * share[parent, move, None], np.searchsorted(parent, rows))
        gain = np.zeros_like(chances)
        gain[parent, move] = ((outcomes - expected[parent]) * PAYOFF[tables.turn[parent] % tables.sides]).sum(1)
        gain *= (share > 0) * LIKELY / np.clip(chances, LIKELY / 50, LIKELY)
        gain += ANSWER_WORTH * unpack(tables.answers())
        gain[~is_expert] = standing_for(moves[~is_expert], choices[~is_expert])

        if (taught := (choices.sum(1) > 1) & (is_expert | (rng.random(len(rows)) < COPIED))).any():
            for_player.append(player_lessons(tables[taught], gain[taught], ~is_expert[taught]))
        if (read := rng.random(len(rows)) < READ).any():
            for_reader.append(reader_lessons(rng, tables[read], tells[read]))
        order = outcome_order(tables)
        possible = np.take_along_axis(possible_outcomes(tables), order, 1)
        for_critic.append(open_sight(tables)._asdict() | {"possible": possible})
        steps.append((ids, value, expected, order, TRACE * (moves == drawn)))

        played = np.flatnonzero(move == moves[parent])
        going = after.result()[played] < 0
        tells, company = tells.play(tables, cards[played])[going], company[going]
        tables, ids, value = after[played[going]], ids[going], outcomes[played[going]]

    surprise = np.zeros((count, 6), np.float32)
    for lessons, (ids, value, expected, order, trace) in zip(for_critic[::-1], steps[::-1], strict=True):
        target = (expected + trace[:, None] * surprise[ids]).astype(np.float32)
        surprise[ids] = target - value
        lessons["target"] = np.take_along_axis(target, order, 1)
    return join(for_player), join(for_critic), join(for_reader)


def watch(rng: np.random.Generator, count: int, players: int, player: Player, club: Player) -> Lessons:
    """Lessons for the reader alone. These rounds need no critic, so they are several times cheaper."""
    company = Company.seat(rng, count, players, FOR_READING)
    tables, tells, *_ = deal(rng, company.styles, players)
    lessons = []
    while len(tables):
        if (read := rng.random(len(tables)) < READ_ALONE).any():
            lessons.append(reader_lessons(rng, tables[read], tells[read]))
        chances, slip = intentions(rng, tables, tells, company, player, club)
        is_expert, drawn = tables.styles[np.arange(len(tables)), tables.turn] == Style.EXPERT, draw(rng, chances)
        cards = np.select([slip >= 0, is_expert], [slip, tables.usual_equal(drawn)], drawn)
        tables, tells = tables.play(cards), tells.play(tables, cards)
        if not (going := tables.result() < 0).all():
            tables, tells, company = tables[going], tells[going], company[going]
    return join(lessons)


def intentions(
    rng: np.random.Generator, tables: Batch, tells: Tells, company: Company, player: Player, club: Player
) -> tuple[Array, Array]:
    """By round, an expert's chance of each choice, or the very card of anyone else; and a slip, or else -1."""
    rows = np.arange(len(tables))
    plays_as, is_expert = company.plays_as[rows, tables.turn], tables.styles[rows, tables.turn] == Style.EXPERT
    chances, cards = np.zeros((len(rows), 52), np.float32), np.zeros(len(rows), np.int64)
    for style, network in ((Style.EXPERT, player), (Style.CLUB, club)):
        if (seats := plays_as == style).any():
            some = tables[seats]
            if style == Style.CLUB:
                some = replace(some, styles=0 * some.styles)
            else:
                some.styles[np.arange(len(some)), some.turn] = Style.EXPERT
            chances[seats] = network.moves(some)
            cards[seats] = some.usual_equal(chances[seats].argmax(1))
    if (seats := plays_as > Style.CLUB).any():
        cards[seats] = company[seats].by_habit(rng, tables[seats], tells[seats])
    slip = np.full(len(rows), -1)
    if (slips := rng.random(len(rows)) < company.slips[rows, tables.turn]).any():
        slip[slips] = cards[slips] = draw(rng, unpack(tables.legal()[slips]))
    chances[~is_expert] = np.eye(52, dtype=np.float32)[cards[~is_expert]]
    return chances, slip


def draw(rng: np.random.Generator, weights: Array) -> Array:
    so_far = weights.cumsum(1)
    return (so_far > 0.9999 * so_far[:, -1:] * rng.random((len(weights), 1))).argmax(1)


def standing_for(moves: Array, choices: Array) -> Array:
    """Mark the highest of each move's equals."""
    tops = (np.arange(52) * (choices & (np.arange(52) <= moves[:, None]))).max(1)
    return np.eye(52, dtype=np.float32)[tops]


def player_lessons(tables: Batch, gain: Array, copied: Array) -> Lessons:
    masks = roles(tables).transpose(1, 0, 2).astype(np.uint16)
    return seat_sight(tables, tables.turn)._asdict() | {"masks": masks, "gain": gain, "copied": copied}


def reader_lessons(rng: np.random.Generator, tables: Batch, tells: Tells) -> Lessons:
    """Mostly from the mover's seat or an expert's, though the coach may ask from any seat at any time."""
    seats = np.arange(tables.players)
    seat = draw(rng, (1 + (tables.styles[:, seats] == Style.EXPERT)) * (1 + 4 * (seats == tables.turn[:, None])))
    others, (sight, lanes) = AROUND[tables.players][seat, 1:], reader_sight(tables, tells, seat)
    hands = (np.take_along_axis(tables.cards, others[:, None], 2) & WHOLE_SUIT).astype(np.uint16)
    return sight._asdict() | {"lanes": lanes, "hands": hands, "styles": np.take_along_axis(tables.styles, others, 1)}


def join(parts: list[Lessons]) -> Lessons:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
