"""Cutting: who takes a trick."""

from random import Random

from hokm_tutor.course.coding.answers import CARD_SET, TRUTH, WHOLE
from hokm_tutor.course.coding.cases import Case, cards, view_from
from hokm_tutor.course.coding.following import hand_and_led_trick, legal_cards
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import PACK, SUITS, Card, Suit
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.trick import Play, winning_play


def beats(card: Card, best: Card, trump: Suit) -> bool:
    if card.suit == best.suit:
        return card.rank > best.rank
    return card.suit == trump


def trick_winner(trick: list[Card], trump: Suit) -> int:
    best = trick[0]
    for card in trick[1:]:
        if beats(card, best, trump):
            best = card
    return trick.index(best)


def round_points(tricks: list[int], hakem: int) -> int:
    if max(tricks) < 7:
        return 0
    if min(tricks) > 0:
        return 1
    return 2 if tricks[hakem % 2] == 7 else 3


def winning_cards(hand: list[Card], trick: list[Card], trump: Suit) -> list[Card]:
    legal = legal_cards(hand, trick)
    return [card for card in legal if trick_winner([*trick, card], trump) == len(trick)]


def _tricks_and_hakem(chance: Random) -> Case:
    return chance.sample([chance.choice((7, chance.randrange(7))), chance.randrange(7)], 2), chance.randrange(4)


def _trick_and_trump(chance: Random) -> Case:
    suits = chance.sample(SUITS, chance.randint(1, 4))  # with fewer suits, more cards follow
    trick = chance.sample([card for card in PACK if card.suit in suits], chance.choice((1, 2, 3, 4, 4, 4)))
    return trick, chance.choice(SUITS)


TASKS = [
    Task(
        solution=beats,
        answer=lambda card, best, trump: winning_play([Play(0, best), Play(1, card)], trump).card == card,
        form=TRUTH,
        hard=[(*cards(two), Suit.SPADES) for two in ("AH KH", "KH AH", "AD 3H", "2S AH", "AH 2S", "2S 5S")],
        seeded=lambda chance: (*chance.sample(PACK, 2), chance.choice(SUITS)),
    ),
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
    Task(
        solution=round_points,
        answer=lambda tricks, hakem: Rules().points(tuple(tricks), hakem),
        form=WHOLE,
        hard=[([7, 3], 0), ([6, 0], 0), ([7, 0], 0), ([7, 0], 1), ([7, 0], 2), ([0, 7], 3)],
        seeded=_tricks_and_hakem,
    ),
    Task(
        solution=winning_cards,
        answer=lambda hand, trick, trump: view_from(hand, trump, trick=trick).winning_cards,
        form=CARD_SET,
        hard=[
            (cards("3H 9C"), cards("AS"), Suit.HEARTS),
            (cards("3H 9S"), cards("AS"), Suit.HEARTS),  # the trump would win, but may not be played
            (cards("KH 3H"), cards("AS 5H"), Suit.HEARTS),
            (cards("AS 3S"), cards("9S 5H"), Suit.HEARTS),
        ],
        seeded=lambda chance: (*hand_and_led_trick(chance), chance.choice(SUITS)),
    ),
]
