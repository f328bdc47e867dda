"""Writing a bot in JupyterLab."""

from pathlib import Path

from playwright.sync_api import expect

from tools.driving import wait_until

# The run on opening may be too short for a poll to catch.
NOTE_THE_OPENING = """new MutationObserver((changes) => {
  if (changes.some(({ target }) => !target.dataset.hokmLoading)) document.body.dataset.opened = "";
}).observe(document, { subtree: true, attributeFilter: ["data-hokm-loading"] })"""


def type_at_the_end(page, cell, text):
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(text)


def test_a_bot_runs_only_when_asked_and_is_never_downloaded_stale(lab, page, tmp_path):
    ran, folder = tmp_path / "ran", tmp_path / "class"
    folder.mkdir()
    marks = f"open({str(ran)!r}, 'w').close()"
    (folder / "dana.py").write_text(marks)
    (lab.home / "notebooks/en/random.py").write_text(marks)
    player = page.locator(".jp-CodeCell", has_text="%%player")
    last, download = page.locator(".jp-CodeCell").last, player.get_by_role("link", name="Download")

    def open_notebook():
        page.goto(lab.url("bots", "en"))
        expect(page.locator("body[data-opened]")).to_be_attached()

    page.add_init_script(NOTE_THE_OPENING)
    page.set_viewport_size({"width": 1280, "height": 3200})
    open_notebook()
    expect(last.locator(".hokm-standings")).to_have_css("display", "grid")
    type_at_the_end(page, player, f"\n{marks}")
    expect(player.get_by_text("You changed the code")).to_be_visible()
    expect(download).to_be_hidden()
    type_at_the_end(page, last, f" and workshop.tournament({str(folder)!r})")
    page.keyboard.press("Control+s")
    saved = lab.home / "notebooks/en/bots.ipynb"
    wait_until(lambda: " and workshop" in saved.read_text("utf-8"), "the notebook is saved")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)

    open_notebook()
    with page.expect_download() as file:
        download.click()
    assert Path(file.value.path()).read_text().rstrip().endswith(marks)
    assert not ran.exists()
    last.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    expect(last.get_by_text("dana.py forfeits")).to_be_visible()
    assert ran.exists()
