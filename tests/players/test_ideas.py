"""Where the coach leaves the principle: the idea, the fact about the hidden cards, and whether both are true."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from hokm_tutor import Round, Rules, advise, parse_cards
from hokm_tutor.analysis.deals import PLACE, FittingDeals
from hokm_tutor.game.cards import Call, Card, Draw, Suit
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import Message, catalogue
from hokm_tutor.players import coach_weighing
from hokm_tutor.players.ideas.evidence import borne_out
from hokm_tutor.players.ideas.facts import deciding_fact, tell
from hokm_tutor.players.ideas.opening import opening_idea
from hokm_tutor.players.ideas.plans import plans
from hokm_tutor.players.ideas.themes import THEMES
from hokm_tutor.players.ideas.tricks import Tricks
from hokm_tutor.players.network.playout import play_out
from hokm_tutor.players.network.position import Position
from hokm_tutor.players.principles import PRINCIPLES
from hokm_tutor.players.principles.counting import Counted
from tests.locales.whole import WHOLE
from tests.players.test_coach import lay_out
from tools import claims
from tools.check_coach import played_round

# West has called hearts and follows low to partner's lead, so the king is likelier there than behind.
THIRD_HAND = lay_out(["AH QH 2H|SDC", "|SHDC", "4H|SHDC", "5H|SHDC"], "H", "4H 5H", hakem=3, leader=2, seed=1)
LEAD = Counted.of(Round.deal(seed=2).play("S").view(0))


@pytest.fixture(scope="module")
def finesse():
    return advise(THIRD_HAND)


def test_third_hand_with_ace_queen_two_of_trumps_is_a_finesse(finesse):
    assert (finesse.move, finesse.idea, finesse.heading.text()) == ("QH", "finesse", "The finesse")
    assert finesse.reason.startswith("Play Q♥, a finesse against K♥, and you keep A♥.")
    assert "when East does not hold K♥" in finesse.reason
    assert finesse.why_not("ace of hearts") == finesse.reason != finesse.why_not("2H")


def test_the_telling_deal_is_one_where_the_fact_holds(finesse):
    high, low = finesse.lines("AH")
    assert "KH" not in high.start.hands[1]
    assert high.tricks[0] - high.tricks[1] > low.tricks[0] - low.tricks[1]


def test_the_audit_passes_a_true_reason_and_fails_it_the_other_way_round(finesse, monkeypatch):
    monkeypatch.setattr(claims, "WEIGHED", 200)
    assert [found.passed for found in claims.check(THIRD_HAND, finesse.message, Card("QH"), Card("AH"))] == [True] * 4
    assert not all(found.passed for found in claims.check(THIRD_HAND, finesse.message, Card("AH"), Card("QH")))


def test_a_planted_fact_is_found_and_none_is_found_in_noise():
    card, other = LEAD.hand[0], LEAD.hand[-1]
    top, found = LEAD.unseen_in(card.suit)[0], 0
    for seed in range(60):
        deals, noise = FittingDeals(LEAD).sample(300, seed), np.random.default_rng(seed).normal(0.05, 0.3, 300)
        found += deciding_fact(LEAD, card, other, deals, noise) is not None
    assert found <= 2
    gains = noise + np.where(deals[:, PLACE[top]] == 3, 0.5, -0.25)
    said = tell(LEAD, deciding_fact(LEAD, card, other, deals, gains), card, deals, gains).text()
    assert said == f"{card.label} gains when West holds {top.label}, about 1 deal in 3, and costs you otherwise."


def tricks_after(view, card, deals):
    return Tricks(view, play_out(Position(view), deals, np.full(len(deals), PLACE[card])))


def test_no_idea_is_found_where_both_lines_are_the_same():
    card, other = LEAD.hand[0], LEAD.hand[-1]
    same = tricks_after(LEAD, card, FittingDeals(LEAD).sample(30, 0))
    assert borne_out(plans(LEAD, card, other), same, same, np.ones(30), other) is None


def test_each_promise_is_the_event_that_the_engine_sees():
    """The arrays against the audit's own reading of the same play-outs, for every sentence in the catalogue."""
    seen = set()
    for players, seed in [(4, 0), (4, 1), (4, 2), (3, 3), (2, 4)]:
        for state in list(played_round(Rules(players=players), seed).replay())[12:-1]:
            view = Counted.of(state.view(state.turn))
            for card, other in permutations(view.legal_cards, 2):
                new = [plan for plan in plans(view, card, other) if (players, plan.promise.key) not in seen]
                if new and not view.are_equal(card, other):
                    seen |= {(players, plan.promise.key) for plan in new}
                    assert_promises_match(view, card, new)
    assert {key.rpartition(".")[2] for _, key in seen} == set(catalogue("en", "coach")["plan"]) - {"suit_tricks"}


def assert_promises_match(view, card, promised):
    deals = FittingDeals(view).sample(12, 0)
    arrays, rounds = tricks_after(view, card, deals), list(claims.played(view, deals, card))
    for plan in promised:
        assert plan.theme in THEMES and all(card.label in plan.promise.text(lang) for lang in WHOLE)
        assert plan.event(arrays).tolist() == [claims.came_true(view, plan.promise, one) for one in rounds], plan


def before_the_lead(hand, phase, **more):
    view = Round.deal(Rules(players=2), seed=1).view(0)
    return Counted.of(replace(view, hand=parse_cards(hand), phase=phase, **more))


@pytest.mark.parametrize(
    ("hand", "move", "other", "offered", "said"),
    [
        ("AH KH QD 4D 5S", Suit("D"), Suit("H"), None, "A♥ can take its trick in a side suit"),
        ("KH 2H JD 9D 5S", Suit("H"), Suit("D"), None, "K♥ is higher than J♦"),
        ("KH 2H JD 9D 5S", Suit("H"), Suit("C"), None, "You hold more hearts than clubs"),
        ("AH KD AS 4C 5C", Call.SARAS, Suit("C"), None, "nobody can cut them"),
        ("KH 2H JD 9D 5S", Suit("H"), Call.VASAT, None, "leaves the suit to chance"),
        ("KH 2H 9D 5S 4S", Card("9D"), Card("2H"), None, "2♥ guards your K♥"),
        ("8H 2H 9D 5S 4S", Card("9D"), Card("2H"), None, "your only card in diamonds"),
        ("KD 5S 4S", Draw.KEEP, Draw.BURN, Card("JD"), "beside your K♦"),
        ("KH 5S 4S", Draw.BURN, Draw.KEEP, Card("QD"), "you have no diamonds"),
    ],
)
def test_an_idea_before_the_lead_fits_one_move_only(hand, move, other, offered, said):
    view = before_the_lead(hand, Phase.CALL, trump=Suit("S"), offered=offered)
    idea, sentence = opening_idea(view, move, other)
    assert idea in (*THEMES, *PRINCIPLES) and said in sentence.text()
    assert opening_idea(view, other, move) is None or opening_idea(view, other, move)[1].key != sentence.key


@pytest.mark.parametrize(("preset", "players"), [("israeli", 4), ("pagat", 3), ("israeli", 2)])
def test_every_legal_move_gets_an_answer_of_one_or_two_sentences(preset, players, monkeypatch):
    monkeypatch.setattr(coach_weighing, "MOST_DEALS", 6)
    for state in list(played_round(replace(Rules.preset(preset, players), no_trump=True), 5).replay())[:-1:11]:
        advice = advise(state.view(state.turn), lang="he")
        assert advice.idea in (*THEMES, *PRINCIPLES, "proof", None)
        for move in state.legal_moves():
            answer = advice.against(move)
            assert isinstance(answer, Message) and answer.text().count(". ") <= 1
            assert len({answer.text(lang) for lang in WHOLE}) == 3
        assert advice.why_not(move) == answer.text("he")


def test_a_lead_for_a_cut_is_named_true_and_shown():
    hands = [
        "QS 8S 4S JH TH 6H 4H JD 6D 4D KC JC 5C|",
        "6S 2S AH 5H AD KD 9D 5D AC 8C 7C 3C 2C|",
        "KS JS 7S QH 8H 2H QD TD 7D 3D 2D TC 6C|",
        "AS TS 9S 5S 3S KH 9H 7H 3H 8D QC 9C 4C|",
    ]
    view = lay_out(hands, "S", "8D 4D KD 2D AD 3D 4C 6D", hakem=3)
    advice = advise(view)
    assert (advice.move, advice.idea) == ("5D", "lead_for_a_cut")
    assert advice.why_not("AC").startswith("Lead 5♦: partner cuts it and takes the trick in ")
    checks = list(claims.check(view, advice.against("AC"), advice.move, Card("AC")))
    assert len(checks) >= 4 and all(found.passed for found in checks)
    seat, card = advice.lines("AC")[0].finished_tricks[2][2]
    assert (seat, card.suit) == (view.partner, "S")
