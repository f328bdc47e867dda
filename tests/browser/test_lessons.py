"""Whole lessons under Voilà, from the first card to the link onward."""

import pytest
from playwright.sync_api import expect

from hokm_tutor.course.lessons.practice import practice_drill
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.learner.progress import Progress
from tests.browser.pupil import LESSONS, Seat, open_page
from tests.course.lessons.learner import wrong_choices


@pytest.mark.parametrize(
    "name",
    ["cutting", *(pytest.param(name, marks=pytest.mark.slow) for name in ("following-suit", "counting", "signalling"))],
)
def test_a_whole_lesson(course, same_tab, name):
    lesson, page = read_lesson(name), same_tab(reduced_motion="reduce")
    open_page(page, course, name, "en")
    opening, example, drills, game = map(Seat, page.locator(".hk-table").all())

    opening.answer(lesson.opening, wrong_choices(lesson.opening)[0])
    opening.expect_verdict("wrong")
    expect(opening.table.locator(".hk-note").last).to_contain_text("A better card")
    opening.press("retry")
    opening.solve(lesson.opening)

    for _ in lesson.example[1:]:
        example.press("next")
    assert example.offers("restart")

    for drill in (*lesson.drills, practice_drill(lesson, 0, 1)):
        drills.solve(drill)
        drills.press("next")
    expect(drills.table.locator(".hk-stop[data-solved]")).to_have_count(len(lesson.drills))

    while game.offers("hint"):
        game.click("[data-action=hint]", "button[data-card][data-tone=hint]")
    game.expect_verdict("right")
    assert Progress().solved() >= set(lesson.ids)

    for chart in page.locator(".output > img").all():
        assert chart.evaluate("image => image.decode().then(() => image.naturalWidth && image.alt)")
    expect(page.locator("nav.hokm-onward a").first).to_have_attribute(
        "href", f"{LESSONS[LESSONS.index(name) + 1]}.ipynb"
    )


@pytest.mark.slow
def test_the_guess_stands_beside_the_count_only_while_it_is_asked_for(course, same_tab):
    page = same_tab(viewport={"width": 360, "height": 740})
    open_page(page, course, "reading-cards", "he")
    game = Seat(page.locator(".hk-table").last)
    expect(game.table.locator("[data-tool=guessing]")).to_have_count(0)
    game.click("[data-tool=counting]", "[data-tool=guessing]")
    expect(game.table.locator(".hk-count-row .hk-guess").first).to_contain_text("ניחוש")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    game.click("[data-tool=guessing]")
    expect(game.table.locator(".hk-guess")).to_have_count(0)


@pytest.mark.slow
def test_the_menu_leads_to_a_lesson_and_to_another_language_on_a_phone(course, same_tab):
    page = same_tab(viewport={"width": 360, "height": 740})
    open_page(page, course, "start", "en")
    menu = page.locator("nav.hokm-menu")
    expect(menu.get_by_role("link", name="Cutting")).to_be_hidden()
    menu.get_by_text("Lessons", exact=True).press("Enter")
    menu.get_by_role("link", name="Cutting").click()
    expect(page.locator("h1")).to_contain_text("Cutting")
    page.wait_for_selector(".hk-stops")
    menu.get_by_role("link", name="עברית").click()
    expect(page.locator("h1")).to_contain_text("לחתוך")
    page.wait_for_selector(".hk-stops")
