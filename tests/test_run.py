"""run.py installs once, and then only starts the tutor. `.ci/run` uses it for real."""

import pytest

import run


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """What pip is asked to install, in a project that already has an environment."""
    asked = []
    for name in ("pyproject.toml", "python"):
        (tmp_path / name).touch()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "works", lambda *_: True)
    monkeypatch.setattr(run.subprocess, "call", lambda command, **_: asked.append(command[-1]))
    return asked


def test_it_installs_again_only_for_new_requirements(installs, tmp_path):
    for extras in ("", "", "[test]", "[test]", ""):
        run.set_up(extras)
    assert installs == [".", ".[test]"]
    (tmp_path / "pyproject.toml").write_text("changed")
    run.set_up("")
    assert installs == [".", ".[test]", "."]


def test_a_failed_set_up_is_tried_again(installs, monkeypatch):
    with monkeypatch.context() as offline, pytest.raises(SystemExit, match="set-up failed"):
        offline.setattr(run.subprocess, "call", lambda *_, **__: 1)
        run.set_up("")
    run.set_up("")
    assert installs == ["."]
