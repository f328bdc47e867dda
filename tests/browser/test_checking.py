"""Writing an exercise of Hokm in Python in JupyterLab."""

from playwright.sync_api import expect

from hokm_tutor.learner.progress import Progress
from tests.browser.test_workshop import NOTE_THE_OPENING
from tools.driving import wait_until


def test_a_learners_function_runs_only_when_asked(lab, page, tmp_path):
    ran = tmp_path / "ran"
    marks = f"open({str(ran)!r}, 'w').close()"
    cell = page.locator(".jp-CodeCell", has_text="def legal_cards")

    def open_notebook():
        page.goto(lab.url("python-following", "en"))
        expect(page.locator("body[data-opened]")).to_be_attached()
        expect(page.locator(".hk-table[aria-busy=false]")).to_be_visible()

    def write(into, text):
        into.locator(".cm-content").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(text)

    page.add_init_script(NOTE_THE_OPENING)
    page.set_viewport_size({"width": 1280, "height": 4000})
    open_notebook()
    expect(cell.get_by_text("Not tried yet")).to_be_visible()
    write(cell, f"def legal_cards(hand, trick):\n    {marks}\n    return hand\n\n\ncheck(legal_cards)")
    write(page.locator(".jp-CodeCell", has_text="track.onward"), f"{marks}\ntrack.onward()")
    page.keyboard.press("Control+s")
    saved = lab.home / "notebooks/en/python-following.ipynb"
    wait_until(lambda: saved.read_text("utf-8").count(".close()") == 2, "the notebook is saved")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)

    open_notebook()
    assert not ran.exists()
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    expect(cell.locator(".hokm-wrong svg[role=img]")).to_have_count(4)
    assert ran.exists()
    assert Progress(lab.home).tries() == [("python:following/legal_cards", False, False)]
