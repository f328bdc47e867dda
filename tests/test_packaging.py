"""A wheel and a git address both install, and run away from the checkout.

The new environment borrows this one's libraries, so that nothing is downloaded; the tutor itself it does not borrow.
"""

import os
import site
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from uv import find_uv_bin

from tools.driving import PATIENCE_SECONDS, Server

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture
def git_address():
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


def test_the_wheel_carries_the_course_and_no_tools(wheel):
    carried = set(zipfile.ZipFile(wheel).namelist())
    course = [*ROOT.glob("lessons/*/*.ipynb"), *ROOT.glob("exercises/**/*.*")]
    assert {file.relative_to(ROOT).parts[0] for file in course} == {"lessons", "exercises"}
    assert {f"hokm_tutor/shipped/{file.relative_to(ROOT).as_posix()}" for file in course} <= carried
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in carried)
    assert all(name.startswith("hokm_tutor") for name in carried)


@pytest.mark.parametrize("source", ["wheel", "git_address"])
def test_it_installs_and_serves_elsewhere(source, request, tmp_path):
    prefix = tmp_path / "environment"
    venv.create(prefix, symlinks=os.name != "nt")
    programs = prefix / ("Scripts" if os.name == "nt" else "bin")
    python = programs / "python"
    own_libraries = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"))
    (own_libraries / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    install = ["pip", "install", "--no-cache", "--no-index", "--no-deps", "--no-build-isolation", "--python", prefix]
    run(find_uv_bin(), *install, request.getfixturevalue(source), cwd=tmp_path)

    where = "from hokm_tutor.course.folders import exercises_folder; print(exercises_folder())"
    assert Path(run(python, "-c", where, cwd=tmp_path)).is_relative_to(prefix.resolve())
    assert (prefix / "etc/jupyter/jupyter_server_config.d/hokm-tutor.json").exists()

    command = [programs / "hokm-tutor", "--no-browser", "--port", "0"]
    with Server(command, tmp_path / "home", JUPYTER_PATH=str(Path(sys.prefix, "share/jupyter"))) as server:
        fetch = build_opener(ProxyHandler({})).open
        for address in (server.address, server.url("cutting", "fa"), server.url("match", "he")):
            page = fetch(address, timeout=PATIENCE_SECONDS).read().decode()
            assert "model_id" in page
            assert 'class="trouble" role="alert"' not in page, server.output
