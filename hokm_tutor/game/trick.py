"""One trick: which cards may be played to it, and which one takes it."""

from collections.abc import Sequence
from typing import NamedTuple

from hokm_tutor.game.cards import Card, Trump, beats


class Play(NamedTuple):
    seat: int
    card: Card


def playable(hand: tuple[Card, ...], trick: Sequence[Card]) -> tuple[Card, ...]:
    """The suit led if the hand has it; otherwise any card."""
    if not trick:
        return hand
    led = trick[0].suit
    return tuple([card for card in hand if card.suit is led]) or hand


def winning_play(plays: Sequence[Play], trump: Trump | None) -> Play:
    """The play that holds the trick, finished or not."""
    best = plays[0]
    for play in plays[1:]:
        if beats(play.card, best.card, trump):
            best = play
    return best
