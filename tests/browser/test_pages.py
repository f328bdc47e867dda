"""The pages around the tables: their look, their queries, and the kernels behind them."""

from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from playwright.sync_api import expect

from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.learner.progress import Progress
from tools.driving import PATIENCE_SECONDS, is_alive, pages_command, wait_until

CARD = ".hk-table[aria-busy=false] button[data-card]:enabled"
SOLVED = ".hk-stop[data-solved]"
STALL_THE_FIRST_WIDGET = """const addressOf = URL.createObjectURL;
URL.createObjectURL = (blob) => {
  if (blob.type === "text/javascript" && !window.stalled) {
    window.stalled = true;
    for (const until = performance.now() + 2100; performance.now() < until; );
  }
  return addressOf(blob);
};"""


def expect_a_card_to_be_answered(page):
    page.locator(CARD).last.click()
    expect(page.locator(".hk-table").first).not_to_have_attribute("data-serial", "0")


@pytest.mark.parametrize("lang, width, scheme", [("en", 1920, "light"), ("fa", 360, "dark")])
def test_the_start_page_fits_the_screen_and_has_a_trick_to_play(course, same_tab, lang, width, scheme):
    page = same_tab(viewport={"width": width, "height": 900}, color_scheme=scheme)
    page.goto(course.url("start", lang))
    expect_a_card_to_be_answered(page)
    assert page.title().startswith(page.locator("h1").inner_text())
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(page.locator(".prose p").first).to_have_css("direction", "rtl" if lang == "fa" else "ltr")
    red = page.evaluate("parseInt(getComputedStyle(document.body).backgroundColor.slice(4))")
    assert (red < 128) == (scheme == "dark")


@pytest.mark.slow
@pytest.mark.parametrize("server", ["course", "lab"])
def test_a_table_that_was_slow_to_load_still_hears_its_kernel(server, request, new_page):
    page = new_page()
    page.add_init_script(STALL_THE_FIRST_WIDGET)
    page.goto(request.getfixturevalue(server).url("start"))
    expect_a_card_to_be_answered(page)
    assert page.evaluate("window.stalled")


def test_ten_reloads_keep_three_solved_and_leave_no_kernels_behind(start_server, page, solve_drills):
    # With so long a timeout, it is the closing page that must end its kernel.
    server = start_server(command=pages_command(lessons_folder(), idle_seconds=3600))
    page.goto(server.url("following-suit"))
    solved = solve_drills(page, "following-suit", 3)
    for _ in range(10):
        page.reload()
        expect(page.locator(SOLVED)).to_have_count(3)
    assert Progress().solved() == solved
    wait_until(lambda: len(server.kernels()) <= 2, "only the page's kernel and the spare are left")


def test_a_page_ends_its_kernel_in_a_browser_that_sends_no_beforeunload(start_server, page):
    server = start_server(command=pages_command(lessons_folder(), idle_seconds=3600))
    page.add_init_script("addEventListener('beforeunload', (it) => it.isTrusted && it.stopImmediatePropagation())")
    page.goto(server.address)
    expect_a_card_to_be_answered(page)
    kernel = server.kernels()[0]
    page.goto("about:blank")
    wait_until(lambda: not is_alive(kernel), "the page's kernel has gone")


def test_an_idle_kernel_goes_unless_its_page_is_open(start_server, page, complaints):
    server = start_server(command=pages_command(lessons_folder(), idle_seconds=10))
    page.goto(server.address)
    expect(page.locator(CARD).first).to_be_visible()
    complaints.clear()  # on a very busy machine the page may have outlasted this short timeout, and reloaded
    page.evaluate("window.notReloaded = true")

    wait_until(lambda: len(server.kernels()) == 2, "a spare is ready")
    spare = server.kernels()[-1]
    build_opener(ProxyHandler({})).open(server.address, timeout=PATIENCE_SECONDS).read()
    wait_until(lambda: not is_alive(spare), "the kernel that no page connected to has gone")
    expect_a_card_to_be_answered(page)
    assert page.evaluate("window.notReloaded")


def test_a_page_says_when_the_tutor_has_stopped_and_carries_on_when_it_is_back(start_server, page, complaints):
    server = start_server("--no-browser", "--port", "0")
    page.goto(server.address)
    expect(page.locator(CARD).first).to_be_visible()
    server.stop()
    expect(page.locator("#stopped")).to_be_visible()
    with page.expect_navigation():
        start_server("--no-browser", "--port", str(server.port))
    expect_a_card_to_be_answered(page)
    complaints.clear()  # of the server that was away


def test_a_query_reaches_the_notebook_as_text_and_a_failure_is_told_calmly(start_server, page, tmp_path):
    cells = ["from hokm_tutor.learner.query import page_query\nprint(page_query()['class'])", "1 / 0"]
    (tmp_path / "he").mkdir()
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, tmp_path / "he/asks.ipynb")
    server = start_server(command=pages_command(tmp_path))
    page.goto(server.url("asks", "he") + "?class=כיתה <b>'\"\\")
    expect(page.locator("pre")).to_have_text("כיתה <b>'\"\\")
    expect(page.locator("main .trouble")).to_contain_text("לא הצלחנו")
    assert "ZeroDivisionError" in server.output
    assert "ZeroDivisionError" not in page.content()
