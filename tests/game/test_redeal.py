"""The low-card redeal."""

from dataclasses import replace
from itertools import count

import pytest

from hokm_tutor import HokmError, Match, Round, Rules, read_game, write_game
from hokm_tutor.locales import LANGUAGES

TABLE = Rules(low_redeal=True)


def is_low(state):
    return all(card[0] in "23456789T" for card in state.hands[state.hakem])


def low_deals(rules=TABLE):
    return filter(is_low, (Round.deal(rules, seed=seed) for seed in count()))


def test_it_is_offered_just_to_a_hand_with_nothing_above_a_ten():
    deals = [Round.deal(TABLE, seed=seed, hakem=seed % 4) for seed in range(100)]
    assert ["redeal" in state.legal_moves() for state in deals] == list(map(is_low, deals))
    assert 5 < sum(map(is_low, deals)) < 25
    with pytest.raises(HokmError, match="nothing above a 10"):
        next(state for state in deals if not is_low(state)).play("redeal")
    with pytest.raises(HokmError, match="no low-card redeal"):
        next(low_deals(Rules())).play("redeal")


def test_once_a_round():
    again = next(filter(is_low, (state.play("redeal") for state in low_deals())))
    assert (again.turn, again.legal_moves()) == (0, tuple("SHDC"))
    with pytest.raises(HokmError, match="only once a round"):
        again.play("redeal")


def test_the_others_learn_only_that_it_was_asked_for():
    first = next(low_deals())
    again = first.play("redeal")
    assert again.pack != first.pack and again.undo() == first
    for seat in range(4):
        assert again.view(seat) == replace(Round.from_pack(again.pack, rules=TABLE).view(seat), asked_redeal=True)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_seed_and_the_written_game_both_give_the_same_new_deal(players, lang):
    rules = replace(TABLE, players=players)
    seed = next(seed for seed in count() if is_low(Match.new(rules, seed).round))
    again = Match.new(rules, seed).play("redeal")
    assert again == Match.new(rules, seed).play("redeal")
    for match in (again, again.play("H")):
        assert read_game(write_game(match, lang=lang)).game == match


def test_the_new_deal_never_changes():
    assert str(next(low_deals()).play("redeal").hands[0]) == "3S KD 9D 2D 7C"


def test_a_typed_redeal_needs_the_pack():
    hands = next(low_deals()).play("H").hands
    text = "Rules: redeal\nHakem: South\nCall: new deal, hearts\nS: {}\nE: {}\nN: {}\nW: {}".format(*hands)
    with pytest.raises(HokmError, match=r"3.*only from “Pack”"):
        read_game(text)
