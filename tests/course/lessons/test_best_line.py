"""The drills that are proven with hidden hands, and the figures that their lessons quote."""

from fractions import Fraction

import pytest

from hokm_tutor import HokmError, Round, Rules
from hokm_tutor.activities.lessons.short_game import ShortGamePlay
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.course.lessons.best_line import AIM_OF
from hokm_tutor.course.lessons.exercises import Drill
from hokm_tutor.course.puzzles.lines import Line, OddsLine
from hokm_tutor.game.cards import RANKS
from hokm_tutor.learner.progress import Progress
from tests.course.lessons.learner import LESSONS, Learner, all_drills, lesson_named
from tests.course.maxims.test_prose import quoted, ran
from tests.locales.whole import WHOLE


def ace_and_queen(tricks, **more):
    """Third to play, with A♠ Q♠ and a losing diamond."""
    hands = ["AS QS 4D", "9S 8S AD", "3S 2S 5D", "KS 7S 9D"]
    return Round.from_hands(hands, "H", leader=2, tricks=tricks, **more).play("3S").play("7S")


def asked(position, goal="win_the_round"):
    return Drill(id="x", goal=goal, round=position).question


def test_the_score_decides_between_the_sure_card_and_the_best_chance():
    safe, hopeful = asked(ace_and_queen((6, 4))), asked(ace_and_queen((5, 5)))
    assert (safe.answers, hopeful.answers) == (("AS",), ("QS",))
    assert "however the hidden cards lie" in safe.prompt.text("en")
    assert hopeful.why("AS").text("en") == "A♠ works in 50% of the layouts, and another card in 71%."


@pytest.mark.parametrize(
    ("position", "goal", "cause"),
    [
        (ace_and_queen(None), "win_the_round", "a Tricks line"),
        (ace_and_queen((6, 4)), "make_the_kot", "not settled"),
        (ace_and_queen((6, 4)), "escape_the_kot", "not settled"),
        (Round.deal(seed=1), "win_the_round", "South's turn"),
        (Round.deal(Rules(players=3), seed=1).play("H"), "win_the_round", "four players"),
        pytest.param(Round.deal(seed=1).play("H"), "win_the_round", "fewer cards", marks=pytest.mark.slow),
    ],
)
def test_a_position_that_cannot_be_proven_is_refused(position, goal, cause):
    with pytest.raises(HokmError, match=cause):
        asked(position, goal)


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_no_answer_rests_on_the_rule_that_partner_plays_by(name):
    """With a partner who sees every card, no wrong card does better."""
    for drill in (drill for drill in all_drills(name) if drill.goal in AIM_OF):
        fitting = FittingDeals(drill.question.view)
        lines = [Line(fitting.round(deal), AIM_OF[drill.goal]) for deal in fitting.sample(100, 0)]
        wins = {card: sum(card in line.right for line in lines) for card in drill.round.legal_moves()}
        assert {wins[card] for card in drill.question.answers} == {max(wins.values())}, drill.id


def test_a_lost_game_names_the_card_that_gave_up_the_sure_line():
    lesson = lesson_named("finesse")
    learner = Learner(ShortGamePlay(lesson.game, lesson, Progress()))
    for card in ("AS", "QS", "AD", "4H"):
        if not learner.watch().felt.view.over and card in learner.scene.felt.view.legal_cards:
            learner.choose(card)
    assert "Look again at your A♠. After A♠ the hidden cards can lie so that you fail." in learner.said()


@pytest.mark.parametrize("lang", WHOLE)
def test_the_finesse_quotes_exact_chances(lang):
    opening, *drills = all_drills("finesse")
    throw_in = next(drill for drill in drills if "throw-in" in drill.id)
    finesse, thrown = (OddsLine(drill.round, "win") for drill in (opening, throw_in))
    chances = finesse.chance("QS"), finesse.chance("AS"), thrown.chance("AS")
    assert quoted("finesse", lang).split() == [f"{float(100 * chance):.0f}" for chance in chances]
    assert thrown.chance("4H") == 1


def test_a_queen_gets_past_the_king_about_two_times_in_three():
    first = Round.deal(seed=1, hakem=2).play("H")
    for _ in range(2):
        first = first.play(first.legal_moves()[-1])
    view = first.view(0)
    assert FittingDeals(view).odds()[view.unseen_in(view.led)[0]][1] == Fraction(13, 37)


@pytest.mark.parametrize("lang", WHOLE)
def test_the_score_quotes_the_rules(lang):
    rules = Rules()
    stakes = f" {rules.kot - 1} {rules.hakem_kot - 1} 2 {rules.target - 1} "
    assert quoted("the-score", lang).endswith(stakes)


@pytest.mark.parametrize("lang", WHOLE)
def test_the_defence_quotes_the_trumps_of_the_hakems_side(lang):
    told = sorted(map(int, quoted("defence", lang).split()[:2]))
    assert told == [round(ran("odds", "en")[0]["trumps"]), len(RANKS)]
