import json
import random
import re

import ipywidgets
import pytest
import traitlets

from hokm_tutor import Card, HokmError, Match, Round, Rules, View
from hokm_tutor.course.lessons.goals import GOALS
from hokm_tutor.course.lessons.reading import read_course, read_lesson
from hokm_tutor.learner.home import learner_home
from hokm_tutor.locales import LANGUAGES
from hokm_tutor.widgets import pick
from tests.widgets.visitor import Visitor

CUT = """
Trump: hearts
Hakem: East
South: AH 3H 6C
East:  KS QS KH
North: 4S AC 5C
West:  8S 8H 6H
Play:  KS 4S 8S
"""
NORTH_TO_FOLLOW = CUT.replace("KS 4S 8S", "KS")


def cards_sent(picker):
    return set(re.findall(r'"code": "(..)"', json.dumps(picker.state)))


def test_the_engines_types_are_public():
    view = Round.deal(seed=1).view(0)
    assert type(view) is View and type(view.hand[0]) is Card


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("judged", [{"goal": "cut_low"}, {"answers": "3♥"}, {"answers": ["3H"]}], ids=str)
def test_a_click_is_judged_and_may_be_changed(judged, lang):
    picker = pick(CUT, **judged, lang=lang)
    heard = []
    picker.observe(lambda _: heard.append((picker.chosen, picker.right)), ["chosen", "right"])
    assert (picker.chosen, picker.right) == (None, None)
    page = Visitor(picker).choose("AH")
    assert [note["tone"] for note in page.state["notes"]] == ["wrong"]
    picker.choose("three of hearts")
    assert [note["tone"] for note in page.state["notes"]] == ["right"]
    assert heard == [("AH", False)] * 2 + [("3H", True)] * 2
    assert type(picker.chosen) is Card
    assert not list(learner_home().glob("*"))


def test_with_no_goal_it_only_asks_and_two_are_independent():
    one, other = ipywidgets.VBox([pick(CUT), pick(CUT)]).children
    one.choose("6C")
    assert (one.chosen, one.right, other.chosen) == ("6C", None, None)
    assert (Visitor(one).notes, Visitor(other).notes) == ("You chose 6♣.", "")
    with pytest.raises(traitlets.TraitError):
        one.chosen = "AH"


@pytest.mark.parametrize(("card", "cause"), [("AC", "4♠"), ("AH", "North"), ("banana", "banana"), (None, "None")])
def test_a_card_that_may_not_be_played_is_refused_on_the_table(card, cause):
    picker = pick(NORTH_TO_FOLLOW, answers="4S")
    picker.choose(card)
    assert (picker.chosen, picker.right) == (None, None)
    assert cause in Visitor(picker).notes


@pytest.mark.parametrize("players", [2, 3, 4])
def test_any_seat_picks_any_move_and_sees_no_hidden_card(players):
    state, chance = Round.deal(Rules.preset(players=players), seed=players), random.Random(players)
    while not state.over:
        picker, view, move = pick(state), state.view(state.turn), chance.choice(state.legal_moves())
        picker.choose(str(move))
        assert picker.chosen is move
        assert set(view.hand) <= cards_sent(picker)
        assert cards_sent(picker) & set(view.unseen) <= {card for _, card in view.exposed}
        picker.close()
        state = state.play(move)


def test_it_agrees_with_a_shipped_drill_of_each_goal():
    drills = {drill.goal: drill for lesson in read_course() for drill in read_lesson(lesson.name).drills}
    fitting = [one for one in drills.values() if one.round.turn == 0 and not GOALS[one.goal].about_a_suit]
    assert len(fitting) > 20
    for drill in fitting:
        picker = pick(drill.round, goal=drill.goal)
        assert picker.state["prompt"] == drill.question.prompt.text()
        picker.choose(drill.question.answers[0])
        assert picker.right, drill.id
        assert any(seat["open"] for seat in picker.state["seats"]) == (drill.goal == "most_tricks")


@pytest.mark.parametrize(
    ("position", "options", "cause"),
    [
        (None, {}, "NoneType"),
        (Match.new(seed=1), {}, "Match"),
        (Round.deal(seed=1).view(0), {}, "View"),
        (CUT.replace("6C", "AC"), {}, "A♣"),
        (Round.from_hands(["AS", "KS"], "H").play("AS").play("KS"), {}, "over"),
        (CUT, {"goal": "cutlow"}, "cut_low"),
        (CUT, {"goal": ["cut_low"]}, "no goal"),
        (CUT, {"goal": "tak_of"}, "one suit"),
        (CUT, {"goal": "trick_winner"}, "finished trick"),
        (NORTH_TO_FOLLOW, {"goal": "cut_low"}, "North is on turn"),
        (CUT, {"goal": "cut_low", "answers": "3H"}, "not both"),
        (CUT, {"answers": ""}, "no card"),
        (CUT, {"answers": 3}, "3"),
        (CUT, {"answers": "3H 4H"}, "4♥ cannot be an answer"),
        (NORTH_TO_FOLLOW, {"answers": "AC"}, "North"),
        (CUT, {"lang": "fr"}, "fr"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_refusal_names_its_cause(position, options, cause):
    with pytest.raises(HokmError, match=cause) as refusal:
        pick(position, **options)
    assert len({refusal.value.text(lang) for lang in LANGUAGES}) == len(LANGUAGES)


@pytest.mark.parametrize("answers", ["hearts, diamonds", "H D", ["hearts", "D"]])
def test_answers_may_name_calls(answers):
    picker = pick(Round.deal(seed=1), answers=answers)
    for call, right in ("S", False), ("H", True), ("D", True):
        picker.choose(call)
        assert (picker.chosen, picker.right) == (call, right)
