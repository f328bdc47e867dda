"""The advice for a deal that needs DDS names a real package, and the Python that is running."""

import shlex
import sys

import pytest

from hokm_tutor.analysis import dds

PYTHON = "/my games/.venv/bin/python"


@pytest.mark.parametrize(
    "has_pip, command",
    [
        (True, [PYTHON, "-m", "pip", "install", "endplay"]),
        (False, ["uv", "pip", "install", "--python", PYTHON, "endplay"]),
    ],
)
def test_the_advice_installs_into_this_python(monkeypatch, has_pip, command):
    monkeypatch.setattr(sys, "executable", PYTHON)
    monkeypatch.setattr(dds, "find_spec", lambda _: has_pip)
    assert shlex.split(dds.install_command()) == command
