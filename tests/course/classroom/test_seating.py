"""Earlier tricks in a test of a pupil's bot."""

from random import Random

import pytest

from hokm_tutor import HokmError
from hokm_tutor.course.classroom.seating import seated_history
from hokm_tutor.course.coding.cases import played_at_random
from hokm_tutor.game.cards import Cards
from hokm_tutor.widgets import Workshop


def test_the_seats_are_those_of_the_round_that_the_cards_came_from():
    chance = Random(0)
    for _ in range(100):
        round = played_at_random(chance)
        earlier = Cards(card for plays in round.finished_tricks for _, card in plays)
        history = seated_history(round.hands[round.turn], earlier, round.trick, round.trump)
        assert history == [((seat - round.turn) % 4, card) for seat, card in round.history]


def test_the_player_is_given_the_earlier_tricks_and_their_hakem():
    workshop = Workshop()
    workshop.player("p", "def play(seat, hand, trump, hakem, history):\n    return hand[history[0] == (hakem, '2D')]")
    shown = workshop.check("KS QD", trump="H", earlier="2D AD 5D KD", trick="3C", expect="QD").text
    assert shown.startswith("Trick 1, led by North: 2♦ A♦ 5♦ K♦\n✓ Passed")


@pytest.mark.parametrize(
    ("hand", "earlier", "told"),
    [
        ("KS QD", "AD 2D 5D", "four cards each"),
        ("KS QD", "AD 2D 5D QD", "Q♦"),
        ("KS QD", "AD 2H 5D KD", "South did not follow diamonds"),
        ("AKQJT98765432...", "AD 2D 5D KD", "dealt 14 cards"),
    ],
)
def test_tricks_that_cannot_have_been_played_are_refused(hand, earlier, told):
    with pytest.raises(HokmError, match=told):
        Workshop().check(hand, trump="H", earlier=earlier, expect="KS")
