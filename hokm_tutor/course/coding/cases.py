"""Making the arguments that an exercise is tried on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, TypeAlias

from hokm_tutor.game.cards import PACK, SUITS, Card, Cards, Suit, arrange
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_cards
from hokm_tutor.game.trick import Play
from hokm_tutor.game.view import View

Case: TypeAlias = tuple[Any, ...]
History: TypeAlias = list[tuple[int, Card]]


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


def lopsided_hands(chance: Random) -> list[list[Card]]:
    """Four hands from a badly shuffled pack, so that long suits and voids are common."""
    order, blur = chance.sample(SUITS, 4), chance.uniform(0.2, 1.5)
    pack = sorted(PACK, key=lambda card: chance.gauss(order.index(card.suit), blur))
    return [list(arrange(pack[start : start + 13])) for start in chance.sample(range(0, 52, 13), 4)]


def played_with_voids(chance: Random, plays: int | None = None) -> Round:
    """Lopsided hands after up to six tricks. Most leads are high, so that taks are led, cut and answered."""
    round = Round.from_hands(lopsided_hands(chance), chance.choice(SUITS), hakem=chance.randrange(4))
    for _ in range(chance.randrange(25) if plays is None else plays):
        high = not round.trick and chance.random() < 0.7
        round = round.play(max(round.legal_moves()) if high else chance.choice(round.legal_moves()))
    return round


def history_of(round: Round) -> History:
    return [(seat, card) for seat, card in round.history]


def tricks_led(*tricks: tuple[int, str]) -> History:
    """From each trick's leader and cards."""
    return [((leader + place) % 4, card) for leader, text in tricks for place, card in enumerate(cards(text))]


def view_from(
    hand: Sequence[Card],
    trump: Suit | None = None,
    *,
    seat: int = 0,
    played: Sequence[Card] = (),
    trick: Sequence[Card] = (),
    history: History | None = None,
) -> View:
    """An exercise's plain lists as a view, so that the engine can answer. Give `history`, or `played` and `trick`."""
    plays = history or [((seat + place) % 4, card) for place, card in enumerate(trick, -len(trick))]
    return replace(
        _any_view(),
        seat=seat,
        turn=seat,
        hand=arrange(hand),
        trump=trump,
        gone=Cards(played),
        history=tuple(Play(*play) for play in plays),
        trick=Cards(card for _, card in plays[len(plays) // 4 * 4 :]),
    )


@cache
def _any_view() -> View:
    return Round.deal(seed=0).play(Suit.SPADES).view(0)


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
