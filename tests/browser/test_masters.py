"""A master deal under Voilà."""

import pytest
from playwright.sync_api import expect

from hokm_tutor.learner.progress import Progress
from tests.browser.test_puzzles import SETTLED, use
from tests.course.masters.lines import all_deals, steps_of


def click_through(page, steps):
    for step in steps:
        if step.at and not step.trick:
            use(page, "[data-action=next_trick]:enabled")
        if step.round.turn == 0:
            use(page, f"button[data-card='{step.next_card()}']:enabled")


@pytest.mark.slow
def test_a_deal_is_failed_reloaded_and_played_to_its_lesson(course, same_tab):
    deal = min(all_deals(), key=lambda deal: (deal.role != "hakem", len(deal.line.history), min(deal.keys)))
    steps, at = list(steps_of(deal)), min(deal.keys)
    page = same_tab(reduced_motion="reduce")
    page.goto(course.url("puzzles") + f"?code={deal.code}")
    click_through(page, steps[:at])
    use(page, f"button[data-card='{deal.keys[at].usual}']:enabled")
    expect(page.locator(".hk-note[data-tone=wrong]")).to_contain_text("is a mistake")

    page.goto(course.url("puzzles", "he") + "?set=masters")
    expect(page.locator(f"{SETTLED} .hk-heading")).to_contain_text(deal.code)
    use(page, "[data-action=retry]")
    use(page, f"button[data-card='{deal.card(at)}']:enabled")
    click_through(page, steps[at + 1 :])
    expect(page.locator(".hk-note a[data-link^=lesson]").first).to_be_visible()
    assert Progress().tries() == [(f"master:{deal.code}", False, False)]
