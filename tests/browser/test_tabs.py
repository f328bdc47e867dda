"""Whose tab it is, and the menu that says so."""

from playwright.sync_api import expect

from hokm_tutor.learner.progress import Progress
from tests.browser.conftest import ON_ANY_PORT


def type_in(field, text):
    field.fill(text)
    field.press("Enter")


def test_a_tab_stays_with_its_learner_and_class(start_server, page, solve_drills, complaints):
    tutor = start_server(*ON_ANY_PORT)
    page.goto(tutor.url("cutting") + "?class=7b")
    expect(page.locator(".hokm-learner")).to_have_text(["Class: \u20687b\u2069"])

    other = page.context.new_page()
    other.goto(tutor.url("crib"))
    other.locator(".hokm-learner").click()
    type_in(other.get_by_label("Your name"), "Dana")
    other.click("[data-action=switch]")
    type_in(other.get_by_label("Your name"), "Yael")
    expect(other.locator(".hokm-learner").first).to_have_text("Yael")
    type_in(other.get_by_label("Class code"), "8a")
    expect(other.locator(".hokm-learner")).to_contain_text(["Yael", "8a"])
    other.go_back()
    expect(other.locator(".hokm-crib")).to_be_visible()
    expect(other.locator(".hokm-learner")).to_contain_text(["Yael", "8a"])
    other.close()

    page.locator(".hokm-onward a").first.press("Enter")
    expect(page.locator(".hokm-learner")).to_contain_text(["Dana", "7b"])
    page.go_back()
    page.locator(".hk-stops").wait_for()
    assert not complaints
    tutor.stop()
    start_server("--no-browser", "--port", str(tutor.port))
    page.reload()
    solved = solve_drills(page, "cutting", 1)
    assert (Progress(learner=1).solved(), Progress(learner=2).solved()) == (solved, set())
    complaints.clear()  # of the server's absence


def test_an_open_menu_closes_on_escape_and_when_tab_leaves_it(course, page):
    page.goto(course.url("crib"))
    more, opened = page.locator("nav summary").last, page.locator("nav details[open]")
    more.press("Enter")
    page.keyboard.press("Tab")
    expect(opened).to_have_count(1)
    page.keyboard.press("Escape")
    expect(opened).to_have_count(0)
    expect(more).to_be_focused()
    more.press("Enter")
    opened.locator("a").last.press("Tab")
    expect(opened).to_have_count(0)
