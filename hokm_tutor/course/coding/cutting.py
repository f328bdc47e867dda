"""Cutting: who takes a trick."""

from random import Random

from hokm_tutor.course.coding.answers import WHOLE
from hokm_tutor.course.coding.cases import Case, cards
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import PACK, SUITS, Card, Suit
from hokm_tutor.game.trick import Play, winning_play


def trick_winner(trick: list[Card], trump: Suit) -> int:
    best = trick[0]
    for card in trick[1:]:
        higher = card.suit == best.suit and card.rank > best.rank
        cuts = card.suit == trump and best.suit != trump
        if higher or cuts:
            best = card
    return trick.index(best)


def _trick_and_trump(chance: Random) -> Case:
    suits = chance.sample(SUITS, chance.randint(1, 4))  # with fewer suits, more cards follow
    trick = chance.sample([card for card in PACK if card.suit in suits], chance.choice((1, 2, 3, 4, 4, 4)))
    return trick, chance.choice(SUITS)


TASKS = [
    Task(
        solution=trick_winner,
        answer=lambda trick, trump: winning_play([Play(*play) for play in enumerate(trick)], trump).seat,
        form=WHOLE,
        hard=[
            (cards("KH AH"), Suit.SPADES),  # as text, "A" comes before "K"
            (cards("TH JH"), Suit.SPADES),
            (cards("3H AD"), Suit.SPADES),
            (cards("AH 2S"), Suit.SPADES),
            (cards("4H 2S AH"), Suit.SPADES),
            (cards("AH 2S 5S"), Suit.SPADES),
            (cards("AH 5S 2S"), Suit.SPADES),
            (cards("2S AH AD AC"), Suit.SPADES),
        ],
        seeded=_trick_and_trump,
    ),
]
