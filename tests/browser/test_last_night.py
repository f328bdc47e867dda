"""Last night's deal and its review, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_card_table import use

HAND = "AS KS 5S AH QH 2H JD 8D 4D 2D KC 7C 6C"


@pytest.mark.slow
def test_a_deal_is_clicked_in_outlasts_a_reload_and_is_reviewed(course, same_tab):
    page = same_tab(viewport={"width": 360, "height": 740}, reduced_motion="reduce")
    page.goto(course.url("replay", "he"))
    use(page, "[data-action=own_deal]")
    for card in HAND.split():
        use(page, f".hk-pack [data-card='{card}']")
    use(page, "[data-action=to_play]")
    for card in ("5S", "QS", "3S", "4S", "2C"):
        use(page, f"button[data-card='{card}']:enabled")
    page.reload()
    expect(page.locator(".hk-row .hk-named")).to_have_text(["5♠", "Q♠", "3♠", "4♠", "2♣"])

    use(page, "[data-action=review]")
    expect(page.locator(".hk-chart")).to_be_visible()
    use(page, "[data-action='trick:1']")
    expect(page.locator(".hk-hand [data-card='5S'][data-tone]")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
