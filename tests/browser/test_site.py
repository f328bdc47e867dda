"""The static site, from a plain web server, over plain http, with no other host in reach."""

import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from hokm_tutor import puzzles
from hokm_tutor.cli import main
from tools.driving import LAPTOP, wait_until

pytestmark = pytest.mark.slow

SETTLED = ".hk-table[aria-busy=false]:visible"
PUPILS_FILE = Path(__file__).parents[1] / "course/classroom/format-1/dana.json"
NGINX_TYPES = Path("/etc/nginx/mime.types")
PYTHON_STARTS_MS = 400_000  # some 15 s of processor time, on a machine that may be very busy


def follow(page, link):
    page.locator(f"a[href*='{link}']").first.dispatch_event("click")


def play_the_hint(page):
    page.locator(f"{SETTLED} [data-action=hint]:enabled").click()
    page.locator(f"{SETTLED} button[data-tone=hint]").first.press("Enter")
    page.locator(SETTLED).wait_for()


@pytest.fixture(scope="module")
def www(browser, tmp_path_factory, lacking, package_index):
    """A host's folder, with the site some way down."""
    if not shutil.which("npm"):
        lacking("building the site needs npm")
    folder = tmp_path_factory.mktemp("www")
    assert main(["site", str(folder / "any/folder")]) == 0
    return folder


@pytest.fixture
def site(www, start_server):
    host = start_server(command=[sys.executable, "-u", "-m", "http.server", "0", "-b", "127.0.0.1", "-d", www])
    return f"http://{LAPTOP}:{host.port}/any/folder/"


@pytest.fixture
def site_on_nginx(www, tmp_path, lacking):
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not (nginx and NGINX_TYPES.exists()):
        lacking("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    scratch = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {{}}
        http {{
            include {NGINX_TYPES}; default_type application/octet-stream; access_log off; {scratch}
            server {{ listen 127.0.0.1:{port}; root "{www}"; }}
        }}""")
    with subprocess.Popen([nginx, "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]) as host:
        try:
            wait_until(lambda: (tmp_path / "nginx.pid").exists() or host.poll(), "nginx listens")
            yield f"http://{LAPTOP}:{port}/any/folder/"
        finally:
            host.terminate()


def test_nginx_with_its_stock_types_can_host_it(site_on_nginx, page, solve_drills):
    page.goto(f"{site_on_nginx}?path=en/cutting.ipynb")
    page.locator(SETTLED).first.wait_for(timeout=PYTHON_STARTS_MS)
    assert len(solve_drills(page, "cutting", 1)) == 1


def test_a_drill_a_puzzle_and_a_bot_work_and_progress_stays_in_the_browser(site, new_page, solve_drills):
    page = new_page(reduced_motion="reduce")
    puzzle = next(one for one in puzzles() if (one.kind, one.players, one.level) == ("open", 4, 1))
    page.goto(f"{site}?path=en/puzzles.ipynb&code={puzzle.code}&class=8a")
    expect(page.locator(f"{SETTLED} .hk-heading")).to_contain_text(puzzle.code, timeout=PYTHON_STARTS_MS)
    assert not page.evaluate("isSecureContext")
    card = min(puzzle.answers)
    page.locator(f"{SETTLED} button[data-card='{card}']:enabled").press("Enter")
    expect(page.locator(f".hk-trick [data-shown='{card}']")).to_be_visible()

    follow(page, "match.ipynb")
    page.locator(f"{SETTLED} [data-action=deal]").click()
    while page.locator(f"{SETTLED} [data-action=next_trick]").is_disabled():
        play_the_hint(page)
    expect(page.locator(f"{SETTLED} .hk-trick [data-shown]")).to_have_count(4)

    follow(page, "cutting.ipynb")
    assert len(solve_drills(page, "cutting", 1)) == 1
    expect(page.locator(".jp-RenderedHTML > img")).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    follow(page, "../fa/cutting.ipynb")
    expect(page.locator(".hk-table[lang=fa] .hk-stop[data-solved]:visible")).to_have_count(1)
    page.go_back()
    expect(page.locator(".hk-table[lang=en] .hk-stop[data-solved]:visible")).to_have_count(1)
    page.go_forward()
    expect(page.locator(".hk-table[lang=fa] .hk-stop[data-solved]:visible")).to_have_count(1)
    assert len(page.workers) == 1

    follow(page, "teach.ipynb")
    expect(page.locator(".hokm-learner:visible")).to_contain_text("8a")
    page.locator(".hk-form input:visible").fill("7b")
    page.keyboard.press("Enter")
    expect(page.locator(".hk-invite input")).to_have_value(f"{site}?path=fa/start.ipynb&class=7b")
    page.locator(".hokm-drop input").set_input_files(PUPILS_FILE)
    page.locator(".hokm-report a.hokm-button[href^='projector']").click()
    projector = page.locator(f"{SETTLED}[data-projector]")
    projector.wait_for()
    cells = page.locator(".jp-Cell").count()
    for key in "ba":  # in JupyterLab, each adds a cell
        page.keyboard.press(key)
    expect(projector.locator("[data-action=hands]")).to_have_attribute("aria-pressed", "true")
    assert page.locator(".jp-Cell").count() == cells
    page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) a[href='teach.ipynb']").first.dispatch_event("click")
    expect(page.get_by_role("rowheader", name="Dana")).to_be_visible()

    page.reload()
    expect(page.locator("nav[lang=fa] .hokm-learner:visible")).to_contain_text("7b", timeout=PYTHON_STARTS_MS)
    expect(page.locator(".hokm-drop")).to_be_visible()

    newer = page.context.new_page()
    newer.goto(f"{site}?path=he/cutting.ipynb")
    expect(page.locator(".hokm-elsewhere")).to_be_visible()
    expect(newer.locator(".hk-stop[data-solved]:visible")).to_have_count(1, timeout=PYTHON_STARTS_MS)


def test_a_folder_in_use_is_refused_and_left_alone(tmp_path, capsys):
    (tmp_path / "mine.txt").write_text("keep")
    assert main(["site", str(tmp_path)]) == 2
    assert "is not empty" in capsys.readouterr().err
    assert [file.name for file in tmp_path.iterdir()] == ["mine.txt"]


def test_without_npm_it_says_so_and_leaves_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert main(["site", str(tmp_path / "site")]) == 2
    assert "needs npm" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
