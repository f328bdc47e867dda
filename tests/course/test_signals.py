import pytest

from hokm_tutor import Round, Rules
from hokm_tutor.course.signals import exchanges


def played(south, north, cards):
    """Spades are trump, and South leads the tak of hearts, which North cannot follow."""
    state = Round.from_hands([south, "2H 3H 4H 5H", north, "6H 7H 8H 9H"], "S")
    for card in cards.split():
        state = state.play(card)
    while not state.over:
        state = state.play(state.legal_moves()[0])
    return state


@pytest.mark.parametrize(
    ("south", "north", "then", "reply", "trick"),
    [
        ("AH KH QH 3D", "AD 2D 2C 3C", "3D", "read", 2),
        ("AH KH QH 3D", "AD 2D 2C 3C", "KH 3H 2C 7H 3D", "read_later", 3),
        ("AH 4C 2C 3D", "AD 2D AC 3C", "4C 3H AC 7H", "missed", 2),
        ("AH KH 4C 3D", "AD 2D AC 3C", "KH 3H AD 7H 4C", "set_aside", 2),  # a sure winner comes first
        ("AH KH QH 3D", "AD 2D 2C 3C", "KH 3H AD 7H 3D", "set_aside", 2),  # too late: the tak has gone
        ("AH 5D 4D 3D", "AD 2D 2C 3C", "3D", "forced", 2),
        ("AH KH QH JH", "AD 2D 2C 3C", "", "had_none", None),
    ],
)
def test_what_came_of_a_signal(south, north, then, reply, trick):
    finished = played(south, north, f"AH 2H 2D 6H {then}")
    assert exchanges(finished, 0) == exchanges(finished, 2)
    signal, *rest = exchanges(finished, 0)[0]
    assert (signal.seat, signal.card, signal.tak, *rest) == (2, "2D", "AD", 1, True, reply, trick)


def test_a_throw_with_no_tak_behind_it_and_a_partner_who_is_cut():
    state = Round.from_hands(["AH 3D", "2H 3H", "2D 2C", "2S 3S"], "S")
    for card in ("AH", "2H", "2D"):
        state = state.play(card)
    assert exchanges(state, 0) == []  # the round is not over
    for card in ("2S", "3S", "3D", "3H", "2C"):
        state = state.play(card)
    assert [exchange[1:] for exchange in exchanges(state, 0)] == [(1, False, "no_lead", None)]


@pytest.mark.parametrize(
    ("convention", "third", "told"),
    [
        ("short-suit", "8H", [("H", True)]),
        ("trump-length", "8H", [("S", False)]),
        ("short-suit", "2H", []),
        ("answer", "8H", []),
    ],
)
def test_the_report_goes_by_the_pairs_convention(convention, third, told):
    hands = ["AH 3H 3D", "4H 5H 4D", "8H 2H 2S", "6H 7H 5D"]
    state = Round.from_hands(hands, "S", rules=Rules(ns_signal=convention)).play("AH").play("4H").play(third)
    while not state.over:
        state = state.play(state.legal_moves()[0])
    assert [(exchange.signal.suit, exchange.was_true) for exchange in exchanges(state, 0)] == told
