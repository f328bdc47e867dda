import re
from pathlib import Path

from playwright.sync_api import expect

from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import read_record

SAMPLE = Path(__file__).parent.parent / "course" / "format-1" / "progress.json"


def test_a_learner_is_added_imports_reviews_and_exports(course, page, tmp_path):
    page.goto(course.url("progress"))
    page.click("[data-action=add]")
    page.fill(".hk-entry input", "<b>נועה")
    page.keyboard.press("Enter")
    expect(page.locator(".hk-note")).to_contain_text("<b>נועה")

    (tmp_path / "huge.json").write_bytes(b" " * 8_000_001)
    page.set_input_files("input[type=file]", tmp_path / "huge.json")
    expect(page.locator(".hk-note[data-tone=wrong]")).to_contain_text("over 8 MB")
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


def test_the_crib_prints_on_one_page_in_each_language(course, page):
    for lang in ("en", "fa", "he"):
        page.goto(course.url("crib", lang))
        expect(page.locator(".hokm-crib footer")).to_be_visible()
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, (lang, paper)
