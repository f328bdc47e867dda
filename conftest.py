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

CORE_LESSONS = ("following-suit", "cutting", "counting", "signalling")
_SCRATCH = pytest.StashKey[str]()


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="run only the tests that a plain run leaves out")


def _names_its_tests(config):
    return config.args_source is pytest.Config.ArgsSource.ARGS or config.option.keyword


def pytest_xdist_auto_num_workers(config):
    """For a few named tests, starting workers costs more than it saves."""
    return 0 if _names_its_tests(config) else None


def pytest_report_header(config):
    return "the quick tests; --slow runs the rest" if config.option.markexpr == "not slow" else []


def pytest_configure(config):
    if config.option.slow:
        config.option.markexpr = "slow"
    elif not (_names_its_tests(config) or config.option.markexpr):
        config.option.markexpr = "not slow"

    # The workers already fill the cores, and hundreds of kernels must not each compile what they import.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", PYTHONDONTWRITEBYTECODE="")
    scratch = tempfile.TemporaryDirectory(prefix="hokm-tests-", ignore_cleanup_errors=True)
    config.add_cleanup(scratch.cleanup)
    config.stash[_SCRATCH] = os.environ[HOME_VARIABLE] = scratch.name


def pytest_collectstart(collector):
    if collector.path.suffix == ".ipynb":
        # nbval compares a cell's output as it would be saved. tests/widgets/test_pages.py checks the rest.
        collector.sanitize_patterns[LIVE] = STAND_IN
        if collector.path.parent.name != "en" and collector.path.stem not in CORE_LESSONS:
            collector.add_marker("slow")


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
