import pytest
from hypothesis import given
from hypothesis import strategies as st

from hokm_tutor import HokmError
from hokm_tutor.learner.class_code import class_code, deal_seed, fold_code, tidy_code
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import Lesson, class_code_box, menu, play_match, projector
from tests.widgets.visitor import Visitor


@pytest.fixture
def pupil(tmp_path, monkeypatch):
    """Sits down at a new computer, and types this code."""

    def sit_down(computer, code=None):
        monkeypatch.setenv("HOKM_TUTOR_HOME", str(tmp_path / computer))
        return code and Visitor(class_code_box()).type(code)

    return sit_down


def cards(visitor):
    return [[card["code"] for card in visitor.state[part]] for part in ("hand", "trick")]


def first_deal(visitor):
    return visitor.activity.game().round.pack


@pytest.mark.parametrize(
    "spellings",
    [
        ["Room 7B", "room-7b", " ROOM۷b\u200f", "ｒｏｏｍ７Ｂ", "room/٧ b!"],
        ["کلاس‌یک", "كلاس يك", "\u202bکِلاس یـک\u202c"],
        ["שלום", "שָׁלוֹם", "\u200fשלומ"],
        ["caf\u00e9", "cafe\u0301", "CAFE"],
        ["م\u0624من", "مو\u0654من"],
    ],
)
def test_spellings_of_a_word_are_one_code(spellings):
    assert len({fold_code(spelling) for spelling in spellings}) == 1


def test_a_code_fixes_its_deals_for_ever():
    assert (deal_seed("7B"), deal_seed("7B", 2)) == (449034289722, 621867407123)


@given(st.text(max_size=30))
def test_the_code_that_is_shown_means_what_was_typed(typed):
    try:
        folded = fold_code(typed)
    except HokmError:
        return
    assert fold_code(tidy_code(typed)) == folded


@pytest.mark.parametrize(
    ("typed", "cause"), [("!!!", "letter or a digit"), ("x" * 41, "40"), ("x" * 10**5, "40")], ids=len
)
def test_a_bad_code_is_refused_and_the_class_stays(pupil, typed, cause):
    assert cause in pupil("a", "7B").type(typed).notes
    assert class_code(Progress()) == "7B"


def test_a_class_shares_its_practice_with_the_projector(pupil):
    dealt = []
    for computer, code in [("a", "كلاس ٧"), ("b", "کلاس۷"), ("c", "another"), ("d", None)]:
        pupil(computer, code)
        dealt.append(cards(Visitor(Lesson("cutting").practice())))
    assert dealt[0] == dealt[1] != dealt[2] != dealt[3]
    pupil("a")
    assert cards(Visitor(projector(lesson="cutting")).set("problem", "Cutting · practice 1")) == dealt[0]


def test_a_class_shares_its_matches_in_order(pupil):
    pupil("a")
    own = Visitor(play_match()).go_to("undo")
    deals = []
    for computer in "ab":
        pupil(computer, "כיתה ז")
        unplayed = first_deal(Visitor(play_match()))
        Visitor(play_match()).go_to("undo")
        resumed = Visitor(play_match())
        deals.append((unplayed, first_deal(resumed), first_deal(resumed.press("my_table").press("new_match"))))
    assert deals[0] == deals[1]
    assert first_deal(own) != deals[0][0] == deals[0][1] != deals[0][2]
    assert first_deal_on_projector() == deals[0][0]


def first_deal_on_projector():
    return Visitor(projector()).set("source", "The class’s first deal").activity.game().pack


def test_a_link_joins_the_class_and_the_code_stays_text(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "class=%3Cb%3E7b")
    assert "&lt;b&gt;7b" in menu("start").markup
    monkeypatch.setenv("QUERY_STRING", "class=%21")
    assert "needs a letter" in menu("start").markup
    box = Visitor(class_code_box(for_teacher=True))
    assert box.state["actions"][0]["link"] == "start.ipynb?class=%3Cb%3E7b"
    box.press("leave_class")
    assert class_code(Progress()) is None
