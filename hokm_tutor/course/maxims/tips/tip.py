"""What a tip is: a function from a counted view to the card that it advises, and the card that it warns against."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from hokm_tutor.game.cards import Card
from hokm_tutor.players.principles.counting import Counted


class Fork(NamedTuple):
    advised: Card
    instead: Card


Tip: TypeAlias = Callable[[Counted], Fork | None]
"""None where it does not come up."""


def fork(advised: Card | None, instead: Card | None) -> Fork | None:
    """A tip comes up only where there are two cards to choose between."""
    return Fork(advised, instead) if advised and instead and advised != instead else None


def side_lead(view: Counted, but: str | None = None) -> Card | None:
    """An everyday lead outside trumps: a tak, or else low from the longest suit. It shuns suits that they cut."""
    suits = [suit for suit in view.side_suits if suit != but]
    suits = [suit for suit in suits if not view.cutters(suit)] or suits
    if not suits:
        return None
    suit = max(suits, key=lambda suit: (view.has_tak(suit), len(view.holding(suit))))
    return view.holding(suit)[0 if view.has_tak(suit) else -1]


def trump_lead(view: Counted) -> Card | None:
    """The tak of trumps, or else the lowest."""
    return view.trumps[0 if view.has_tak(view.trump) else -1] if view.trumps else None
