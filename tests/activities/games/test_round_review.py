import json

import pytest

from hokm_tutor import Round
from hokm_tutor.activities.games import round_review
from hokm_tutor.players import coach_weighing, review
from hokm_tutor.players.review import review_round
from hokm_tutor.widgets.games import play_match, replay
from tests.players.test_review import PARTNER_ERRS, play
from tests.widgets.visitor import Visitor

BLUNDER = """Trump: hearts
Hakem: East
Tricks: 5 6
South: 2H 3C
East: AS 2C
North: 2S AC
West: 3S 4C
Play: AS 2S 3S 3C"""


def codes(cards):
    return [card["code"] for card in cards]


def open_hands(learner):
    return [seat["place"] for seat in learner.state["seats"] if seat["open"]]


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_a_review_opens_at_the_mistake_and_leads_back_into_it(lang):
    learner = Visitor(replay(BLUNDER, lang=lang)).press("review")
    assert codes(learner.state["trick"]) == ["AS", "2S", "3S"]
    assert {card["code"]: card["tone"] for card in learner.state["hand"]} == {"2H": "right", "3C": "wrong"}
    [mistake] = learner.state["notes"]
    assert "3♣" in mistake["text"] and "2♥" in mistake["text"]
    assert open_hands(learner) == []
    assert open_hands(learner.press("all_hands")) == ["right", "top", "left"]
    assert learner.press("watch").press("leave").press("ask_why_not").choose("3C").state["notes"][0]["tone"] == "wrong"
    learner.press("leave").press("try_here").choose("2H").choose("3C")
    assert learner.state["notes"][0]["tone"] == "right"
    assert "<svg" in learner.press("leave").state["chart"]["svg"]


def test_partners_mistake_is_shown_with_partners_cards():
    learner = Visitor(replay(PARTNER_ERRS)).press("review")
    summary, partners = learner.state["findings"]
    assert summary["text"] == review_round(PARTNER_ERRS).summary.text()
    assert learner.state["trick_list"][0]["marks"][0]["text"].startswith("partner -")
    learner.press(partners["action"]["name"])
    assert learner.state["prompt"].startswith("Trick 12: partner's 3♣, a mistake")
    assert open_hands(learner) == ["top"]


def test_stepping_stops_at_each_turn_and_each_finished_trick():
    played = play(Round.from_hands(["AS 2D", "AD 3D", "3S 4S", "QS 5S"], "saras"), "AS 3D 3S 5S 2D AD 4S QS")
    learner, seen = Visitor(replay(played)).press("review").press("trick:12"), []
    while "next" in learner.actions:
        seen.append(len(learner.state["trick"]))
        learner.press("next")
    assert (seen, learner.state["outcome"]) == ([0, 4, 0], "East takes the trick with A♦.")
    assert "nothing to choose" in learner.press("back").notes
    assert [(row["ours"], row["current"]) for row in learner.state["trick_list"]] == [(True, False), (False, True)]


def test_the_cards_are_there_while_the_coach_works(monkeypatch):
    monkeypatch.setattr(coach_weighing, "MOST_DEALS", 4)
    monkeypatch.setattr(review, "OUTLOOK_DEALS", 4)
    monkeypatch.setattr(round_review, "STEP_SECONDS", 0)
    learner = Visitor(play_match(seed=3)).go_to("next_round")
    first = learner.report("press", "review:0").state
    assert (first["progress"], len(first["hand"]) > 0, len(first["trick_list"]) > 7) == (0, True, True)
    learner.sent.clear()
    *working, done = map(json.loads, learner.report("press", "trick:2").settle().sent)
    shares = [state["progress"] for state in working]
    assert len(shares) > 5 and shares == sorted(shares) and done["chart"]
    assert any(row["marks"] for state in working if "mistake" not in state["title"] for row in state["trick_list"])
    assert next(state["progress"] for state in working if "mistake" in state["title"]) < 0.6
    assert [row["name"] for row in done["trick_list"] if row["current"]] == ["trick:2"]
    assert "next_round" in learner.press("leave").actions
