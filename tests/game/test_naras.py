"""Naras and tak-naras in the engine and the text format."""

import pytest

from hokm_tutor import HokmError, Round, Rules, read_game, read_view, write_game
from hokm_tutor.game.notation import read_rules
from hokm_tutor.locales import LANGUAGES

TABLE = Rules(naras=True)


def after(state, moves):
    for move in moves.split():
        state = state.play(move)
    return state


@pytest.mark.parametrize(
    ("call", "hands", "taker"),
    [
        ("saras", "KS AS 2S 3S", 1),
        ("naras", "KS AS 2S 3S", 2),
        ("tak-naras", "KS AS 2S 3S", 1),
        ("naras", "AS KS 2H 3D", 1),
        ("tak-naras", "KS QS AH 2D", 1),
        ("tak-naras", "3S KS 2S 4S", 2),
    ],
)
def test_who_takes_the_trick(call, hands, taker):
    played = after(Round.from_hands(hands.split(), call), hands)
    assert (played.trump, played.turn) == (call, taker)


@pytest.mark.parametrize(("call", "hand", "tak"), [("naras", "3S KS AS", "2S"), ("tak-naras", "AS 3S KS", "AS")])
def test_hands_and_taks_follow_the_order(call, hand, tak):
    view = Round.from_hands(["AS KS 3S", "2S 4S 5S"], call, rules=Rules(players=2)).view(0)
    assert (str(view.hand), view.tak("S")) == (hand, tak)


def test_the_rule_offers_both_calls_and_no_other():
    assert Round.deal(TABLE, seed=1).legal_moves() == (*"SHDC", "naras", "tak-naras")
    with pytest.raises(HokmError, match="“naras” is not allowed at this table"):
        Round.deal(seed=1).play("naras")


@pytest.mark.parametrize(
    ("typed", "call"),
    [
        *((word, "naras") for word in ("naras", "NARAS", "nars", "نرس", "نارس", "נרס", "נאראס")),
        *((word, "tak-naras") for word in ("Tak Naras", "taknaras", "tak_naras", "تک نرس", "تك‌نرس", "טאק־נרס")),
    ],
)
def test_the_calls_as_people_type_them(typed, call):
    assert read_game(f"Trump: {typed}\nHakem: South\nSouth: AS\nNorth: 2S").game.trump == call


@pytest.mark.parametrize(
    "text",
    [
        "standard, naras=yes, bam=yes, low_redeal=yes",
        "naras, tak-naras, bam, redeal",
        "Standard, Tak Naras, bam: on, low-card redeal",
        "نرس، تک‌نرس، بام، پخش دوباره",
        "רגיל, נרס, באם=כן, חלוקה מחדש",
    ],
)
def test_the_settings_as_people_type_them(text):
    assert read_rules(text) == Rules(naras=True, bam=True, low_redeal=True)


def test_a_setting_that_is_both_on_and_off_is_refused():
    with pytest.raises(HokmError, match="naras"):
        read_rules("نرس, naras=no")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("call", ["naras", "tak-naras"])
def test_a_written_round_reads_back(call, lang):
    state = Round.deal(TABLE, seed=3).play(call)
    while not state.over:
        state = state.play(state.legal_moves()[0])
    assert read_game(write_game(state, lang=lang)).game == state


def test_one_remembered_hand():
    view = read_view("Trump: naras\nHakem: South\nSouth: AS 3S\nUnseen: 2S 4S 5S 6S 7S 8S\nPlay: AS 8S 2S 7S")
    assert (view.turn, view.tak("S")) == (2, "3S")
