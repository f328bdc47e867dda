import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hokm_tutor.course.lessons.practice import practice_drill
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import read_record
from hokm_tutor.learner.record_file import MOST_BYTES
from tests.course.mastery.learner import sleep_a_night

SAMPLE = Path(__file__).parent.parent / "course" / "format-1" / "progress.json"


def test_a_learner_is_added_imports_reviews_and_exports(course, page, tmp_path):
    page.goto(course.url("progress"))
    page.click("[data-action=add]")
    page.fill(".hk-entry input", "<b>נועה")
    page.keyboard.press("Enter")
    expect(page.locator(".hk-note")).to_contain_text("<b>נועה")

    (tmp_path / "huge.json").write_bytes(b" " * (MOST_BYTES + 1))
    page.set_input_files("input[type=file]", tmp_path / "huge.json")
    expect(page.locator(".hk-note[data-tone=wrong]")).to_contain_text("over 50 MB")
    page.set_input_files("input[type=file]", SAMPLE)
    page.click("[data-action=merge]")
    with page.expect_download() as download:
        page.click("[data-tool=save]")
    assert read_record(download.value.path().read_bytes()).answers == read_record(SAMPLE.read_bytes()).answers

    page.click("a.hokm-home")
    page.click(".hokm-tile a[href='review.ipynb']")
    expect(page.locator(".hokm-learner")).to_have_text("<b>נועה")
    page.click("[data-action=pass]")
    page.click("button[data-card='2H']:enabled")
    expect(page.locator(".hk-note[data-tone=right]")).to_be_visible()
    assert Progress().tries()[-1] == ("mistake/4950b01212f9", True, False)
    assert Progress(learner=1).tries() == []


@pytest.mark.slow
def test_the_crib_prints_on_one_page_in_each_language(course, page):
    for lang in ("en", "fa", "he"):
        page.goto(course.url("crib", lang))
        expect(page.locator(".hokm-crib footer")).to_be_visible()
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (lang, paper)


@pytest.mark.slow
def test_a_miss_in_a_passed_test_is_reviewed_the_next_day(course, page):
    def answer(seed, number, *, right):
        question = practice_drill(read_lesson("scoring"), seed, number).question
        place = next(at for at, option in enumerate(question.ask.options) if (option in question.answers) == right)
        page.locator(".hk-table[aria-busy=false] .hk-picker button").nth(place).press("Enter")
        expect(page.locator(f".hk-note[data-tone={'right' if right else 'wrong'}]")).to_be_visible()
        page.click("[data-action=onward]")
        expect(page.locator("[data-action=onward]")).to_have_count(0)

    page.goto(course.url("test-out") + "?lesson=scoring")
    page.click("[data-action=begin]")
    for number in range(1, 7):
        answer("test-1", number, right=number != 3)
    expect(page.locator(".hk-note")).to_contain_text("marked as done")
    page.goto(course.url("review"))
    expect(page.locator(".hk-table")).to_contain_text("Nothing to review today")

    sleep_a_night()
    page.goto(course.url("start"))
    page.click(".hokm-tile a[href='review.ipynb']")
    for number in range(1, 4):
        expect(page.locator(".hk-table")).to_contain_text(f"{number} of 3 · Rounds, kot and the match")
        answer("review", number, right=True)
    expect(page.locator(".hk-table")).to_contain_text("That is all for today.")
