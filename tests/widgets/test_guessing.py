"""The guess beside the count, and the trainer's guesses."""

import re

import pytest

from hokm_tutor import Round, Rules
from hokm_tutor.activities.mastery.trainer import CountingTrainer
from hokm_tutor.analysis.odds import card_odds
from hokm_tutor.course.lessons.feedback import club_move
from hokm_tutor.course.lessons.guesses import Guess
from hokm_tutor.learner.progress import Progress
from hokm_tutor.players.guess import guessed_odds
from hokm_tutor.table.commands import Change, Press
from hokm_tutor.table.scene import Felt
from hokm_tutor.widgets import Lesson, counting_trainer
from hokm_tutor.widgets.counting import counting_state
from tests.course.inferences.test_clues import after
from tests.widgets.visitor import Visitor


def test_the_guess_is_off_until_it_is_asked_for():
    table = Lesson("reading-cards").game()

    def press(kind):
        table._receive(None, {"kind": kind}, [])
        counting = table.state["counting"]
        return (
            [suit["guess"] for suit in counting["suits"] if suit["guess"]],
            counting["about_guess"],
            counting["clues"],
        )

    assert press("counting") == ([], None, [])
    rows, about, _ = press("guessing")
    assert rows[0].startswith("Guess for 9♠: East") and "a guess, and may be wrong" in about
    assert press("guessing") == ([], None, [])


@pytest.mark.parametrize("players", [2, 3, 4])
def test_only_the_count_says_never_or_always(players):
    state = Round.deal(Rules(players=players, blind_calls=True), seed=players, hakem=1).play("red")
    while not (state := state.play(club_move(state))).over:
        if len(state.history) % 7 == 3:
            view = state.view(0)
            odds = card_odds(view)
            for card, guessed in guessed_odds(view).items():
                assert all(count or not guess for guess, count in zip(guessed, odds[card], strict=True))
            for suit in counting_state(Felt(view), "en", guessing=True)["suits"]:
                if suit["guess"]:
                    assert "100%" not in suit["guess"]
                    assert len(re.findall("\u00a00%", suit["guess"])) == len(re.findall("\u00a00%", suit["odds"]))


def test_the_guess_reads_the_play():
    view = after("3H 5H 6H JH").view(0)
    assert guessed_odds(view)["9H"][2] < 0.85 * card_odds(view)["9H"][2]


@pytest.mark.parametrize(("north", "told"), [(0.1, True), (0.9, False)])
def test_a_clue_is_given_only_where_the_guess_agrees(north, told, monkeypatch):
    view = after("3H 5H 6H JH").view(0)
    odds = dict.fromkeys(view.unseen, (0, (1 - north) / 2, north, (1 - north) / 2))
    monkeypatch.setattr("hokm_tutor.widgets.counting.guessed_odds", lambda _: odds)
    clues = counting_state(Felt(view), "en", guessing=True)["clues"]
    assert any(clue.startswith("Last to play, North spent J♥") for clue in clues) == told


def test_a_choice_between_two_leads_dims_the_rest_of_the_hand():
    hand = Lesson("opening-lead").opening().state["hand"]
    assert {card["code"] for card in hand if not card["dim"]} == {"KH", "5H"}


def test_nothing_is_guessed_before_the_play_or_with_the_hands_open():
    state = after("3H")
    for felt in (Felt(Round.deal(seed=0).view(0)), Felt(state.view(0), open_hands={1: state.hands[1]})):
        counting = counting_state(felt, "en", guessing=True)
        assert not (counting["may_guess"] or counting["about_guess"] or counting["clues"])


def sit(rounds):
    """Answers rightly at level 2, and returns the guesses that were asked for."""
    trainer, asked = CountingTrainer(Progress()), []
    for _ in range(rounds):
        Change("level", 1).run(trainer.scene())
        Press("start").run(trainer.scene())
        while not (scene := trainer.scene()).panel.action("new_round"):
            if scene.wait:
                scene.wait.step()
            elif scene.felt.turn:
                question = trainer._asking[0][1]
                asked += [question] * isinstance(question, Guess)
                scene.felt.turn.choose(question.answers[0])
            else:
                assert scene.panel.notes[0].tone == "right"
                scene.panel.actions[0].do()
        Press("new_round").run(scene)
    return asked


def test_the_trainer_asks_for_guesses_once_their_lesson_is_begun():
    assert sit(1) == []
    Progress().record("reading-cards/opening", right=True)
    kinds = {guess.prompt.key for guess in sit(8)}
    assert len({key.split(".")[1] for key in kinds}) == 3
    assert "reading-cards" in {answer.topic for answer in Progress().read().answers}


def test_the_choice_of_questions_is_kept():
    Progress().record("reading-cards/opening", right=True)
    Visitor(counting_trainer()).set("asks", "Counting only")
    assert sit(1) == []
