"""A plain run and `--slow` share the tests between them, and a test that is named simply runs."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.locales.whole import WHOLE

ROOT = Path(__file__).parent.parent
SAMPLE = ("lessons", "tests/test_layers.py", "tests/test_packaging.py")


def files_run_by(*arguments):
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "-o", f"testpaths={' '.join(SAMPLE)}"]
    done = subprocess.run([*command, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    return {line.partition("::")[0] for line in done.stdout.splitlines() if "::" in line}


@pytest.mark.slow
def test_nothing_is_left_out_or_run_twice():
    quick, slow, named = files_run_by(), files_run_by("--slow"), files_run_by(*SAMPLE)
    english = {f"lessons/en/{file.name}" for file in ROOT.glob("lessons/en/*.ipynb")}
    core = ("following-suit", "cutting", "counting", "signalling")
    assert quick == {"tests/test_layers.py", *english, *(f"lessons/{to}/{name}.ipynb" for to in WHOLE for name in core)}
    assert slow == named - quick
    assert {"lessons/he/start.ipynb", "tests/test_packaging.py"} <= slow
