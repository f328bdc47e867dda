"""`check`, as a learner meets it in a notebook's cells."""

import linecache
import random
import sys
import time
from dataclasses import replace
from fractions import Fraction
from itertools import count

import pytest

from hokm_tutor import HokmError
from hokm_tutor.course.coding import answers
from hokm_tutor.course.coding.cases import cards, played_at_random, size
from hokm_tutor.course.coding.registry import tasks
from hokm_tutor.course.coding.trying import try_function
from hokm_tutor.display.checking import checkup_html, checkup_text
from hokm_tutor.learner.query import QUERY_VARIABLE
from hokm_tutor.learner.tab import arrive, this_tab
from hokm_tutor.locales import LANGUAGES, Message
from hokm_tutor.widgets import check

RIGHT = "[card for card in hand if trick and card.suit == trick[0].suit] or hand"
_numbers = count()


def run(*cells):
    """Each cell is a file of its own, as in IPython."""
    notebook = {"__name__": "__main__"}
    for cell in cells:
        file = f"<cell {next(_numbers)}>"
        linecache.cache[file] = len(cell), None, cell.splitlines(True), file
        exec(compile(cell, file, "exec"), notebook)
    return notebook


def legal_cards(*body, helpers=""):
    return run(helpers, "\n    ".join(["def legal_cards(hand, trick):", *body]))["legal_cards"]


@pytest.mark.parametrize(
    "form", ["{}", "set({})", "tuple({})[::-1]", "iter({})", "[str(card) for card in {}]", "' '.join({})"]
)
def test_any_right_form_passes(form):
    assert check(legal_cards(f"return {form.format(RIGHT)}"))


@pytest.mark.parametrize("body", ["...", "pass", "'To do.'", "return None", "return ...", "raise NotImplementedError"])
def test_a_stub_is_not_tried_yet_and_leaves_no_record(body):
    result = check(legal_cards(body))
    assert not result and result.text.startswith("Not tried yet")
    assert this_tab().progress.tries() == []


@pytest.mark.parametrize(
    ("body", "told"),
    [
        (f"print({RIGHT})", "Is a `return` missing?"),
        ("return hand + hand", "twice"),
        ("return 3", "another kind of thing"),
        ("return [hand]", "another kind of thing"),
        ("import itertools; return itertools.cycle(hand)", "twice"),
        ("raise SystemExit", "SystemExit"),
        ("return legal_cards(hand, trick)", "calls itself without end"),
        ("hand[0].rank = 1", "cannot be changed"),
    ],
)
def test_a_fault_is_named_and_never_raised(body, told):
    for lang in LANGUAGES:
        result = check(legal_cards(body), lang=lang)
        assert not result and (told in result.text or lang != "en")


def test_what_is_not_an_exercise_is_told_so():
    assert "Did you mean `legal_cards`" in check(run("def legal_card(hand, trick): ...")["legal_card"]).text
    assert "trumps_out" in check(lambda: 0).hint().text
    assert "the function itself" in check("legal_cards").text
    assert "`legal_cards(hand, trick)`" in check(run("def legal_cards(hand): return hand")["legal_cards"]).text
    with pytest.raises(HokmError):
        check(legal_cards("..."), lang="xx")


def test_the_smallest_failing_case_is_drawn_with_both_answers():
    task, wrong = tasks()["legal_cards"], legal_cards("return hand")
    failing = [case for case in task.cases if set(task.answer(*case)) != set(case[0])]
    case = try_function(wrong, task).case
    assert size(case) == min(map(size, failing)) == 3
    result = check(wrong)
    assert result.markup.count('role="img"') == 4
    assert f"Expected: {list(task.answer(*case))}\nCame back: {case[0]}" in result.text


def test_an_error_shows_the_learners_lines_in_every_cell():
    result = check(legal_cards("'Doc.'", "return [led(trick)]", helpers="def led(trick):\n    return trick[0].suit"))
    assert "IndexError" in result.text
    assert "Line 3, in `legal_cards`: return [led(trick)]\nLine 2, in `led`: return trick[0].suit\nhand" in result.text


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while hand:\n        print(hand)",
        "while True:\n        try:\n            hand[0].rank + 1\n        except:\n            pass",
        "return [card for card in iter(lambda: 1, 0) if not card]",
    ],
)
def test_an_endless_loop_in_another_cell_is_stopped(loop):
    task, tracer = replace(tasks()["legal_cards"], seconds=0.05), sys.gettrace()
    checkup = try_function(legal_cards("return spin(hand)", helpers=f"def spin(hand):\n    {loop}"), task)
    assert checkup.verdict.key == "checking.endless"
    assert "spin" in [line.function for line in checkup.lines] and len(checkup.printed) <= 2000
    assert sys.gettrace() is tracer


def test_changing_the_arguments_spoils_no_case():
    result = check(legal_cards(f"answer = list({RIGHT})", "hand.clear()", "return answer"))
    assert result and "changes the `hand`" in result.text
    assert all(hand for hand, _ in tasks()["legal_cards"].cases)


def test_only_the_failing_case_shows_what_was_printed_and_it_stays_text(capsys):
    assert check(legal_cards("print('here')", f"return {RIGHT}"))
    result = check(legal_cards("print('<b>here')", "return '<i>' if len(hand) > 2 else " + RIGHT))
    assert result.markup.count("&lt;b&gt;here") == 1 and "<b>" not in result.markup and "<i>" not in result.markup
    assert capsys.readouterr().out == ""


def test_chance_gives_one_verdict_and_is_left_as_it_was():
    guess, state = legal_cards("return random.sample(hand, 1)", helpers="import random"), random.getstate()
    assert check(guess).text == check(guess).text
    assert random.getstate() == state


def test_help_is_only_on_request_and_marks_the_pass_as_hinted():
    result = check(legal_cards("..."))
    assert "trick[0]" not in result.markup and "trick[0].suit" in result.hint().text
    assert check(run(result.solution().text)["legal_cards"])
    assert this_tab().progress.tries() == [("python:following/legal_cards", True, True)]


def test_running_again_piles_up_nothing():
    for body in ["return hand", "return []", f"return {RIGHT}", "return hand", f"return {RIGHT}"]:
        check(legal_cards(body))
    assert [right for _, right, _ in this_tab().progress.tries()] == [False, True]


def test_a_page_records_nothing(monkeypatch):
    monkeypatch.setenv(QUERY_VARIABLE, "")
    arrive("", is_page=True)
    check(legal_cards("return hand")).hint()
    assert not this_tab().progress.path.exists()


@pytest.mark.parametrize(
    ("form", "expected", "right", "wrong"),
    [
        (answers.WHOLE, 1, [1, 1.0], [True, "1", 1.5, 0, float("nan"), float("inf")]),
        (answers.TRUTH, True, [True, 1], [False, "yes", None]),
        (answers.FRACTION, Fraction(1, 2), [Fraction(2, 4)], [0.5, "1/2", Fraction(1, 3)]),
        (answers.NUMBER, Fraction(3, 10), [0.1 + 0.2, Fraction(3, 10)], [0.31]),
        (answers.NUMBER, answers.Near(Fraction(1, 2), 0.05), [0.46, 0.54], [0.56, float("nan")]),
        (answers.CARD, answers.AnyOf(cards("AS KS")), ["AS", "K♠"], ["QS", ["AS"], None]),
        (answers.or_none(answers.CARD), None, [None], ["AS"]),
        (answers.CARD_ROW, cards("AS KS"), [("AS", "KS")], [["KS", "AS"], {"AS", "KS"}]),
        (answers.SUIT_SET, "SH", [{"H", "S"}, ["hearts", "S"]], [["S"], 3]),
        (answers.PLAIN, {"S": [1, 2]}, [{"S": (1, 2)}], [{"S": [2, 1]}, 3]),
        (answers.WHOLE, answers.SuchThat(lambda n: n % 2 == 0, Message("checking.form.whole")), [2, 4], [3]),
    ],
)
def test_each_form_of_answer_on_a_view_and_a_round(form, expected, right, wrong):
    round = played_at_random(random.Random(0), 6)
    task = replace(
        tasks()["legal_cards"], form=form, answer=lambda *_: expected, hard=[(round.view(0), round)], count=0
    )
    for answer in right:
        assert try_function(lambda *_, answer=answer: answer, task).state == "passed"
    for answer in wrong:
        checkup = try_function(lambda *_, answer=answer: answer, task)
        assert checkup_html(checkup, task, "en").count("Trick 1, led by") == 2
        assert checkup_text(checkup, task, "en").endswith(f"Came back: {answer!r}")


def test_wrong_hands_are_drawn_in_full_like_the_expected_ones():
    task = tasks()["deal"]
    checkup = try_function(lambda pack: [pack[at : at + 13] for at in range(0, 52, 13)], task)
    expected, returned = checkup_html(checkup, task, "en").split("Expected")[1].split("Came back")
    assert expected.count('class="hokm-row"') == returned.count('class="hokm-row"') == 4
    assert checkup_text(checkup, task, "en").endswith("'3C', '2C')]")


def test_one_long_pause_is_no_endless_loop():
    """Collecting the garbage of a large notebook makes such a pause, at any line."""
    task, clock = replace(tasks()["legal_cards"], seconds=0.05), time.process_time
    until = []

    def legal_cards(hand, trick):
        if not until:
            until.append(clock() + 4 * task.seconds)
            any(map(until[0].__lt__, iter(clock, None)))  # busy, but in no line of its own
        return task.solution(hand, trick)

    assert try_function(legal_cards, task).state == "passed"
