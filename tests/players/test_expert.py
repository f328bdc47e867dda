import random
from dataclasses import replace

import pytest

from hokm_tutor import HokmError, Round, Rules
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.game.cards import PACK
from hokm_tutor.players.bots import bot
from hokm_tutor.players.network.position import Position
from hokm_tutor.players.network.weights import networks
from hokm_tutor.players.principles import hint


def position(known, trump, plays, **settings):
    """A full deal in which each seat holds these cards among others, after these plays."""
    hands = [cards.split() for cards in known]
    rest = [card for card in PACK if not any(card in hand for hand in hands)]
    random.Random(0).shuffle(rest)
    state = Round.from_hands([hand + [rest.pop() for _ in range(13 - len(hand))] for hand in hands], trump, **settings)
    return play(state, plays)


def play(state, moves):
    for move in moves.split():
        state = state.play(move)
    return state


def choices(state):
    return {bot("expert", seed).choose(state.view(state.turn)) for seed in range(3)}


def test_it_keeps_an_ace_that_is_already_cut():
    second = "2H 5H 9H 2D 3D 7D 9D JD 2C 4C 8C TC QC"
    assert choices(position(["5S", second, "AS 3S 3H 6H JH 4D 8D QD KD 3C 5C 9C KC", ""], "H", "5S 2H")) == {"3S"}


def test_it_does_not_cut_partners_winner():
    last = "3H 6H 9H AD QD JD 9D 2C 3C 5C 6C 7C 8C"
    state = position(["5S", "AS", "4S", last], "H", "5S AS 4S")
    assert {card.suit for card in choices(state)} == {"C"}


def test_it_cuts_low():
    last = "AH 3H 2D 5D 8D 9D QD 2C 4C 7C 9C JC KC"
    assert choices(position(["KS", "4S", "5S", last], "H", "KS 4S 5S")) == {"3H"}


def test_it_does_not_draw_partners_trumps():
    hands = ["AH 3H AS AD 4C", "2S 5S 6D 7D 8C", "2H 9H 7S 8D 9C", "3S 9S 9D TD JC"]
    assert choices(play(Round.from_hands(hands, "H", tricks=(3, 5)), "AH 2S 2H 3S")) <= {"AS", "AD"}


@pytest.mark.parametrize(("tak", "other"), ["DC", "CD"])
def test_it_gives_the_answer(tak, other):
    third = " ".join(["9H 6H 4H", *(rank + tak for rank in "AJ863"), *(rank + other for rank in "J8632")])
    assert choices(position(["AS", "4S", third, ""], "H", "AS 4S")) == {"3" + tak}


@pytest.mark.parametrize("suit", "DC")
def test_it_reads_the_answer(suit):
    first = "AS QS 8S 6S 2S 9H 5H 9D 7D 4D 9C 7C 4C"
    third = "2H 3H 4H AD JD 8D 6D 3D AC JC 8C 6C 3C"
    state = position([first, "4S", third, "5S"], "H", f"AS 4S 3{suit} 5S")
    seen = Position(state.view(0))
    weights = dict(zip(seen.view.unseen, seen.beliefs(networks(4).reader).cards, strict=True))
    partner_has = {ace.suit: weights[ace][1] / weights[ace].sum() for ace in weights if ace in ("AD", "AC")}
    assert partner_has.pop(suit) > 0.5 > partner_has.popitem()[1]


def test_a_throw_is_no_answer_from_a_pair_that_has_agreed_on_none():
    first = "AS QS 8S 6S 2S 9H 5H 9D 7D 4D 9C 7C 4C"
    third = "2H 3H 4H AD JD 8D 6D 3D AC JC 8C 6C 3C"
    view = position([first, "4S", third, "5S"], "H", "AS 4S 3D 5S").view(0)

    def partner_has_the_ace(**signals):
        seen = Position(replace(view, rules=replace(view.rules, **signals)))
        weights = seen.beliefs(networks(4).reader).cards[view.unseen.index("AD")]
        return weights[1] / weights.sum()

    assert partner_has_the_ace(ns_signal="none") < 0.5 < partner_has_the_ace(ew_signal="none")


@pytest.mark.parametrize("suit", "DC")
def test_it_leads_the_suit_that_partner_asked_for(suit):
    first = "AS JH 9H 5H 2H TD 9D 7D 4D TC 9C 7C 4C"
    third = "6H 3H 4H AD JD 8D 6D 3D AC JC 8C 6C 3C"
    state = position([first, "4S", third, "5S"], "H", f"AS 4S 3{suit} 5S")
    assert {card.suit for card in choices(state)} == {suit}


def test_it_plays_for_a_kot_when_the_round_is_safe():
    hands = ["AH KH QH 2S 3S 2D 3C", "AS KS QS AD KD AC KC", "4S 5S 6S 4D 5D 4C 5C", "7S 8S 9S 7D 8D 7C 8C"]
    assert choices(Round.from_hands(hands, "H", tricks=(6, 0))) <= {"AH", "KH", "QH"}


def test_it_takes_its_one_trick_to_escape_a_kot():
    hands = ["5S KH QH JH TH 9H 8H", "AS 2S 2D 3D 4D 2C 3C", "KS AH 7H 6H 5H 4H AD", "4S 6S 7S 7D 8D 7C 8C"]
    assert choices(Round.from_hands(hands, "H", tricks=(6, 0)).play("5S")) == {"AS"}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_it_calls_a_long_suit_over_a_lone_ace_or_a_blind_call(players):
    five = ["AS", "9D", "7D", "4D", "3D"]
    rules = replace(Rules.preset("israeli", players), no_trump=True)
    assert choices(Round.from_pack(five + [card for card in rules.pack if card not in five], rules=rules)) == {"D"}


def test_with_two_players_it_keeps_trumps_and_burns_small_cards():
    top = ["AS", "KS", "AH", "3D", "2C", "4H", "5H", "6H", "7H", "8H", "QS", "9D", "9C", "TC", "2D"]
    state = Round.from_pack(top + [card for card in PACK if card not in top], rules=Rules(players=2)).play("S")
    assert choices(state) <= {"3D", "2C"}
    state = play(state, "3D 2C 4H 5H")
    assert choices(state) == {"keep"}
    assert choices(play(state, "keep keep")) == {"burn"}


def test_where_no_card_matters_it_plays_the_principled_one():
    hands = ["AH KH QH", "QS 7S 2D", "KS 3S 3D", "9S 4S 4D"]
    state = Round.from_hands(hands, "H", tricks=(4, 6)).play("AH")
    assert choices(state) == {hint(state.view(1)).move}


@pytest.mark.parametrize("rules", [Rules.preset("israeli", players) for players in (2, 3, 4)], ids=repr)
def test_its_move_is_legal_and_does_not_depend_on_hidden_cards(rules):
    chance, state = random.Random(0), Round.deal(rules, seed=0, hakem=1)
    while not state.over:
        if len(state.moves) % 5 == 0:
            view = state.view(state.turn)
            fitting = FittingDeals(view)
            other = fitting.round(fitting.sample(1, 0)[0])
            assert bot("expert").choose(view) == bot("expert").choose(other.view(state.turn)) in state.legal_moves()
        state = state.play(chance.choice(state.legal_moves()))


def test_it_refuses_to_move_out_of_turn():
    with pytest.raises(HokmError):
        bot("expert").choose(Round.deal(seed=0).view(1))
