"""A family plays a round, each in a browser of their own the size of a phone."""

import re
import sys
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from hokm_tutor.learner.home import learner_home
from tests.browser.conftest import ON_ANY_PORT
from tools.class_client import ClassServer
from tools.driving import wait_until

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
CHOICE = ".hk-table[aria-busy=false] :is([data-option], button[data-card]:enabled:not([data-dim]))"
# The same command, with short pauses and a deal that is over in seven tricks.
BRISK = """
from hokm_tutor.activities.live import table_pace, tables
table_pace.BOT_SECONDS = table_pace.TRICK_SECONDS = 0.1
tables._new_seed = lambda: "short-2"
import hokm_tutor.__main__
"""


def press(page, name):
    page.locator(f".hk-table[aria-busy=false] [data-action='{name}']").click()


def hand(page):
    page.wait_for_selector(".hk-hand [data-card]")
    return page.locator(".hk-hand [data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")


def play_until(pages, sign):
    """Whoever's turn it is plays their first card."""

    def move():
        for page in pages:
            page.evaluate("choice => document.querySelector(choice)?.click()", CHOICE)
        return sign.count()

    wait_until(move, f"a page shows {sign}")


def test_three_phones_and_a_bot_play_a_round(start_server, new_page):
    server = start_server(command=[sys.executable, "-c", BRISK, "class", "--host", "127.0.0.1", *ON_ANY_PORT])
    (door,) = wait_until(lambda: re.findall(r"http://\S+(?=\s)", server.output)[1:], "it prints both addresses")
    pages = sara, dan, mina = [new_page(**PHONE) for _ in range(3)]
    for page, name, lang in zip(pages, ("Sara", "<b>Dan</b>", "مینا"), ("en", "he", "fa"), strict=True):
        page.goto(f"{door}?lang={lang}")
        page.fill("#typed", name)
        with page.expect_navigation():
            page.press("#typed", "Enter")
        page.goto(urljoin(page.url, "tables.ipynb"))
        press(page, "open_table" if page is sara else "join:1")
        page.wait_for_selector("[data-action=leave_table]")
    press(mina, "start")
    for page in pages:
        press(page, "deal")
    expect(sara.locator(".hk-seat[data-place=top] b")).to_have_text("<b>Dan</b>")

    play_until([sara, mina], dan.locator(CHOICE))
    held = hand(dan)
    assert len(held) == 13 and not set(held) & {*hand(sara), *hand(mina)}
    dan.reload()
    assert hand(dan) == held
    dan.locator(CHOICE).first.tap()
    expect(dan.locator(".hk-hand [data-card]")).to_have_count(12)

    play_until(pages, sara.locator("[data-action=next_round]"))
    for page in pages:
        expect(page.locator("[data-action=review]")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    press(sara, "next_round")
    expect(sara.locator(".hk-heading")).to_have_text("Table 1, round 2")
    expect(dan.locator("[data-action=review]")).to_be_visible()


@pytest.mark.slow
def test_a_pupil_deep_in_a_lesson_is_called_to_the_table_and_comes_back_in_their_language(new_page):
    with ClassServer(learner_home()) as server:
        pupil = new_page(**PHONE)
        pupil.goto(server.pupils_address)
        pupil.fill("#typed", "Mina")
        with pupil.expect_navigation():
            pupil.press("#typed", "Enter")
        pupil.goto(server.url("cutting", "fa"))
        pupil.locator(".hk-table:has(.hk-stops)").first.scroll_into_view_if_needed()
        form = server.teacher().open("tables").table(lambda state: state["actions"])
        form.send("press", "same_deals")
        form.send("press", "seat_class")
        call = pupil.locator(".hk-strip a[href='tables.ipynb']")
        expect(call).to_be_in_viewport(ratio=1)
        assert pupil.evaluate("scrollY") > 500
        call.tap()
        pupil.wait_for_selector("[data-action=leave_table]")
        pupil.goto(server.pupils_address)
        assert pupil.url.endswith("/fa/start.ipynb")
        pupil.close()
