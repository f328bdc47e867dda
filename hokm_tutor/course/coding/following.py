"""Following suit."""

from random import Random

from hokm_tutor.course.coding.answers import CARD, CARD_SET, TRUTH, AnyOf, or_none
from hokm_tutor.course.coding.cases import Case, cards, view_from
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import PACK, Card
from hokm_tutor.game.trick import playable


def can_follow(hand: list[Card], trick: list[Card]) -> bool:
    return any(card.suit == trick[0].suit for card in hand)


def legal_cards(hand: list[Card], trick: list[Card]) -> list[Card]:
    if not trick:
        return list(hand)
    following = [card for card in hand if card.suit == trick[0].suit]
    return following or list(hand)


def lowest_legal(hand: list[Card], trick: list[Card]) -> Card:
    return min(legal_cards(hand, trick))


def win_cheaply(hand: list[Card], trick: list[Card]) -> Card | None:
    led = trick[0].suit
    best = max(card for card in trick if card.suit == led)
    winners = [card for card in hand if card.suit == led and card > best]
    return min(winners, default=None)


def _lowest(hand: list[Card], trick: list[Card]) -> AnyOf:
    legal = playable(tuple(hand), trick)
    return AnyOf([card for card in legal if card.rank == min(legal).rank])


def hand_and_led_trick(chance: Random) -> Case:
    dealt = chance.sample(PACK, 16)
    return dealt[3 : 3 + chance.randint(1, 13)], dealt[: chance.randint(1, 3)]


def _hand_and_trick(chance: Random) -> Case:
    dealt = chance.sample(PACK, 16)
    return dealt[3 : 3 + chance.randint(1, 13)], dealt[: chance.randrange(4)]


TASKS = [
    Task(
        solution=can_follow,
        answer=lambda hand, trick: view_from(hand, trick=trick).can_follow,
        form=TRUTH,
        hard=[(cards("AS 4H"), cards(trick)) for trick in ("9H", "9D", "9D 2S")],
        seeded=hand_and_led_trick,
    ),
    Task(
        solution=legal_cards,
        answer=lambda hand, trick: playable(tuple(hand), trick),
        form=CARD_SET,
        hard=[
            (cards("AS 4H"), []),
            (cards("AS 4H"), cards("9H")),
            (cards("AS 4H"), cards("9D")),
            (cards("AS 4H"), cards("9H 2S")),  # the lead sets the suit, not the last card
            (cards("KH 4H 2C"), cards("9H")),  # nobody has to win
            (cards("AS 4H"), cards("9D 2S 5H")),
        ],
        seeded=_hand_and_trick,
    ),
    Task(
        solution=lowest_legal,
        answer=_lowest,
        form=CARD,
        hard=[(cards("KD 6D 2C"), cards("AD")), (cards("AD KD"), []), (cards("4S 4H"), cards("AD"))],
        seeded=_hand_and_trick,
    ),
    Task(
        solution=win_cheaply,
        answer=lambda hand, trick: min(view_from(hand, trick=trick).winning_cards, default=None),
        form=or_none(CARD),
        hard=[(cards("KS 9S 3S"), cards(trick)) for trick in ("8S", "AS", "2D", "5S TS", "5S AD")],
        seeded=hand_and_led_trick,
    ),
]
