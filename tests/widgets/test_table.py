import pytest

from hokm_tutor import HokmError, Round, read_game
from hokm_tutor.course.playing import Playing
from hokm_tutor.course.scene import Session, action
from hokm_tutor.widgets.table import Table
from tests.widgets.visitor import Visitor

HANDS = ["AS KS 2H", "QS 9D 8D", "TS 3S 4H", "JS AD 5H"]


class Ending(Session):
    def __init__(self, hands=HANDS, **more):
        self.playing, self.more = Playing(Round.from_hands(hands, "H"), lambda view: view.legal_moves()[0]), more

    def scene(self):
        return self.playing.scene(actions=(action("undo"), action("hint")), **self.more)

    def choose(self, choice):
        self.playing.play(choice)

    def step(self):
        self.playing.step()

    def press(self, name):
        {"undo": self.playing.undo}[name]()

    def game(self):
        return self.playing.round


def test_a_second_report_about_the_same_state_is_dropped():
    learner = Visitor(Table(Ending()))
    learner.report("choose", "AS").report("choose", "KS", serial=0)
    learner.report("step", serial=1).report("step", serial=1)
    assert [card["code"] for card in learner.state["trick"]] == ["AS", "QS"] and learner.notes == ""


def test_undo_works_while_a_bot_is_playing():
    learner = Visitor(Table(Ending())).report("choose", "AS").report("step")
    assert learner.report("press", "undo", serial=1).state["trick"] == []


def test_a_fault_in_a_session_shows_inside_the_table():
    learner = Visitor(Table(Ending()))
    with pytest.raises(KeyError):
        learner.press("hint")
    assert "fault of its own" in learner.notes


def test_the_page_gets_the_same_whatever_the_hidden_hands_hold():
    swapped = ["AS KS 2H", "QS AD 8D", "TS 3S 5H", "JS 9D 4H"]
    one, other = (Visitor(Table(Ending(hands, counting="open"))).choose("AS") for hands in (HANDS, swapped))
    assert one.sent == other.sent
    assert one.table._repr_mimebundle_()[0]["text/html"] == other.table._repr_mimebundle_()[0]["text/html"]


def test_the_counting_panel():
    session = Ending(counting="open")
    learner = Visitor(Table(session)).choose("AS").choose("KS")
    counting = learner.state["counting"]
    assert counting["facts"] == ["Trumps still out in other hands: 1", "East has no spades.", "West has no spades."]
    hearts = counting["suits"][1]
    assert [(rank["label"], rank["place"], rank["tak"]) for rank in hearts["ranks"][-4:]] == [
        ("5", "gone", False),
        ("4", "unseen", True),
        ("3", "gone", False),
        ("2", "yours", False),
    ]
    assert hearts["odds"] == "East 33%, North 33% and West 33%"
    assert learner.report("counting").state["counting"] is None


def test_nothing_of_the_count_is_sent_while_it_is_being_tested():
    learner = Visitor(Table(Ending(counting="off"))).choose("AS").report("counting")
    assert (learner.state["counting"], learner.state["last"]) == (None, None)


def test_save_sends_the_game_as_text_only_when_it_hides_no_card():
    assert Visitor(Table(Ending())).choose("AS").save() is None
    session = Ending(open_hands={1: (), 2: (), 3: ()})
    assert read_game(Visitor(Table(session, lang="he")).choose("AS").save()["text"]).game == session.game()


def test_an_unknown_language_is_refused():
    with pytest.raises(HokmError, match="no language"):
        Table(Ending(), lang="xx")
