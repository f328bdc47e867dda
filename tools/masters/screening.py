"""Thousands of deals played at once, and the turns in them where the usual card may be a mistake."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hokm_tutor.analysis.deals import PLACE
from hokm_tutor.course.masters.deal import SEAT
from hokm_tutor.game.cards import PACK, SUITS
from hokm_tutor.game.round import Round
from hokm_tutor.players.network.batch import MARKS, VOID, WHOLE_SUIT, Array, Batch, Style, unpack
from hokm_tutor.players.network.opening import longest_suit, trump_number
from hokm_tutor.players.network.position import Position
from hokm_tutor.players.network.weights import networks

DEALS = 1000  # to a seed
REDEALS, PLAYED_ON = 2000, 200  # layouts tried, and the most that are played past the cards already seen
BELIEVABLE = 0.03  # the network's chance of each of those cards, from the hand that now holds it
POINTS = np.array([1, 2, -1, -3, 0, 0])  # for the hakem's side, by result
LAST_TRICK = 10  # that a key decision may come in
UNLIKED = 0.1  # the network's chance of playing the usual card
LAYOUTS, SWAPS = 12, 60  # for each doubtful turn; and of two hidden cards, to make one
HAKEM_GIVES_UP = 0.6  # the chance of a swap that costs the hakem a trump: the call says that they have many
USUAL_BEHIND, RIVAL_BEHIND = 0.1, 0.06  # points


class Prospect(NamedTuple):
    """One deal from one seat, whose side wins it."""

    owners: Array  # by card of the pack, counted from the hakem
    trump: int
    played: Array  # places in the pack
    place: int  # of the seat, counted from the hakem
    doubts: list[int]  # how many cards had been played at each turn that is worth a search

    def line(self) -> Round:
        """Turned so that the seat is South."""
        hands = [[PACK[at] for at in np.flatnonzero(self.owners == (self.place + seat) % 4)] for seat in range(4)]
        state = Round.from_hands(hands, SUITS[self.trump], hakem=-self.place % 4)
        for at in self.played:
            state = state.play(PACK[at])
        return state


def dealt(seed: int) -> Iterator[Prospect]:
    """From fresh shuffles, in which the hakem calls the longest suit."""
    chance = np.random.default_rng(seed)
    pack = chance.permuted(np.tile(np.arange(52), (DEALS, 1)), axis=1)
    trump, owners = longest_suit(pack[:, :5], chance), np.empty_like(pack)
    owners[np.arange(DEALS)[:, None], pack] = np.repeat(np.arange(4), 13)
    return _prospects(owners, trump, [], chance)


def dealt_again(state: Round) -> Iterator[Prospect]:
    """From other layouts that fit all that South has seen. A key decision so far stays one, and another may follow."""
    view, chance = state.view(SEAT), np.random.default_rng(0)
    position, played = Position(view), [PLACE[card] for _, card in view.history]
    owners = position.owners(position.deals(position.beliefs(networks(4).reader), REDEALS, chance)).astype(np.int64)
    owners[:, played] = [seat for seat, _ in view.history]
    found = _prospects((owners - view.hakem) % 4, np.full(REDEALS, trump_number(view.trump)), played, chance)
    return (prospect for prospect in found if prospect.place == position.place)


def _prospects(owners: Array, trump: Array, opening: list[int], chance: np.random.Generator) -> Iterator[Prospect]:
    """After the `opening`, the network plays every seat, seeing only that seat's hand."""
    tables, rows = Batch.start(owners, trump, 4, 7, False), np.arange(len(owners))
    played, winners, live = np.full((len(rows), 52), -1), np.full(len(rows), -1), np.ones((len(rows), 4, 13), bool)
    steps = []
    while len(rows):
        step, chances = 52 - 4 * tables.left + tables.at, networks(4).player.moves(tables)
        if step < len(opening):
            suit, rank = (np.full(len(rows), part) for part in divmod(opening[step], 13))
            move = 13 * ((suit[0] - trump[0]) % 4) + live[rows[0], suit[0], : rank[0]].sum()
            highest_equal = (np.arange(move + 1) * unpack(tables.choices())[:, : move + 1]).max(1)
            moves, fits = np.full(len(rows), move), chances[np.arange(len(rows)), highest_equal] >= BELIEVABLE
            fits &= (step < len(opening) - 1) | (fits.cumsum() <= PLAYED_ON)
        else:
            moves, fits = tables.usual_equal(chances.argmax(1)), np.ones(len(rows), bool)
            suit = (moves // 13 + trump[rows]) % 4
            rank = (live[rows, suit].cumsum(1) > (moves % 13)[:, None]).argmax(1)
            if step < 4 * LAST_TRICK:
                steps.append((step, tables, rows, chances))
        live[rows, suit, rank], played[rows, step] = False, 13 * suit + rank
        tables = tables.play(moves)
        winners[rows] = tables.result() // 2
        going = fits & (winners[rows] < 0)
        tables, rows = tables[going], rows[going]
    doubts = defaultdict(list)
    for step, tables, rows, chances in steps:
        if len(wins := np.flatnonzero(winners[rows] == tables.turn % 2)):
            for at in wins[_doubtful(tables[wins], chances[wins], chance)]:
                doubts[rows[at], tables.turn[at]].append(step)
    for (row, place), turns in sorted(doubts.items()):
        yield Prospect(owners[row], int(trump[row]), played[row][played[row] >= 0], int(place), turns)


def as_played_by(style: Style, tables: Batch) -> Array:
    """By round, the chance of each move from a player of this style."""
    styles = tables.styles.copy()
    styles[np.arange(len(tables)), tables.turn] = style
    return networks(4).player.moves(replace(tables, styles=styles))


def _doubtful(tables: Batch, chances: Array, chance: np.random.Generator) -> Array:
    """The rounds where the network's card seems to beat both a club player's and its own favourite in another suit."""
    usual, best = as_played_by(Style.CLUB, tables).argmax(1), chances.argmax(1)
    elsewhere = (chances + 1e-9) * unpack(tables.choices()) * (np.arange(52) // 13 != best[:, None] // 13)
    rival = np.where(elsewhere.any(1), elsewhere.argmax(1), usual)
    rows: Array = np.flatnonzero(chances[np.arange(len(tables)), usual] < UNLIKED)
    if not len(rows):
        return rows
    layouts = _shuffled(tables[np.repeat(rows, LAYOUTS)], chance)
    ours = _points(layouts, best[rows])
    for other, behind in ((usual, USUAL_BEHIND), (rival, RIVAL_BEHIND)):
        if len(rows):
            kept = ours - _points(layouts, other[rows]) > behind
            rows, ours, layouts = rows[kept], ours[kept], layouts[np.repeat(kept, LAYOUTS)]
    return rows


def _points(layouts: Batch, moves: Array) -> Array:
    """For the mover's side after each move, as the critic's mean over its layouts."""
    after = layouts.play(layouts.usual_equal(np.repeat(moves, LAYOUTS)))
    points: Array = networks(4).critic.outcomes(after) @ POINTS * (1 - 2 * (layouts.turn % 2))
    return points.reshape(-1, LAYOUTS).mean(1)


def _shuffled(tables: Batch, chance: np.random.Generator) -> Batch:
    """With cards swapped among the hands that the mover cannot see, and no shown void filled."""
    rows = np.arange(len(tables))
    held = np.stack([unpack(np.ascontiguousarray(tables.cards[..., seat] & WHOLE_SUIT)) for seat in range(4)], 2)
    owners = np.where(held.any(2), held.argmax(2), -1)
    hidden = np.nonzero((owners >= 0) & (owners != tables.turn[:, None]))[1].reshape(len(tables), -1)
    lacks = tables.cards >> MARKS & VOID > 0
    for _ in range(SWAPS):
        one, other = hidden[rows, chance.integers(hidden.shape[1], size=(2, len(rows)))]
        giver, taker = owners[rows, one], owners[rows, other]
        allowed = ~lacks[rows, one // 13, taker] & ~lacks[rows, other // 13, giver]
        costs_a_trump = ((one < 13) != (other < 13)) & (np.where(one < 13, giver, taker) == 0)
        allowed &= ~costs_a_trump | (chance.random(len(rows)) < HAKEM_GIVES_UP)
        owners[rows, one], owners[rows, other] = np.where(allowed, taker, giver), np.where(allowed, giver, taker)
    hands = np.stack([(owners.reshape(-1, 4, 13) == seat) @ (1 << np.arange(13)) for seat in range(4)], 2)
    return replace(tables, cards=tables.cards & ~WHOLE_SUIT | hands)
