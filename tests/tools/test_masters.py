"""The miner's arrays agree with the engine, and the audit sees a verdict that is wrong."""

from dataclasses import replace

import numpy as np
import pytest

from hokm_tutor.course.masters.deal import points_won
from hokm_tutor.players.coach_weighing import Weighed
from tests.course.masters.lines import all_deals, turns_of
from tools.audit_masters import faults_at
from tools.masters import screening


@pytest.mark.slow
def test_screened_deals_are_legal_and_won_and_a_new_layout_keeps_what_was_seen(monkeypatch):
    monkeypatch.setattr(screening, "DEALS", 100)
    monkeypatch.setattr(screening, "UNLIKED", 1.1)
    monkeypatch.setattr(screening, "USUAL_BEHIND", -9)
    monkeypatch.setattr(screening, "LAST_TRICK", 3)
    monkeypatch.setattr(screening, "PLAYED_ON", 30)
    found = list(screening.dealt(0))
    assert len(found) > 5
    for prospect in found:
        line = prospect.line()
        assert (points_won(line) > 0, {line.history[at].seat for at in prospect.doubts}) == (True, {0})
    state = list(found[0].line().replay())[3]
    others = [list(prospect.line().replay())[3] for prospect in screening.dealt_again(state)]
    assert others
    assert all(other.view(0) == state.view(0) and other.hands != state.hands for other in others)


def test_the_audit_finds_a_key_decision_that_no_longer_holds():
    deal = all_deals()[0]
    turn = next(turn for turn in turns_of(deal) if turn.at in deal.keys)
    cards, usual = turn.view.legal_cards, deal.keys[turn.at].usual
    stored = {card: np.full(9, -turn.worth(card).behind) for card in cards}
    weighed = Weighed({card: (card,) for card in cards}, stored, {}, {})
    assert faults_at(turn, weighed) == []
    faults = faults_at(turn, replace(weighed, points=stored | {usual: np.ones(9)}))
    assert faults[-2:] == [f"{usual} is better than {turn.next_card()}", f"{usual} is no clear mistake"]
