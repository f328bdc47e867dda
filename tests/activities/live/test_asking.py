import json
import re

import pytest

from hokm_tutor import Round, Rules, puzzles
from hokm_tutor.course.classroom.poll import KEPT_SECONDS, Poll
from hokm_tutor.course.classroom.problems import find_problem
from hokm_tutor.course.judging import each
from hokm_tutor.course.lessons.reading import read_course, read_lesson
from hokm_tutor.game.cards import Cards
from hokm_tutor.widgets import projector
from tests.activities.classroom.test_projector import ENDING, card_drill
from tests.activities.live.school_day import SchoolDay
from tests.course.lessons.test_own import MANUAL, write
from tests.widgets.visitor import Visitor

NAMES = ("Dana", "Omid", "Noa")


def pickable(screen):
    ask = screen.state["ask"] or {"cards": [], "options": []}
    return [*screen.state["hand"], *ask["cards"], *ask["options"]]


def bars(screen):
    return {one.get("code", one["value"]): int(one["votes"]["count"]) for one in pickable(screen) if "votes" in one}


def tones(screen):
    return {one.get("code", one["value"]): one["tone"] for one in pickable(screen) if one["tone"]}


def cards_sent(screen):
    return set(re.findall(r'"code": "(\w\w)"', "".join([*screen.sent, json.dumps(screen.state)])))


def right_and_wrong(drill):
    answers = drill.question.answers
    return answers[0], next(card for card in drill.round.legal_moves() if card not in answers)


def test_the_count_then_the_votes_then_the_answer():
    day, drill = SchoolDay(*NAMES), card_drill()
    (right, wrong), reason = right_and_wrong(drill), drill.question.why(drill.question.answers[-1]).text()
    teacher, (dana, omid, noa) = day.projector(drill.id), [day.strip(number) for number in (1, 2, 3)]
    assert not dana.state["felt"] and teacher.state["keys"]["KeyC"] == "ask_class"
    teacher.press("ask_class")
    dana.choose(wrong).choose(right).choose(right)
    omid.choose(wrong)
    assert "Answered: 2 of 3" in teacher.notes and bars(teacher) == bars(dana) == tones(teacher) == tones(noa) == {}
    assert tones(omid) == {wrong: "plain"}
    teacher.press("next")
    assert {card: count for card, count in bars(teacher).items() if count} == {right: 1, wrong: 1}
    assert "voting is over" in noa.choose(right).notes and sum(bars(teacher).values()) == 2
    for screen in (teacher, dana, omid, noa):
        assert '"tone": "right"' not in "".join([*screen.sent, json.dumps(screen.state)]) and reason not in screen.notes
    teacher.press("next")
    assert reason in teacher.notes and "Right: 1 of 2" in teacher.notes and tones(teacher)[right] == "right"
    assert "is right" in dana.notes and tones(omid)[wrong] == "wrong" and reason in noa.notes
    assert not any(name in "".join(teacher.sent) for name in NAMES)
    teacher.press("next")
    assert not dana.state["felt"] and teacher.state["trick"][-1]["code"] in drill.question.answers
    assert day.gathering.progress(1).tries() == []


def one_of_each_kind():
    drills = [drill for listing in read_course()[:7] for drill in read_lesson(listing.name).drills]
    return {
        (ask := drill.question.ask) and (ask.kind, ask.options[0] in drill.question.view.hand): drill
        for drill in drills
    }


def test_every_kind_of_answer_is_counted_and_outlasts_a_kill():
    day, drills = SchoolDay("Dana"), one_of_each_kind()
    assert {kind and kind[0] for kind in drills} == {None, "card", "cards", "suit", "seat", "number"}
    for drill in drills.values():
        answer = drill.question.answers[0]
        day.projector(drill.id).press("ask_class")
        day.strip(1).choose(list(answer) if isinstance(answer, Cards) else answer)
        day.restart()
        teacher = day.projector().press("next")
        assert {choice for choice, count in bars(teacher).items() if count} == set(each(answer))
        assert "Right: 1 of 1" in teacher.press("next").notes
        teacher.press("ask_class")


@pytest.mark.parametrize("kind", ["open", "hidden", "odds"])
def test_a_puzzle_shows_only_what_its_solver_sees(kind):
    day, puzzle = SchoolDay("Dana"), next(one for one in puzzles() if one.kind == kind and one.level == 1)
    teacher, dana = day.projector(puzzle.code).press("hands"), day.strip(1)
    teacher.press("ask_class")
    for _ in range(2):
        dana.choose(puzzle.answers[0])
        teacher.press("next")
    others = {card for seat, hand in enumerate(puzzle.round.hands) if seat != puzzle.round.turn for card in hand}
    assert others & cards_sent(dana) == (others if kind == "open" else set()) and "is right" in dana.notes


@pytest.mark.parametrize(("players", "moves"), [(4, 0), (4, 3), (3, 2), (2, 2), (2, 6)])
def test_a_moment_of_a_deal_is_asked_from_the_seat_on_turn(players, moves):
    deal = Round.deal(Rules.preset(players=players), seed=3)
    for _ in range(moves):
        deal = deal.play(deal.legal_moves()[0])
    day = SchoolDay("Dana")
    teacher = day.projector(deal)
    for _ in range(moves):
        teacher.press("next")
    teacher.press("ask_class")
    dana, view = day.strip(1).choose(deal.legal_moves()[-1]), deal.view(deal.turn)
    assert {card["code"] for card in dana.state["hand"]} == set(view.hand)
    assert not cards_sent(dana) & set(view.unseen)
    day.restart()
    teacher = day.projector().press("next")
    assert bars(teacher)[deal.legal_moves()[-1]] == 1
    assert teacher.press("next").press("next").activity._state.moves[:moves] == deal.moves


def test_after_a_reload_the_projector_goes_on_through_the_same_list():
    day = SchoolDay("Dana", code="7b")
    teacher = day.projector().set("source", "Cutting").set("problem", "Cutting · practice 2").press("ask_class")
    assert teacher.activity._asking.id.startswith("cutting/practice/7b/")
    dana = day.strip(1)
    hand = dana.state["hand"]
    day.restart()
    teacher, dana = day.projector(), day.strip(1)
    assert dana.state["hand"] == hand and "Answered: 0 of 1" in teacher.notes
    assert teacher.press("skip").state["title"] == "Cutting · practice 3" and not dana.state["felt"]


def test_a_refused_or_late_card_is_no_vote():
    day, drill = SchoolDay("Dana"), card_drill()
    teacher, dana, poll = day.projector(drill.id).press("ask_class"), day.strip(1), day.gathering.part(Poll)
    for bad in (drill.round.hands[1][0], "nonsense", 7, None):
        assert dana.choose(bad).state["refused"]
    assert "own screens" in teacher.choose(drill.question.answers[0]).notes
    seen = dana.state["serial"]
    teacher.press("ask_class").press("ask_class")
    dana.report("choose", drill.question.answers[0], serial=seen)
    assert poll.problem and poll.votes == {}


def test_a_pupil_can_put_it_off_and_the_board_can_end_it():
    day = SchoolDay("Dana", "Omid")
    teacher, dana, omid = day.projector(ENDING).press("ask_class"), day.strip(1), day.strip(2)
    assert not dana.press("put_off").state["felt"] and "has a question" in dana.notes and omid.state["felt"]
    assert dana.press("reopen").state["felt"]
    day.board()[0].press("end")
    assert dana.state["notes"] == [] and "values" in teacher.actions


def test_a_removed_pupils_vote_is_forgotten():
    day, drill = SchoolDay("Dana", "Omid"), card_drill()
    day.projector(drill.id).press("ask_class")
    for number, card in enumerate(right_and_wrong(drill), 1):
        day.strip(number).choose(card)
    day.gathering.remove(1)
    assert day.gathering.store.get("poll", "now")["votes"] == {"2": right_and_wrong(drill)[1]}


@pytest.mark.parametrize("meanwhile", ["nothing", "a week", "an edit", "a deletion"])
def test_a_question_from_an_own_lesson_is_dropped_once_it_no_longer_holds(meanwhile):
    path, day = write(), SchoolDay("Dana")
    day.projector("friday/a-small-trump").press("ask_class")
    day.strip(1).choose(find_problem("friday/a-small-trump").pose().answers[0])
    day.now += (KEPT_SECONDS + 1) * (meanwhile == "a week")
    write(MANUAL.replace("♥K 4 3", "♥A 4 3") if meanwhile == "an edit" else MANUAL)
    if meanwhile == "a deletion":
        path.unlink()
    day.restart()
    assert ("Your answer is in" in day.strip(1).notes) == day.strip(1).state["felt"] == (meanwhile == "nothing")


def test_outside_a_live_class_there_is_nobody_to_ask():
    assert "ask_class" not in Visitor(projector(ENDING)).actions


def test_only_a_voter_has_cards_to_confirm_and_no_votes_are_not_scored():
    day, drill = SchoolDay("Dana"), one_of_each_kind()["cards", True]
    teacher, dana = day.projector(drill.id).press("ask_class"), day.strip(1)
    assert (teacher.state["ask"]["kind"], dana.state["ask"]["kind"]) == ("card", "cards")
    notes = teacher.press("next").press("next").notes
    assert "Answered: 0 of 1" in notes and "Right:" not in notes
