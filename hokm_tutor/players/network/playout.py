"""Sampled deals played to the end by the network, with every card written down."""

from typing import NamedTuple

import numpy as np

from hokm_tutor.analysis.deals import PLACE
from hokm_tutor.game.cards import Card
from hokm_tutor.players.network.batch import Array
from hokm_tutor.players.network.one_core import one_core
from hokm_tutor.players.network.opening import places, trump_number
from hokm_tutor.players.network.position import Position, at_level_score, for_tricks
from hokm_tutor.players.network.weights import networks

UNPLAYED = -1


class Playouts(NamedTuple):
    """Rows are deals. Columns are the cards from the lead of the trick in hand, `UNPLAYED` once the round is over."""

    cards: Array  # each card's place in the pack
    seats: Array


@one_core()
def play_out(position: Position, deals: Array, first: Array) -> Playouts:
    """Each deal opens with its `first` card, given by its place in the pack. Every seat sees only its own hand."""
    view, tables = position.view, position.tables(deals)
    players, trump = view.rules.players, trump_number(view.trump)
    player = networks(players).player
    cards, seats = np.full((2, len(deals), position.left * players), UNPLAYED)
    for step, (seat, card) in enumerate(view.plays):
        cards[:, step], seats[:, step] = PLACE[card], seat
    numbers = _by_place(position.equals())
    live, going = np.tile(_by_place(position.numbers) >= 0, (len(deals), 1)), np.arange(len(deals))
    for step in range(len(view.trick), cards.shape[1]):
        if step == len(view.trick):
            moves, played = numbers[first], first
        else:
            moves = tables.usual_equal(player.moves(tables).argmax(1) if view.scored else for_tricks(player, tables))
            played = _places(moves, live[going], trump, places(view.ranking.pack))
        cards[going, step], seats[going, step] = played, (tables.turn + view.hakem) % players
        live[going, played] = False
        tables = tables.play(moves)
        if not view.scored:
            tables = at_level_score(tables)
        elif not (undecided := tables.result() < 0).all():
            tables, going = tables[undecided], going[undecided]
        if not len(going):
            break
    return Playouts(cards, seats)


def _by_place(numbers: dict[Card, int]) -> Array:
    return np.array([numbers.get(card, -1) for card in PLACE])


def _places(moves: Array, live: Array, trump: int, order: Array) -> Array:
    """A move counts suits from trump, and ranks among the cards left. `order` is the pack, each suit top down."""
    suit = (moves // 13 + trump) % 4
    counts = live[:, order].reshape(-1, 4, 13)[np.arange(len(moves)), suit].cumsum(1)
    played: Array = order[13 * suit + (counts > (moves % 13)[:, None]).argmax(1)]
    return played
