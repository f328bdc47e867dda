"""Counting the cards that are still out."""

from random import Random

from hokm_tutor.course.coding.answers import WHOLE
from hokm_tutor.course.coding.cases import Case, cards, played_at_random
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import PACK, Card, Suit


def trumps_out(hand: list[Card], played: list[Card], trump: Suit) -> int:
    seen = [card for card in hand + played if card.suit == trump]
    return 13 - len(seen)


def _hand_played_and_trump(chance: Random) -> Case:
    round = played_at_random(chance)
    return list(round.hands[round.turn]), [card for _, card in round.history], round.trump


TASKS = [
    Task(
        solution=trumps_out,
        answer=lambda hand, played, trump: sum(card.suit is trump for card in set(PACK) - {*hand, *played}),
        form=WHOLE,
        hard=[
            (cards("AK72.Q94.J85.T63"), [], Suit.SPADES),
            (cards(".AQ942.J853.T632"), [], Suit.SPADES),
            (cards("AKQJT98765432..."), [], Suit.SPADES),
            (cards("K72.Q94.J85.T63"), cards("AS 3S 4S 9S"), Suit.SPADES),
            (cards("K72.Q94.J85.T63"), cards("AD 3D 5H 9D"), Suit.HEARTS),
        ],
        seeded=_hand_played_and_trump,
    ),
]
