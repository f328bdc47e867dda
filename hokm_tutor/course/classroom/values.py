"""What each move is worth: exact with every hand face up, and otherwise the coach's estimate."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from hokm_tutor.analysis.solver import solve
from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players.coach import advise


class Values(NamedTuple):
    on_cards: Mapping[Card, Message]
    best: tuple[Move, ...]
    notes: tuple[Message, ...]


def percent(chance: float) -> Message:
    return Message("classroom.value.percent", chance=chance)


@lru_cache(maxsize=64)
def values_of(position: Round, *, face_up: bool) -> Values:
    seat = position.rules.seat_name(position.turn)
    if face_up:
        with suppress(HokmError):  # before the play, or too large to solve
            tricks = solve(position)
            on_cards = {card: Message("classroom.value.plain", value=count) for card, count in tricks.items()}
            best = tuple(card for card, count in tricks.items() if count == max(tricks.values()))
            return Values(on_cards, best, (Message("classroom.value.tricks", seat=seat),))
    view = position.view(position.turn)
    advice = advise(view)
    if not position.scored:
        on_cards = {Card(move): _about(_tricks_to_come(view, lead)) for move, lead in advice.values.items()}
        return Values(on_cards, advice.best, (Message("classroom.value.mean", seat=seat),))
    on_cards = {move: percent(chance) for move, chance in advice.chances.items() if isinstance(move, Card)}
    notes = [Message("classroom.value.round", seat=seat)]
    if not on_cards:
        each = [Message("classroom.value.move", move=move, chance=chance) for move, chance in advice.chances.items()]
        notes.append(Message("classroom.value.plain", value=each))
    return Values(on_cards, advice.best, tuple(notes))


def _about(tricks: float) -> Message:
    return Message("classroom.value.about", tricks=tricks)


def _tricks_to_come(view: View, lead: float) -> float:
    """An ending with no score is valued by the side's final lead over the others."""
    return max(0.0, (lead + sum(view.tricks) + len(view.hand)) / 2 - view.tricks[view.side])
