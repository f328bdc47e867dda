"""A pupil's phone in a live class: coming in, a sleep, a killed server, and handing the phone over."""

import pytest
from playwright.sync_api import expect

from hokm_tutor.learner.home import learner_home
from hokm_tutor.learner.progress import Progress
from tools.class_client import ClassServer
from tools.driving import LAPTOP

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "reduced_motion": "reduce"}
KEEP_LINES = "window.WebSocket = class extends WebSocket { constructor(to) { super(to); window.lastLine = this } }"


def solved(number):
    return Progress(learner_home() / "classes" / "class" / "pupils" / str(number)).solved()


@pytest.mark.slow
def test_a_pupil_stays_who_they_are_until_they_hand_the_phone_over(new_page, complaints, solve_drills):
    page = new_page(**PHONE)
    page.add_init_script(KEEP_LINES)
    with ClassServer(learner_home()) as server:
        origin = f"http://{LAPTOP}:{server.port}"
        page.goto(origin)
        page.get_by_label("Type the join word").fill(server.word.upper())
        page.keyboard.press("Enter")
        page.get_by_role("link", name="فارسی").click()
        page.get_by_label("اسمتان چیست؟").fill("<i>Pupil")
        page.keyboard.press("Enter")
        expect(page.locator(".hokm-learner")).to_contain_text("<i>Pupil")
        expect(page.locator("button[data-card]").first).to_be_visible()

        page.goto(f"{origin}/voila/render/en/cutting.ipynb")
        first = solve_drills(page, "cutting", 1)
        page.evaluate("window.stayed = true, window.before = lastLine, lastLine.close()")  # as in a sleep
        page.wait_for_function("lastLine !== before && lastLine.readyState === WebSocket.OPEN")
        assert solve_drills(page, "cutting", 2) > first
        assert page.evaluate("window.stayed")
        server.process.kill()
        expect(page.locator("#stopped")).to_be_visible()

    with ClassServer(learner_home(), port=server.port):
        expect(page.locator("#stopped")).to_be_hidden()
        page.wait_for_function("!window.stayed")
        expect(page.locator(".hk-stops [data-solved]")).to_have_count(2)
        three = solve_drills(page, "cutting", 3)

        page.get_by_role("link", name="Not you?").click()
        page.get_by_role("button").click()
        page.get_by_label("What is your name?").fill("Second")
        page.keyboard.press("Enter")
        expect(page.locator(".hokm-learner")).to_contain_text("Second")
        page.goto(f"{origin}/voila/render/en/cutting.ipynb")
        assert (solve_drills(page, "cutting", 1), solved(1), solved(2)) == (first, three, first)
        page.close()
    complaints[:] = [one for one in complaints if "403" not in one and "WebSocket connection" not in one]
