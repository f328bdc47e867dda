"""How likely an opponent is to lack a suit: by simulation, and exactly."""

from fractions import Fraction
from math import comb, sqrt
from random import Random
from statistics import pstdev

from hokm_tutor.course.coding.answers import FRACTION, NUMBER, TRUTH
from hokm_tutor.course.coding.cases import Case, cards, lopsided_hands, view_from
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import SUITS, Card, Suit


def opponent_void(hands: list[list[Card]], suit: Suit) -> bool:
    east = [card.suit for card in hands[1]]
    west = [card.suit for card in hands[3]]
    return suit not in east or suit not in west


def error_bar(share: float, trials: int) -> float:
    return sqrt(share * (1 - share) / trials)


def void_chance(hand: list[Card], suit: Suit) -> Fraction:
    missing = 13 - sum(card.suit == suit for card in hand)
    return Fraction(comb(39 - missing, 13), comb(39, 13))


def either_void_chance(hand: list[Card], suit: Suit) -> Fraction:
    missing = 13 - sum(card.suit == suit for card in hand)
    both = Fraction(comb(39 - missing, 26), comb(39, 26))
    return 2 * void_chance(hand, suit) - both


def _hands_and_suit(chance: Random) -> Case:
    size = chance.randint(1, 13)
    return [hand[:size] for hand in lopsided_hands(chance)], chance.choice(SUITS)


def _share_and_trials(chance: Random) -> Case:
    return chance.randrange(101) / 100, chance.randrange(100, 1001, 100)


def _hand_and_suit(chance: Random) -> Case:
    return lopsided_hands(chance)[0], chance.choice(SUITS)


def _error_of_the_results(share: float, trials: int) -> float:
    hits = round(share * 100)
    return pstdev([1] * hits + [0] * (100 - hits)) / sqrt(trials)


def _all_within(places: int, hand: list[Card], suit: Suit) -> Fraction:
    """The chance that the suit's unseen cards all lie in so many places. The model solutions choose hands instead."""
    view = view_from(hand)
    return Fraction(comb(places, len(view.unseen_in(suit))), comb(len(view.unseen), len(view.unseen_in(suit))))


_HANDS = [(cards(hand), Suit.SPADES) for hand in ("A9864.73.A52.J84", ".AQ942.J853.T632", "AKQJT98765432...")]

TASKS = [
    Task(
        solution=opponent_void,
        answer=lambda hands, suit: not all(view_from(hand).holding(suit) for hand in hands[1::2]),
        form=TRUTH,
        hard=[
            ([[card] for card in cards(one_each)], Suit.SPADES)
            for one_each in ("AS 2S 3S 4S", "AS 2H 3S 4S", "AS 2S 3H 4S", "AS 2S 3S 4H", "AS 2H 3S 4H")
        ],
        seeded=_hands_and_suit,
    ),
    Task(
        solution=error_bar,
        answer=_error_of_the_results,
        form=NUMBER,
        hard=[(0.5, 100), (0.1, 400), (0.0, 100)],
        seeded=_share_and_trials,
    ),
    Task(
        solution=void_chance,
        answer=lambda hand, suit: _all_within(26, hand, suit),
        form=FRACTION,
        hard=_HANDS,
        seeded=_hand_and_suit,
    ),
    Task(
        solution=either_void_chance,
        answer=lambda hand, suit: 2 * _all_within(26, hand, suit) - _all_within(13, hand, suit),
        form=FRACTION,
        hard=_HANDS,
        seeded=_hand_and_suit,
    ),
]
