"""Making the arguments that an exercise is tried on."""

from random import Random
from typing import Any, TypeAlias

from hokm_tutor.game.cards import SUITS, Card
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_cards
from hokm_tutor.game.view import View

Case: TypeAlias = tuple[Any, ...]


def cards(text: str) -> list[Card]:
    return list(parse_cards(text))


def played_at_random(chance: Random, plays: int | None = None) -> Round:
    """A deal for four after a call and this many cards, or any number. It stops short of the end of the round."""
    round = Round.deal(seed=chance.randrange(10**9), hakem=chance.randrange(4)).play(chance.choice(SUITS))
    for _ in range(chance.randrange(48) if plays is None else plays):
        if (after := round.play(chance.choice(round.legal_moves()))).over:
            break
        round = after
    return round


def size(value: object) -> int:
    """How many cards there are to take in."""
    if isinstance(value, Round):
        return size(value.hands) + len(value.history)
    if isinstance(value, View):
        return len(value.hand) + len(value.history)
    return sum(map(size, value)) if isinstance(value, list | tuple | set | frozenset) else isinstance(value, Card)


def copied(value: Any) -> Any:
    """For a function that may change its arguments. Cards, views and rounds cannot be changed."""
    if type(value) in (list, tuple, set):
        return type(value)(map(copied, value))
    return {key: copied(item) for key, item in value.items()} if type(value) is dict else value
