"""The answer: when it is asked for, giving it and reading it."""

from random import Random

from hokm_tutor.course.coding.answers import CARD, SUIT, TRUTH, AnyOf, or_none
from hokm_tutor.course.coding.cases import Case, History, cards, history_of, played_with_voids, tricks_led, view_from
from hokm_tutor.course.coding.counting import tak
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import Card, Suit
from hokm_tutor.players.principles import answer_of, is_asked


def asks(trick: list[Card], played: list[Card], trump: Suit) -> bool:
    lead, second = trick
    is_cut = second.suit == trump and lead.suit != trump
    return lead == tak(lead.suit, played) and not is_cut


def give_answer(hand: list[Card], played: list[Card], trump: Suit) -> Card | None:
    for suit in "SHDC":
        held = [card for card in hand if card.suit == suit]
        if suit != trump and len(held) > 1 and tak(suit, played) in held:
            return min(held)
    return None


def read_answer(history: History, partner: int, trump: Suit) -> Suit | None:
    played = [card for seat, card in history]
    for at in range(2, len(history), 4):
        seat, card = history[at]
        thrown = card.suit != played[at - 2].suit and card.suit != trump
        if seat == partner and thrown and asks(played[at - 2 : at], played[: at - 2], trump):
            return card.suit
    return None


def _trick_played_and_trump(chance: Random) -> Case:
    round = played_with_voids(chance, 4 * chance.randrange(6) + 2)
    return list(round.trick), [card for _, card in round.history[:-2]], round.trump


def _hand_played_and_trump(chance: Random) -> Case:
    round = played_with_voids(chance, 4 * chance.randrange(6) + 2)
    return list(round.hands[round.turn]), [card for _, card in round.history], round.trump


def _history_partner_and_trump(chance: Random) -> Case:
    round = played_with_voids(chance)
    return history_of(round), chance.randrange(4), round.trump


def _answers(hand: list[Card], played: list[Card], trump: Suit) -> AnyOf:
    view = view_from(hand, played=played)
    holdings = [view.holding(suit) for suit in Suit if suit is not trump and view.tak(suit) in hand]
    return AnyOf([holding[-1] for holding in holdings if holding[1:]] or [None])


def _suit_asked_for(plays: History, partner: int, trump: Suit) -> Suit | None:
    thrown = answer_of(view_from([], trump, history=plays), partner)
    return thrown.suit if thrown else None


TASKS = [
    Task(
        solution=asks,
        answer=lambda trick, played, trump: is_asked(view_from([], trump, played=played, trick=trick)),
        form=TRUTH,
        hard=[
            (cards("AS 5S"), [], Suit.HEARTS),
            (cards("KS 5S"), [], Suit.HEARTS),
            (cards("AS 5H"), [], Suit.HEARTS),
            (cards("AS 5D"), [], Suit.HEARTS),
            (cards("AH 5H"), [], Suit.HEARTS),  # following a lead of trump is no cut
            (cards("KS 5S"), cards("AS 2S 3S 4S"), Suit.HEARTS),
        ],
        seeded=_trick_played_and_trump,
    ),
    Task(
        solution=give_answer,
        answer=_answers,
        form=or_none(CARD),
        hard=[
            (cards("AD 4D 2C"), cards("AS 5S"), Suit.HEARTS),
            (cards("AD 4C 2C"), cards("AS 5S"), Suit.HEARTS),  # the tak itself is never thrown
            (cards("AH 4H 2C"), cards("AS 5S"), Suit.HEARTS),
            (cards("KD 4D 2C"), cards("AD 3D 5D 6D AS 5S"), Suit.HEARTS),
        ],
        seeded=_hand_played_and_trump,
    ),
    Task(
        solution=read_answer,
        answer=_suit_asked_for,
        form=or_none(SUIT),
        hard=[
            (tricks_led((0, "AS 5S 4D 6S")), 2, Suit.HEARTS),
            (tricks_led((0, "AS 5S 4H 6S")), 2, Suit.HEARTS),
            (tricks_led((0, "KS 5S 4D 6S")), 2, Suit.HEARTS),
            (tricks_led((0, "AS 5H 4D 6S")), 2, Suit.HEARTS),
            (tricks_led((1, "AS 5S 4D 6S")), 2, Suit.HEARTS),
            (tricks_led((0, "AS 5S 4D 6S"), (0, "KS 7S 3C 8S")), 2, Suit.HEARTS),  # only the first throw speaks
        ],
        seeded=_history_partner_and_trump,
    ),
]
