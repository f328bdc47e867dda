"""Set up Hokm Tutor in .venv, if that is not done yet, and start it. Needs nothing but Python.

python run.py [ARGUMENTS]         the same as `hokm-tutor [ARGUMENTS]`
python run.py test [ARGUMENTS]    all the tests; the arguments go to pytest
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
# In their own order the long browser tests start early, and the short notebooks fill the end.
PYTEST = ["pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadscope", "--no-loadscope-reorder"]


def works(*arguments: str) -> bool:
    return PYTHON.exists() and subprocess.run([str(PYTHON), *arguments], capture_output=True).returncode == 0


def set_up(extras: str) -> None:
    """Install once, and again when the requirements change or the folder has moved."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT) + extras.encode())
    done = VENV / f"installed-{wanted.hexdigest()[:16]}"
    if done.exists() and PYTHON.exists():
        return
    print("Setting up Hokm Tutor. This takes a minute or two, the first time only.", file=sys.stderr, flush=True)
    if not works("-m", "pip", "--version") and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python could not make its environment. On Debian or Ubuntu: sudo apt install python3-venv")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.call([str(PYTHON), *install], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed, as shown above. It needs the internet; run this again to carry on.")
    done.touch()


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
        become([*PYTEST, *arguments[1:]])
    else:
        set_up("[site]" if arguments[:1] == ["site"] else "")
        become(["hokm_tutor", *arguments])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
