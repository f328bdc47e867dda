"""What a drill says and lights must fit the cards that the learner has in front of them."""

from functools import cache

import pytest

from hokm_tutor.activities.lessons.attempt import Attempt
from hokm_tutor.course.judging import each
from hokm_tutor.course.lessons.practice import practice_drill
from hokm_tutor.game.cards import SUITS, Suit
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import LANGUAGES
from hokm_tutor.widgets import edit_puzzle
from hokm_tutor.widgets.table import table_for
from tests.course.lessons.learner import LESSONS, all_drills, lesson_named
from tests.widgets.visitor import Visitor

each_language = pytest.mark.parametrize("lang", LANGUAGES)


@cache
def drills(name, *goals):
    """A lesson's drills with these goals, and ten more from each such recipe."""
    lesson = lesson_named(name)
    places = [place for place, recipe in enumerate(lesson.practice, 1) if recipe.goal in goals]
    dealt = (practice_drill(lesson, 0, place + turn * len(lesson.practice)) for place in places for turn in range(10))
    return [*(drill for drill in all_drills(name) if drill.goal in goals), *dealt]


def page_of(drill, lang="en"):
    lesson = lesson_named(drill.id.partition("/")[0])
    page = Visitor(table_for(Attempt(drill, lesson, Progress()), lang=lang))
    return page.go_until(lambda _: page.state["ask"])


@each_language
def test_a_count_of_unseen_cards_comes_with_the_cards_that_went_out(lang):
    for drill in drills("two-players", "holder_odds", "best_draw", "unseen_of_suit"):
        prompt, set_aside = page_of(drill, lang).state["prompt"], drill.question.view.set_aside
        assert set_aside and all(prompt.count(card.label) == 1 for card in set_aside), drill.id


def test_the_unseen_cards_are_worked_out_from_the_pack():
    (drill,) = drills("two-players", "holder_odds")
    assert len(drill.question.view.set_aside) == 13
    assert "52 cards you hold 13 and saw 13 go, which leaves 26" in page_of(drill).choose(50).notes


def test_a_hint_lights_only_a_card_that_can_be_picked():
    asks = ((drill, drill.question.ask) for name in LESSONS for drill in all_drills(name))
    own = [drill for drill, ask in asks if ask and ask.kind in ("card", "cards")]
    own_taks = [d for d in drills("tak-and-voids", "tak_of") if d.question.answers[0] in d.question.view.hand]
    assert own_taks
    for drill in (*own, *own_taks, *drills("house-rules", "red_card", "hashtom_card")):
        page, question = page_of(drill), drill.question
        if "hint" not in page.actions:
            wrong = next(card for card in question.ask.options if card not in question.answers)
            page.choose([wrong] if question.ask.kind == "cards" else wrong)
        while "hint" in page.actions:
            page.press("hint")
        hand, row = (
            [c for c in cards if c["tone"] == "hint"] for cards in (page.state["hand"], page.state["ask"]["cards"])
        )
        answers = sorted(card for answer in question.answers for card in each(answer))
        assert sorted(card["code"] for card in (*hand, *row)) == answers, drill.id
        assert all(card["code"] in page.state["choosable"] for card in hand), drill.id
        assert not {card["code"] for card in row} & {card["code"] for card in page.state["hand"]}, drill.id


def test_only_a_whole_pack_dims_the_cards_that_are_dealt():
    own = next(
        drill for drill in drills("tak-and-voids", "tak_of") if drill.question.answers[0] in drill.question.view.hand
    )
    assert not any(card["dealt"] for card in page_of(own).state["ask"]["cards"])
    editor = Visitor(edit_puzzle()).choose("AS")
    assert [card["code"] for card in editor.state["ask"]["cards"] if card["dealt"]] == ["AS"]


def test_a_blind_call_keeps_its_cards_in_the_order_dealt_after_a_hint():
    page = page_of(lesson_named("house-rules").drills[3]).press("hint").press("hint")
    assert [card["code"] for card in page.state["ask"]["cards"]][:3] == ["KS", "6C", "9D"]
    assert len(page.choose("9D").state["hand"]) == 13


@pytest.mark.parametrize(("lang", "tie"), [("en", "equally long"), ("fa", "برابر"), ("he", "שוות")])
def test_only_two_longest_suits_bring_a_hint_about_equal_suits(lang, tie):
    for drill in (drill for name in ("the-call", "house-rules") for drill in drills(name, "best_call", "close_call")):
        lengths = [len(drill.question.view.holding(suit)) for suit in SUITS]
        assert (tie in drill.question.hint.text(lang)) == (lengths.count(max(lengths)) > 1), drill.id


@pytest.mark.parametrize(("lang", "tie"), [("en", "level"), ("fa", "مساوی"), ("he", "תיקו")])
def test_only_a_level_finish_brings_a_hint_about_one(lang, tie):
    for drill in drills("three-players", "winner_of_three", "winner_so_far"):
        tricks = drill.round.tricks
        assert (tie in drill.question.hint.text(lang)) == (drill.round.over and tricks.count(max(tricks)) > 1), drill.id


def test_only_a_card_that_partner_threw_is_called_a_later_throw():
    keys = set()
    for drill in drills("signalling", "asked_suit"):
        led = {card: plays[0].card for plays in drill.round.finished_tricks for _, card in plays}
        for reason in map(drill.question.why, Suit):
            keys.add(key := reason.key.rpartition(".")[2])
            if key in ("later", "followed"):
                card = reason.values["card"]
                assert card != led[card] and (card.suit is led[card].suit) == (key == "followed"), drill.id
    assert {"later", "followed"} <= keys
