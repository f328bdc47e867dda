"""The bots and the coach at tables with naras, bam and the redeal."""

from dataclasses import replace

import pytest

from hokm_tutor import Round, Rules, advise, bot, parse_cards
from hokm_tutor.analysis.goals import score_points
from hokm_tutor.analysis.search import REACHED, Search
from hokm_tutor.game.cards import PACK
from hokm_tutor.locales import LANGUAGES
from hokm_tutor.players.bots import LEVELS
from hokm_tutor.players.principles import hint
from hokm_tutor.players.review import review_round

TABLE = Rules(naras=True, bam=True, low_redeal=True)


def calling(five, rules=TABLE):
    hand = parse_cards(five)
    return Round.from_pack([*hand, *(card for card in rules.pack if card not in hand)], rules=rules).view(0)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(
    ("five", "call"),
    [
        ("2S 3S 2H 2D KC", "naras"),
        ("AS AH 2S 2H 3D", "tak-naras"),
        ("7S 8S 9H 7D 8C", "redeal"),
        ("AH KH QH 9H 8S", "H"),
    ],
)
def test_each_bot_makes_the_call_that_suits_the_hand(level, players, five, call):
    assert bot(level).choose(calling(five, replace(TABLE, players=players))) == call


def test_the_club_bot_keeps_a_long_suit_of_small_cards():
    assert hint(calling("TS 9S 8S 7S 6S")).move == "S"


def test_the_coach_explains_the_call():
    advice = advise(calling("2S 3S 2H 2D KC"))
    assert (advice.move, advice.idea) == ("naras", "call_naras")
    assert "C" in advice.mistakes and advise(calling("7S 8S 9H 7D 8C")).idea == "ask_for_redeal"


# East has the last trump. Unless South draws it first, it cuts a club.
CHASE = Round.from_hands(["AH AC KC", "2H 2D 3D", "2S 3S 4S", "2C 3C 4C"], "H", tricks=(10, 0), rules=TABLE)


@pytest.mark.parametrize("level", LEVELS)
def test_each_bot_goes_for_the_bam(level):
    state = CHASE
    while not state.over:
        state = state.play(bot(level).choose(state.view(state.turn)))
    assert state.is_bam


def test_the_coach_counts_the_bam_and_knows_that_the_round_is_won():
    advice = advise(CHASE.view(0))
    assert (advice.move, advice.values["AH"], set(advice.chances.values())) == ("AH", 7, {1})
    assert 2 < advice.values["AC"] < 7 and "AC" in advice.mistakes
    assert "makes the bam" in advice.reason


def test_the_defence_stops_the_bam():
    view = CHASE.play("AC").view(1)
    advice = advise(view)
    last = Round.from_hands(["QS 2D", "AS 3S"], "H", tricks=(11, 0), rules=replace(TABLE, players=2)).play("QS")
    assert hint(last.view(1))[:2] == ("AS", "stop_the_bam")
    assert (advice.move, set(advice.chances.values())) == ("2H", {0})
    assert -7 <= advice.values["2D"] < advice.values["2H"] <= -2


@pytest.mark.parametrize(
    ("card", "points", "reached"), [("AH", 7, True), ("AC", 3, False), ("AC", 2, True), ("AH", 8, False)]
)
def test_a_goal_in_points_counts_the_bam(card, points, reached):
    search = Search(CHASE.trump, 1000)
    search.lay_out([search.board(hand) for hand in CHASE.hands])
    answer = search.answer(score_points(CHASE, 0, points, 3), 0, parse_cards(card))
    assert bool(answer & REACHED) == reached


def test_the_review_of_a_bam_thrown_away():
    review = review_round(CHASE.play("AC").play("2H").play("2S").play("2C"))
    (decision,) = review.decisions
    assert (decision.verdict, decision.better, set(review.chances)) == ("mistake", "AH", {1})
    assert "chance of a bam" in decision.reasons[0].text("en")


def test_the_review_of_a_redeal_and_a_naras():
    low = parse_cards("7S 8S 9H 7D 8C")
    state = Round.from_pack([*low, *(card for card in PACK if card not in low)], rules=TABLE)
    for _ in range(6):
        state = state.play("naras" if state.moves == ("redeal",) else hint(state.view(state.turn)).move)
    first, second, *_ = review_round(state).decisions
    assert (first.played, first.verdict, second.played) == ("redeal", "good", "naras")
    assert all(reason.text(lang) for lang in LANGUAGES for reason in (*first.reasons, *second.reasons))
