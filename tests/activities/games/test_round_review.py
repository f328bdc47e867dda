import json

import pytest

from hokm_tutor.widgets.games import play_match, replay
from tests.widgets.visitor import Visitor

BLUNDER = """Trump: hearts
Hakem: East
Tricks: 5 6
South: 2H 3C
East: AS 2C
North: 2S AC
West: 3S 4C
Play: AS 2S 3S 3C"""


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_a_review_shows_its_chart_and_leads_back_to_the_mistake(lang):
    learner = Visitor(replay(BLUNDER, lang=lang)).press("review")
    assert "<svg" in learner.state["chart"]["svg"] and learner.state["chart"]["alt"]
    [mistake] = [note for note in learner.state["notes"] if note["tone"] == "wrong"]
    assert "3♣" in mistake["text"] and "2♥" in mistake["text"]
    learner.press(mistake["action"]["name"])
    assert [card["code"] for card in learner.state["trick"]] == ["AS", "2S", "3S"]
    learner.choose("2H").choose("3C")
    assert learner.state["notes"][0]["tone"] == "right"
    assert learner.press("leave").state["chart"]


def test_a_round_of_a_match_is_reviewed_behind_a_progress_bar():
    learner = Visitor(play_match(seed=3)).go_to("next_round")
    learner.sent.clear()
    *working, done = map(json.loads, learner.press("review:0").sent)
    shares = [state["progress"] for state in working]
    assert len(shares) > 5 and shares == sorted(shares) and done["chart"]
    assert "next_round" in learner.press("leave").actions
