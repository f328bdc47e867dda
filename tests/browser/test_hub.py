"""hub/jupyterhub_config.py on a real hub, with two pupils who work and one who walks away."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.driving import PATIENCE_SECONDS, wait_until
from tools.scratch_hub import scratch_hub, what_is_missing

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not os.environ.get("HOKM_TUTOR_TEST_HUB"), reason="makes and removes Linux accounts: set HOKM_TUTOR_TEST_HUB=1"
    ),
]
SOLVED = ".hk-stop[data-solved]"
CARD = "button[data-card]:enabled"
# The third pupil's server waits seconds where the shipped file says half an hour.
IMPATIENT = """
shipped_hook = c.Spawner.pre_spawn_hook
def hook(spawner):
    shipped_hook(spawner)
    if spawner.user.name.endswith("-3"):
        spawner.args = [word.replace("=1800", "=5") for word in spawner.args]
c.Spawner.pre_spawn_hook = hook
"""


@pytest.fixture(scope="module")
def hub():
    assert what_is_missing() is None
    with scratch_hub(3, IMPATIENT) as running:
        yield running


def log_in(page, address, name, password):
    page.goto(address)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()


# Jupyter looks for idleness once a minute, so this pupil leaves first, and the other tests fill the wait.
@pytest.fixture(scope="module", autouse=True)
def pocketed(hub, browser):
    """The page of a pupil whose phone has put it away."""
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        page = context.new_page()
        log_in(page, hub.address, hub.pupils[2].name, hub.pupils[2].password)
        page.locator(CARD).first.click()
        page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
        page.evaluate("dispatchEvent(new Event('pagehide'))")
        yield page


def test_a_class_answers_at_once_and_nothing_is_lost(hub):
    from tools.hub_load import run_class  # needs the hub's own libraries

    with ThreadPoolExecutor() as apart:  # this thread's event loop is Playwright's
        first, second = apart.submit(run_class, hub, hub.pupils[:2], think=0).result()
    assert [(len(outcome.answers), outcome.all_kept) for outcome in (first, second)] == [(20, True)] * 2
    assert [answer.drill for answer in first.answers] != [answer.drill for answer in second.answers]


def test_a_pupil_logs_in_and_plays_and_no_other_can_read_their_progress(hub, new_page, solve_drills, complaints):
    mine, other, _ = hub.pupils
    page = new_page()
    log_in(page, hub.address, mine.name, mine.password)
    expect(page.locator(CARD).first).to_be_visible()
    page.locator("a[href='python-cards.ipynb']").first.dispatch_event("click")
    expect(page.locator(".to-edit a")).to_have_attribute("href", f"/user/{mine.name}/lab/tree/en/python-cards.ipynb")
    page.locator("a[href='partner.ipynb']").first.dispatch_event("click")
    (solved,) = solve_drills(page, "partner", 1)
    progress = mine.learner_home / "progress.json"
    assert solved in progress.read_text(encoding="utf-8")
    page.goto(f"{hub.address}/user/{mine.name}/lab/tree/en/partner.ipynb")
    expect(page.locator(SOLVED)).to_have_count(1)
    kernels = [process for process in hub.processes(mine) if "ipykernel_launcher" in process.cmdline()]
    assert kernels
    for kernel in kernels:
        connection = Path(next(word for word in kernel.cmdline() if word.endswith(".json")))
        assert json.loads(connection.read_bytes())["transport"] == "ipc"
        assert connection.parent.stat().st_mode & 0o077 == 0

    page.goto(f"{hub.address}/user/{mine.name}/voila/render/en/teach.ipynb?class=tulip")
    theirs = new_page()
    log_in(theirs, page.locator(".hk-invite input").input_value(), other.name, other.password)
    expect(theirs.locator("nav.hokm-menu")).to_contain_text("Class: \u2068tulip")
    theirs.locator("a[href='partner.ipynb']").first.dispatch_event("click")
    expect(theirs.locator(".hk-stops")).to_be_visible()
    expect(theirs.locator(SOLVED)).to_have_count(0)
    assert complaints == []
    assert theirs.goto(f"{hub.address}/user/{mine.name}/voila/render/en/progress.ipynb").status == 403
    complaints.clear()

    def may_read(pupil):
        return subprocess.run(["runuser", "-u", pupil.name, "--", "cat", progress], capture_output=True).returncode == 0

    assert (may_read(mine), may_read(other)) == (True, False)


def test_an_idle_server_stops_and_its_page_starts_it_again(hub, pocketed):
    away = hub.pupils[2]
    wait_until(lambda: f"User {away.name} server stopped" in hub.server.output, "the idle server has stopped")
    assert hub.processes(away) == []
    with pocketed.expect_navigation():
        pocketed.evaluate("delete document.hidden")
    expect(pocketed.locator(CARD).first).to_be_visible()
    assert hub.processes(away)
