"""The inferences on hands worked out by hand, and the guesses that rest on them."""

from dataclasses import replace
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from hokm_tutor import HokmError, Round, Rules
from hokm_tutor.analysis.deals import PLACE, FittingDeals
from hokm_tutor.course.inferences.clues import INFERENCES, clues
from hokm_tutor.course.lessons import guesses
from hokm_tutor.course.lessons.feedback import club_move
from hokm_tutor.game.cards import Cards, Suit
from hokm_tutor.game.notation import read_game
from hokm_tutor.locales import LANGUAGES

DEAL = """Trump: hearts
Hakem: West
South: ♠9 6 2    ♥Q 8 5      ♦J 7 4 3  ♣K 7 6
East:  ♠J 10 7 3 ♥K 6        ♦A 10 8 5 2 6  ♣Q
North: ♠8 5 4    ♥J 7 2      ♦K 9      ♣J 10 9 4 2
West:  ♠A K Q    ♥A 10 9 4 3 ♦Q        ♣A 8 5 3
"""
START = read_game(DEAL).game
WEST, EAST, NORTH = 3, 1, 2


def after(cards, state=START):
    for card in cards.split():
        state = state.play(card)
    return state


def latest(cards):
    found = clues(after(cards).view(0), since=max(len(cards.split()) - 1, 0))
    return {clue.inference: (clue.claim.seat, str(Cards(clue.claim.cards)), clue.claim.least) for clue in found}


TRUMPS = "AH KH JH TH 9H 7H 6H 4H 3H 2H"
CASES = {
    "": {"called_long": (WEST, TRUMPS, 4), "called_the_ace": (WEST, "AH", 1)},
    "3H": {"trump_lead_is_long": (WEST, TRUMPS.replace(" 3H", ""), 3), "small_trump_denies_ace": (WEST, "AH", 0)},
    "3C": {"small_lead_denies_ace": (WEST, "AC", 0)},
    "KS": {"king_shows_queen": (WEST, "QS", 1)},
    "AS": {"ace_shows_king": (WEST, "KS", 1)},
    "AC": {},  # the king is South's own
    "QD": {"middling_lead_is_alone": (WEST, "AD KD TD 9D 8D 6D 5D 2D", 0)},
    "AC 6C QC": {"dropped_honour": (EAST, "JC TC 9C 8C 5C 4C 3C 2C", 0)},
    "9H QH 6H": {"let_it_go": (EAST, "AH KH", 0)},
    "9H 5H 6H": {},  # under partner's card
    "QD 3D 2D KD": {},  # no cheaper winner exists
    "3C 6C QC 2C 2D": {"low_lead_denies_tak": (EAST, "AD", 0)},
    "3C 6C QC 2C TD 9D": {"second_played_low": (NORTH, "AD", 0)},
    "3C 6C QC 2C 3S 4S KS 2S 5C KC 2D": {"did_not_cut": (EAST, TRUMPS, 0)},
    "3C 6C QC 2C 3S 4S KS 2S 5C KC 2D 4C 7C 5D": {"second_did_not_cut": (EAST, TRUMPS, 0)},
    "3H 5H 6H JH": {"won_dearly": (NORTH, "TH 9H 7H", 0)},
}


@pytest.mark.parametrize("cards", CASES)
def test_what_a_card_says(cards):
    assert latest(cards) == CASES[cards]


def test_every_inference_has_a_case_and_words():
    assert {name for found in CASES.values() for name in found} == set(INFERENCES)
    for cards in CASES:
        assert all("Mina" in clue.told("Mina").text(lang) for clue in clues(after(cards).view(0)) for lang in LANGUAGES)


def test_a_clue_goes_once_it_is_belied_or_settled():
    def names(cards):
        return [clue.inference for clue in clues(after(cards).view(0))]

    assert "won_dearly" in names("3H 5H 6H JH 2H") and "won_dearly" not in names("3H 5H 6H JH 7H")
    assert "king_shows_queen" in names("KS 2S 3S 4S") and "king_shows_queen" not in names("KS 2S 3S 4S QS")
    assert "called_long" not in names("AS")


@pytest.mark.parametrize(
    ("rules", "call"), [(Rules(players=3), "S"), (Rules(no_trump=True), "saras"), (Rules(blind_calls=True), "hashtom")]
)
def test_no_clue_is_drawn_where_none_was_measured(rules, call):
    state = Round.deal(rules, seed=1, hakem=1).play(call)
    assert not clues(state.view(0))
    while call != "hashtom" and not state.over:
        state = state.play(club_move(state))
        assert not clues(state.view(0))


def test_a_guess_is_marked_on_the_clues_and_not_on_the_cards():
    """West has led from under two aces."""
    state = after("3C 6C QC 2C 3S 4S KS 2S 3H QH 6H 2H")
    assert guesses.likely_holder(state.view(0), Suit.HEARTS).answers == (NORTH,) and "AH" in state.hands[WEST]
    guess = guesses.likely_holder(state.view(0), Suit.CLUBS)
    assert (guess.answers, "AC" in state.hands[WEST]) == ((EAST,), True)
    assert "3♣" in guess.why(WEST).text() and "2♣" in guess.why(NORTH).text()


def test_a_guess_is_refused_with_one_denial_or_none():
    for cards in ("AS 2S 3S 4S", "3C"):
        with pytest.raises(HokmError, match="point clearly"):
            guesses.likely_holder(after(cards).view(0), Suit.CLUBS)


def test_hidden_cards_change_no_guess():
    asked = set()
    for seed in range(6):
        state = Round.deal(seed=seed, hakem=seed % 4)
        while len(state.history) < 24:
            state = state.play(club_move(state))
        deals = FittingDeals(state.view(0))
        other = replace(deals.round(deals.sample(1, seed)[0]).view(0), scores=(1, 0))  # which no cache has seen
        for one, two in zip(*(guesses.guesses(view).items() for view in (state.view(0), other)), strict=True):
            assert [guess.answers for guess in one[1]] == [guess.answers for guess in two[1]]
            asked.add(one[0])
    assert len(asked) >= 2


def test_the_spread_of_cards_is_that_of_every_fitting_deal():
    ending = Round.from_hands(["AS 2S 3H 4D", "KS 5H 6H 7D", "8H 9H TD JD", "QS 3S KD QH"], "C")
    deals, cards = FittingDeals(after("AS KS 8H 3S", ending).view(0)), ["QS", "QH", "9H", "KD"]
    every, _ = deals.every()
    for seat in (EAST, NORTH):
        held = np.bincount((every[:, [PLACE[card] for card in cards]] == seat).sum(1), minlength=5)
        assert deals.spread(seat, cards) == [Fraction(int(count), len(every)) for count in held]


def test_the_hakems_trumps_are_those_of_dealing_it_out():
    view, chance = START.view(0), np.random.default_rng(0)
    hands = chance.permuted(np.tile([PLACE[card] // 13 for card in view.unseen], (40_000, 1)), axis=1)[:, :13]
    lengths = (hands[:, :5, None] == np.arange(4)).sum(1) + chance.random((len(hands), 4))
    trumps = (hands[lengths.argmax(1) == 1] == 1).sum(1)
    assert guesses.hakem_trumps(view) == pytest.approx(np.bincount(trumps, minlength=14) / len(trumps), abs=0.015)
    counted = sum(comb(10, held) * comb(29, 13 - held) for held in range(4, 11)) / comb(39, 13)
    question = guesses.called_length(view, None)
    assert question.why(question.answers[0]).values["why"].values["counted"] == pytest.approx(counted)
