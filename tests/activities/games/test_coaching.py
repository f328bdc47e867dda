"""Asking the coach "why not this card?" at the table, and watching both lines."""

import pytest

from hokm_tutor import Rules, advise
from hokm_tutor.players import coach_weighing
from tests.activities.games.test_match_play import sit_down, table_of


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(coach_weighing, "MOST_DEALS", 8)


def worst_move(learner):
    played = learner.activity.game().round
    advice = advise(played.view(played.turn))
    return advice, list(advice.values)[-1]


@pytest.mark.parametrize(("players", "lang"), [(4, "en"), (3, "fa"), (2, "he")])
def test_asking_plays_nothing_and_leads_back_to_the_table(players, lang):
    learner = sit_down(Rules(players=players), lang=lang).go_to("hint").press("hint")
    before, (advice, worst) = table_of(learner), worst_move(learner)
    learner.press("why_not").choose(worst)
    assert advice.against(worst).text(lang) in learner.notes
    assert worst in advice.best or advice.figures(worst).text(lang) in learner.notes
    learner.press("watch")
    assert sum(seat["open"] is not None for seat in learner.state["seats"]) == players - 1
    while "next" in learner.actions:
        learner.press("next_trick")
    assert "next" in learner.press("other_line").actions
    assert table_of(learner.press("leave").press("leave")) == before
