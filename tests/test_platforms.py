"""Other computers can install the tutor with no compiler. This resolves their packages; it runs none of them."""

import subprocess
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from uv import find_uv_bin

PYPROJECT = Path(__file__).parent.parent / "pyproject.toml"
ARM_WINDOWS = "aarch64-pc-windows-msvc"
COMPUTERS = [
    ("x86_64-apple-darwin", "3.11"),
    ("x86_64-apple-darwin", "3.14"),
    (ARM_WINDOWS, "3.12"),
    (ARM_WINDOWS, "3.14"),
    ("aarch64-apple-darwin", "3.14"),
    ("x86_64-pc-windows-msvc", "3.14"),
]


def resolve(platform, python, *options):
    target = ["--python-platform", platform, "--python-version", python, "--extra", "site"]
    command = [find_uv_bin(), "pip", "compile", PYPROJECT, "--no-header", "--no-annotate", *target, *options]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


def resolve_both_ways(*computer):
    return resolve(*computer, "--only-binary=:all:"), resolve(*computer)


@pytest.fixture(scope="module")
def resolved(package_index):
    """All at once, since the time goes in waiting for the index."""
    with ThreadPoolExecutor(len(COMPUTERS)) as pool:
        return {computer: pool.submit(resolve_both_ways, *computer) for computer in COMPUTERS}


@pytest.mark.slow
@pytest.mark.parametrize("platform, python", COMPUTERS)
def test_every_dependency_has_a_wheel(resolved, platform, python):
    as_run_py_does, newest = resolved[platform, python].result()
    assert any(pin.startswith("uharfbuzz==") for pin in as_run_py_does) == (platform != ARM_WINDOWS)
    # `uv run` and plain pip take the newest release, wheel or not.
    assert newest - as_run_py_does == set(), f"hold these back for {platform} in pyproject.toml"


@pytest.mark.parametrize("library, untried", [("fpdf2", "2.9.1"), ("voila", "0.6")])
def test_a_library_whose_insides_we_use_cannot_move_on_untried(library, untried):
    wanted = map(Requirement, tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]["dependencies"])
    assert untried not in next(each for each in wanted if each.name == library).specifier
