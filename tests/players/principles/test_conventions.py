"""Each convention: the card that speaks, what partner makes of it, and who else keeps to it."""

import pytest

from hokm_tutor import HokmError, Round, Rules, bot
from hokm_tutor.game.notation import read_rules, write_rules
from hokm_tutor.players.principles import answer_of, backed_by, hint
from hokm_tutor.players.principles.conventions import signal_of


def dealt(convention, south, north, played):
    """Hearts are trump, South leads, and the opponents share out the rest of the pack."""
    ours = [south.split(), north.split()]
    rest = sorted((card for card in Rules().pack if card not in {*ours[0], *ours[1]}), key=lambda card: card.suit)
    hands = [ours[0], rest[0::2], ours[1], rest[1::2]]
    state = Round.from_hands(hands, "H", rules=Rules(ns_signal=convention))
    for card in played.split():
        state = state.play(min(state.legal_moves()) if card == "low" else card)
    return state


SOUTH = "AS 6S 4S 5H 9D 7D 4D 2D QC 9C 7C 4C 2C"
VOID = "9H 6H 4H AD JD 8D 6D 3D JC 8C 6C 5C 3C"
DOUBLETON = "8S 2S 6H 4H AD JD 8D 6D 3D JC 8C 6C 3C"
LONG_TRUMPS = "8S 3S 2S 9H 6H 4H AD JD 8D 6D JC 8C 6C"
SPOKEN = [
    ("answer", VOID, "3D", "D"),
    ("encourage", VOID, "8D", "D"),
    ("encourage", VOID.replace("AD", "KD"), "3D", None),
    ("short-suit", DOUBLETON, "8S", "S"),
    ("short-suit", LONG_TRUMPS, "2S", None),
    ("trump-length", LONG_TRUMPS, "8S", "H"),
    ("trump-length", DOUBLETON, "2S", None),
]


@pytest.mark.parametrize("level", ["club", "expert"])
@pytest.mark.parametrize(("convention", "north", "card", "suit"), SPOKEN)
def test_a_bot_gives_the_signal_of_its_pair_and_every_seat_can_read_it(level, convention, north, card, suit):
    state = dealt(convention, SOUTH, north, "AS low")
    chosen = bot(level).choose(state.view(2))
    assert chosen == card or (level == "expert" and not suit)  # any low card says no
    for seat in range(4):
        signal = signal_of(state.play(chosen).view(seat), 2)
        assert (signal.suit if signal.says_yes else None) == suit


@pytest.mark.parametrize("level", ["club", "expert"])
@pytest.mark.parametrize(
    ("convention", "south", "north", "card", "lead"),
    [
        ("encourage", "AS 5H 9D 7D 5D 4D 2D QC TC 9C 7C 4C 2C", VOID, "8D", "2D"),
        ("short-suit", SOUTH, DOUBLETON, "8S", "4S"),
    ],
)
def test_a_bot_with_no_better_lead_follows_the_signal(level, convention, south, north, card, lead):
    state = dealt(convention, south, north, f"AS low {card} low")
    assert bot(level).choose(state.view(0)) == lead
    assert not backed_by(dealt("none", south, north, f"AS low {card} low").view(0), "read_a_signal")


def test_a_six_is_no_equal_of_the_seven_that_signals():
    view = dealt("short-suit", SOUTH.replace("6S", "5S"), DOUBLETON.replace("8S 2S", "7S 6S"), "AS low").view(2)
    assert [found.move for found in backed_by(view, "give_a_signal")] == ["7S"]


def test_a_throw_is_no_answer_where_the_pair_has_agreed_otherwise():
    for convention in ("encourage", "short-suit", "trump-length", "none"):
        state = dealt(convention, SOUTH, VOID, "AS low 3D low")
        assert answer_of(state.view(0), 2) is None
        assert not hint(state.view(0)).principle.startswith("read")


def test_a_convention_is_written_only_where_it_was_chosen():
    assert write_rules(Rules()) == "standard"
    assert write_rules(Rules(ew_signal="short-suit")) == "standard, ew_signal=short-suit"
    assert read_rules("israeli, NS signal: Trump length").ns_signal == "trump-length"
    with pytest.raises(HokmError, match=r"ns_signal.*wink.*answer"):
        read_rules("ns_signal=wink")
