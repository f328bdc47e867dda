"""A JupyterHub on loopback from hub/jupyterhub_config.py, with pupils' accounts that are removed afterwards.

Needs root on Linux, and configurable-http-proxy on PATH. As on a real hub, the tutor is installed where every account
can run it, which a clone's own environment seldom is.
"""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from uv import find_uv_bin

from tools.driving import Server, wait_until

ROOT = Path(__file__).parent.parent
SYSTEM_PYTHON = "/usr/bin/python3"
CONFIG = """
load_subconfig({shipped!r})
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.PAMAuthenticator.allowed_groups = {{{group!r}}}
"""


class Pupil(NamedTuple):
    name: str
    password: str
    home: Path

    @property
    def learner_home(self) -> Path:
        return self.home / ".local/share/hokm-tutor"


class Hub(NamedTuple):
    address: str
    pupils: list[Pupil]
    server: Server

    def processes(self, pupil: Pupil) -> list[psutil.Process]:
        """The pupil's server and kernels."""
        found = []
        for process in psutil.Process(self.server.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if process.username() == pupil.name:
                    found.append(process)
        return found

    def megabytes(self, pupil: Pupil) -> float:
        return sum(process.memory_full_info().pss for process in self.processes(pupil)) / 1e6

    def errors(self) -> list[str]:
        """The pupils' servers and kernels write to the hub's log too."""
        return [line for line in self.server.output.splitlines() if line.startswith(("[E ", "[C ", "Traceback"))]


def what_is_missing() -> str | None:
    if not (shutil.which("useradd") and os.geteuid() == 0):
        return "making accounts needs root on Linux"
    missing = [program for program in ("configurable-http-proxy", SYSTEM_PYTHON) if not shutil.which(program)]
    return f"{missing[0]} is not installed" if missing else None


@contextmanager
def scratch_hub(pupils: int, more_config: str = "") -> Iterator[Hub]:
    with ExitStack() as undo:
        folder = Path(undo.enter_context(tempfile.TemporaryDirectory(prefix="hokm-hub-")))
        folder.chmod(0o755)
        python = _install(folder / "environment")
        group = f"hokm-{secrets.token_hex(3)}"
        _run("groupadd", group)
        undo.callback(_run, "groupdel", group)
        accounts = [_add_account(undo, f"{group}-{number}", group, folder) for number in range(1, pupils + 1)]

        with ExitStack() as probes:
            ports = [probes.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(3)]
        config = folder / "config.py"
        config.write_text(
            CONFIG.format(shipped=str(ROOT / "hub/jupyterhub_config.py"), ports=ports, group=group) + more_config
        )
        server = undo.enter_context(Server([python, "-m", "jupyterhub", "--config", config], folder))
        wait_until(lambda: "is now running" in server.output or server.process.poll(), "the hub runs")
        yield Hub(f"http://127.0.0.1:{ports[0]}", accounts, server)


def _install(environment: Path) -> Path:
    _run(find_uv_bin(), "venv", "--python", SYSTEM_PYTHON, environment)
    _run(find_uv_bin(), "pip", "install", "--compile-bytecode", "--python", environment, f"{ROOT}[hub]")
    return environment / "bin/python"


def _add_account(undo: ExitStack, name: str, group: str, folder: Path) -> Pupil:
    pupil = Pupil(name, secrets.token_hex(16), folder / name)
    _run("useradd", "--create-home", "--home-dir", pupil.home, "--gid", group, name)
    undo.callback(_run, "userdel", "--force", name)
    pupil.home.chmod(0o755)  # the worst case: some systems let everyone look into a home
    _run("chpasswd", text=f"{name}:{pupil.password}\n")
    return pupil


def _run(*command: str | Path, text: str = "") -> None:
    done = subprocess.run(command, input=text, capture_output=True, text=True, umask=0o022)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed: {done.stderr}")
