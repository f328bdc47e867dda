"""A player made of the earlier parts, and the error of a test of it."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import stdev

from hokm_tutor.course.coding.answers import CARD, NUMBER, AnyOf
from hokm_tutor.course.coding.cases import Case, cards, played_at_random, view_from
from hokm_tutor.course.coding.counting import tak
from hokm_tutor.course.coding.cutting import trick_winner
from hokm_tutor.course.coding.following import hand_and_led_trick, legal_cards
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import PACK, SUITS, Card, Suit
from hokm_tutor.players.duel import Estimate


def cheapest(cards: list[Card], trump: Suit) -> Card:
    return min(cards, key=lambda card: (card.suit == trump, card.rank))


def choose_lead(hand: list[Card], played: list[Card], trump: Suit) -> Card:
    taks = [card for card in hand if card.suit != trump and card == tak(card.suit, played)]
    return taks[0] if taks else cheapest(hand, trump)


def choose_follow(hand: list[Card], trick: list[Card], trump: Suit) -> Card:
    legal = legal_cards(hand, trick)
    if trick_winner(trick, trump) == len(trick) - 2:
        return cheapest(legal, trump)
    winners = [card for card in legal if trick_winner([*trick, card], trump) == len(trick)]
    return cheapest(winners or legal, trump)


def standard_error(scores: list[float]) -> float:
    return stdev(scores) / sqrt(len(scores))


def _any_cheapest(held: Sequence[Card], trump: Suit) -> AnyOf:
    spare = [card for card in held if card.suit is not trump] or held
    return AnyOf([card for card in spare if card.rank == min(spare).rank])


def _leads(hand: list[Card], played: list[Card], trump: Suit) -> AnyOf:
    view = view_from(hand, played=played)
    taks = [card for card in hand if card.suit is not trump and card == view.tak(card.suit)]
    return AnyOf(taks) if taks else _any_cheapest(hand, trump)


def _follows(hand: list[Card], trick: list[Card], trump: Suit) -> AnyOf:
    view = view_from(hand, trump, trick=trick)
    return _any_cheapest((not view.partner_is_winning and view.winning_cards) or view.legal_cards, trump)


def _on_lead(chance: Random) -> Case:
    round = played_at_random(chance, 4 * chance.randrange(7))
    return list(round.hands[round.turn]), [card for _, card in round.history], round.trump


TASKS = [
    Task(
        solution=cheapest,
        answer=_any_cheapest,
        form=CARD,
        hard=[(cards(text), Suit.HEARTS) for text in ("AS 2H", "AS KD", "9H 3H", "4S 4D")],
        seeded=lambda chance: (chance.sample(PACK, chance.randint(1, 13)), chance.choice(SUITS)),
    ),
    Task(
        solution=choose_lead,
        answer=_leads,
        form=CARD,
        hard=[
            (cards("AS 4D"), [], Suit.HEARTS),
            (cards("AH 4D"), [], Suit.HEARTS),
            (cards("KS 4D"), [], Suit.HEARTS),
            (cards("KS 4D"), cards("AS 2S 3S 4S"), Suit.HEARTS),
        ],
        seeded=_on_lead,
    ),
    Task(
        solution=choose_follow,
        answer=_follows,
        form=CARD,
        hard=[
            (cards("KD 6D"), cards("AD"), Suit.HEARTS),
            (cards("KD 6D"), cards("QD"), Suit.HEARTS),
            (cards("KH 3H 9C"), cards("AS"), Suit.HEARTS),
            (cards("3H 9C"), cards("AS 5S"), Suit.HEARTS),  # partner led
            (cards("3H 9C"), cards("5S AS 6S"), Suit.HEARTS),
        ],
        seeded=lambda chance: (*hand_and_led_trick(chance), chance.choice(SUITS)),
    ),
    Task(
        solution=standard_error,
        answer=lambda scores: Estimate.of(scores).error,
        form=NUMBER,
        hard=[([0.0, 1.0],), ([0.5, 0.5, 0.5],), ([1.0, 0.5, 0.5, 0.0],)],
        seeded=lambda chance: (chance.choices((0.0, 0.5, 1.0), k=chance.randint(2, 12)),),
    ),
]
