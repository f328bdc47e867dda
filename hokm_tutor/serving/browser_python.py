"""The static site's Python: Pyodide, and a wheel for everything that the course imports."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from hokm_tutor.course.folders import exercises_folder
from hokm_tutor.course.lessons.own import own_lessons
from hokm_tutor.learner.browser_home import OWN_LESSONS
from hokm_tutor.locales import HokmError

_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_LOCK = "pyodide-lock.json"
_FOR_THE_KERNEL = ("micropip", "ipython", "comm", "numpy")
_AS_INSTALLED = ("anywidget", "ipywidgets", "filelock", "fsrs", "chardet")  # a widget must match its copied script
_NEEDLESS = {"jedi", "parso", "pexpect", "ptyprocess", "colorama", "widgetsnbextension", "jupyterlab-widgets"}
_PACKAGE = Path(__file__).parent.parent
_NOT_FOR_A_BROWSER = {"cli", "serving", "shipped", "__pycache__"}


def gather_python(folder: Path, *, pyodide: str, kernel_wheels: Path) -> list[str]:
    """Fill `folder`, and return the names of its packages. Downloads with npm and pip."""
    folder.mkdir(parents=True)
    about = _fetch_runtime(folder, pyodide)
    target = ["--python-version", about["python"], "--platform", f"pyemscripten_{about['abi_version']}_wasm32"]
    wanted = [*_FOR_THE_KERNEL, *(f"{name}=={version(name)}" for name in _AS_INSTALLED)]
    run_step("pip", [sys.executable, "-m", "pip", "download", "--only-binary=:all:", *target, *wanted], folder)
    for wheel in folder.glob("*.whl"):
        if _name(wheel) in _NEEDLESS:
            wheel.unlink()
    for wheel in kernel_wheels.glob("*.whl"):
        if _name(wheel) not in _NEEDLESS:
            shutil.copy(wheel, folder)
    _write_wheel(folder, "hokm_tutor", version("hokm-tutor"), _tutor_files())
    # The kernel insists on this name, but completes code without it. The real one is 5 MB and seconds at each start.
    _write_wheel(folder, "jedi", "0", {})
    packages = {_name(wheel): _lock_entry(wheel) for wheel in sorted(folder.glob("*.whl"))}
    (folder / _LOCK).write_text(json.dumps({"info": about, "packages": packages}), encoding="utf-8")
    return list(packages)


def run_step(tool: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last_words = " ".join((done.stderr or done.stdout).strip().splitlines()[-3:])
        raise HokmError("serving.site.step_failed", tool=tool, cause=last_words)


def _fetch_runtime(folder: Path, pyodide: str) -> dict[str, str]:
    """Unpack Pyodide itself, and return what it says of its Python and platform."""
    if not (npm := shutil.which("npm")):
        raise HokmError("serving.site.needs_npm")
    run_step("npm", [npm, "pack", f"pyodide@{pyodide}"], folder)
    packed = folder / f"pyodide-{pyodide}.tgz"
    with tarfile.open(packed) as archive:
        for name in (*_RUNTIME, _LOCK):
            if member := archive.extractfile(f"package/{name}"):
                _write_runtime_file(folder / name, member.read())
    packed.unlink()
    return dict(json.loads((folder / _LOCK).read_bytes())["info"])


def _write_runtime_file(file: Path, content: bytes) -> None:
    """Browsers refuse a module that comes with no script type, and hosts such as nginx know none for `.mjs`."""
    if file.suffix == ".mjs":
        file, content = file.with_suffix(".js"), content.replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
    file.write_bytes(content)


def _tutor_files() -> dict[str, Path]:
    """The tutor as it is installed, since there may be no checkout to build a wheel from."""
    own = {f"hokm_tutor/{OWN_LESSONS}/{path.name}": path for path in own_lessons().values()}
    return own | {
        f"{place}/{file.relative_to(source).as_posix()}": file
        for source, place in ((_PACKAGE, "hokm_tutor"), (exercises_folder(), "hokm_tutor/shipped/exercises"))
        for file in sorted(source.rglob("*"))
        if file.is_file() and _NOT_FOR_A_BROWSER.isdisjoint(file.relative_to(source).parts)
    }


def _write_wheel(folder: Path, name: str, release: str, files: dict[str, Path]) -> None:
    with zipfile.ZipFile(folder / f"{name}-{release}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for place, file in files.items():
            wheel.writestr(place, file.read_bytes())
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {release}\n"
        wheel.writestr(f"{name}-{release}.dist-info/METADATA", metadata)


def _name(wheel: Path) -> str:
    return wheel.name.split("-")[0].lower().replace("_", "-")


def _lock_entry(wheel: Path) -> dict[str, object]:
    """Every package is loaded as the kernel starts, so none needs to list its imports or what it depends on."""
    return {
        "name": _name(wheel),
        "version": wheel.name.split("-")[1],
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }
