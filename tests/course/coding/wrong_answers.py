"""The mistakes that learners typically make in each exercise. Every one must fail."""

from fractions import Fraction
from math import comb
from statistics import pstdev, stdev

from hokm_tutor import solve
from hokm_tutor.course.coding.counting import tak, taks_to_cash, voids
from hokm_tutor.course.coding.cutting import trick_winner, winning_cards
from hokm_tutor.course.coding.following import legal_cards
from hokm_tutor.course.coding.player import cheapest
from hokm_tutor.course.coding.search import minimax
from hokm_tutor.course.coding.signalling import asks, give_answer
from hokm_tutor.game.cards import PACK


def of(suit, cards):
    return [card for card in cards if card.suit == suit]


def played_in(history):
    return [card for _, card in history]


def one_void(hand, suit):
    return Fraction(comb(26 + len(of(suit, hand)), 13), comb(39, 13))


def throws(history, partner, trump, *, asked=asks, cuts=False):
    played = played_in(history)
    return [
        played[at].suit
        for at in range(2, len(history), 4)
        if history[at][0] == partner
        and played[at].suit != played[at - 2].suit
        and (cuts or played[at].suit != trump)
        and asked(played[at - 2 : at], played[: at - 2], trump)
    ] or [None]


def search(position, side, is_ours):
    if position.over:
        return position.tricks[side]
    results = [search(position.play(card), side, is_ours) for card in position.legal_moves()]
    return max(results) if is_ours(position) else min(results)


WRONG = {
    "legal_cards": [
        lambda hand, trick: hand,
        lambda hand, trick: [card for card in hand if not trick or card.suit == trick[0].suit],
        lambda hand, trick: [card for card in hand if card.suit == trick[0].suit] or hand,
        lambda hand, trick: [card for card in hand if trick and card.suit == trick[-1].suit] or hand,
        lambda hand, trick: [card for card in hand if trick and card.suit == trick[0].suit][:1] or hand,
    ],
    "trick_winner": [
        lambda trick, trump: trick.index(max(trick)),
        lambda trick, trump: trick.index(max(card for card in trick if card.suit == trick[0].suit)),
        lambda trick, trump: trick.index(max(trick, key=lambda card: (card.suit == trump, card.rank))),
        lambda trick, trump: trick.index(max(trick, key=lambda c: (c.suit == trump, c.suit == trick[0].suit, c[0]))),
        lambda trick, trump: max(trick, key=lambda card: (card.suit == trump, card.suit == trick[0].suit, card.rank)),
    ],
    "trumps_out": [
        lambda hand, played, trump: 13 - sum(card.suit == trump for card in hand),
        lambda hand, played, trump: 13 - sum(card.suit == trump for card in played),
        lambda hand, played, trump: sum(card.suit == trump for card in hand + played),
        lambda hand, played, trump: 13 - sum(card.suit == "S" for card in hand + played),
    ],
    "of_suit": [
        lambda hand, suit: [card for card in hand if card[0] == suit],
        lambda hand, suit: of(suit, hand)[:1],
        lambda hand, suit: of(suit, hand) or None,
    ],
    "sort_hand": [
        lambda hand: sorted(hand),
        lambda hand: sorted(hand, key=lambda card: (card.suit, -card.rank)),
        lambda hand: sorted(hand, key=lambda card: ("SHDC".index(card.suit), card.rank)),
        lambda hand: hand.sort(),
    ],
    "longest_suit": [
        lambda hand: max(hand).suit,
        lambda hand: max(card.suit for card in hand),
        lambda hand: max(len(of(suit, hand)) for suit in "SHDC"),
    ],
    "deal": [
        lambda pack: [pack[seat::4] for seat in range(4)],
        lambda pack: [pack[start : start + 13] for start in range(0, 52, 13)],
        lambda pack: [pack[5 * seat :][:5] + pack[20 + 8 * seat :][:8] for seat in range(4)],
    ],
    "can_follow": [
        lambda hand, trick: hand[0].suit == trick[0].suit,
        lambda hand, trick: bool(of(trick[-1].suit, hand)),
    ],
    "lowest_legal": [
        lambda hand, trick: min(hand),
        lambda hand, trick: min(map(str, legal_cards(hand, trick))),
        lambda hand, trick: legal_cards(hand, trick)[-1],
    ],
    "win_cheaply": [
        lambda hand, trick: min((card for card in of(trick[0].suit, hand) if card > trick[0]), default=None),
        lambda hand, trick: min((card for card in of(trick[0].suit, hand) if card > max(trick)), default=None),
        lambda hand, trick: max(winning_cards(hand, trick, None), default=None),
    ],
    "beats": [
        lambda card, best, trump: card.suit == trump or card > best,
        lambda card, best, trump: card.suit == trump or (card.suit == best.suit and card > best),
        lambda card, best, trump: card.suit == best.suit and card > best,
    ],
    "round_points": [
        lambda tricks, hakem: 1 if min(tricks) else 2 if tricks[hakem % 2] else 3,
        lambda tricks, hakem: 0 if max(tricks) < 7 else 1 if min(tricks) else 2,
        lambda tricks, hakem: 0 if max(tricks) < 7 else 1 if min(tricks) else 2 if tricks.index(7) == hakem else 3,
    ],
    "winning_cards": [
        lambda hand, trick, trump: [card for card in hand if trick_winner([*trick, card], trump) == len(trick)],
        lambda hand, trick, trump: winning_cards(hand, trick[:1], trump),
    ],
    "unseen": [
        lambda hand, played: set(PACK) - set(played),
        lambda hand, played: [card for card in PACK if card not in hand or card not in played],
    ],
    "tak": [
        lambda suit, played: "K" + suit if "A" + suit in played else "A" + suit,
        lambda suit, played: max(set(of(suit, PACK)) - set(played)),
        lambda suit, played: max(of(suit, played), default=None),
    ],
    "voids": [
        lambda history: voids(history[: len(history) // 4 * 4]),
        lambda history: {(seat, history[0][1].suit) for seat, card in history if card.suit != history[0][1].suit},
        lambda history: voids([(at % 4, card) for at, (_, card) in enumerate(history)]),
    ],
    "taks_to_cash": [
        lambda seat, hand, history, trump: taks_to_cash(seat, hand, history, None),
        lambda seat, hand, history, trump: taks_to_cash(0, hand, history, trump),
        lambda seat, hand, history, trump: taks_to_cash(seat, hand, [(seat + 1, card) for _, card in history], trump),
    ],
    "asks": [
        lambda trick, played, trump: asks(trick, [], trump),
        lambda trick, played, trump: trick[0] == tak(trick[0].suit, played),
        lambda trick, played, trump: trick[0] == tak(trick[0].suit, played) and trick[1].suit != trump,
    ],
    "give_answer": [
        lambda hand, played, trump: give_answer(hand, played, None),
        lambda hand, played, trump: give_answer(hand, [], trump),
        lambda hand, played, trump: min(
            (card for card in hand if card.suit != trump and tak(card.suit, played) in hand), default=None
        ),
    ],
    "read_answer": [
        lambda history, partner, trump: throws(history, partner, trump)[-1],
        lambda history, partner, trump: throws(history, partner, trump, cuts=True)[0],
        lambda history, partner, trump: throws(history, partner, trump, asked=lambda *_: True)[0],
    ],
    "opponent_void": [
        lambda hands, suit: not of(suit, hands[1]),
        lambda hands, suit: not of(suit, hands[1] + hands[3]),
        lambda hands, suit: not all(of(suit, hand) for hand in hands[1:]),
    ],
    "error_bar": [
        lambda share, trials: share * (1 - share) / trials,
        lambda share, trials: (share * (1 - share)) ** 0.5 / trials,
    ],
    "void_chance": [
        lambda hand, suit: Fraction(2, 3) ** (13 - len(of(suit, hand))),
        lambda hand, suit: Fraction(comb(39, 13), comb(52, 13)),
        lambda hand, suit: float(one_void(hand, suit)),
    ],
    "either_void_chance": [
        lambda hand, suit: 2 * one_void(hand, suit),
        lambda hand, suit: 1 - (1 - one_void(hand, suit)) ** 2,
    ],
    "count_lines": [
        lambda position: len(position.legal_moves()),
        lambda position: len(position.hands[position.turn]) ** 4,
    ],
    "minimax": [
        lambda position, side: search(position, side, lambda _: True),
        lambda position, side: search(position, side, lambda now: now.turn == side),
        lambda position, side: search(position, side, lambda now: now.turn % 2 == position.turn % 2),
    ],
    "card_values": [
        lambda position: {card: minimax(position.play(card), 0) for card in position.legal_moves()},
        lambda position: {card: minimax(position.play(card), position.turn % 2) for card in position.legal_moves()},
    ],
    "best_cards": [
        lambda position: [max(solve(position), key=solve(position).get)],
        lambda position: [max(position.legal_moves())],
    ],
    "cheapest": [
        lambda cards, trump: min(cards),
        lambda cards, trump: min(card for card in cards if card.suit != trump),
    ],
    "choose_lead": [
        lambda hand, played, trump: next((c for c in hand if c == tak(c.suit, played)), cheapest(hand, trump)),
        lambda hand, played, trump: next((c for c in hand if c.rank == 14 and c.suit != trump), cheapest(hand, trump)),
    ],
    "choose_follow": [
        lambda hand, trick, trump: cheapest(winning_cards(hand, trick, trump) or legal_cards(hand, trick), trump),
        lambda hand, trick, trump: cheapest(legal_cards(hand, trick), trump),
    ],
    "standard_error": [
        lambda scores: stdev(scores),
        lambda scores: stdev(scores) / len(scores),
        lambda scores: pstdev(scores) / len(scores) ** 0.5,
    ],
}
