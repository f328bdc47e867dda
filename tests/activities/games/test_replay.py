import pytest

from hokm_tutor import Rules, write_game
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets.games import replay
from tests.game.random_play import random_match
from tests.widgets.visitor import Visitor

ENDING = (
    "Last night\nTrump: hearts\nHakem: South\nSouth: AS 2H\nEast: QS 9D\nNorth: TS 3C\nWest: JS AD\nPlay: AS QS TS JS"
)


def test_an_upload_is_replayed_card_by_card():
    viewer = Visitor(replay()).upload(ENDING.encode("utf-16"))
    assert (viewer.state["title"], viewer.state["trick"]) == ("Last night", [])
    assert [card["code"] for card in viewer.press("next").press("next").state["trick"]] == ["AS", "QS"]
    assert [card["code"] for card in viewer.press("back").state["trick"]] == ["AS"]
    assert viewer.press("last").state["outcome"] == "South takes the trick with A♠."


def test_bad_text_is_refused_in_the_learners_language_and_the_game_stays():
    viewer = Visitor(replay(ENDING, lang="fa")).upload(ENDING.replace("9D", "spoon").encode())
    assert "۵" in viewer.notes and "spoon" in viewer.notes
    assert "Last night" in viewer.state["title"]


def test_text_without_rules_takes_the_learners_own():
    MyTable(Rules.preset("israeli", 3)).remember(Progress())
    assert Visitor(replay(ENDING)).activity.game().rules == Rules.preset("israeli")


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("hands", ["Face up", "Face down"])
def test_a_saved_match_of_any_variant_replays_to_its_score(players, hands):
    match = random_match(Rules(players=players, target=2, blind_calls=True, no_trump=True), 5)[-1]
    viewer = Visitor(replay(write_game(match))).set("hands", hands).set("round", str(len(match.rounds)))
    viewer.go_until(lambda it: "next" not in it.actions)
    assert viewer.state["scores"] == [str(score) for score in match.scores]
    assert (viewer.state["seats"][1]["open"] is None) == (hands == "Face down")


def test_playing_on_from_a_replay_returns_to_it():
    viewer = Visitor(replay(ENDING)).press("play_here").choose("2H")
    assert viewer.state["outcome"] == "You take the trick with 2♥."
    assert viewer.press("leave").state["title"] == "Last night"


def test_any_deal_of_a_bridge_file_can_be_chosen():
    deal = '[Deal "S:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]\n[Declarer "E"]'
    viewer = Visitor(replay(f'[Board "1"]\n{deal}\n[Contract "1S"]\n\n[Board "2"]\n{deal}\n[Contract "1H"]\n'))
    assert viewer.state["trump"]["suit"] == "S"
    assert viewer.change("board", 1).state["trump"]["suit"] == "H"
