"""Known positions: the card that a principle plays, and the fault that it finds in another."""

import pytest

from hokm_tutor import HokmError, Round, bot
from hokm_tutor.locales import LANGUAGES, catalogue
from hokm_tutor.players.principles import PRINCIPLES, answer_of, backed_by, breach, hint, is_asked, support


def position(hands, played="", trump="H", **more):
    state = Round.from_hands(hands.split("|"), trump, **more)
    for card in played.split():
        state = state.play(card)
    return state.view(state.turn)


ALREADY_CUT = position("5S 4C|2H 5C|AS 3S|6S 7C", "5S 2H")
PARTNERS_ACE = position("2S 9D 8D|AS 7D 6D|3S 5D 4D|3H 4C 5C", "2S AS 3S")
THEIR_KING = position("KS 9D 8D|2S 7D 6D|3S 5D 4D|AH 3H 5C", "KS 2S 3S")
NO_TRUMPS_AGAINST = position("AH 3H AS AD 2C|2S 3S 2D 3D 3C|4H 5H 6H 4S 4D|5S 6S 5D 6D 4C", "AH 2S 4H 5S")
EAST_CUTS_CLUBS = position("AC KC AD 2S|3S 4S 2H 3D|2C 3C 4D 5S|4C 5C 5D 6S", "AC 3S 2C 4C")
# North has no spade, and holds the tak of clubs.
ANSWER = "AS 2C 2D 3D|2S 3C 4D 3H|AC 7C 5D 6D|3S 4C 7D 4H"


@pytest.mark.parametrize(
    ("view", "move", "principle", "bad", "broken", "fault"),
    [
        (ALREADY_CUT, "3S", "play_low", "AS", "play_low", "wastes_high"),
        (PARTNERS_ACE, "4C", "spare_partner", "3H", "spare_partner", "cuts_partner"),
        (THEIR_KING, "3H", "cut_low", "5C", "cut_low", "lets_it_go"),
        (position("KS 9D|2S 7H|3S 5D|AH 3H", "KS 2S 3S"), "3H", "cut_low", "AH", "cut_low", "cuts_too_high"),
        (NO_TRUMPS_AGAINST, "AS", "cash_sure_winners", "3H", "draw_trumps", "draws_partners_trumps"),
        (position("AD 2C|KD 6D|9D 3C|8D 4C", "AD"), "6D", "play_low", "KD", "play_low", "wastes_high"),
        (position("2S 2D|5S 3D|KS 3S|AS 9S", "2S 5S"), "KS", "third_hand_high", "3S", "third_hand_high", "lets_it_go"),
        (EAST_CUTS_CLUBS, "AD", "cash_in_time", "KC", "cash_the_tak", "leads_into_a_cut"),
        (position(ANSWER, "AS 2S"), "7C", "give_the_answer", "5D", "give_the_answer", "false_answer"),
        (position(ANSWER, "AS 2S 7C 3S"), "2C", "read_the_answer", "2D", "read_the_answer", "ignores_the_answer"),
        (
            position("4S 9D|AS 2S|3S 8D", "4S", tricks=(5, 5, 5)),
            *("2S", "let_them_draw_level", "AS", "let_them_draw_level", "spoils_the_level"),
        ),
    ],
)
def test_the_right_card_and_the_wrong_one(view, move, principle, bad, broken, fault):
    assert hint(view)[:2] == (move, principle)
    assert bot("club").choose(view) == move
    assert support(view, move) == hint(view)
    assert breach(view, move) is None
    assert support(view, bad) is None
    found = breach(view, bad)
    assert (found.move, found.principle, found.reason.key) == (move, broken, f"principles.fault.{fault}")


@pytest.mark.parametrize(
    ("view", "backed"),
    [
        (position("AC 2C 2D|5S 3H 2S|6S 4H 3S|KC AH QC", "AC 5S 6S KC"), ["2C"]),
        (position("AC 2C 2D|KC AH QC|6S 4H 3S|5S 3H 2S", "AC KC 6S 5S"), []),
    ],
)
def test_partner_is_given_a_cut_unless_the_last_player_may_overcut(view, backed):
    assert [found.move for found in backed_by(view, "lead_for_a_cut")] == backed


@pytest.mark.parametrize(
    ("south", "tricks", "move", "principle"),
    [
        ("AH 3H 2S 3S", (5, 4), "2S", "lead_low"),
        ("AH KH 2S 3S", (5, 4), "AH", "draw_trumps"),
        ("AH 3H 2S 3S", (4, 5), "AH", "trumps_when_behind"),
        ("3H 2S 3S 6S", (4, 5), "2S", "lead_low"),
        ("3H 2S 3S 6S", (3, 6), "3H", "trumps_when_behind"),
    ],
)
def test_a_trump_lead_depends_on_the_holding_and_the_score(south, tricks, move, principle):
    view = position(f"{south}|QH 4H AS 2D|JH KS 3D 4D|5H 7S 5D 6D", tricks=tricks)
    assert hint(view)[:2] == (move, principle)


def test_after_two_rounds_of_trumps_a_solid_suit_is_run():
    hands = "AH KH 2H AS KS 2D|3H 4H QH 3D 4D 2C|5H 6H 2S 3S 5D 3C|7H 8H 4S 5S 6D 4C"
    assert not backed_by(position(hands, "AH 3H 5H 7H"), "run_your_suit")
    assert hint(position(hands, "AH 3H 5H 7H KH 4H 6H 8H"))[:2] == ("AS", "run_your_suit")


@pytest.mark.parametrize(("lead", "move", "principle"), [("2S", "2D", "leave_it_to_partner"), ("KS", "3H", "cut_low")])
def test_second_hand_cuts_before_an_overcut_only_when_partner_cannot_win(lead, move, principle):
    hands = "AS KS 2S 5C|3H 2D 3D 4D|4H 2C 3C 4C|QS 3S 4S 6C"
    assert hint(position(hands, f"AS 4D 2C 3S {lead}"))[:2] == (move, principle)


def test_reasons_speak_of_these_very_cards():
    assert str(breach(EAST_CUTS_CLUBS, "K♣").reason) == "East has no clubs and may cut your K♣."
    assert str(hint(ALREADY_CUT).reason) == "You must follow suit and cannot beat 2♥, so play your lowest, 3♠."


def test_partner_leads_whichever_suit_the_answer_names():
    assert [hint(position(ANSWER, f"AS 2S {thrown} 3S")).move for thrown in ("7C", "5D")] == ["2C", "2D"]


def test_only_the_first_throw_on_an_uncut_tak_is_the_answer():
    hands = "AS KS 2C 2D|2S 4S 3C 3H|AC 7C 5D 6D|3S 5S 7D 4H"
    assert is_asked(position(hands, "AS 2S"))
    assert not is_asked(position(hands, "AS 2S 7C 3S KS 4S"))
    assert answer_of(position(hands, "AS 2S 7C 3S KS 4S 5D 5S"), 2) == "7C"
    assert answer_of(position(hands, "KS 2S 7C 3S"), 2) is None
    assert answer_of(position("AS 2C|3H 3C|AC 7C|3S 7D", "AS 3H 7C 3S"), 2) is None


@pytest.mark.parametrize(("tricks", "move"), [((3, 2), "3H"), ((5, 0), "AH")])
def test_the_tak_waits_unless_a_kot_is_in_sight(tricks, move):
    hands = "2H KH 2S 3S 4S 5S 6S 7S|AH 3H 2D 3D 4D 5D 6D 7D|4H 5H 2C 3C 4C 5C 6C 7C|QH 6H 8S 9S 8D 9D 8C 9C"
    assert hint(position(hands, "2H", tricks=tricks)).move == move


def test_equal_cards_are_backed_alike():
    view = position("KS 9D 8D 2D|2S 7H 6D 2C|3S 5D 4D 3C|AH 4H 3H 5C", "KS 2S 3S")
    assert [found.move for found in backed_by(view, "cut_low")] == ["3H", "4H"]
    assert support(view, "4H").principle == "cut_low"


def test_a_move_can_be_held_against_one_principle():
    view = position("KS 9D|2S 7H|3S 5D|AH 3H", "KS 2S 3S", tricks=(5, 6))
    assert support(view, "AH").principle == "take_the_round"
    assert breach(view, "AH", "cut_low").move == "3H"


def test_bad_input_is_refused_by_name():
    with pytest.raises(HokmError, match="A♦"):
        support(THEIR_KING, "AD")
    with pytest.raises(HokmError, match="finesse"):
        backed_by(THEIR_KING, "finesse")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_principle_has_a_name(lang):
    assert set(catalogue(lang, "principles")["name"]) == set(PRINCIPLES)
