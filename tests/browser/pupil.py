"""Works through a lesson's page."""

from playwright.sync_api import expect

from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.course.judging import each
from hokm_tutor.course.lessons.reading import read_course, read_lesson

PAGES = sorted(path.stem for path in (lessons_folder() / "en").glob("*.ipynb"))
LESSONS = [listing.name for listing in read_course()]
ALL_DRAWN = """() => !document.querySelector("main.running")
  && [...document.querySelectorAll(".live")].every((place) => place.querySelector(".hk-table, .hokm-report"))"""

# Clicks go through the page's own handlers; Playwright's checks before each real one would triple the time.
CLICK_AND_WATCH = """async (table, selectors) => {
  const settled = () => new Promise((resolve) => {
    const check = () => table.getAttribute("aria-busy") === "false" && (watcher.disconnect(), resolve());
    const watcher = new MutationObserver(check);
    watcher.observe(table, { attributes: true });
    check();
  });
  const click = (button) => (button.click(), settled());
  await settled();
  for (const selector of selectors) {
    const button = table.querySelector(`${selector}:enabled`);
    if (!button) throw new Error(`nothing to press at ${selector} in: ${table.innerText}`);
    await click(button);
  }
  const onward = () => table.querySelector("[data-action=watch], [data-action=next_trick]");
  while (onward()) await click(onward());
}"""


def open_page(page, course, name, lang):
    page.goto(course.url(name, lang))
    page.wait_for_function(ALL_DRAWN)
    assert page.locator(".trouble[role=alert]").count() == 0


class Seat:
    """One of the page's tables. After each move it lets the cards run until there is something to decide."""

    def __init__(self, table):
        self.table = table

    def click(self, *selectors):
        self.table.evaluate(CLICK_AND_WATCH, list(selectors))

    def press(self, action):
        self.click(f"[data-action='{action}']")

    def offers(self, action):
        return self.table.locator(f"[data-action='{action}']:enabled").count() > 0

    def answer(self, drill, choice):
        kind = drill.question.ask.kind if drill.question.ask else "card"
        picks = [f"[data-{'card' if kind.startswith('card') else 'option'}='{part}']" for part in each(choice)]
        self.click()
        self.click(*picks, *["[data-tool=confirm]"] * (kind == "cards"))

    def expect_verdict(self, tone):
        expect(self.table.locator(".hk-note").first).to_have_attribute("data-tone", tone)

    def solve(self, drill):
        self.answer(drill, drill.question.answers[0])
        self.expect_verdict("right")


def row_of_drills(page):
    return Seat(page.locator(".hk-table:has(.hk-stops)"))


def visit(course, page, name, lang):
    """Open any page. If it is a lesson, solve its first drill; if it is the start page, play its trick."""
    open_page(page, course, name, lang)
    expect(page.locator("nav.hokm-menu")).to_have_attribute("lang", lang)
    if name in LESSONS:
        row_of_drills(page).solve(read_lesson(name).drills[0])
    elif name == "start":
        Seat(page.locator(".hk-table")).solve(read_lesson(name).opening)
    assert page.locator(".hk-note[data-tone=wrong]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page is wider than the screen"
