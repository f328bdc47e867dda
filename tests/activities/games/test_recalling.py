"""Last night's deal, on the Replay page."""

import nbformat
import pytest

from hokm_tutor import Round, Rules, advise, parse_cards, read_view
from hokm_tutor.activities.games.deal_draft import DealDraft
from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.game.notation import read_any
from hokm_tutor.learner.progress import Progress
from hokm_tutor.players import coach_weighing, review
from hokm_tutor.widgets.games import replay
from tests.activities.games.test_replay import ENDING
from tests.widgets.visitor import Visitor

HAND = "Friday\nTrump: hearts\nHakem: South\nSouth: AK5.AQ2.J842.K76\n"
TWO_TRICKS = HAND + "Play: AS 2S 3S 4S KS 6S 7S 8S"
STORED = (
    '{"format": 1, "rules": "standard", "trump": "H", "title": "Friday", "seat": 0, "hakem": 0, '
    '"ending": false, "tricks": null, '
    '"hand": "AS KS 5S AH QH 2H JD 8D 4D 2D KC 7C 6C", "set_aside": "", "unseen": "", "plays": "AS 2S"}'
)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(coach_weighing, "MOST_DEALS", 4)
    monkeypatch.setattr(review, "OUTLOOK_DEALS", 4)


def entered(learner):
    return read_view(learner.save()["text"])


@pytest.mark.parametrize(("players", "lang"), [(4, "en"), (3, "fa"), (2, "he")])
def test_a_deal_is_clicked_in_with_a_reload_after_every_card(players, lang):
    real = Round.deal(Rules(players=players), seed=2, hakem=1).play("D")
    while real.phase != "play":
        real = real.play(real.legal_moves()[0])
    real = Round.from_hands(real.hands, "D", hakem=1)
    learner = Visitor(replay(lang=lang)).press("own_deal").change("players", 4 - players)
    learner.change("trump", 2).change("hakem", 1)
    for card in real.hands[0]:
        assert "to_play" not in learner.actions
        learner = Visitor(replay(lang=lang)).choose(card)
    learner.press("to_play")
    while len(real.history) < 2 * players or real.turn != 0:
        real = real.play(real.legal_moves()[0])
        learner = Visitor(replay(lang=lang)).choose(real.moves[-1])
    assert entered(learner) == real.view(0)
    assert advise(real.view(0), lang=lang).reason in learner.press("ask").notes
    learner.press("review")
    assert learner.state["chart"] and not {"all_hands", "try_here"} & set(learner.actions)
    assert "own_deal" in learner.press("leave").press("leave").actions
    assert entered(Visitor(replay()).press("own_deal")) == real.view(0)


@pytest.mark.parametrize(
    ("play", "card", "cause"),
    [
        ("AS", "KS", "K♠ is in South's hand"),
        ("AS 2S", "2S", "2♠ was played already, by East in trick 1"),
        ("AS 2C 3S 4S KS", "9S", "East did not follow"),
        ("AS 2C 3C", "4C", "No deal fits"),
    ],
)
def test_an_impossible_click_is_refused_and_changes_nothing(play, card, cause):
    learner = Visitor(replay(f"{HAND}Play: {play}")).choose(card)
    assert cause in learner.notes
    assert entered(Visitor(replay())) == read_view(f"{HAND}Play: {play}")


def test_a_card_is_corrected_and_those_after_it_stay():
    learner = Visitor(replay(TWO_TRICKS)).press("trick:1").press("next").choose("9S")
    assert entered(learner) == read_view(TWO_TRICKS.replace("2S", "9S"))
    learner.press("back").choose("6S").press("last")
    assert "6♠ was played already" in learner.notes
    assert learner.press("forget").notes == ""
    learner.press("undo")
    assert entered(learner.choose("2S")) == read_view(HAND + "Play: AS 6S 3S 4S KS 2S 7S 8S")


def test_the_hand_is_corrected_and_the_tricks_stay():
    learner = Visitor(replay(TWO_TRICKS)).press("to_hand").choose("AC")
    assert "all 13 cards" in learner.notes
    learner.choose("6C").choose("AC").press("to_play")
    assert entered(learner) == read_view(TWO_TRICKS.replace("K76", "AK7"))


def test_undo_brings_back_what_another_deal_replaced():
    Visitor(replay(TWO_TRICKS)).press("leave")
    learner = Visitor(replay()).upload(HAND.replace("hearts", "clubs").encode())
    assert learner.state["trump"]["suit"] == "C"
    assert entered(learner.press("undo")) == read_view(TWO_TRICKS)
    assert entered(learner.press("afresh").press("undo")) == read_view(TWO_TRICKS)
    assert entered(Visitor(replay()).press("undo")) == read_view(TWO_TRICKS.removesuffix(" 8S"))


def test_a_whole_game_typed_here_goes_to_the_replay():
    assert Visitor(replay(HAND)).upload(ENDING.encode()).state["title"] == "Last night"
    assert "own_deal" in Visitor(replay()).actions


@pytest.mark.parametrize(
    "text",
    [
        "Trump: saras\nHakem: North\nLeader: West\nTricks: 6 5\nEast: AS 2D\nUnseen: AD 3D 3S 4S QS 5S\nPlay: QS",
        "Rules: pagat, players=2\nTrump: S\nHakem: South\nSouth: AS 2D\nDiscards: KS",
    ],
)
def test_a_typed_ending_outlasts_a_reload(text):
    Visitor(replay(text))
    assert entered(Visitor(replay())) == read_view(text)


def test_a_stored_deal_opens_and_a_damaged_one_gives_an_empty_table():
    assert DealDraft.from_stored(STORED) == DealDraft.of(read_any(HAND + "Play: AS 2S").game, "Friday")
    assert DealDraft.from_stored(STORED).plays == parse_cards("AS 2S")
    for damaged in ("[", "[]", STORED.replace('"seat": 0', '"seat": 7'), STORED.replace("AS 2S", "spoon")):
        Progress().remember("remembered-deal", damaged)
        assert Visitor(replay()).press("own_deal").state["hand"] == []


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_the_pages_own_example_reads(lang):
    about = nbformat.read(lessons_folder() / lang / "replay.ipynb", 4).cells[-1].source
    assert read_view(about.split("```")[1]).legal_moves() == ("AH", "QH", "2H")
