"""The bots. They keep nothing between moves: the same view and seed give the same move."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from hokm_tutor.game.cards import Cards, Move
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, quote
from hokm_tutor.players.principles import hint
from hokm_tutor.players.principles.order import BEGINNER, decision


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """A legal move for the seat whose view this is. It must be that seat's turn."""


@dataclass(frozen=True)
class Beginner:
    """Plays by a beginner's habits. The seed chooses between cards that a habit likes equally."""

    seed: int

    def choose(self, view: View) -> Move:
        moves = next(filter(None, (habit(view) for habit in BEGINNER[decision(view)])))
        if len(moves) == 1:
            return moves[0]
        hand = Cards(map(view.ranking.twin, view.hand))
        return moves[int(random.Random(f"{self.seed} {hand}").random() * len(moves))]


@dataclass(frozen=True)
class Club:
    """Plays the first principle that applies, so always the card that a hint names, whatever the seed."""

    seed: int

    def choose(self, view: View) -> Move:
        return hint(view).move


def _expert(seed: int) -> Bot:
    from hokm_tutor.players.expert import Expert  # numpy is slow to load, and a lesson needs only the other two

    return Expert(seed)


LEVELS: dict[str, Callable[[int], Bot]] = {
    "beginner": Beginner,
    "club": Club,
    "expert": _expert,
}


def bot(level: str, seed: int = 0) -> Bot:
    """A player for any seat of any variant. `level` is "beginner", "club" or "expert".

    Returns a bot whose `.choose(view)` gives a legal move. The same view and `seed` give the same move.
    """
    if not isinstance(level, str) or level not in LEVELS:
        raise HokmError("principles.unknown_level", word=quote(level), known=tuple(LEVELS))
    return LEVELS[level](seed)
