from playwright.sync_api import expect

from hokm_tutor.cli import main
from hokm_tutor.course.lessons.reading import read_course
from hokm_tutor.learner.progress import Progress
from tests.browser.conftest import ON_ANY_PORT


def test_a_teachers_lesson_is_found_in_the_menu_solved_and_printed(start_server, page, solve_drills, tmp_path):
    assert main(["lesson", "friday", "--lang", "fa", "--lessons", str(tmp_path)]) == 0
    page.goto(start_server(*ON_ANY_PORT, "--lessons", str(tmp_path)).url("teach", "he"))
    page.select_option("[data-setting=lesson]", index=len(read_course()))
    with page.expect_download() as saving:
        page.locator(".hk-table[aria-busy=false]:has([data-setting=lesson]) [data-tool=save]").click()
    assert (saving.value.suggested_filename, saving.value.path().read_bytes()[:4]) == ("friday.pdf", b"%PDF")
    page.locator("nav summary").first.click()
    page.click("a[href='friday.ipynb']")
    expect(page.locator("h1")).to_contain_text("درس من")
    assert solve_drills(page, "friday", 2) == Progress().solved() == {"friday/keep-the-ace", "friday/a-small-trump"}
