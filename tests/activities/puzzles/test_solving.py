import pytest

from hokm_tutor.activities.puzzles.solving import Solving
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets.table import table_for
from tests.course.puzzles.samples import hidden_puzzle, odds_puzzle, open_puzzle
from tests.widgets.visitor import Visitor


def visit(puzzle, lang="en"):
    return Visitor(table_for(Solving(puzzle, Progress()), lang=lang))


def results():
    return [(right, hinted) for _, right, hinted in Progress().tries()]


def tones(visitor):
    return [note["tone"] for note in visitor.state["notes"]]


def shown(visitor, seat):
    return [card["code"] for card in visitor.state["seats"][seat]["open"]]


def solve(visitor):
    session = visitor.activity
    while not session.finished:
        visitor.choose(session._line.right[0]) if visitor.state["choosable"] else visitor.press("next_trick")


def test_the_learner_plays_partners_cards_too():
    visitor = visit(open_puzzle())
    assert visitor.state["prompt"] == "Win the round: you need 2 more tricks."
    visitor.choose("JC")
    assert "North’s card" in visitor.state["prompt"]
    assert visitor.state["choosable"] == ["TH", "9D", "8D"]
    assert shown(visitor, 3) == ["QD", "TD", "6D"]
    assert (tones(visitor), results()) == (["right"], [])


def test_a_whole_right_line_is_recorded_once():
    visitor = visit(open_puzzle())
    for _ in range(2):
        solve(visitor)
        assert visitor.state["prompt"] == "The round is won."
        assert "Lead J♣, and let West take it." in visitor.notes
        visitor.press("restart")
    assert results() == [(True, False)]
    assert Progress().read().answers[0].topic == "throw-in"


def test_a_wrong_card_is_a_miss_and_can_be_played_out_and_taken_back():
    visitor = visit(open_puzzle()).choose("KD")
    assert (results(), tones(visitor)) == ([(False, False)], ["wrong"])
    while visitor.state["prompt"] != "The round is lost.":
        line = visitor.activity._line
        visitor.choose(line.cards[0]) if visitor.state["choosable"] else visitor.press("next_trick")
    assert "explore" not in visitor.actions
    solve(visitor.press("retry"))
    assert "With these cards, K♦ fails" in visitor.notes
    assert results() == [(False, False)]


def test_an_illegal_card_is_no_miss():
    visitor = visit(open_puzzle()).choose("KD").press("retry").choose("7D")
    assert "must play it" in visitor.choose("TH").notes
    assert "does not hold" in visit(hidden_puzzle()).choose("AS").notes
    assert len(results()) == 1


def test_hints_give_the_theme_then_the_suit_then_the_card():
    visitor = visit(open_puzzle())
    hints = [visitor.press("hint").state["notes"][0]["text"] for _ in range(3)]
    assert hints == ["The theme: The throw-in.", "The suit: clubs.", "Play J♣."]
    assert "hint" not in visitor.actions
    assert [card["code"] for card in visitor.state["hand"] if card["tone"] == "hint"] == ["JC"]
    solve(visitor)
    assert results() == [(True, True)]


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
@pytest.mark.parametrize("puzzle", [open_puzzle, hidden_puzzle, odds_puzzle])
def test_the_answer_plays_itself_and_counts_as_a_miss(puzzle, lang):
    visitor = visit(puzzle(), lang).press("reveal").go_to("explore")
    assert len(visitor.state["notes"]) > 3
    assert results() == [(False, False)]


def test_a_guess_that_would_work_with_the_cards_as_dealt_is_beaten():
    puzzle = hidden_puzzle()
    assert puzzle.answers == ("AH",)
    assert puzzle.round.play("3H").legal_moves() == ("4S",)
    visitor = visit(puzzle).choose("3H")
    assert [play["code"] for play in visitor.state["trick"]] == ["2S", "KS", "3H", "9H"]
    assert visitor.state["prompt"] == "The kot has slipped away."
    assert "4S" not in shown(visitor, 1)


@pytest.mark.parametrize("puzzle", [hidden_puzzle, odds_puzzle])
def test_no_hidden_card_reaches_the_page_before_the_end(puzzle):
    puzzle = puzzle()
    visitor = visit(puzzle).press("rule").press("hint").press("hint").press("hint")
    assert "plays by this rule" in visitor.notes
    assert not visitor.state["may_save"]
    assert not [card for hand in puzzle.round.hands[1:] for card in hand if f'"{card}"' in "".join(visitor.sent)]


def test_the_likeliest_card_is_right_even_when_it_loses():
    visitor = visit(odds_puzzle()).choose("AH").press("next_trick").choose("AD")
    assert (visitor.state["prompt"], results()) == ("The round is lost.", [(True, False)])
    assert "A♥: 67%, or 4 of 6 layouts. A♦: 50%, or 3 of 6 layouts. These chances are exact." in visitor.notes


def test_a_lucky_card_is_wrong_even_when_it_wins():
    visitor = visit(odds_puzzle()).choose("AD").press("next_trick").choose("AH")
    assert (visitor.state["prompt"], results()) == ("The round is won.", [(False, False)])
    assert "A♦ gives you a chance of 50%" in visitor.notes


def test_exploring_plays_every_seat_and_marks_every_card():
    visitor = visit(open_puzzle())
    solve(visitor)
    visitor.press("explore")
    assert {card["code"]: card["tone"] for card in visitor.state["hand"]} == {
        "JC": "right",
        "KD": "wrong",
        "7D": "wrong",
    }
    assert visitor.choose("KD").state["choosable"] == shown(visitor, 1)
    assert visitor.choose("9H").press("undo").state["choosable"] == ["6S", "3S", "9H"]
    assert visitor.go_until(lambda _: "best" not in visitor.actions).state["prompt"] == "The round is lost."
    assert "Solved" in visitor.press("return").notes
    assert results() == [(True, False)]


def test_exploring_hidden_hands_offers_every_card_that_a_seat_may_hold():
    visitor = visit(hidden_puzzle()).choose("AH").press("explore").choose("3H")
    offered = {card["code"]: card["tone"] for card in visitor.state["ask"]["cards"]}
    assert (offered.pop("9H"), set(offered.values())) == ("wrong", {"right"})
    assert visitor.choose("QC").state["prompt"] == "The kot is made."
