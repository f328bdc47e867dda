import re
import sys
from base64 import b64decode
from fractions import Fraction

import pytest

from hokm_tutor import HokmError
from hokm_tutor.activities.lessons.call_panel import weigh_calls
from hokm_tutor.display.measured import saved_path
from hokm_tutor.widgets import Lab
from tests.course.lessons.learner import lesson_named
from tests.widgets.visitor import Visitor

COIN = {1: Fraction(1, 2), 2: Fraction(1, 2)}


def picture(figure):
    return b64decode(re.search('base64,(.*?)"', figure._repr_html_())[1])


@pytest.fixture
def no_matplotlib(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)


def test_the_lessons_own_figures_need_no_matplotlib(no_matplotlib):
    figure = Lab(lang="fa").gains("four")
    assert picture(figure) == saved_path("gains-four", "fa").read_bytes()
    assert "<p>" not in figure._repr_html_()


def test_new_figures_are_drawn_afresh():
    drawn = picture(Lab().shares("ace", COIN, [1, 1, 1, 2]))
    assert drawn.startswith(b"\x89PNG") and drawn != saved_path("odds-ace", "en").read_bytes()


def test_without_matplotlib_new_figures_get_the_saved_picture_and_say_so(no_matplotlib):
    figure = Lab().shares("ace", COIN, [1, 1, 1, 2])
    assert picture(figure) == saved_path("odds-ace", "en").read_bytes()
    assert "saved picture" in figure._repr_html_() and "75.0% ± 43.3%" in figure._repr_html_()


def test_a_learners_label_stays_text(no_matplotlib):
    assert "<b>" not in Lab().shares("ace", {"<b>": Fraction(1)}, ["<b>"])._repr_html_()


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda lab: lab.gains("five"), "calls, four or two"),
        (lambda lab: lab.shares("../x", COIN, [1]), "no chart"),
        (lambda lab: lab.shares("ace", COIN, []), "at least one"),
        (lambda lab: lab.means("trumps", COIN, {1: [3]}), "same keys"),
    ],
)
def test_misuse_is_refused(misuse, cause):
    with pytest.raises(HokmError, match=cause):
        misuse(Lab())


def hand(visitor):
    return {card["code"] for card in visitor.state["hand"]}


def test_any_five_cards_get_each_suits_chance_and_its_error():
    visitor = Visitor(Lab().calls()).press("clear")
    for card in ("2C", "9C", "KC", "7D"):
        visitor.choose(card)
    assert visitor.state["prompt"] == "Pick one more card." and "%" not in visitor.notes
    notes = visitor.choose("QC").state["notes"]
    assert [note["tone"] for note in notes] == ["right", "plain", "plain", "plain"]
    assert re.fullmatch(r"♣ clubs: \d\d%, give or take [12]", notes[0]["text"])


def test_a_held_card_is_put_back_and_a_sixth_replaces_the_first():
    visitor = Visitor(Lab(lang="he").calls())
    assert hand(visitor.choose("2C")) == {"KH", "AD", "4D", "5S", "2C"}
    assert hand(visitor.choose("AD")) == {"KH", "4D", "5S", "2C"}
    assert len(visitor.state["notes"]) == 4
    first = hand(visitor.press("deal"))
    assert len(first) == 5 and hand(visitor.press("deal")) != first


def test_suits_that_are_alike_get_chances_within_their_margins():
    drill = next(drill for drill in lesson_named("the-call").drills if drill.id.endswith("three-aces"))
    clubs, *aces = weigh_calls(drill.question.view)
    assert clubs.suit == "C"
    assert aces[0].chance - aces[-1].chance < aces[0].margin + aces[-1].margin < 0.05
