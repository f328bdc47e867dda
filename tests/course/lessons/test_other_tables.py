"""The lessons on the call, the odds and other tables: what their goals answer, and what decides their games."""

from dataclasses import replace
from fractions import Fraction

import pytest

from hokm_tutor import HokmError, Round, Rules
from hokm_tutor.activities.lessons.attempt import Attempt
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.course.lessons.exercises import Drill
from hokm_tutor.course.lessons.feedback import club_move, play_out
from hokm_tutor.course.lessons.goals import GOALS
from hokm_tutor.game.cards import SUITS, Suit
from hokm_tutor.learner.progress import Progress
from tests.course.lessons.learner import Learner, all_drills, lesson_named

FIVE = ("the-call", "odds", "two-players", "three-players", "house-rules")


def drill_named(name):
    return next(drill for drill in all_drills(name.partition("/")[0]) if drill.id == name)


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("the-call/first-ace", {2}),
        ("the-call/who-deals", {0}),
        ("the-call/who-leads", {2}),
        ("the-call/high-against-long", {"S", "H"}),
        ("the-call/ace-and-two", {"D", "C"}),
        ("odds/one-in-three", {33}),
        ("odds/one-in-two", {50}),
        ("odds/no-guess-at-all", {100}),
        ("odds/the-usual-five", {63}),
        ("odds/three-of-a-suit", {33}),
        ("odds/two-doubles", {37}),
        ("odds/partners-share", {7}),
        ("two-players/what-you-saw", {8}),
        ("two-players/half-the-pack", {50}),
        ("three-players/the-missing-two", {9}),
        ("three-players/six-six-five", {"west"}),
        ("three-players/seven-is-not-eight", {"nobody"}),
        ("three-players/seven-seven-three", {"south"}),
        ("three-players/nobody-has-eight", {"west"}),
        ("three-players/can-be-caught", {"nobody"}),
        ("three-players/cannot-be-caught", {"east"}),
        ("three-players/eight-is-not-enough", {"nobody"}),
        ("house-rules/vasat", {"JC"}),
        ("house-rules/hashtom", {"6D"}),
        ("house-rules/first-red", {"9D"}),
        ("house-rules/first-black", {"2C"}),
        ("house-rules/highest-card", {1}),
        ("house-rules/two-to-nine", {3}),
        ("house-rules/dombe", {4}),
        ("house-rules/saras-kot", {2}),
        ("house-rules/naras-trick", {2}),
        ("house-rules/tak-naras-winners", {("AD", "3D")}),
        ("house-rules/small-is-big", {"naras"}),
        ("house-rules/deal-again", {"redeal"}),
        ("house-rules/all-thirteen", {"QH"}),
        ("house-rules/bam-stopped", {2}),
    ],
)
def test_answers_worked_out_by_hand(name, answers):
    assert set(drill_named(name).question.answers) == answers


def test_either_of_two_discards_may_go_first():
    position = drill_named("two-players/ace-or-trump").round.undo()
    assert set(Drill(id="x", goal="best_discard", round=position).question.answers) == {"8H", "2S"}


def test_the_old_quarrel_accepts_the_labs_winner():
    assert "H" in drill_named("the-call/the-old-quarrel").question.answers


def test_the_risk_of_a_void_agrees_with_listing_every_deal():
    position = Round.from_hands(["AD KD 2S", "3D 4S 5S", "4D 5D 2H", "3H 4H 2C"], "H")
    deals = FittingDeals(position.view(0))
    hands = [deals.hands(row) for row in deals.every()[0]]
    voids = sum(any(all(card.suit != "D" for card in deal[seat]) for seat in (1, 3)) for deal in hands)
    question = Drill(id="x", goal="void_odds", round=position, suit=Suit.DIAMONDS).question
    assert question.answers == (round(100 * Fraction(voids, len(hands))),)


def test_the_crown_and_the_trump_wait_for_the_right_answer():
    for name, right, shows in (
        ("the-call/first-ace", 2, lambda scene: not scene.felt.look.bare and scene.felt.view.hakem == 2),
        ("house-rules/vasat", "JC", lambda scene: scene.felt.view.trump == "C" and len(scene.felt.view.hand) == 13),
    ):
        learner = Learner(Attempt(drill_named(name), lesson_named(name.partition("/")[0]), Progress()))
        assert not shows(learner.scene)
        assert shows(learner.choose(right))


def test_the_cards_that_earned_a_redeal_stay_beside_its_reason():
    drill = drill_named("house-rules/deal-again")
    scene = Learner(Attempt(drill, lesson_named("house-rules"), Progress())).choose("redeal")
    assert scene.felt.view.hand == drill.round.hands[0]


def test_taking_the_sixth_trick_is_played_out_to_the_lost_round():
    lesson = lesson_named("three-players")
    scene = Learner(Attempt(lesson.opening, lesson, Progress())).choose("AS")
    assert (scene.felt.view.tricks, scene.felt.view.winner) == ((6, 5, 6), 1)
    assert scene.panel.notes[-1].message.key == "tables.costs_the_round"


@pytest.mark.parametrize(
    ("name", "before", "losing"),
    [
        ("the-call", "", "S H C"),
        ("odds", "", "AD KD 3D"),
        ("three-players", "AH JH 4H 3C JC 7C 5S 6D", "KD"),
        ("house-rules", "", "AS 6H"),
    ],
)
def test_ignoring_the_idea_loses_the_game(name, before, losing):
    state = lesson_named(name).game.round
    for card in before.split():
        state = state.play(card)
    assert all(play_out(state, move)[-1].winner != 0 for move in losing.split())


@pytest.mark.parametrize("always", ["keep", "burn"])
def test_drawing_without_looking_loses_the_game_for_two(always):
    state = lesson_named("two-players").game.round
    while not state.over:
        state = state.play(always if state.view(0).offered else club_move(state))
    assert state.winner == 1


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_goal_fits_any_position_or_refuses_it_in_words(players):
    rules = replace(Rules.preset("israeli", players), no_trump=True)
    goals = {drill.goal for name in FIVE for drill in all_drills(name)} - {"close_call", "most_tricks"}
    states = list(play_out(Round.deal(rules, seed=players), "S")[-1].replay())
    posed = 0
    for state in (*states[:8], *states[8::9], states[-1]):
        for goal in goals:
            try:
                question = GOALS[goal].pose(state, state.view(0), SUITS[1])
            except HokmError as refusal:
                assert refusal.text("he")
            else:
                posed += 1
                assert question.prompt.text("fa") and question.why(question.answers[0]).text("he")
    assert posed > len(goals) // 2


def test_a_colour_that_comes_late_is_refused():
    pack = sorted(Rules().pack, key=lambda card: card.suit.is_red)
    late = Round.from_pack(pack, rules=Rules.preset("israeli"))
    with pytest.raises(HokmError, match="first 9 cards"):
        _ = Drill(id="x", goal="red_card", round=late).question
