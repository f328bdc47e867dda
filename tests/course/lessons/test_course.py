"""Every shipped exercise, played through its session."""

import re
from dataclasses import replace

import pytest

from hokm_tutor import solve
from hokm_tutor.activities.lessons.attempt import Attempt
from hokm_tutor.activities.lessons.example import Example
from hokm_tutor.activities.lessons.short_game import ShortGamePlay
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.course.lessons.feedback import club_move, our_tricks, play_out
from hokm_tutor.course.lessons.reading import read_outline
from hokm_tutor.game.state import Phase
from hokm_tutor.learner.progress import Progress
from tests.course.lessons.learner import (
    LESSONS,
    Learner,
    all_drills,
    every_lesson,
    lesson_named,
    tones,
    untaught,
    wrong_choices,
)

each_lesson = pytest.mark.parametrize("name", LESSONS)
with_the_start_page = pytest.mark.parametrize("name", every_lesson())


def card_drills(name):
    return [drill for drill in all_drills(name) if drill.question.ask is None]


def assert_well_said(learner, lesson):
    assert not untaught(learner.said("en"), lesson)
    for lang, letters in (("fa", "[؀-ۿ]"), ("he", "[א-ת]")):
        for text in (text for language, text in learner.read if language == lang):
            assert re.search(letters, text), text
            assert not re.search("(?<![\u2066\u2068])(10|(?<!1)[2-9JQKA])[♠♥♦♣]", text), f"a bare card in {text}"


@with_the_start_page
def test_every_drill_answered_wrongly_and_rightly(name):
    lesson, progress = lesson_named(name), Progress()
    for drill in all_drills(name):
        learner = Learner(Attempt(drill, lesson, progress))
        for wrong in wrong_choices(drill):
            scene = learner.choose(wrong)
            assert tones(scene)[0] == "wrong", (drill.id, wrong)
            assert scene.panel.notes[0].message.key == "lessons.verdict.wrong", (
                f"{drill.id} gives no reason against {wrong}"
            )
            if drill.question.ask is None:
                assert scene.panel.notes[-1].message.key != "lessons.no_cost", f"{wrong} costs nothing in {drill.id}"
                assert scene.felt.open_hands
                learner.press("retry")
        assert drill.id not in progress.solved()
        learner.press("hint")
        for right in drill.question.answers:
            scene = learner.choose(right)
            assert (tones(scene)[0], scene.panel.notes[0].message.key) == ("right", "lessons.verdict.right"), drill.id
            learner.activity = Attempt(drill, lesson, progress)
        assert drill.id in progress.solved()
        assert_well_said(learner, lesson)


@with_the_start_page
def test_the_solver_finds_no_better_card_in_the_deal_shown(name):
    for drill in card_drills(name):
        if drill.round.rules.sides == 2 and not drill.round.scored:
            tricks = solve(drill.round)
            assert {tricks[card] for card in drill.question.answers} == {max(tricks.values())}, drill.id


@with_the_start_page
def test_a_wrong_card_ends_worse_than_a_right_one(name):
    def result(drill, card):
        end = play_out(drill.round, card, drill.question.player or club_move)[-1]
        return (end.points if end.winner == 0 else -end.points) if end.scored else 0, our_tricks(end)

    for drill in card_drills(name):
        best_wrong = max(result(drill, card) for card in wrong_choices(drill))
        assert best_wrong < min(result(drill, card) for card in drill.question.answers), drill.id


@each_lesson
def test_hidden_cards_change_no_verdict(name):
    blind = [d for d in all_drills(name) if d.round.phase is Phase.PLAY and not d.question.all_open]
    for drill in blind:
        deals = FittingDeals(drill.round.view(0))
        other = replace(drill, round=deals.round(deals.sample(1, 0)[0], 0)).question
        assert other.answers == drill.question.answers, drill.id
        for choice in wrong_choices(drill):
            assert other.why(choice) == drill.question.why(choice), drill.id


@each_lesson
def test_a_lesson_is_whole_and_its_hints_drop_away(name):
    lesson = lesson_named(name)
    assert len(lesson.drills) >= 11
    assert lesson.opening and lesson.example and lesson.practice and lesson.game
    assert not lesson.opening.watch
    assert (lesson.drills[0].hint, lesson.drills[-1].hint) == ("shown", "none")
    assert tuple(read_outline(name)) == lesson.ids


def test_the_first_four_lessons_use_every_picker():
    drills = [d for name in ("following-suit", "cutting", "counting", "signalling") for d in lesson_named(name).drills]
    assert {d.question.ask.kind for d in drills if d.question.ask} == {"card", "cards", "suit", "seat", "number"}


@each_lesson
def test_the_example_steps_forward_and_back(name):
    lesson = lesson_named(name)
    learner = Learner(Example(lesson))
    assert not learner.scene.panel.action("back")
    for step in lesson.example[1:]:
        learner.press("next")
        assert learner.watch().felt.view == step.round.view(0)
    learner.press("back")
    assert learner.scene.felt.view == lesson.example[-2].round.view(0)
    learner.press("next")
    learner.press("restart")
    assert learner.scene.felt.view == lesson.example[0].round.view(0)
    assert_well_said(learner, lesson)


def play_game(name, first_cards=()):
    """These cards as they come, and the hints after them."""
    lesson, cards = lesson_named(name), list(first_cards)
    learner = Learner(ShortGamePlay(lesson.game, lesson, Progress()))
    while not learner.watch().felt.view.over:
        if cards:
            learner.choose(cards.pop(0))
        else:
            learner.press("hint")
            (hinted,) = learner.scene.felt.marks
            learner.choose(hinted)
    assert_well_said(learner, lesson)
    return learner.scene


@each_lesson
def test_the_hints_win_the_game(name):
    assert tones(play_game(name)) == ["right"]
    assert Progress().solved() == {f"{name}/game"}


@pytest.mark.parametrize(
    ("name", "cards", "ignoring"),
    [
        ("cards-and-tricks", "5H", "a jack beats a 5"),
        ("following-suit", "KD", "play low under the ace"),
        ("following-suit", "6D AH", "leave partner's trick alone"),
        ("cutting", "3H", "do not cut partner's ace"),
        ("cutting", "2C AH", "cut low"),
        ("cutting", "2C 4C", "cut at all"),
        ("scoring", "4S", "seven are enough"),
        ("partner", "4S", "third hand high"),
        ("partner", "KS AD", "waste nothing"),
        ("counting", "AS AD", "one trump is still out"),
        ("counting", "AS KS AD KC", "the queen is the tak, and the king is not"),
        ("tak-and-voids", "3C AD KC", "East is void"),
        ("signalling", "2H", "the lowest card asks for the wrong suit"),
        ("leading", "KS", "trumps first"),
        ("leading", "AH KH QH", "stop drawing"),
        ("endings", "4C", "second hand high, for the kot"),
        ("endings", "AC AS AD", "the sure card"),
        ("opening-lead", "AD", "the king promised the queen"),
        ("reading-cards", "AS", "East did not cut, and so will not overcut"),
        ("reading-cards", "4S AC", "the last trump is West's"),
        ("defence", "3D", "force the hakem"),
        ("holding-back", "AH 7H", "leave their tak out"),
        ("finesse", "AS", "let East lead spades"),
        ("the-score", "2D", "partner's ace can be cut"),
        ("the-score", "3H", "so can a small trump"),
        ("the-score", "KH 3H", "draw the last trump"),
    ],
)
def test_ignoring_the_idea_loses_the_game(name, cards, ignoring):
    assert tones(play_game(name, cards.split()))[0] == "wrong"
    assert not Progress().solved()
