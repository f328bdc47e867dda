from dataclasses import replace

import pytest

from hokm_tutor import HokmError, Round, Rules
from hokm_tutor.game.cards import PACK
from hokm_tutor.game.deal import dealt_to, pack_dealing


def play(start, moves):
    for move in moves.split():
        start = start.play(move)
    return start


@pytest.mark.parametrize(
    ("trump", "cards", "taker"),
    [("S", "9C TC KD 2C", 1), ("H", "AS 2H KS 3S", 1), ("H", "AS 2H 3H KS", 2), ("saras", "2S AH AD AC", 0)],
)
def test_who_takes_the_trick(trump, cards, taker):
    assert play(Round.from_hands(cards.split(), trump), cards).turn == taker


def test_a_round_stops_the_moment_it_is_decided():
    hands = ["AS KS QS JS TS", "2H 3H 4H 5H 6H", "2D 3D 4D 5D 6D", "2C 3C 4C 5C 6C"]
    done = play(Round.from_hands(hands, "♠", tricks=(6, 2)), "AS 2H 2D 2C")
    assert (done.over, done.tricks, done.winner, done.points, done.legal_moves()) == (True, (7, 2), 0, 1, ())
    with pytest.raises(HokmError, match="round is over"):
        done.play("KS")


def test_an_ending_without_tricks_has_no_winner():
    done = play(Round.from_hands(["AS", "2S", "3S", "4S"], "del"), "AS 2S 3S 4S")
    assert (done.over, done.tricks, done.winner, done.points, done.trump) == (True, (1, 0), None, 0, "H")


def test_six_six_five_goes_to_the_five():
    done = play(Round.from_hands(["AS", "2S", "3S"], "H", tricks=(5, 6, 5)), "AS 2S 3S")
    assert (done.tricks, done.winner, done.points) == ((6, 6, 5), 2, 1)


def test_missing_cards_are_played_but_with_two_players_unseen():
    assert Round.from_hands(["KS", "2S", "3S", "4S"], "H").view(0).tak("S") == "KS"
    assert Round.from_hands(["KS", "2S"], "H").view(0).tak("S") == "AS"


@pytest.mark.parametrize(
    ("move", "cause"),
    [("3H", "must follow suit with 2♠"), ("AD", "does not hold A♦"), ("keep", "not a card"), ("spoon", "spoon")],
)
def test_an_illegal_move_names_its_cause(move, cause):
    with pytest.raises(HokmError, match=cause):
        Round.from_hands(["AS KS", "2S 3H"], "H").play("AS").play(move)


@pytest.mark.parametrize(
    ("hands", "more", "cause"),
    [
        (["AS", "AS"], {}, "twice"),
        (["AS KS", "2S"], {}, "uneven"),
        (["AS"], {}, "two, three or four"),
        ("AS KS", {}, "two, three or four"),
        (["", ""], {}, "from 1 to 13"),
        (["AS", "KS", "2C"], {}, "left out"),
        (["AS", "KS"], {"tricks": (3, 3)}, "add up to 12"),
        (["AS", "KS"], {"tricks": (9, 3)}, "stopped sooner"),
        (["AS", "KS"], {"tricks": (13, -1)}, "whole numbers"),
        (["AS", "KS"], {"hakem": 2}, "no seat"),
        (["AS", "KS"], {"leader": "North"}, "no seat"),
        (["AS", "KS"], {"rules": Rules.preset()}, "rules are for 4"),
        (["AS", "KS"], {"rules": "israeli"}, "not a set of rules"),
    ],
)
def test_an_impossible_position_is_refused(hands, more, cause):
    with pytest.raises(HokmError, match=cause):
        Round.from_hands(hands, "H", **more)


@pytest.mark.parametrize("players", [3, 4])
def test_the_hakem_gets_cards_first_calls_on_five_and_leads(players):
    rules = Rules.preset(players=players)
    dealt = Round.from_pack(rules.pack, hakem=1, rules=rules)
    assert str(dealt.view(1).hand) == "AS KS QS JS TS"
    called = dealt.play("H")
    assert (called.turn, {len(hand) for hand in called.hands}) == (1, {rules.hand_size})
    assert pack_dealing([dealt_to(seat, rules.pack, 1, rules) for seat in range(players)], 1, rules) == rules.pack


@pytest.mark.parametrize(
    ("call", "exposed", "trump"),
    [
        ("vasat", [(2, "2S")], "S"),
        ("hashtom", [(0, "5H")], "H"),
        ("black", [(0, "AS")], "S"),
        ("red", [(0, card) for card in ["AS", "KS", "QS", "JS", "TS", "7H"]], "H"),
    ],
)
def test_blind_calls_expose_their_cards_to_everyone(call, exposed, trump):
    called = Round.from_pack(PACK, rules=Rules.preset("israeli")).play(call)
    assert called.trump == trump
    assert all(list(called.view(seat).exposed) == exposed for seat in range(4))


def test_partner_waits_to_look_while_vasat_is_possible():
    dealt = Round.from_pack(PACK, rules=Rules.preset("israeli"))
    assert [len(dealt.view(seat).hand) for seat in range(4)] == [5, 5, 0, 5]
    with pytest.raises(HokmError, match="not allowed"):
        Round.from_pack(PACK).play("vasat")


def test_a_colour_that_never_shows_means_a_redeal():
    dealt = Round.from_pack(PACK, rules=Rules.preset("israeli", 2))
    again = dealt.play("red")
    assert (again.phase, again.turn, again.redeals) == ("call", 0, 1)
    assert again.hands != dealt.hands and again.undo() == dealt


def test_each_of_two_players_remembers_just_what_they_saw():
    drawing = play(Round.from_pack(PACK, rules=Rules.preset(players=2)), "S TS JS 5S 6S")
    assert (drawing.view(0).offered, drawing.view(1).offered) == ("4S", None)
    drawn = play(drawing, "keep burn")
    assert [str(drawn.view(seat).set_aside) for seat in (0, 1)] == ["JS TS", "6S 5S 2S"]
    assert ("4S" in drawn.hands[0], "AH" in drawn.hands[1]) == (True, True)
    ready = play(drawn, "keep " * 18)
    assert (ready.phase, ready.turn, ready.view(0).hand_sizes) == ("play", 0, (13, 13))
    assert [str(ready.view(seat).set_aside) for seat in (0, 1)] == ["JS TS 3C 2C", "6S 5S 2S"]


def test_pagat_draws_the_whole_stock_and_shows_the_burnt_card():
    drawing = play(Round.from_pack(PACK, rules=Rules.preset("pagat", 2)), "S TS JS QS 5S 6S")
    ready = play(drawing, "keep " * 21)
    assert ready.phase == "play" and "3S" in ready.view(0).set_aside
    assert [len(ready.view(seat).set_aside) for seat in (0, 1)] == [14, 12]


def test_no_discards_goes_straight_to_the_draw():
    assert Round.deal(replace(Rules.preset(players=2), discards=(0, 0)), seed=1).play("S").phase == "draw"


def test_repr_rebuilds_a_round():
    for played in (Round.deal(seed=1).play("H"), Round.from_hands(["AS", "2S"], "saras", tricks=(6, 6)).play("AS")):
        assert eval(repr(played)) == played
