"""run.py installs once, and then only starts the tutor. It mends an environment whose Python has changed."""

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from uv import find_uv_bin

import run

ROOT = Path(__file__).parent.parent
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="stands in for other systems with Linux's own means")


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """What run.py has Python do, in a project whose environment is real but empty, as uv makes it."""
    asked = []
    (tmp_path / "pyproject.toml").touch()
    monkeypatch.setattr(run, "PYTHON", tmp_path / run.PYTHON.relative_to(run.ROOT))
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "ROOT", tmp_path)

    def make(clear):
        venv.create(run.VENV, symlinks=os.name != "nt", clear=clear)

    def call(command, **_):
        asked.append(command)
        if "venv" in command:
            make("--clear" in command)
        return 0

    make(clear=False)
    monkeypatch.setattr(run.subprocess, "call", call)
    return asked


def installed(commands):
    return [command[-1] for command in commands if "install" in command]


def test_it_installs_again_only_for_new_requirements(commands, tmp_path):
    for extras in ("", "", "[test]", "[test]", ""):
        run.set_up(extras)
    assert installed(commands) == [".", ".[test]"]
    (tmp_path / "pyproject.toml").write_text("changed")
    run.set_up("")
    assert installed(commands) == [".", ".[test]", "."]


def test_a_failed_install_names_both_causes_and_is_tried_again(commands, monkeypatch):
    with monkeypatch.context() as failing, pytest.raises(SystemExit, match=r"(?s)internet.*not built for this"):
        failing.setattr(run.subprocess, "call", lambda command, **_: "install" in command)
        run.set_up("")
    run.set_up("")
    assert installed(commands) == ["."]


def python_is_removed():
    run.PYTHON.unlink()
    run.PYTHON.symlink_to(run.ROOT / "gone")


def python_is_another_version():
    folder = run.libraries().parent
    folder.rename(folder.with_name("python3.0"))


def python_cannot_start():
    (run.libraries() / "unreadable.pth").write_text("import os; os._exit(1)")


@linux_only
@pytest.mark.parametrize("change", [python_is_removed, python_is_another_version, python_cannot_start])
def test_only_a_dead_environment_is_made_afresh(commands, change):
    (kept := run.VENV / "added-by-hand").touch()
    run.set_up("")
    assert kept.exists()
    change()
    run.set_up("")
    assert installed(commands) == [".", "."]
    assert not kept.exists()


@pytest.fixture
def hebrew_code_page(tmp_path, lacking):
    """The variables under which Python reads text as it does on Hebrew Windows."""
    if not (shutil.which("localedef") and Path("/usr/share/i18n/locales/he_IL").exists()):
        lacking("making a locale needs Debian's package locales")
    subprocess.run(["localedef", "-i", "he_IL", "-f", "CP1255", tmp_path / "he_IL.CP1255"], check=True)
    return {**os.environ, "LOCPATH": str(tmp_path), "LC_ALL": "he_IL.CP1255", "PYTHONUTF8": "0", "PYTHONPATH": ""}


def small_clone(clone):
    """The real build settings, with none of the game's dependencies and a tutor that only says where it runs."""
    for folder in ("hokm_tutor/serving", "lessons", "exercises"):
        (clone / folder).mkdir(parents=True)
    for name in ("run.py", "README.md", "LICENSE", "hokm_tutor/serving/saving.json"):
        shutil.copy(ROOT / name, clone / name)
    settings = re.sub(
        r'(?m)^(    "(?!editables)|(dds|hub|site|test) = ).*\n', "", (ROOT / "pyproject.toml").read_text("utf-8")
    )
    (clone / "pyproject.toml").write_text(settings, "utf-8")
    (clone / "hokm_tutor/__init__.py").touch()
    (clone / "hokm_tutor/__main__.py").write_text("import locale; print(locale.getencoding(), __file__)")
    return clone


@pytest.mark.usefixtures("package_index")
def test_uv_runs_a_clone_too(tmp_path):
    clone = small_clone(tmp_path / "clone")
    command = [find_uv_bin(), "run", "--python", sys.executable, "python", "-I", "-m", "hokm_tutor"]
    done = subprocess.run(command, cwd=clone, capture_output=True, text=True)
    assert str(clone / "hokm_tutor") in done.stdout, done.stderr


@pytest.mark.slow
@linux_only
@pytest.mark.usefixtures("package_index")
def test_a_clone_under_a_hebrew_name_starts_and_outlives_its_python(tmp_path, hebrew_code_page):
    clone = small_clone(tmp_path / os.fsdecode("שולחן".encode("cp1255")))  # in UTF-8, its last letter is not CP1255

    def start():
        command = [sys.executable, clone / "run.py"]
        done = subprocess.run(command, cwd=tmp_path, env=hebrew_code_page, capture_output=True, encoding="cp1255")
        assert re.fullmatch(r"CP1255 .*/שולחן/hokm_tutor/__main__.py\n", done.stdout), done.stderr
        return "Setting up" in done.stderr

    assert [start(), start()] == [True, False]
    for python in (clone / ".venv/bin").glob("python*"):
        python.unlink()
        python.symlink_to(tmp_path / "gone")
    assert start()
