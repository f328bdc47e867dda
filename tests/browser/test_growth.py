from dataclasses import replace

import pytest
from playwright.sync_api import expect

from hokm_tutor import read_game
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import read_record
from hokm_tutor.learner.rounds import keep_round
from tests.activities.mastery.test_practising import THROWN_AWAY
from tools.benchmark_progress import long_record, many_rounds


def test_a_round_is_reviewed_while_the_page_rests_with_no_command(course, page):
    keep_round(Progress(), read_game(THROWN_AWAY).game, 0, match="a")
    page.goto(course.url("progress"))
    expect(page.locator("img.hk-chart")).to_be_visible()
    expect(page.locator("[data-link=lesson]")).to_have_attribute("href", "cutting.ipynb")
    expect(page.locator(".hk-table").first).to_have_attribute("data-serial", "0")


@pytest.mark.slow
def test_an_export_larger_than_a_message_is_imported_and_read_by_the_teacher(course, page, tmp_path):
    whole = replace(long_record(100), name="Dana", rounds=many_rounds(8000))
    Progress().insist(whole.merged)
    page.goto(course.url("progress"))
    with page.expect_download() as download:
        page.click("[data-tool=save]")
    download.value.save_as(file := tmp_path / "dana.json")
    assert file.stat().st_size > 11_000_000 and read_record(file.read_bytes()) == whole

    page.click("[data-action=reset]")
    page.click("[data-action=really]")
    expect(page.locator("img.hk-chart")).to_have_count(0)
    page.set_input_files("input[type=file]", file)
    page.click("[data-action=merge]")
    expect(page.locator("img.hk-chart")).to_be_visible()
    assert Progress().read() == whole

    page.goto(course.url("teach"))
    page.set_input_files(".hokm-drop input[type=file]", file)
    expect(page.locator(".hokm-report table").first).to_contain_text("Dana")
