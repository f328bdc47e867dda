import json
import re

import pytest

from hokm_tutor import Match, Rules
from hokm_tutor.activities.games.match_play import MatchPlay
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.room import Room
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.table.host import Host
from hokm_tutor.widgets import Lesson, counting_trainer, solve_puzzles
from hokm_tutor.widgets.table import Table
from tests.course.mastery.learner import give
from tests.widgets.visitor import Visitor


def sit_down(rules, people):
    room = Room(this_tab().progress)
    match = MatchPlay(room, Match.new(rules, 5), MyTable(rules, "beginner", people))
    room.enter(match)
    host = Host(room, this_tab())
    return match, {seat: Visitor(Table(host, seat=seat)) for seat in people}


@pytest.mark.parametrize(("players", "people"), [(4, (0, 2)), (4, (0, 1)), (2, (0, 1))])
def test_two_tables_on_one_host_stay_in_step_and_neither_is_sent_the_others_cards(players, people):
    match, screens = sit_down(Rules(players=players), people)
    one, other = screens.values()
    other.press("deal")
    while not (played := match.playing.now).over:
        for part in ("serial", "tricks", "trump", "held"):
            assert one.state[part] == other.state[part]
        assert [card["code"] for card in one.state["trick"]] == [card["code"] for card in other.state["trick"]]
        for seat, screen in screens.items():
            view, sent = played.view(seat), json.dumps(screen.state, ensure_ascii=False)
            known = {*view.hand, *view.out, *filter(None, [view.offered])}
            assert {card["code"] for card in screen.state["hand"]} == set(view.hand)
            assert set(re.findall(r'"([2-9TJQKA][SHDC])"', sent)) <= known
            assert set(re.findall(r"(?:10|[2-9JQKA])[♠♥♦♣]", sent)) <= {card.label for card in known}
            assert screen.save() is None
        if one.state["pause"] is not None:
            seen = one.state["serial"]
            one.report("step")
            other.report("step", serial=seen)  # both pages ask, and one card is played
            assert len(match.playing.now.moves) == len(played.moves) + 1
        elif played.turn in screens:
            screens[played.turn].report("choose", played.legal_moves()[0])
        else:
            other.report("press", "next_trick")
    assert one.press("next_round").state["title"] == other.state["title"] == "Round 2"


def test_a_seat_neither_plays_for_another_nor_sees_its_hint_or_its_refusal():
    match, screens = sit_down(Rules(players=2), (0, 1))
    screens[0].press("deal")
    before = match.playing.now
    mover, waiter = screens[before.turn], screens[1 - before.turn]
    assert "not your turn" in waiter.choose("S").notes and mover.notes == ""
    assert mover.press("hint").notes and waiter.notes == ""
    assert match.playing.now == before


def test_a_listener_hears_each_answer_as_it_is_given():
    progress, heard = this_tab().progress, []
    progress.listeners.append(heard.append)
    opening = read_lesson("cutting").opening
    Visitor(Lesson("cutting").opening()).choose(opening.question.answers[0])
    assert [(answer.id, answer.right) for answer in heard] == [(opening.id, True)]
    give(Visitor(counting_trainer()), right=False)
    assert len(heard) == 2
    Visitor(solve_puzzles()).press("reveal")
    assert len(heard) == 3 and tuple(heard) == progress.read().answers


@pytest.mark.parametrize(("kind", "value"), [("press", "go:99"), ("change", ["pace", 9]), ("change", ["pace", -1])])
def test_what_the_scene_does_not_offer_does_nothing(kind, value):
    page = Visitor(counting_trainer())
    before = page.state
    assert page.report(kind, value).state == before | {"serial": 1}
