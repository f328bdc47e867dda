"""A newcomer's way through the pages in Firefox, by mouse and keyboard."""

import shutil

import pytest

from hokm_tutor import puzzles
from hokm_tutor.course.lessons.reading import read_lesson
from tests.browser.firefox import open_firefox
from tools.driving import wait_until

pytestmark = pytest.mark.slow

SETTLED = ".hk-table[aria-busy=false]"
RIGHT = ".hk-note[data-tone=right]"


@pytest.fixture
def tab(lacking, tmp_path):
    with open_firefox(shutil.which("firefox-esr") or lacking("no firefox-esr on PATH"), tmp_path) as tab:
        yield tab


def card(name):
    return f"{SETTLED} button[data-card='{name}']:enabled"


def button(action):
    return f"{SETTLED} [data-action='{action}']:enabled"


def hand(tab):
    tab.each(button("hint"))
    return tab.each(f"{SETTLED} button[data-card]", "one.dataset.card")


def play_the_hint(tab):
    tab.click(button("hint"))
    (serial,) = tab.each(f"{SETTLED}:has(button[data-tone=hint])", "one.dataset.serial")
    tab.press_enter_on(f"{SETTLED} button[data-tone=hint]")
    tab.each(f"{SETTLED}:not([data-serial='{serial}'])")


def test_a_trick_a_drill_a_match_a_reload_and_a_puzzle(course, tab):
    tab.goto(course.address)
    tab.click(card(read_lesson("start").opening.question.answers[0]))
    tab.each(RIGHT)

    tab.goto(course.url("cutting", "fa"))
    drills = enumerate(read_lesson("cutting").drills)
    place, drill = next((place, drill) for place, drill in drills if not (drill.watch or drill.question.ask))
    tab.click(button(f"go:{place}"))
    tab.click(f"{SETTLED}:has(.hk-stops) button[data-card='{drill.question.answers[0]}']:enabled")
    tab.each(".hk-stop[data-solved]")
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")

    tab.goto(course.url("match"))
    tab.click(button("deal"))
    while len(held := hand(tab)) != 11:
        play_the_hint(tab)
        if len(held) > 5:  # it was a card, not the call of trump
            tab.click(button("next_trick"))
    tab.reload()
    assert hand(tab) == held

    puzzle = next(one for one in puzzles() if (one.kind, one.players, one.level) == ("open", 4, 1))
    tab.goto(f"{course.url('puzzles', 'he')}?code={puzzle.code}")
    tab.click(card(min(puzzle.answers)))
    tab.each(f".hk-trick [data-shown='{min(puzzle.answers)}']")
    assert tab.complaints == []
    wait_until(lambda: len(course.kernels()) <= 2, "only the page's kernel and the spare are left")
