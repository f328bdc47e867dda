"""The board under a teacher's hand, and the class's question on a phone."""

import re
import signal

from playwright.sync_api import expect

from tests.activities.classroom.test_projector import card_drill
from tools.driving import wait_until

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "reduced_motion": "reduce"}
CLASS = ("class", "--host", "127.0.0.1", "--no-browser", "--port")
# Whether each button that the next drawing moves can be clicked at that moment.
WATCH_THE_TILES = """() => new MutationObserver((_, watching) => {
  if (!document.querySelector(".hokm-knocks")) return;
  window.clickable = [...document.querySelectorAll(".hokm-people button")].map((tile) => {
    const { x, y } = tile.getBoundingClientRect();
    return tile.contains(document.elementFromPoint(x + 20, y + 10));
  });
  watching.disconnect();
}).observe(document.querySelector(".hokm-board"), { childList: true })"""


def test_a_lesson_with_the_board_and_a_question(start_server, new_page, complaints):
    server = start_server(*CLASS, "0")
    address = wait_until(lambda: re.findall(r"http://\S+", server.output)[1:], "the pupils' address is printed")[0]
    pages = f"http://127.0.0.1:{server.port}/voila/render/en"

    def join(phone, name):
        phone.goto(address)
        phone.locator("input[name=name]").fill(name)
        with phone.expect_navigation():
            phone.keyboard.press("Enter")
        return phone

    board = new_page()
    board.goto(server.address)
    dana = join(new_page(**PHONE), "<b>Dana")
    tiles = board.locator(".hokm-people button")
    expect(tiles).to_have_text(["<b>Dana Start page"])
    assert dana.locator(".output:has(.hk-strip)").bounding_box()["height"] == 0

    # A half-typed name survives a knock, and the tile that the knock moves takes no click just then.
    tiles.click()
    expect(board.locator("dialog input")).to_be_focused()
    board.keyboard.type("Da")
    moved = join(new_page(**PHONE), "<b>dana")
    expect(board.locator(".hokm-knocks li > b")).to_have_text(moved.locator(".mark").inner_text())
    board.keyboard.type("na")
    board.keyboard.press("Enter")
    expect(tiles).to_have_text(["Dana Start page"])
    expect(tiles).to_be_focused()
    board.locator("[data-press^=turn_away]").click()
    expect(board.locator(".hokm-knocks")).to_have_count(0)
    board.evaluate(WATCH_THE_TILES)
    join(moved, "Dana")
    assert board.wait_for_function("window.clickable").json_value() == [False]
    dana.context.close()
    board.locator("[data-press^=let_in]").click()

    board.locator("select").select_option(label="Cutting")
    board.locator(".hk-table[aria-busy=false] [data-action=set]").click()
    moved.locator(".hk-strip a[href='cutting.ipynb']").tap()
    last = moved.locator(".hk-table:has(.hk-stops)").first
    last.scroll_into_view_if_needed()
    expect(tiles).to_have_text(["Dana Cutting"])
    place = last.bounding_box()["y"]

    def is_where_it_was():
        moved.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        return abs(last.bounding_box()["y"] - place) < 2 and moved.evaluate("scrollY") > 500

    drill, question = card_drill(), moved.locator("dialog[open]")
    card = f"[data-card='{drill.question.answers[0]}']"
    board.goto(f"{pages}/projector.ipynb?show={drill.id}")
    board.locator(".hk-felt").wait_for()
    board.keyboard.press("c")
    expect(question.locator(".hk-prompt")).to_be_in_viewport()
    question.locator(card).tap()
    expect(board.locator(".hk-talk")).to_contain_text("Answered: 1 of 1")
    moved.keyboard.press("Escape")
    expect(moved.locator(".hk-strip")).to_contain_text("The class has a question")
    assert is_where_it_was()
    moved.locator("[data-action=reopen]").dispatch_event("click")
    expect(question).to_contain_text("Your answer is in")
    board.keyboard.press("c")
    expect(question).to_have_count(0)
    assert is_where_it_was()

    board.keyboard.press("c")
    question.locator(card).tap()
    expect(question).to_contain_text("Your answer is in")
    with board.expect_navigation(), moved.expect_navigation():
        server.stop(signal.SIGKILL)
        start_server(*CLASS, str(server.port))
    expect(question).to_contain_text("Your answer is in")
    expect(board.locator(".hk-talk")).to_contain_text("Answered: 1 of 1")
    board.keyboard.press("PageDown")
    expect(board.locator(f"{card} .hk-votes")).to_have_text("1")
    board.keyboard.press("PageDown")
    expect(question).to_contain_text("is right")
    complaints[:] = [one for one in complaints if "WebSocket connection" not in one]  # while the server was down
