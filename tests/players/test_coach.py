import random
from dataclasses import replace

import numpy as np
import pytest

from hokm_tutor import HokmError, Round, Rules, advise, bot
from hokm_tutor.analysis import endings
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.game.cards import PACK
from hokm_tutor.game.notation import read_game
from hokm_tutor.game.state import Phase
from hokm_tutor.players import coach_weighing
from hokm_tutor.players.coach import conclude
from hokm_tutor.players.coach_weighing import Weighed
from hokm_tutor.players.principles import hint
from hokm_tutor.players.principles.counting import Counted
from tests.locales.whole import WHOLE
from tools.check_coach import choices, played_round
from tools.plain_search import plain_points, random_ending


def lay_out(hands, trump, play="", *, size=13, seed=0, **more):
    """Each hand is its fixed cards, then after a bar the suits that fill it up at random."""
    chance = random.Random(seed)
    fixed = [hand.split("|")[0].split() for hand in hands]
    free = chance.sample(
        [card for card in PACK if not any(card in cards for cards in fixed)], 52 - sum(map(len, fixed))
    )
    for cards, hand in sorted(zip(fixed, hands, strict=True), key=lambda pair: len(pair[1].split("|")[1])):
        cards += [card for card in free if card.suit in hand.split("|")[1]][: size - len(cards)]
        free = [card for card in free if card not in cards]
    state = Round.from_hands(fixed, trump, **more)
    for card in play.split():
        state = state.play(card)
    return state.view(state.turn)


def sentences(advice):
    message = advice.message
    return (message.values["first"], message.values["second"]) if message.key == "coach.both" else (message,)


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(coach_weighing, "MOST_DEALS", 8)


@pytest.mark.parametrize("seed", range(3))
class TestFaultsOfOtherPrograms:
    def test_an_ace_that_is_already_cut_is_no_winner(self, seed):
        view = lay_out(["5S|SHDC", "2H|HDC", "AS 3S|HDC", "|SHDC"], "H", "5S 2H", seed=seed)
        advice = advise(view, seed=seed)
        assert advice.move == "3S"
        assert "cannot beat 2♥" in advice.reason
        assert "A♠" not in advice.reason

    def test_partners_winner_is_not_cut(self, seed):
        hands = ["4S|SHDC", "AS|SHDC", "6S|SHDC", "3H 2C 3C 4C 5C 6C 7C 8C 9C KD QD JD TD|"]
        advice = advise(lay_out(hands, "H", "4S AS 6S", seed=seed), seed=seed)
        assert advice.move.suit == "C"
        assert "3H" not in advice.best

    def test_a_cut_is_no_higher_than_it_must_be(self, seed):
        advice = advise(lay_out(["KS|SHDC", "4S|SHDC", "6S|SHDC", "AH 3H|DC"], "H", "KS 4S 6S", seed=seed), seed=seed)
        assert advice.move == "3H"
        assert "AH" in advice.mistakes
        assert advice.principle.text() == "Cut low"

    def test_partners_trumps_are_not_drawn(self, seed):
        hands = ["AH 3H AS AD|SDC", "2C|SDC", "2H 4H 5H 6H|SDC", "3C|SDC"]
        view = lay_out(hands, "H", "AH 2C 2H 3C", size=9, tricks=(1, 3), seed=seed)
        assert advise(view, seed=seed).move in ("AS", "AD")


def test_hidden_cards_change_nothing(quick):
    state = Round.deal(seed=2).play("S")
    south, east, north, west = (list(hand) for hand in state.hands)
    east[0], west[0] = west[0], east[0]
    swapped = Round.from_hands([south, east, north, west], "S")
    assert advise(swapped.view(0), seed=5) == advise(state.view(0), seed=5) != advise(state.view(0), seed=6)


@pytest.mark.parametrize(
    ("preset", "players"), [("standard", 4), ("israeli", 4), ("israeli", 3), ("pagat", 3), ("israeli", 2), ("pagat", 2)]
)
def test_advice_holds_together_in_every_phase(preset, players, quick):
    rules = replace(Rules.preset(preset, players), no_trump=True)
    for state in list(played_round(rules, players).replay())[:-1:2]:
        view = state.view(state.turn)
        advice = advise(view)
        assert set(advice.values) == set(advice.chances) == set(advice.errors) == set(view.legal_moves())
        assert advice.move == advice.best[0] == max(advice.values, key=advice.values.get)
        assert list(advice.values.values()) == sorted(advice.values.values(), reverse=True)
        assert not set(advice.best) & set(advice.mistakes)
        assert all(0 <= chance <= 1 for chance in advice.chances.values())
        assert 1 <= advice.reason.count(". ") + 1 <= 2
        assert len({advice.message.text(lang) for lang in WHOLE}) == 3
        for sentence in sentences(advice):
            assert_true_of(view, advice, sentence)


def assert_true_of(view, advice, sentence):
    """Check a sentence of the coach's own against the position. The principles test theirs."""
    said = sentence.values
    if sentence.key == "coach.numbers":
        figures = said["figures"].values
        assert advice.idea is None
        assert (figures["better"], figures["worse"]) == (advice.move, hint(view).move)
        assert advice.values[advice.move] > advice.values[figures["worse"]]
        if "high" in figures:
            assert (figures["high"], figures["low"]) == (advice.chances[advice.move], advice.chances[figures["worse"]])
    elif sentence.key in ("coach.equal", "coach.all_equal"):
        cards = said.get("cards") or (said["card"], *said["others"])
        assert len({(card.suit, advice.values[card]) for card in cards}) == 1
        assert not any(min(cards) < other < max(cards) for other in view.unseen_in(cards[0].suit))


def rigged(view, points, chances=None, noise=0.0):
    """Advice from figures of our own choosing, whatever the network thinks."""
    counted, chance = Counted.of(view), np.random.default_rng(0)
    rows = {
        move: points.get(move, 0.0) + noise * np.resize([1, -1], 400)[chance.permutation(400)]
        for move in view.legal_moves()
    }
    odds = {move: (chances or {}).get(move, (1 + points.get(move, 0.0)) / 2) for move in rows}
    return conclude(counted, Weighed({move: (move,) for move in rows}, rows, odds, {}))


LEAD = Round.from_hands(
    ["AS 9H 4H KD 5D 2C", "KS 2H 3H AD 2D 3C", "QS 5H 6H 3D 4D 4C", "JS 7H KH 6D 7D 5C"], "H", tricks=(4, 3)
)


def test_the_principled_move_is_chosen_among_the_close_ones():
    usual = hint(LEAD.view(0))
    advice = rigged(LEAD.view(0), {usual.move: 0.3, "KD": 0.32, "5D": 0.25})
    assert (advice.move, advice.message, advice.principle) == (usual.move, usual.reason, usual.name)
    assert advice.best == (usual.move, "KD")
    assert advice.values["KD"] == advice.values[usual.move]
    assert set(advice.mistakes) == {"9H", "4H", "2C"}


def test_a_gap_within_the_noise_is_no_mistake():
    assert "KD" in rigged(LEAD.view(0), {"AS": 0.15}).mistakes
    assert "KD" not in rigged(LEAD.view(0), {"AS": 0.15}, noise=1.0).mistakes


@pytest.mark.parametrize(
    ("view", "move"),
    [
        (LEAD.view(0), "9H"),
        (LEAD.view(0), "5D"),  # "lead low" backs it, as it would almost any small card
        (lay_out(["4S|SHDC", "AS QS 2S|HDC", "|SHDC", "|SHDC"], "H", "4S"), "QS"),
    ],
)
def test_it_admits_when_only_the_numbers_speak(view, move):
    advice = rigged(view, {move: 0.5})
    assert (advice.move, advice.idea, advice.heading) == (move, None, None)
    assert "no simple idea" in advice.reason
    assert f"about 75% with {advice.move.label} and 50% with" in advice.reason
    assert_true_of(view, advice, advice.message)


def test_a_kot_ranks_the_moves_and_the_reason_says_so():
    advice = rigged(LEAD.view(0), {"KD": 0.4}, chances={"KD": 0.49})
    assert advice.move == "KD"
    assert "counting kots, you can expect about 0.40 points more with K♦" in advice.reason


def test_it_plays_for_the_kot():
    hands = ["AH 2S 3S 4S 2D 3D 4D|", "|SHDC", "|SHDC", "|SHDC"]
    advice = advise(lay_out(hands, "H", size=7, tricks=(6, 0)))
    assert advice.best == ("AH",)
    assert advice.values["AH"] == pytest.approx(2)
    assert advice.chances["AH"] == pytest.approx(1)


def test_equal_cards_are_said_to_be_equal():
    advice = advise(lay_out(["6S|SHDC", "9S 8S 7S|HDC", "|SHDC", "|SHDC"], "H", "6S"), lang="en")
    assert advice.reason.startswith("9♠, 8♠ and 7♠ are equal")
    assert set(advice.best) == {"9S", "8S", "7S"}
    advice = advise(lay_out(["AS|SHDC", "KS 3S 2S|HDC", "|SHDC", "|SHDC"], "H", "AS"))
    assert advice.best[:2] == ("2S", "3S")
    assert advice.reason.endswith("Your 3♠ is equal to 2♠.")


def test_the_card_on_the_table_parts_two_cards(quick):
    advice = advise(lay_out(["8S|SHDC", "2S|SHDC", "3S|SHDC", "9S 7S|HDC"], "H", "8S 2S 3S"))
    assert "equal" not in advice.reason


def test_an_ending_with_no_score_is_played_for_tricks():
    state = Round.from_hands(["AS 2H", "KS AH", "2D 3D", "4D 5D"], "saras")
    advice = advise(state.view(0))
    assert advice.move == "AS"
    assert "takes about 0.25 tricks more" in rigged(replace(LEAD.view(0), scored=False), {"KD": 0.5}).reason


@pytest.mark.parametrize(
    ("players", "size", "seed"),
    [*((4, 2, seed) for seed in (218, 494, 510, 543, 577)), *((3, 3, seed) for seed in (79, 157, 199, 203, 243))],
)
def test_a_card_that_always_loses_is_caught_where_another_always_wins(players, size, seed, quick):
    state = random_ending(players, size, seed, scored=True)
    view = state.view(state.turn)
    fitting = FittingDeals(view)
    results = [plain_points(fitting.round(deal)) for deal in fitting.every()[0]]
    winners = {card for card in view.legal_cards if all(points[card] > 0 for points in results)}
    losers = {card for card in view.legal_cards if all(points[card] < 0 for points in results)}
    advice = advise(view, seed=seed)
    said = sentences(advice)[0]
    assert advice.move in winners <= set(advice.best)
    assert set() < losers <= set(advice.mistakes)
    assert said.key == "coach.wins_or_loses"
    assert (set(said.values["losers"]), said.values["count"]) == (losers, len(results))


def test_it_is_caught_with_four_cards_each():
    # South needs all four tricks. No other spade is left, so the 2 leaves this one to West.
    state = Round.from_hands(
        ["AS KS QS 2S", "2D 3D 4D 5D", "6D 7D 8D 9D", "3S TD JD QD"], "saras", leader=3, tricks=(3, 6)
    )
    view = state.play("3S").view(0)
    advice = advise(view)
    assert advice.mistakes == ("2S",)
    assert f"In all {FittingDeals(view).count:,} deals" in advice.reason
    assert (advice.chances[advice.move], advice.chances["2S"]) == (1, 0)


LAST_CHANCE = Round.from_hands(
    ["AS 4H 3H 2H", "KS QH JH TH", "2D 3D 4D 5D", "6D 7D 8D 9D"], "saras", tricks=(6, 3)
).view(0)


def test_a_proof_is_claimed_only_when_it_was_finished(monkeypatch, quick):
    assert "in all 34,650 deals" in advise(LAST_CHANCE).reason
    monkeypatch.setattr(endings, "_PROOF_NODES", 0)
    view = Round.from_hands(["AS KS 3H 2H", "QS JS JH TH", "2D 3D 4D 5D", "6D 7D 8D 9D"], "saras", tricks=(5, 4)).view(
        0
    )
    advice = advise(view)
    assert advice.move.suit == "S"
    assert "each of 150 random deals" in advice.reason


def test_mistakes_are_still_worse_under_another_seed():
    verdicts = []
    for view in choices(Rules(), 60):
        advice = advise(view)
        if advice.mistakes:
            again = advise(view, seed=1)
            verdicts += [again.values[move] < again.values[advice.move] for move in advice.mistakes]
        if len(verdicts) >= 20:
            break
    assert len(verdicts) >= 20
    assert sum(verdicts) >= 0.95 * len(verdicts)


def test_it_refuses_what_it_cannot_advise_on():
    state = Round.deal(seed=1)
    for view, more, cause in [
        (state, {}, "view"),
        (state.view(1), {}, "South's turn"),
        (state.view(0), {"lang": "xx"}, "no language"),
        (state.view(0), {"seed": "x"}, "whole number"),
    ]:
        with pytest.raises(HokmError, match=cause):
            advise(view, **more)
    while state.phase is not Phase.OVER:
        state = state.play(bot("club").choose(state.view(state.turn)))
    with pytest.raises(HokmError, match="over"):
        advise(state.view(state.turn))


THREE_TRUMPS = """Rules: pagat, players=2, no_trump=yes
Trump: spades
Hakem: South
Pack: J♠ Q♠ 9♠ K♠ J♥ 4♠ 10♠ K♦ 3♣ 4♥ 7♦ 7♣ 2♥ Q♣ 8♠ 10♥ 9♥ J♣ 6♦ 5♠ 3♦ 3♠ 6♣ K♥ A♦ 10♣
  Q♥ 7♥ 6♥ 2♦ A♠ 8♦ 5♥ 4♦ Q♦ J♦ K♣ 6♠ 5♣ 8♣ 2♣ 5♦ 3♥ A♣ 10♦ 7♠ 9♦ 4♣ 2♠ 9♣ 8♥ A♥
Discards: J♥ Q♠ 9♠ K♦ 3♣
Draws: burn burn keep burn burn burn burn burn keep burn burn burn keep keep burn burn burn burn burn keep burn
Play: A♥ 4♥ K♥ 2♠ K♣ A♣ K♠ 3♠ Q♥ 4♠ Q♣ 4♣ J♣ 7♣ 10♣ 8♣ 2♦ 8♦ Q♦ 4♦
"""


def test_with_few_deals_left_the_seed_changes_nothing():
    view = read_game(THREE_TRUMPS).game.view(0)
    first, *others = (advise(view, seed=seed) for seed in range(4))
    assert others == [first] * 3
    assert first.best == ("5S",) and "JS" in first.mistakes
    assert first.chances["JS"] < 0.99 and first.chances["5S"] == 1


def test_a_win_in_every_deal_tried_is_not_called_certain(monkeypatch, quick):
    view = Round.from_hands(["AS KS 3H 2H", "QS JS JH TH", "2D 3D 4D 5D", "6D 7D 8D 9D"], "saras", tricks=(5, 4))
    assert advise(view.view(0)).chances["AS"] == 1
    monkeypatch.setattr(endings, "_PROOF_NODES", 0)
    assert advise(view.view(0)).chances["AS"] == 0.99


@pytest.mark.parametrize("players", [2, 3, 4])
def test_never_and_always_hold_in_fitting_deals(players, quick):
    claims = 0
    for seed in range(25):
        state = random_ending(players, 2 + seed % 4, seed, scored=True)
        view = state.view(state.turn)
        fitting = FittingDeals(view)
        for card, chance in advise(view).chances.items():
            assert chance in (0, 1) or 0.01 <= chance <= 0.99
            if chance in (0, 1) and len(view.hand) <= 3:
                claims += 1
                assert all((plain_points(fitting.round(deal))[card] > 0) == chance for deal in fitting.sample(3, seed))
    assert claims


def test_a_hand_that_looks_unbeatable_is_still_an_estimate(quick):
    hands = ["AH KH QH JH TH 9H 2S|SDC", "|SHDC", "|SHDC", "|SHDC"]
    assert max(advise(lay_out(hands, "H", size=8, tricks=(5, 0))).chances.values()) == 0.99
