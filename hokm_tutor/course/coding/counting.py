"""Counting the cards that are still out."""

from random import Random

from hokm_tutor.course.coding.answers import CARD, CARD_SET, SUIT, WHOLE, AnswerForm, or_none
from hokm_tutor.course.coding.cases import (
    Case,
    History,
    cards,
    history_of,
    played_at_random,
    played_with_voids,
    tricks_led,
    view_from,
)
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import PACK, SUITS, Card, Suit
from hokm_tutor.locales import Message


def trumps_out(hand: list[Card], played: list[Card], trump: Suit) -> int:
    seen = [card for card in hand + played if card.suit == trump]
    return 13 - len(seen)


def unseen(hand: list[Card], played: list[Card]) -> list[Card]:
    pack = [Card(rank + suit) for suit in "SHDC" for rank in "AKQJT98765432"]
    return [card for card in pack if card not in hand and card not in played]


def tak(suit: str, played: list[Card]) -> Card | None:
    for rank in "AKQJT98765432":
        if rank + suit not in played:
            return Card(rank + suit)
    return None


def voids(history: History) -> set[tuple[int, Suit]]:
    shown = set()
    for at, (seat, card) in enumerate(history):
        lead = history[at - at % 4][1]
        if card.suit != lead.suit:
            shown.add((seat, lead.suit))
    return shown


def taks_to_cash(seat: int, hand: list[Card], history: History, trump: Suit) -> list[Card]:
    played = [card for _, card in history]
    risky = [suit for who, suit in voids(history) if who % 2 != seat % 2]
    taks = [card for card in hand if card == tak(card.suit, played)]
    return [card for card in taks if card.suit != trump and card.suit not in risky]


def _cashable(seat: int, hand: list[Card], history: History, trump: Suit) -> list[Card]:
    view = view_from(hand, seat=seat, history=history)
    suits = [suit for suit in SUITS if suit is not trump and not {(one, suit) for one in view.opponents} & view.voids]
    return [card for card in hand if card in map(view.tak, suits)]


def _on_lead(chance: Random) -> Case:
    round = played_with_voids(chance, 4 * chance.randrange(7))
    return round.turn, list(round.hands[round.turn]), history_of(round), round.trump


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
    Task(
        solution=unseen,
        answer=lambda hand, played: view_from(hand, played=played).unseen,
        form=CARD_SET,
        hard=[(cards("AK72.Q94.J85.T63"), []), (cards("K72.Q94.J85.T63"), cards("AS 3S 4S 9S"))],
        seeded=lambda chance: _hand_played_and_trump(chance)[:2],
    ),
    Task(
        solution=tak,
        answer=lambda suit, played: view_from([], played=played).tak(suit),
        form=or_none(CARD),
        hard=[(Suit.SPADES, cards(gone)) for gone in ("", "AS", "KS", "AH", "AS QS", "AKQJ...", "AKQJT98765432...")],
        seeded=lambda chance: (chance.choice(SUITS), _hand_played_and_trump(chance)[1]),
    ),
    Task(
        solution=voids,
        answer=lambda history: view_from([], history=history).voids,
        form=AnswerForm(
            Message("coding.form.voids"),
            lambda pairs: sorted({(WHOLE.read(seat), SUIT.read(suit)) for seat, suit in pairs}),
        ),
        hard=[
            (tricks_led((0, "AS 5H")),),  # the trick in hand counts too
            (tricks_led((1, "AS 5H 2S 3S")),),
            (tricks_led((0, "AS 5S 2S 3S"), (0, "KD 4D 2C 6D")),),
        ],
        seeded=lambda chance: (history_of(played_with_voids(chance)),),
    ),
    Task(
        solution=taks_to_cash,
        answer=_cashable,
        form=CARD_SET,
        hard=[
            (0, cards("AS AH KD"), [], Suit.HEARTS),
            (0, cards("KS 2D"), tricks_led((0, "AS 5S 2S 3S")), Suit.HEARTS),
            (0, cards("KS 2D"), tricks_led((0, "AS 5C 2S 3S")), Suit.HEARTS),
            (0, cards("KS 2D"), tricks_led((0, "AS 5S 2C 3S")), Suit.HEARTS),  # partner's void is no danger
        ],
        seeded=_on_lead,
    ),
]
