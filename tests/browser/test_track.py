"""Hokm in Python: read on the pages, and written in JupyterLab."""

from playwright.sync_api import expect

from hokm_tutor.course.coding.listing import listing
from hokm_tutor.course.coding.registry import tasks
from tests.browser.pupil import Seat, open_page


def test_a_page_shows_the_code_left_to_right_and_says_how_to_edit_it(course, same_tab):
    page = same_tab(viewport={"width": 360, "height": 800})
    open_page(page, course, "python-cutting", "fa")
    table = Seat(page.locator(".hk-table"))
    table.click("[data-card='3H']")
    table.expect_verdict("right")
    expect(page.locator(".code").first).to_contain_text("pick(position")
    expect(page.locator(".code pre", has_text="def play_round")).to_have_css("direction", "ltr")
    expect(page.locator(".to-edit code")).to_have_text("hokm-tutor lab --lang fa")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    open_page(page, course, "cutting", "fa")
    expect(page.locator(".code, .to-edit")).to_have_count(0)
    expect(page.locator(".hokm-twin")).to_be_attached()
    expect(page.locator(".hokm-twin")).to_be_hidden()


def test_in_lab_a_lesson_leads_to_its_twin_where_the_learners_function_is_checked_and_used(lab, new_page):
    page = new_page(viewport={"width": 1280, "height": 6000})
    page.goto(lab.url("following-suit", "en"))
    page.locator(".hokm-twin").click()
    shown = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)", has_text="def legal_cards")
    shown.locator(".hk-table[aria-busy=false] button[data-card='6D']").click()
    expect(shown.locator(".hk-note[data-tone=right]")).to_be_visible()

    exercise, later = (shown.locator(".jp-CodeCell", has_text=text) for text in ("def legal_cards", "def choices"))
    expect(exercise).to_contain_text("Not tried yet")
    exercise.locator(".cm-content").fill(f"{listing(tasks()['legal_cards'].solution)}\ncheck(legal_cards)")
    page.keyboard.press("Control+Enter")
    expect(exercise.locator(".hokm-passed")).to_be_visible()
    later.locator(".cm-content").press("Control+Enter")
    expect(later.locator(".jp-OutputArea")).to_contain_text("3.3")
