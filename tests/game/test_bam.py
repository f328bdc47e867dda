"""Playing on after a kot, for all thirteen tricks."""

from dataclasses import replace

import pytest

from hokm_tutor import HokmError, Match, Round, Rules, read_game, write_game
from hokm_tutor.game.hakem import next_hakem

TABLE = Rules(bam=True)
SPADES, HEARTS, DIAMONDS, CLUBS = (" ".join(rank + suit for rank in "AKQJT98765432") for suit in "SHDC")


def finish(state):
    while not state.over:
        state = state.play(state.legal_moves()[0])
    return state


def with_winners(count, **more):
    """South takes so many spade tricks, and must then lead a heart to East."""
    south, east = SPADES.split(), HEARTS.split()
    south[count:], east[count:] = east[count:], south[count:]
    return Round.from_hands([south, east, DIAMONDS, CLUBS], "saras", **{"rules": TABLE} | more)


def test_a_kot_plays_on_and_has_no_winner_yet():
    state = list(finish(with_winners(13)).replay())[28]
    assert (state.tricks, state.over, state.winner, state.points, state.bam_side) == ((7, 0), False, None, 0, 0)
    assert finish(with_winners(13, rules=Rules())).tricks == (7, 0)


@pytest.mark.parametrize("target", [1, 7, 21])
def test_all_thirteen_win_the_match(target):
    match = Match.from_rounds([finish(with_winners(13, rules=replace(TABLE, target=target)))], seed=0)
    assert (match.round.is_bam, match.over, match.winner, match.scores) == (True, True, 0, (max(target, 2), 0))
    assert read_game(write_game(match)).game == match


@pytest.mark.parametrize("winners", [7, 8, 12])
@pytest.mark.parametrize(("hakem", "points"), [(0, 2), (1, 3)])
def test_the_first_trick_lost_ends_the_round_as_the_kot_that_it_was(winners, hakem, points):
    end = finish(with_winners(winners, hakem=hakem, leader=0))
    assert (end.tricks, end.winner, end.points, end.is_kot, end.is_bam) == ((winners, 1), 0, points, True, False)
    assert end.view(1).points == points
    assert read_game(write_game(end)).game == end


def test_seven_to_one_is_no_kot_if_the_one_came_first():
    hands = ["AS KS QS JS TS 9S", "AH KH QH JH TH 9H", "AD KD QD JD TD 9D", "AC KC QC JC TC 9C"]
    end = finish(Round.from_hands(hands, "saras", tricks=(6, 1), rules=TABLE))
    assert (end.tricks, end.points, end.is_kot) == ((7, 1), 1, False)


def test_the_next_hakem_is_never_whoever_stopped_the_bam():
    end = finish(with_winners(8, hakem=1, leader=0, rules=replace(TABLE, next_hakem_pairs="winner")))
    assert (end.turn, next_hakem(end)) == (1, 0)


def test_an_ending_may_start_on_the_way_to_a_bam():
    assert finish(Round.from_hands(["AS", "2S"], "H", tricks=(12, 0), rules=replace(TABLE, players=2))).is_bam
    for rules, tricks in ((Rules(players=2), (12, 0)), (replace(TABLE, players=2), (10, 2))):
        with pytest.raises(HokmError, match="would have stopped sooner"):
            Round.from_hands(["AS", "2S"], "H", tricks=tricks, rules=rules)


def test_three_players_have_no_bam():
    assert replace(TABLE, players=3).stops_at((7, 0, 0))
