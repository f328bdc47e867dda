"""What a principle is: a function from a counted view to the moves that it backs."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from hokm_tutor.game.cards import Move
from hokm_tutor.locales import Message
from hokm_tutor.players.principles.counting import Counted

Backed: TypeAlias = Iterator[tuple[Move, Message]]
"""The moves that a principle backs, its favourite first, each with the reason. Nothing where it does not apply."""

Principle: TypeAlias = Callable[[Counted], Backed]


def because(key: str, move: Move, /, **values: object) -> tuple[Move, Message]:
    """A move and its reason, in which `{card}` stands for the move."""
    return move, Message(key, card=move, **values)
