"""Playing in JupyterLab: the tutor's own, and a user's plain one."""

import shutil
import sys
from importlib.resources import files

import nbformat
import pytest
from playwright.sync_api import expect

from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.serving.saving import WIDGET_VIEW
from tools.driving import wait_until

SHOWN = ".jp-Notebook:visible"
PICKERS = """
from ipywidgets import HBox, Label, VBox
from hokm_tutor import Round
from hokm_tutor.widgets import pick
position = Round.from_hands(["AS 2D", "KS 3D"], "hearts", leader=1)
persian, hebrew, heard = pick(position, answers="KS", lang="fa"), pick(position, lang="he"), Label()
persian.observe(lambda change: setattr(heard, "value", f"heard {change.new} {persian.right}"), "chosen")
VBox([HBox([persian, hebrew]), heard])
"""
# As on a busy computer, the table's code takes longer to load than anywidget allows a module.
SLOW_TO_LOAD = """
window.Blob = class extends Blob {
  constructor(parts, options) {
    const slow = String(parts?.[0]).endsWith("sourceURL=hokm-tutor/table.js");
    super(slow ? ["await new Promise((done) => setTimeout(done, 2100));", ...parts] : parts, options);
  }
};
"""


def play_a_card(page):
    table = page.locator(f"{SHOWN} .hk-table[aria-busy=false]").first
    serial = table.get_attribute("data-serial")
    table.locator("button[data-card]:enabled").last.click()
    expect(page.locator(f"{SHOWN} .hk-table").first).not_to_have_attribute("data-serial", serial)


def choose_from_menu(page, menu, command):
    page.locator(".lm-MenuBar-itemLabel").get_by_text(menu, exact=True).click()
    page.locator(f".lm-Menu-item[data-command='{command}']:not(.lm-mod-disabled)").click()


def wait_for_the_run(page):
    expect(page.locator(f"{SHOWN} .hk-table").first).to_be_visible()
    expect(page.locator(f"{SHOWN} .jp-InputPrompt", has_text="*")).to_have_count(0)


def save(page, file):
    before = file.read_bytes()
    choose_from_menu(page, "File", "docmanager:save")
    wait_until(lambda: (now := file.read_bytes()) != before and now.rstrip().endswith(b"\n}"), "the notebook is saved")
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)


def restart_the_kernel(page):
    choose_from_menu(page, "Kernel", "kernelmenu:restart")
    with page.expect_response(lambda response: "/restart" in response.url):
        page.locator(".jp-Dialog .jp-mod-accept").click()


def expect_a_picture_and_how_to_start(page):
    still = page.locator(f"{SHOWN} .hokm-still:has(img)").first
    expect(still.locator("img")).not_to_have_js_property("naturalWidth", 0)
    expect(still.locator("p")).not_to_be_empty()
    expect(page.locator(f"{SHOWN} .hk-table")).to_have_count(0)
    expect(page.get_by_text("Error displaying widget")).to_have_count(0)


@pytest.mark.quick
def test_a_notebook_opens_ready_to_play_and_so_does_the_one_it_links_to(lab, page):
    page.goto(lab.url("start", "fa"))
    wait_for_the_run(page)
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    prose = page.locator(f"{SHOWN} .jp-RenderedMarkdown p").first
    expect(prose).to_have_css("direction", "rtl")
    expect(prose).to_have_css("text-align", "start")
    play_a_card(page)

    page.locator(f"{SHOWN} a[href*='cutting.ipynb']:visible").first.click()
    expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_have_text("cutting.ipynb")
    wait_for_the_run(page)
    play_a_card(page)
    expect(page.locator(".jp-Dialog, .Toastify__toast")).to_have_count(0)


def test_edits_outlast_a_restart_and_a_dead_table_becomes_its_picture(lab, page, start_server, new_page):
    mine = lab.home / "notebooks/en/start.ipynb"
    page.goto(lab.address)
    wait_for_the_run(page)
    page.locator(f"{SHOWN} .jp-CodeCell .cm-content").first.click()
    page.keyboard.press("End")
    page.keyboard.type("  # my note")
    save(page, mine)
    assert "# my note" in mine.read_text(encoding="utf-8")
    assert WIDGET_VIEW not in mine.read_text(encoding="utf-8")
    restart_the_kernel(page)
    expect_a_picture_and_how_to_start(page)
    page.close()
    lab.stop()

    edited = mine.read_bytes()
    again, page = start_server("lab", "--no-browser", "--port", "0"), new_page()
    assert mine.read_bytes() == edited
    page.goto(again.address)
    wait_for_the_run(page)
    play_a_card(page)


def test_a_notebook_changed_elsewhere_is_not_run_unasked(lab, page):
    mine = lab.home / "notebooks/en/start.ipynb"
    notebook = nbformat.read(mine, 4)
    notebook.cells.append(nbformat.v4.new_code_cell("open('ran', 'w').close()"))
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell("[A match](match.ipynb)"))
    nbformat.write(notebook, mine)
    page.goto(lab.address)
    expect_a_picture_and_how_to_start(page)
    # By the time a linked notebook has run, this one would have too.
    page.locator(f"{SHOWN} a[href*='match.ipynb']").first.click()
    wait_for_the_run(page)
    assert not (mine.parent / "ran").exists()


def pick_in_a_notebook_of_ones_own(page):
    page.evaluate(SLOW_TO_LOAD + "null")
    page.locator(".jp-DirListing-item", has_text="a.ipynb").first.dblclick()
    page.locator(f"{SHOWN} .cm-line", has_text="import pick").click()  # the tab shows before its cells have come
    expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]:visible")).to_be_visible()
    choose_from_menu(page, "Run", "runmenu:run-all")
    persian, hebrew = (page.locator(f"{SHOWN} .hk-table[dir=rtl][lang={lang}]") for lang in ("fa", "he"))
    persian.locator("button[data-card=KS]").click()
    expect(page.get_by_text("heard KS True")).to_be_visible()
    expect(persian.locator(".hk-note[data-tone=right]")).to_be_visible()
    expect(hebrew.locator(".hk-note")).to_have_count(0)
    hebrew.locator("button[data-card='3D']").press("Enter")
    expect(hebrew.locator(".hk-note")).to_contain_text("3♦")
    assert min(table.bounding_box()["width"] for table in (persian, hebrew)) > 300


def test_a_plain_lab_reopens_a_table_as_a_picture_and_shows_pickers(start_server, new_page, tmp_path):
    mine = shutil.copytree(lessons_folder() / "en", tmp_path / "mine") / "start.ipynb"
    own = nbformat.read(mine, 4)
    own.cells = [nbformat.v4.new_code_cell(PICKERS)]
    nbformat.write(own, mine.with_name("a.ipynb"))  # first in the list of files
    # Installing the wheel puts this file among Jupyter's settings; an editable install may predate it.
    settings = tmp_path / "settings/jupyter_server_config.d"
    settings.mkdir(parents=True)
    (settings / "hokm-tutor.json").write_bytes((files("hokm_tutor.serving") / "saving.json").read_bytes())
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={mine.parent}"]
    offline = ["--LabApp.extension_manager=readonly", "--LabApp.news_url=None"]
    offline += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    plain = start_server(
        command=[sys.executable, "-m", "jupyterlab", *options, *offline],
        JUPYTER_CONFIG_DIR=str(settings.parent),
        JUPYTER_DATA_DIR=str(tmp_path / "data"),
    )
    address = plain.url("start", "").replace("//start", "/start")

    page = new_page()
    page.goto(address)
    expect_a_picture_and_how_to_start(page)
    expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_visible()
    choose_from_menu(page, "Run", "runmenu:run-all")
    wait_for_the_run(page)
    save(page, mine)
    restart_the_kernel(page)
    page.close()

    page = new_page()
    page.goto(address)
    expect_a_picture_and_how_to_start(page)
    pick_in_a_notebook_of_ones_own(page)


def test_a_notebook_left_open_follows_a_change_of_learner(lab, page):
    page.goto(lab.url("start"))
    wait_for_the_run(page)
    page.locator(f"{SHOWN} a[href='progress.ipynb']").dispatch_event("click")
    page.click(f"{SHOWN} [data-action=add]")
    page.fill(f"{SHOWN} .hk-entry input", "Dana")
    page.keyboard.press("Enter")
    expect(page.locator(f"{SHOWN} .hokm-learner")).to_have_text("Dana")
    page.locator(".lm-TabBar-tab", has_text="start.ipynb").click()
    expect(page.locator(f"{SHOWN}:has(.hokm-lessons) .hokm-learner")).to_have_text("Dana")
