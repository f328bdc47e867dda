"""Following suit."""

from random import Random

from hokm_tutor.course.coding.answers import CARD_SET
from hokm_tutor.course.coding.cases import Case, cards
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import PACK, Card
from hokm_tutor.game.trick import playable


def legal_cards(hand: list[Card], trick: list[Card]) -> list[Card]:
    if not trick:
        return list(hand)
    following = [card for card in hand if card.suit == trick[0].suit]
    return following or list(hand)


def _hand_and_trick(chance: Random) -> Case:
    dealt = chance.sample(PACK, 16)
    return dealt[3 : 3 + chance.randint(1, 13)], dealt[: chance.randrange(4)]


TASKS = [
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
]
