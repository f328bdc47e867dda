import pytest

from hokm_tutor import Round, Rules, advise, puzzles, read_game, solve
from hokm_tutor.course.lessons.reading import read_course, read_lesson
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import projector
from tests.widgets.visitor import Visitor

ENDING = """Trump: hearts
Hakem: South
Leader: West
Tricks: 5 5
South: AH 3H 6C
East: 8S 9C TC
North: 4S 7C 8C
West: KS 4H AC
Play: KS"""


def marked(visitor, tone):
    return {card["code"] for card in visitor.state["hand"] if card["tone"] == tone}


def values(visitor):
    return {card["code"]: card["value"] for card in visitor.state["hand"] if card["value"]}


def trick(visitor):
    return [card["code"] for card in visitor.state["trick"]]


def card_drill():
    return next(drill for drill in read_lesson("cutting").drills if drill.question.ask is None and not drill.watch)


def test_the_answer_is_held_back_until_asked_for_and_can_be_hidden_again():
    drill = card_drill()
    teacher = Visitor(projector(drill.id))
    reason = drill.question.why(drill.question.answers[-1]).text()
    assert not marked(teacher, "right") and reason not in teacher.notes
    assert marked(teacher.press("next"), "right") == set(drill.question.answers) and reason in teacher.notes
    assert not marked(teacher.press("back"), "right")
    assert trick(teacher.press("next").press("next"))[-1] in drill.question.answers
    assert Progress().tries() == []


def test_the_classs_wrong_card_is_explained_and_played_out():
    drill = card_drill()
    wrong = next(card for card in drill.round.legal_moves() if card not in drill.question.answers)
    teacher = Visitor(projector(drill.id)).choose(wrong)
    assert teacher.notes == drill.question.why(wrong).text() and wrong in trick(teacher)
    teacher.go_until(lambda it: "next" not in it.actions)
    assert teacher.activity.game().over
    assert trick(teacher.press("ask")) == list(drill.round.trick)


@pytest.mark.parametrize("lesson", [listing.name for listing in read_course()])
def test_a_clicker_alone_goes_through_a_lessons_drills(lesson):
    teacher, answered = Visitor(projector(lesson=lesson)), set()
    while "practice" not in teacher.state["title"] and "next" in teacher.actions:
        if teacher.press("next").notes.startswith("Answer:"):
            answered.add(teacher.state["title"])
    assert len(answered) == len(read_lesson(lesson).drills)


@pytest.mark.parametrize("kind", ["open", "hidden", "odds"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_puzzle_is_opened_by_its_code(kind, players):
    puzzle = min((one for one in puzzles() if one.kind == kind), key=lambda one: (one.players != players, one.level))
    teacher = Visitor(projector(lang="fa")).type(puzzle.code.lower()).press("ask")
    assert (teacher.state["seats"][1]["open"] is not None) == (kind == "open")
    if kind != "open":
        assert marked(teacher.press("values"), "hint") == set(puzzle.answers)
    assert marked(teacher.press("next"), "right") == set(puzzle.answers)
    assert trick(teacher.press("next"))[-1] in puzzle.answers


def test_each_hand_is_shown_or_hidden_and_a_hidden_one_is_not_sent():
    teacher = Visitor(projector(ENDING)).press("hand:1").press("hand:0")
    assert [seat["open"] is not None for seat in teacher.state["seats"]] == [False, False, True, True]
    assert not [card for card in ("AH", "3H", "9C", "TC") if f'"{card}"' in teacher.sent[-1]]
    assert all(seat["open"] for seat in teacher.press("hands").state["seats"])


def test_values_are_exact_with_open_hands_and_the_coachs_otherwise():
    position = read_game(ENDING).game
    teacher = Visitor(projector(ENDING)).press("next")
    assert not values(teacher)
    assert values(teacher.press("values")) == {card: str(count) for card, count in solve(position).items()}
    chances = advise(position.view(0)).chances
    assert values(teacher.press("hand:3")) == {card: f"{chance:.0%}" for card, chance in chances.items()}
    assert "estimated" in teacher.notes


def test_a_drill_with_no_score_is_valued_in_tricks():
    shown = values(Visitor(projector("cutting/beware-the-overcut")).press("ask").press("values"))
    assert shown["AD"] == shown["KD"] == "3.0" and 2 <= float(shown["3D"]) < 3


def test_any_moment_of_a_deal_can_be_made_a_question():
    teacher = Visitor(projector(ENDING)).press("next").press("values").press("ask")
    assert teacher.state["prompt"] == "You are South. What would you play?"
    assert not values(teacher) and teacher.state["seats"][1]["open"] is None
    assert marked(teacher.press("next"), "right") == set(advise(read_game(ENDING).game.view(0)).best)


def test_another_card_can_be_tried_and_the_record_is_kept():
    teacher = Visitor(projector(ENDING))
    assert "does not hold" in teacher.choose("AH").notes
    assert trick(teacher.choose("AC")) == ["AC"]
    assert trick(teacher.press("restart").press("next")) == ["KS"]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_bots_play_an_unplayed_deal_on_to_its_end(players):
    teacher = Visitor(projector(Round.deal(Rules(players=players), seed=1, hakem=1)))
    assert teacher.choose("H").state["trump"]["suit"] == "H"
    assert "the round" in teacher.go_until(lambda it: "next" not in it.actions).notes


@pytest.mark.parametrize("typed", ["", "ZZZZZZ", "cutting/none", "cutting/practice/x/0", "a.toml/b", "Trump: spoons"])
def test_what_cannot_be_shown_is_refused_and_the_table_stays(typed):
    teacher = Visitor(projector(ENDING)).press("next").upload(typed.encode())
    assert teacher.state["notes"][0]["tone"] == "wrong" and trick(teacher) == ["KS"]


def test_a_stale_link_is_named(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "show=cutting/gone")
    assert "cutting/gone" in Visitor(projector()).notes
