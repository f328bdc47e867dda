"""Cards, hands and the deal."""

from random import Random

from hokm_tutor.course.coding.answers import CARD_ROW, CARD_SET, SUIT, AnswerForm, AnyOf
from hokm_tutor.course.coding.cases import Case, cards, view_from
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import PACK, SUITS, Card, Suit, arrange
from hokm_tutor.game.round import Round
from hokm_tutor.locales import Message


def of_suit(hand: list[Card], suit: str) -> list[Card]:
    return [card for card in hand if card.suit == suit]


def sort_hand(hand: list[Card]) -> list[Card]:
    return sorted(hand, key=lambda card: ("SHDC".index(card.suit), -card.rank))


def longest_suit(hand: list[Card]) -> str:
    suits = [card.suit for card in hand]
    return max(suits, key=suits.count)


def deal(pack: list[Card]) -> list[list[Card]]:
    hands = [pack[0:5], pack[5:10], pack[10:15], pack[15:20]]
    for batch, start in enumerate(range(20, 52, 4)):
        hands[batch % 4] += pack[start : start + 4]
    return hands


def _hand(chance: Random) -> Case:
    return (chance.sample(PACK, chance.randint(1, 13)),)


def _longest_suits(hand: list[Card]) -> AnyOf:
    lengths = {suit: len(view_from(hand).holding(suit)) for suit in SUITS}
    return AnyOf([suit for suit in SUITS if lengths[suit] == max(lengths.values())])


TASKS = [
    Task(
        solution=of_suit,
        answer=lambda hand, suit: view_from(hand).holding(suit),
        form=CARD_SET,
        hard=[(cards("AS 4H"), Suit.HEARTS), (cards("AS 4H"), Suit.CLUBS), (cards("4H AS 9H"), Suit.HEARTS)],
        seeded=lambda chance: (*_hand(chance), chance.choice(SUITS)),
    ),
    Task(
        solution=sort_hand,
        answer=arrange,
        form=CARD_ROW,
        hard=[(cards("KH AH"),), (cards("TH JH"),), (cards("AH 2S"),), (cards("AC 2D"),)],
        seeded=_hand,
    ),
    Task(
        solution=longest_suit,
        answer=_longest_suits,
        form=SUIT,
        hard=[(cards("AS 4H 2H"),), (cards("AH KH AD 4D 5S"),)],
        seeded=_hand,
    ),
    Task(
        solution=deal,
        answer=lambda pack: Round.from_pack(pack).play(Suit.SPADES).hands,
        form=AnswerForm(Message("coding.form.hands"), lambda hands: [CARD_SET.read(hand) for hand in hands]),
        hard=[(list(PACK),)],
        seeded=lambda chance: (chance.sample(PACK, len(PACK)),),
        count=200,
    ),
]
