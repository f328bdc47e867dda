"""The keyboard and the window: a clicker, selects and text boxes, and what stays in view."""

import pytest
from playwright.sync_api import expect

from hokm_tutor import puzzles
from hokm_tutor.course.lessons.reading import read_course, read_lesson

SETTLED = ".hk-table[aria-busy=false]"
DRILLS = ".hk-table:has(.hk-stops)"
SOURCE = "[data-setting=source]"
FIRST_LESSON = 3  # its place under "Show"
PHONE = {"width": 360, "height": 740}
LAPTOP = {"width": 1280, "height": 720}
# What is under a part's top and bottom edges, which also finds a part that JupyterLab's frame covers.
OUT_OF_VIEW = """(table, parts) => parts.filter((part) => [...table.querySelectorAll(part)].some((node) => {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return [top + 2, bottom - 2].some((y) => !table.contains(document.elementFromPoint((left + right) / 2, y)));
}))"""
NEXT_PAINT = "new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))"
SCROLL_AWAY_AT_THE_FIRST_CARD = f"""(table) => new MutationObserver(async (_, watcher) => {{
  watcher.disconnect();
  await {NEXT_PAINT};
  table.querySelector(".hk-form").scrollIntoView();
}}).observe(table, {{ attributeFilter: ["data-serial"] }})"""


def expect_in_view(table, *parts):
    table.evaluate(f"() => {NEXT_PAINT}")
    assert table.evaluate(OUT_OF_VIEW, parts or [".hk-prompt", ".hk-note", ".hk-trick", ".hk-hand"]) == []


def press(page, *keys, table=".hk-table"):
    """Each key must reach the kernel."""
    for key in keys:
        serial = page.locator(table).get_attribute("data-serial")
        page.keyboard.press(key)
        page.wait_for_selector(f"{table}[aria-busy=false]:not([data-serial='{serial}'])")


def open_projector(page, address):
    page.goto(address)
    page.wait_for_selector(SETTLED)
    return page.locator(".hk-table")


def click_to_the_end(page):
    """Forward, by both of a clicker's keys in turn. Returns the problems that were shown."""
    table, shown = page.locator(".hk-table"), {}
    while page.locator("[data-action=next]").is_enabled():
        press(page, "PageDown", "ArrowRight")
        shown[page.locator("[data-setting=problem]").input_value()] = True
        expect_in_view(table, ".hk-prompt", ".hk-felt")
    return list(map(int, shown))


def expect_the_keys_to_work(page):
    values = page.locator("[data-action=values]")
    before = values.get_attribute("aria-pressed")
    press(page, "ArrowLeft", "v")
    expect(values).not_to_have_attribute("aria-pressed", before)
    press(page, "r")
    expect(values).to_have_attribute("aria-pressed", "false")


def test_a_list_of_puzzles_is_clicked_to_its_end_and_the_keys_still_work(course, same_tab):
    page = same_tab(viewport=LAPTOP)
    codes = " ".join([puzzle.code for puzzle in puzzles() if (puzzle.kind, puzzle.level) == ("open", 1)][:2])
    open_projector(page, course.url("projector", "he"))
    box = page.locator(".hk-form input")
    box.fill("nonsense")
    press(page, "Enter")
    expect(box).to_be_focused()
    expect_in_view(page.locator(".hk-table"), ".hk-note[data-tone=wrong]")
    box.fill(codes)
    press(page, "Enter")
    assert click_to_the_end(page) == [0, 1]
    expect_the_keys_to_work(page)
    expect(box).to_have_value(codes)


def test_a_lesson_is_chosen_by_keys_past_a_refused_option_and_the_arrow_goes_on(course, same_tab):
    page = same_tab(viewport=LAPTOP)
    table = open_projector(page, course.url("projector", "fa"))
    source = page.locator(SOURCE)
    source.focus()
    press(page, "ArrowDown")  # the class's deal, and there is no class
    expect(page.locator(".hk-note[data-tone=wrong]")).to_be_visible()
    expect(source).to_have_value("1")
    page.keyboard.press("Tab")
    expect(source).to_have_value("0")

    source.focus()
    for key in ["ArrowDown"] * (FIRST_LESSON + 1) + ["ArrowRight"]:
        page.keyboard.press(key)
    expect(table).to_be_focused()
    page.wait_for_selector(f"{SETTLED} [data-action=back]:enabled")
    expect(source).to_have_value(str(FIRST_LESSON + 1))
    expect(page.locator("[data-setting=problem]")).to_have_value("0")

    source.focus()
    for key in ("ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(table).to_be_focused()
    expect(source).to_have_attribute("data-chosen", str(FIRST_LESSON))

    source.select_option(index=1)  # by mouse, a refused option does not stay
    expect(page.locator(".hk-note[data-tone=wrong]")).to_be_visible()
    expect(source).to_have_value(str(FIRST_LESSON))


def test_what_is_typed_before_the_kernel_has_answered_is_not_lost(course, same_tab):
    page, code = same_tab(viewport=LAPTOP), puzzles()[0].code
    open_projector(page, course.url("projector"))
    page.fill(".hk-form input", code)
    page.evaluate("all => all.map(at => document.querySelector(at).click())", ["[data-main]", "[data-tool=open_entry]"])
    expect(page.locator(".hk-heading")).to_contain_text(code)


def expect_the_keys_to_outlast_the_mouse(page, *elsewhere):
    cutting = FIRST_LESSON + [lesson.name for lesson in read_course()].index("cutting")
    page.select_option(SOURCE, index=cutting)
    page.wait_for_selector(f"{SETTLED} {SOURCE}[data-chosen='{cutting}']")
    for place in ("[data-option]", "[data-action=hands]", "[data-tool=four_colours]", ".hk-form input", *elsewhere):
        press(page, "q")
        page.locator(place).first.click()
        page.wait_for_selector(SETTLED)
        expect_the_keys_to_work(page)
        expect_in_view(page.locator(".hk-table"), ".hk-prompt", ".hk-felt")


def test_the_projectors_keys_outlast_the_mouse(course, same_tab):
    page = same_tab(viewport=LAPTOP)
    open_projector(page, course.url("projector"))
    expect_the_keys_to_outlast_the_mouse(page, "h1", ".hokm-menu summary")


def test_in_lab_the_projector_has_its_keys_from_the_start_and_leaves_the_code_its_own(lab, new_page):
    page = new_page(viewport=LAPTOP)
    table = open_projector(page, lab.url("projector"))
    cells = page.locator(".jp-Cell")
    count = cells.count()
    press(page, "a", "PageDown")  # in JupyterLab, A adds a cell
    page.locator(SOURCE).focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(SOURCE)).to_have_attribute("data-chosen", "2")
    page.locator("[data-action=next]").press("b")  # a clicker's button for a blank screen
    expect_the_keys_to_outlast_the_mouse(page, ".jp-RenderedMarkdown h1")
    expect(cells).to_have_count(count)

    serial, code = table.get_attribute("data-serial"), page.locator(".jp-CodeCell .cm-content").last
    code.click()
    page.keyboard.type(" # var")
    expect(code).to_contain_text("# var")
    expect(table).to_have_attribute("data-serial", serial)


@pytest.mark.parametrize(("window", "lang"), [(LAPTOP, "en"), (PHONE, "fa")])
def test_a_drills_question_cards_and_verdict_are_in_view(course, same_tab, window, lang):
    page = same_tab(viewport=window, reduced_motion="reduce")
    page.goto(course.url("cutting", lang))
    drills = enumerate(read_lesson("cutting").drills)
    place, drill = next((place, drill) for place, drill in drills if not (drill.watch or drill.question.ask))
    table = page.locator(DRILLS)
    table.locator(f"[data-action='go:{place}']").focus()
    press(page, "Enter", table=DRILLS)
    table.locator(".hk-stop").last.focus()
    page.evaluate("scrollTo(0, 0)")
    page.keyboard.press("Tab")
    expect(table.locator(".hk-hand :focus")).to_have_count(1)
    expect_in_view(table)

    table.locator(f"[data-card='{drill.question.answers[0]}']").focus()
    press(page, "Enter", table=DRILLS)
    expect(table.locator(".hk-note[data-tone=right]")).to_be_visible()
    expect_in_view(table, ".hk-note", ".hk-hand", "[data-main]:focus")

    table.locator("[data-main]").evaluate("button => button.scrollIntoView()")
    press(page, "Enter", table=DRILLS)
    expect_in_view(table)


@pytest.mark.parametrize(("window", "lang"), [({"width": 1280, "height": 800}, "en"), (PHONE, "he")])
def test_the_next_puzzle_is_in_view_and_so_is_one_opened_by_its_code(course, same_tab, window, lang):
    page = same_tab(viewport=window, reduced_motion="reduce")
    page.goto(course.url("puzzles", lang))
    table, skip = page.locator(".hk-table"), page.locator("[data-action=skip]")
    skip.evaluate("button => (button.focus(), button.scrollIntoView())")
    press(page, "Enter")
    expect_in_view(table)

    page.fill(".hk-form input", puzzles()[0].code)
    press(page, "Enter")
    expect(page.locator("[data-card]:focus")).to_have_count(1)
    expect_in_view(table)


def test_the_bots_cards_do_not_pull_back_a_learner_who_has_scrolled_away(course, same_tab):
    page = same_tab(viewport=PHONE)
    puzzle = next(one for one in puzzles() if (one.kind, one.players) == ("hidden", 4) and not one.round.trick)
    page.goto(course.url("puzzles") + f"?code={puzzle.code}")
    page.locator(SETTLED).evaluate(SCROLL_AWAY_AT_THE_FIRST_CARD)
    page.locator(f"[data-card='{min(puzzle.answers)}']").press("Enter")
    expect(page.locator(f"{SETTLED} .hk-trick [data-shown]")).to_have_count(4)
    assert page.locator(".hk-felt").bounding_box()["y"] < -400
