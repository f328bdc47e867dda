import pytest

from hokm_tutor import HokmError, Round, read_game
from hokm_tutor.locales import Message
from hokm_tutor.table.playing import Playing
from hokm_tutor.table.saving import savable
from hokm_tutor.table.scene import Action, Activity, Felt, Look, Panel, Scene, Turn, Wait
from hokm_tutor.widgets.table import table_for
from tests.widgets.visitor import Visitor

HANDS = ["AS KS 2H", "QS 9D 8D", "TS 3S 4H", "JS AD 5H"]


class Ending(Activity):
    def __init__(self, hands=HANDS, counting="closed", open_hands=None):
        self.playing = Playing(Round.from_hands(hands, "H"), lambda view: view.legal_moves()[0])
        self.look, self.open_hands = Look(counting), open_hands or {}

    def scene(self):
        playing = self.playing
        turn = Turn(playing.choose) if playing.to_move else None
        felt = Felt(playing.now.view(0), turn, self.look, open_hands=self.open_hands, held=playing.held)
        undo, hint = (
            Action(Message("table.action.undo"), playing.undo),
            Action(Message("table.action.hint"), {}.popitem),
        )
        wait = Wait(playing.step) if playing.waiting else None
        return Scene(Panel(actions=(undo, hint)), felt, wait, savable(playing.now, felt))


def test_a_second_report_about_the_same_state_is_dropped():
    learner = Visitor(table_for(Ending()))
    learner.report("choose", "AS").report("choose", "KS", serial=0)
    learner.report("step", serial=1).report("step", serial=1)
    assert [card["code"] for card in learner.state["trick"]] == ["AS", "QS"] and learner.notes == ""


def test_undo_works_while_a_bot_is_playing():
    learner = Visitor(table_for(Ending())).report("choose", "AS").report("step")
    assert learner.report("press", "undo", serial=1).state["trick"] == []


def test_a_fault_in_an_activity_shows_inside_the_table():
    learner = Visitor(table_for(Ending()))
    with pytest.raises(KeyError):
        learner.press("hint")
    assert "fault of its own" in learner.notes


def test_the_page_gets_the_same_whatever_the_hidden_hands_hold():
    swapped = ["AS KS 2H", "QS AD 8D", "TS 3S 5H", "JS 9D 4H"]
    one, other = (Visitor(table_for(Ending(hands, counting="open"))).choose("AS") for hands in (HANDS, swapped))
    assert one.sent == other.sent
    assert one.table._repr_mimebundle_()[0]["text/html"] == other.table._repr_mimebundle_()[0]["text/html"]


def test_the_counting_panel():
    activity = Ending(counting="open")
    learner = Visitor(table_for(activity)).choose("AS").choose("KS")
    counting = learner.state["counting"]
    assert counting["facts"] == ["Trumps still out in other hands: 1", "East has no spades.", "West has no spades."]
    hearts = counting["suits"][1]
    assert [(rank["label"], rank["place"], rank["tak"]) for rank in hearts["ranks"][-4:]] == [
        ("5", "gone", False),
        ("4", "unseen", True),
        ("3", "gone", False),
        ("2", "yours", False),
    ]
    assert hearts["odds"] == "East\u00a033%, North\u00a033% and West\u00a033%"
    assert learner.report("counting").state["counting"] is None


def test_nothing_of_the_count_is_sent_while_it_is_being_tested():
    learner = Visitor(table_for(Ending(counting="off"))).choose("AS").report("counting")
    assert (learner.state["counting"], learner.state["last"]) == (None, None)


def test_save_sends_the_game_as_text_only_when_it_hides_no_card():
    assert Visitor(table_for(Ending())).choose("AS").save() is None
    activity = Ending(open_hands={1: (), 2: (), 3: ()})
    assert read_game(Visitor(table_for(activity, lang="he")).choose("AS").save()["text"]).game == activity.playing.now


def test_an_unknown_language_is_refused():
    with pytest.raises(HokmError, match="no language"):
        table_for(Ending(), lang="xx")
