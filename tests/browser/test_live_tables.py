"""A family plays a round, each in a browser of their own the size of a phone."""

import re
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.conftest import ON_ANY_PORT
from tools.driving import wait_until

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
CHOICE = ".hk-table[aria-busy=false] :is([data-option], button[data-card]:enabled:not([data-dim]))"


def press(page, name):
    page.locator(f".hk-table[aria-busy=false] [data-action='{name}']").click()


def hand(page):
    page.wait_for_selector(".hk-hand [data-card]")
    return page.locator(".hk-hand [data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")


def play_until(pages, sign):
    """Whoever's turn it is plays their first card."""

    def move():
        for page in pages:
            if page.locator(sign).count():
                return True
            if page.locator(CHOICE).count():
                page.locator(CHOICE).first.click()
        return False

    wait_until(move, f"a page shows {sign}")


def test_three_phones_and_a_bot_play_a_round(start_server, new_page):
    server = start_server("class", "--host", "127.0.0.1", *ON_ANY_PORT)
    _, door = wait_until(
        lambda: (found := re.findall(r"http://\S+(?=\s)", server.output))[1:] and found[:2], "it opens"
    )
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

    play_until(pages, ".hk-trick [data-wins]")
    held = [hand(page) for page in pages]
    assert len({card for cards in held for card in cards}) == 3 * 12
    dan.reload()
    assert hand(dan) == held[1]

    play_until(pages, "[data-action=next_round]")
    for page in pages:
        expect(page.locator("[data-action=review]")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    press(sara, "next_round")
    expect(sara.locator(".hk-heading")).to_have_text("Table 1, round 2")
    expect(dan.locator("[data-action=review]")).to_be_visible()
