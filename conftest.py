"""What every test shares. It stands here, above tests/ and lessons/, so that it reaches the notebooks too."""

import os
import subprocess
import tempfile

import pytest
from hypothesis import HealthCheck, settings
from uv import find_uv_bin

from hokm_tutor.display.live import LIVE, STAND_IN
from hokm_tutor.learner.home import HOME_VARIABLE, LESSONS_VARIABLE

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

_SCRATCH = pytest.StashKey[str]()


def pytest_configure(config):
    scratch = tempfile.TemporaryDirectory(prefix="hokm-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)
    config.stash[_SCRATCH] = os.environ[HOME_VARIABLE] = scratch.name


def pytest_collectstart(collector):
    """nbval compares a cell's output as it would be saved. tests/widgets/test_pages.py checks the rest."""
    if collector.path.suffix == ".ipynb":
        collector.sanitize_patterns[LIVE] = STAND_IN


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """An empty learner's folder for each test. A hook, because a notebook's kernel is started outside any fixture."""
    os.environ.pop(LESSONS_VARIABLE, None)
    os.environ[HOME_VARIABLE] = tempfile.mkdtemp(dir=item.config.stash[_SCRATCH])


@pytest.fixture(scope="session")
def lacking():
    """Call it with what this computer lacks for a test. The test skips, except in CI, which must have everything."""
    return pytest.fail if os.environ.get("HOKM_TUTOR_NEED_ALL") else pytest.skip


@pytest.fixture(scope="session")
def package_index(lacking):
    asked = subprocess.run([find_uv_bin(), "pip", "compile", "--no-cache", "-"], input=b"pip", capture_output=True)
    if asked.returncode:
        lacking("the package index is out of reach")
