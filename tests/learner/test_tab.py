import pytest

from hokm_tutor.learner.class_code import class_code
from hokm_tutor.learner.home import learner_home
from hokm_tutor.learner.learners import add_learner
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.tab import arrive, this_tab
from hokm_tutor.widgets import class_code_box, hand_in, menu
from tests.widgets.visitor import Visitor


@pytest.fixture(autouse=True)
def no_address(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "")


def test_a_tab_keeps_its_learner_and_class_when_another_changes_them():
    owner = arrive("class=7b")
    arrive("class=8a")
    add_learner(learner_home(), "Dana").make_current()
    assert arrive(owner) == owner == "learner=1&in=7b"
    assert class_code(Progress(learner=1)) == "8a"
    assert arrive("") == "learner=2"


def test_a_tab_in_no_class_follows_its_learner_into_one():
    owner = arrive("")
    arrive("class=7b")
    assert arrive(owner) == "learner=1&in=7b"


@pytest.mark.parametrize("query", ["learner=9", "learner=../x", "learner=0&in=!", "learner="])
def test_an_address_cannot_make_up_a_learner(query):
    assert arrive(query) == "learner=1"


def test_the_panels_of_a_page_and_its_menu_follow_each_other():
    arrive("class=7b")
    code, name = Visitor(class_code_box()), Visitor(hand_in())
    name.type("Dana").press("switch").type("<Yael>")
    assert code.state["tab"]["owner"] == "learner=2&in=7b" and "&lt;Yael&gt;" in code.state["tab"]["badges"]
    code.press("leave_class")
    assert (this_tab().owner, class_code(Progress(learner=1))) == ("learner=2", "7b")
    assert "7b" not in name.state["tab"]["badges"]


def test_another_language_is_asked_for_the_same_thing():
    arrive('lesson=cutting&class=7b&x="')
    assert 'href="../fa/test-out.ipynb?lesson=cutting&amp;x=%22"' in menu("test-out").markup
