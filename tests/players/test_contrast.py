"""A reason against a card holds for that card, and not for the better one."""

from itertools import permutations

import numpy as np
import pytest

from hokm_tutor import Round, Rules, card_odds
from hokm_tutor.game.cards import Card, beats
from hokm_tutor.locales import LANGUAGES, catalogue
from hokm_tutor.players.coach_reasons import answer
from hokm_tutor.players.coach_weighing import Weighed
from hokm_tutor.players.contrast import contrast
from hokm_tutor.players.principles import support
from hokm_tutor.players.principles.counting import Counted
from tools.check_coach import played_round


def throwing(trump):
    hands = ["AH 9C TD 7D", "AS KS 8C 2D", "2S 3S KC 3D", "4S 5S QC AD"]
    return Round.from_hands(hands, trump, leader=1).play("AS").play("2S").play("4S")


@pytest.mark.parametrize(
    ("trump", "said"),
    [
        ("H", "After 7♦ you still hold 10♦, while 9♣ would leave you free to cut clubs."),
        ("S", "Without 7♦, your 10♦ may have to fall under A♦."),
    ],
)
def test_the_lowest_of_its_suit_is_no_reason_against_the_lowest_of_another(trump, said):
    view = throwing(trump).view(0)
    backing = support(view, "9C")
    assert contrast(view, Card("9C"), Card("7D"), backing and backing.reason).text() == said


def test_the_answer_tells_the_two_cards_apart_or_admits_that_it_cannot():
    view = Counted.of(throwing("S").view(0))

    def why_not(better, worse):
        points = {better: np.ones(2), worse: np.zeros(2)}
        return answer(view, Weighed({better: (better,)}, points, {}, {}), better, worse)

    assert why_not(Card("9C"), Card("7D")).key == "coach.drawback.guard"
    assert why_not(Card("7D"), Card("9C")).text().startswith("No simple idea explains the gap between 7♦ and 9♣")


def holds(view, key, card, other):
    """Whether a drawback is true of `card`, by the exact odds and the rules alone."""
    odds, later = card_odds(view), set(view.still_to_play) & set(view.opponents)
    theirs = [unseen for unseen in odds if any(odds[unseen][seat] for seat in later)]
    held = view.holding(card.suit)

    def above(one):
        return sum(unseen > one for unseen in view.unseen_in(one.suit))

    claims = {
        "loses": lambda: not beats(card, view.winning.card, view.trump),
        "beaten": lambda: any(one.suit is card.suit and one > card for one in theirs),
        "cut": lambda: card.suit is not view.trump and any(one.suit is view.trump for one in theirs),
        "higher": lambda: card > other,
        "lower": lambda: card < other,
        "trump": lambda: card.suit is view.trump,
        "draws_none": lambda: card.suit is not view.trump,
        "partner_follows": lambda: any(odds[one][view.partner] for one in view.unseen_in(card.suit)),
        "no_void": lambda: len(held) > 1,
        "guard": lambda: card != held[0] and above(held[0]) == len(held) - 1,
        "nearer": lambda: above(card) < above(other),
    }
    return claims[key]()


def test_each_drawback_is_true_of_the_rejected_card_alone():
    seen, states = set(), [throwing("S")]
    for seed in range(9):
        states += list(played_round(Rules(players=(4, 4, 3)[seed % 3]), seed).replay())[20:-1]
    for state in states:
        view = state.view(state.turn)
        for better, worse in permutations(view.legal_cards, 2):
            if drawback := contrast(view, better, worse, None):
                seen.add(key := drawback.key.rpartition(".")[2])
                assert holds(view, key, worse, better) and not holds(view, key, better, worse), (drawback, state)
                assert all(worse.label in drawback.text(lang) for lang in LANGUAGES)
    assert seen == set(catalogue("en", "coach")["drawback"])
