"""The puzzle page and the editor under Voilà."""

import shutil
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from hokm_tutor import puzzles
from hokm_tutor.course.puzzles.collection import own_folder
from hokm_tutor.course.puzzles.moments import play_out, steps_to
from hokm_tutor.learner.progress import Progress
from tests.course.puzzles.samples import read_puzzles

SETTLED = ".hk-table[aria-busy=false]"


def use(page, selector):
    page.locator(f"{SETTLED} {selector}").first.click()
    page.wait_for_selector(SETTLED)


def open_by_code(page, puzzle):
    page.locator(".hk-entry input").fill(puzzle.code.lower())
    page.locator(".hk-entry input").press("Enter")
    expect(page.locator(f"{SETTLED} .hk-heading")).to_contain_text(puzzle.code)


def click_through(page, end):
    for line, after in pairwise(steps_to(end)):
        if line.learners_turn:
            use(page, f"button[data-card='{after.round.history[-1].card}']:enabled")
        if not (after.round.trick or after.ended):
            use(page, "[data-action=next_trick]")


def test_one_puzzle_of_each_kind_is_solved_and_one_is_failed(course, same_tab):
    short = [p for p in puzzles() if (p.players, p.aim) == (4, "win") and len(p.round.hands[0]) == 3]
    solved = [next(puzzle for puzzle in short if puzzle.kind == kind) for kind in ("open", "hidden", "odds")]
    failed = [puzzle for puzzle in short if puzzle.kind == "hidden"][1]
    page = same_tab(reduced_motion="reduce")
    page.goto(course.url("puzzles") + f"?code={failed.code}")

    start = failed.start()
    click_through(page, play_out(start.after(next(card for card in start.cards if card not in failed.answers))))
    expect(page.locator(".hk-prompt")).to_have_text("The round is lost.")
    expect(page.locator(".hk-note[data-tone=wrong]")).to_contain_text("no line is sure")

    for puzzle in solved:
        open_by_code(page, puzzle)
        click_through(page, play_out(puzzle.start()))
        expect(page.locator(".hk-note[data-tone=right]")).to_have_text("Solved.")
    expect(page.locator("[data-action=another]")).to_be_focused()
    expect(page.locator(".hk-talk")).to_contain_text("These chances are exact.")
    assert Progress().tries() == [(failed.id, False, False), *((puzzle.id, True, False) for puzzle in solved)]

    page.select_option("[data-setting=set]", label="Puzzles that I missed")
    expect(page.locator(".hk-heading")).to_contain_text(failed.code)


@pytest.mark.slow
def test_a_puzzle_is_laid_out_by_clicks_and_travels_to_a_fresh_folder(course, same_tab):
    page = same_tab(reduced_motion="reduce", viewport={"width": 375, "height": 800})
    page.goto(course.url("editor", "he"))
    for seat, hand in enumerate(["AH QH TD", "8H 6H 9C", "QD 7D JC", "KH TH 9H"]):
        use(page, f"[data-action='give:{seat}']")
        for card in hand.split():
            use(page, f".hk-pack [data-card='{card}']")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    use(page, "[data-action=check]")
    expect(page.locator(".hk-hand [data-tone=right]")).to_have_attribute("data-card", "TD")
    use(page, "[data-action=keep]")
    expect(page.locator(".hk-entry input")).to_be_focused()
    page.keyboard.type("For Dana\n")
    expect(page.locator(".hk-heading")).to_contain_text("For Dana")
    with page.expect_download() as download:
        use(page, "[data-tool=save]")
    [puzzle] = read_puzzles(download.value.path().read_bytes())
    assert (puzzle.answers, puzzle.title) == (("TD",), "For Dana")
    use(page, "[data-tool=copy]")

    shutil.rmtree(own_folder())
    page.goto(course.url("puzzles", "fa"))
    box = page.locator(f"{SETTLED} .hk-paste textarea")
    box.press("ControlOrMeta+V")
    expect(box).to_have_value(download.value.path().read_text(encoding="utf-8"))
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".hk-heading")).to_contain_text(puzzle.code)
    expect(box).to_have_value("")
    page.reload()
    expect(page.locator(f"{SETTLED} .hk-heading")).to_contain_text("For Dana")
    expect(page.locator(".hk-hand [data-tone]")).to_have_count(0)
    click_through(page, play_out(puzzle.start()))
    expect(page.locator("[data-action=another]")).to_be_visible()
    assert Progress().tries() == [(puzzle.id, True, False)]
    shutil.rmtree(own_folder())  # the server is shared
