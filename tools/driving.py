"""Start the tutor and a browser as a learner would. The browser tests and the benchmark share this."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Browser, sync_playwright

BROWSER_VARIABLE = "HOKM_TUTOR_CHROMIUM"
PATIENCE_SECONDS = 120  # only a failure waits this long, and a busy machine must not look like one
TUTOR = (sys.executable, "-m", "hokm_tutor")
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")
_ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+\S*(?=\s)")
# This machine under a name that a browser distrusts, as it does a teacher's laptop. No other name is looked up at all.
LAPTOP = "laptop.test"
_NAMES = f"MAP {LAPTOP} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
_SWITCHES = ["--disable-gpu", "--disable-quic", "--no-proxy-server", f"--host-resolver-rules={_NAMES}"]

T = TypeVar("T")


def find_chromium() -> str | None:
    names = [os.environ[BROWSER_VARIABLE]] if os.environ.get(BROWSER_VARIABLE) else _BROWSERS
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def open_chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=find_chromium(), args=_SWITCHES, timeout=PATIENCE_SECONDS * 1000
        )


def wait_until(condition: Callable[[], T], what: str) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(0.1)
    return result


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def pages_command(notebooks: Path, **options: int) -> list[str]:
    """The command that serves any folder of notebooks as the course is served."""
    call = f"serve_pages(Path(sys.argv[1]), lang='en', port=0, open_browser=False, **{options})"
    imports = "import sys; from pathlib import Path; from hokm_tutor.serving.pages import serve_pages"
    return [sys.executable, "-c", f"{imports}; {call}", str(notebooks)]


class Server:
    """A command that is running and has printed its loopback address."""

    def __init__(self, command: Sequence[str], home: Path, **environment: str) -> None:
        self.home = home
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._log = Path(self._folder.name, "output")
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                command,
                cwd=self._folder.name,
                env={**os.environ, "HOKM_TUTOR_HOME": str(home), "PYTHONIOENCODING": "utf-8", **environment},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        try:
            self.address = wait_until(self._printed_address, "the server prints its address")
        except BaseException:
            self.close()
            raise
        self.port = urlsplit(self.address).port

    def _printed_address(self) -> str:
        if self.process.poll() is not None:
            raise RuntimeError(f"the server stopped:\n{self.output}")
        found = _ADDRESS.search(self.output)
        return found[0] if found else ""

    @property
    def output(self) -> str:
        return self._log.read_text(encoding="utf-8", errors="replace")

    def url(self, notebook: str = "start", lang: str = "en") -> str:
        """Where this server shows a notebook."""
        printed = urlsplit(self.address)
        view = "/lab/tree" if printed.path.startswith("/lab") else "/voila/render"
        return printed._replace(path=f"{view}/{lang}/{notebook}.ipynb").geturl()

    def kernels(self) -> list[psutil.Process]:
        """The running kernels, oldest first."""
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    found.append((child.create_time(), child.pid, child))
        return [child for *_, child in sorted(found)]

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_SECONDS)

    def close(self) -> None:
        try:
            self.stop()
        finally:
            self.process.kill()
            self._folder.cleanup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
