"""The named principles: the club bot plays them, hints and the coach cite them, and exercises drill them."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.spelling import parse_move
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message, key_for, quote
from hokm_tutor.players.principles.conventions import answer_of, is_asked, say_the_same
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.faults import find_fault
from hokm_tutor.players.principles.order import CLUB, decision

__all__ = ["PRINCIPLES", "Hint", "answer_of", "backed_by", "breach", "hint", "is_asked", "legal", "support"]

_IDS = [principle.__name__ for principles in CLUB.values() for principle in principles]
PRINCIPLES = {name: Message(key_for("principles.name.*", name, _IDS)) for name in _IDS}
"""Each principle's id, and its name."""


class Hint(NamedTuple):
    move: Move
    principle: str
    name: Message
    reason: Message


def hint(view: View) -> Hint:
    """The club bot's move, and why."""
    return next(_hints(_count(view)))


def support(view: View, move: str) -> Hint | None:
    """The principle and reason behind a legal move, if one backs it and it breaks none."""
    counted = _count(view)
    chosen, hints = legal(counted, move), list(_hints(counted))
    return None if _breach(counted, chosen, hints) else _backing(counted, chosen, hints)


def breach(view: View, move: str, principle: str | None = None) -> Hint | None:
    """The principle that a legal move breaks and how, if one. Its `move` is the one to make instead.

    Given a principle, the move is held against that one's advice alone.
    """
    counted = _count(view)
    return _breach(counted, legal(counted, move), list(_hints(counted, principle)))


def backed_by(view: View, principle: str) -> tuple[Hint, ...]:
    """Every move that one principle backs here, equal cards included, whatever other principles say."""
    counted = _count(view)
    hints = list(_hints(counted, principle))
    moves = dict.fromkeys([*(found.move for found in hints), *view.legal_moves()])
    return tuple(filter(None, (_backing(counted, move, hints) for move in moves)))


def _count(view: View) -> Counted:
    decision(view)
    return Counted.of(view)


def legal(view: View, move: str) -> Move:
    """The move that this text names. Refuses one that is not allowed."""
    chosen = parse_move(move)
    if chosen not in view.legal_moves():
        raise HokmError("principles.not_legal", move=chosen, moves=view.legal_moves())
    return chosen


def _hints(view: Counted, only: str | None = None) -> Iterator[Hint]:
    if only not in (None, *PRINCIPLES):
        raise HokmError("principles.unknown_principle", word=quote(only), known=tuple(PRINCIPLES))
    for principle in CLUB[decision(view)]:
        if only in (None, principle.__name__):
            for move, reason in principle(view):
                yield Hint(move, principle.__name__, PRINCIPLES[principle.__name__], reason)


def _backing(view: Counted, move: Move, hints: list[Hint]) -> Hint | None:
    for found in hints:
        if found.move == move:
            return found
        other = found.move
        if not (view.legal_cards and isinstance(move, Card) and isinstance(other, Card)):
            continue
        if view.are_equal(move, other) and say_the_same(view, move, other):
            reason = Message("principles.equal", card=move, other=other, reason=found.reason)
            return found._replace(move=move, reason=reason)
    return None


def _breach(view: Counted, move: Move, hints: list[Hint]) -> Hint | None:
    """A move breaks a principle only if none that comes before it backs the move."""
    for principle, found in groupby(hints, key=lambda found: found.principle):
        advice = list(found)
        if _backing(view, move, advice):
            break
        if fault := find_fault(view, move, advice[0].move, principle):
            broken, how = fault
            return Hint(advice[0].move, broken, PRINCIPLES[broken], how)
    return None
