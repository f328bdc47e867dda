"""Set up Hokm Tutor in .venv, if that is not done yet, and start it. Needs nothing but Python.

python run.py [ARGUMENTS]         the same as `hokm-tutor [ARGUMENTS]`
python run.py test [ARGUMENTS]    the quick tests, or with --slow the rest; the arguments go to pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# With wheels only, pip takes an older release where the newest would need a compiler.
INSTALL = ["install", "--quiet", "--disable-pip-version-check", "--only-binary=:all:"]
NO_VENV = """Python could not make its environment, as shown above.
If it lacks ensurepip, on Debian or Ubuntu: sudo apt install python3-venv"""
NO_INSTALL = """The set-up failed, as shown above.
- If pip could not connect: the set-up needs the internet. Run this again to carry on.
- If it connected but found no version of a package: that one is not built for this computer and this Python.
  See "Which computers" in docs/running.md."""


def answer(*arguments: str) -> "bytes | None":
    """What the environment's Python prints, or `None` if it fails."""
    try:
        return subprocess.run([str(PYTHON), "-I", *arguments], capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return None


def libraries() -> "Path | None":
    """Where the environment keeps its packages. `None` once the Python that made it is gone or is another version."""
    printed = answer("-c", "import os, sysconfig; os.write(1, os.fsencode(sysconfig.get_path('purelib')))")
    folder = Path(os.fsdecode(printed or b"")).resolve()
    return folder if VENV.resolve() in folder.parents and folder.is_dir() else None


def set_up(extras: str) -> None:
    """Install once, and again when the requirements change, the folder has moved or Python was replaced."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + extras.encode())
    done, folder = f"installed-{wanted.hexdigest()[:16]}", libraries()
    if folder and (folder / done).exists():
        return
    print("Setting up Hokm Tutor. This takes a minute or two, and is not done each time.", file=sys.stderr, flush=True)
    if not (folder and answer("-m", "pip", "--version")):  # one that uv made has no pip
        afresh = [] if folder else ["--clear"]
        if subprocess.call([sys.executable, "-I", "-m", "venv", *afresh, str(VENV)]):
            sys.exit(NO_VENV)
    if subprocess.call([str(PYTHON), "-I", "-m", "pip", *INSTALL, "--editable", f".{extras}"], cwd=ROOT, stdout=2):
        sys.exit(NO_INSTALL)
    (libraries() / done).touch()


def become(arguments: "list[str]") -> None:
    """Hand over to the environment's Python, so that Ctrl-C and the exit status are its own."""
    command = [str(PYTHON), "-P", "-m", *arguments]  # -P: a random.py in the current folder must not hide Python's own
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec, and sends Ctrl-C to both processes
    sys.exit(subprocess.call(command))


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run by whichever Python the user has
        sys.exit(f"Hokm Tutor needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        os.chdir(ROOT)
        become(["pytest", *arguments[1:]])
    else:
        set_up("[site]" if arguments[:1] == ["site"] else "")
        become(["hokm_tutor", *arguments])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
