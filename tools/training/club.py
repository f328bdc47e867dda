"""What the club bot plays, for a network to copy, so that it can sit at thousands of training tables at once."""

import numpy as np

from hokm_tutor.game.cards import PACK
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.players.bots import bot
from hokm_tutor.players.network.batch import unpack
from tools.training.dealing import deal
from tools.training.selfplay import Lessons, join, player_lessons, standing_for

CALLS = ("S", "H", "D", "C", "saras")


def watch_club(rng: np.random.Generator, count: int, players: int) -> Lessons:
    """The club bot's choices, from rounds that the engine and the arrays play side by side."""
    tables, tells, owners, trump = deal(rng, np.zeros((count, 4), np.int64), players)
    tables.target[:], club, lessons = 7, bot("club"), []
    hands = [[[PACK[at] for at in np.flatnonzero(row == seat)] for seat in range(players)] for row in owners]
    rules = Rules(players=players)
    rounds = [Round.from_hands(held, CALLS[call], rules=rules) for held, call in zip(hands, trump, strict=True)]
    while rounds:
        cards = [club.choose(state.view(state.turn)) for state in rounds]
        suit, rank = np.divmod([PACK.index(card) for card in cards], 13)
        suit = (suit - trump) % 4
        moves = 13 * suit + (tells.ranks[np.arange(len(suit)), suit] < rank[:, None]).sum(1)
        choices = unpack(tables.choices())
        if (free := choices.sum(1) > 1).any():
            lessons.append(player_lessons(tables[free], standing_for(moves, choices)[free], free[free]))
        rounds = [state.play(card) for state, card in zip(rounds, cards, strict=True)]
        tables, tells = tables.play(moves), tells.play(tables, moves)
        going = tables.result() < 0
        rounds, tables, tells, trump = (
            [state for state in rounds if not state.over],
            tables[going],
            tells[going],
            trump[going],
        )
    return join(lessons)
