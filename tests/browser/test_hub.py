"""hub/jupyterhub_config.py on a real hub, with two pupils."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools.scratch_hub import scratch_hub, what_is_missing

pytestmark = pytest.mark.skipif(
    not os.environ.get("HOKM_TUTOR_TEST_HUB"), reason="makes and removes Linux accounts: set HOKM_TUTOR_TEST_HUB=1"
)
SOLVED = ".hk-stop[data-solved]"


@pytest.fixture(scope="module")
def hub():
    assert what_is_missing() is None
    with scratch_hub(2) as running:
        yield running


def log_in(page, address, name, password):
    page.goto(address)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()


def test_a_class_answers_at_once_and_nothing_is_lost(hub):
    from tools.hub_load import run_class  # needs the hub's own libraries

    first, second = run_class(hub, hub.pupils, think=0)
    assert [(len(outcome.answers), outcome.all_kept) for outcome in (first, second)] == [(20, True)] * 2
    assert [answer.drill for answer in first.answers] != [answer.drill for answer in second.answers]


def test_a_pupil_logs_in_and_plays_and_no_other_can_read_their_progress(hub, new_page, solve_drills, complaints):
    mine, other = hub.pupils
    page = new_page()
    log_in(page, hub.address, mine.name, mine.password)
    expect(page.locator("button[data-card]:enabled").first).to_be_visible()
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
