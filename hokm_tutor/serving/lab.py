"""The learner's own notebooks in JupyterLab, ready to play."""

import asyncio
import logging
import os
import secrets
import threading
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from jupyter_server.serverapp import ServerApp
from traitlets.config import Config

from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.learner.home import learner_home
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.serving import saving
from hokm_tutor.serving.copies import Copies, copy_notebooks
from hokm_tutor.serving.kernels import ThisPython
from hokm_tutor.serving.lab_files import LAB_FILES, extension_options
from hokm_tutor.serving.listening import (
    CONTENT_POLICY,
    LOOPBACK,
    announce,
    on_stop_signal,
    take_port,
    use_standard_file_types,
)

USUAL_PORT = 8888
_BROWSER_STARTS_SECONDS = 120


def serve_lab(*, lang: str, port: int | None, open_browser: bool) -> None:
    """Bring the learner's copies up to date, and serve them until told to stop."""
    copies = own_copies()
    with take_port(USUAL_PORT if port is None else port) as probe:
        free_port = probe.getsockname()[1]
    start_page, token = f"/lab/tree/{lang}/start.ipynb", secrets.token_hex(24)
    server = ServerApp.instance(config=lab_config(copies, start_page))
    # As arguments, these outrank any Jupyter settings of the whole machine.
    server.initialize(
        [f"--ip={LOOPBACK}", f"--port={free_port}", f"--IdentityProvider.token={token}"], find_extensions=False
    )
    server.open_browser = False
    use_standard_file_types()  # after Jupyter, which reads the computer's table anew and corrects only two types
    logging.getLogger("tornado").setLevel(logging.ERROR)
    loop = server.io_loop.asyncio_loop  # type: ignore[attr-defined]
    on_stop_signal(lambda: asyncio.run_coroutine_threadsafe(_stop(server), loop))
    trust(server, copies)

    print(Message("serving.copies_at", folder=str(copies.folder)).text(lang))
    for name in copies.behind:
        print(Message("serving.copy_kept", name=name.as_posix()).text(lang))
    address = f"http://{LOOPBACK}:{server.port}{start_page}?token={token}"
    server.io_loop.add_callback(announce, address, lang=lang, asked=port, port=server.port)
    with ExitStack() as opening:
        if open_browser:
            server.io_loop.add_callback(_open_browser, address, opening)
            server.io_loop.call_later(_BROWSER_STARTS_SECONDS, opening.close)
        server.start()


def _open_browser(address: str, opening: ExitStack) -> None:
    """By way of a private file, since anyone on the machine can read a browser's arguments, and so the token.

    Jupyter's own such file is in a hidden folder. Ubuntu's browsers may read neither those nor /tmp.
    """
    with suppress(OSError):  # the address is printed too
        page = Path(opening.enter_context(TemporaryDirectory(prefix="hokm-tutor-", dir=Path.home())), "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0; url={address}">', encoding="utf-8")
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


async def _stop(server: ServerApp) -> None:
    logging.disable()  # tabs that are cut off have nothing useful to say
    kernels: Any = server.kernel_manager
    try:
        # Lab interrupts a kernel before it ends it, which makes one that is still starting print a traceback.
        for kernel in kernels.list_kernels():
            if kernel["execution_state"] == "starting":
                await kernels.shutdown_kernel(kernel["id"], now=True)
    finally:
        server.stop()


def own_copies() -> Copies:
    """Also gives this Lab settings, open tabs and trust of its own, apart from any other Jupyter of the user's."""
    home = learner_home()
    jupyter = home / "jupyter"
    os.environ.update(JUPYTER_CONFIG_DIR=str(jupyter / "config"), JUPYTER_DATA_DIR=str(jupyter / "data"))
    try:
        jupyter.mkdir(mode=0o700, parents=True, exist_ok=True)
        return copy_notebooks(lessons_folder(), home / "notebooks")
    except OSError as error:
        raise HokmError("serving.cannot_copy", folder=str(home), cause=error.strerror) from error


def trust(server: ServerApp, copies: Copies) -> None:
    for name in copies.written:
        notebook = nbformat.read(copies.folder / name, as_version=4)  # type: ignore[no-untyped-call]
        server.contents_manager.notary.sign(notebook)  # type: ignore[no-untyped-call]


def lab_config(copies: Copies, start_page: str) -> Config:
    for_extension = extension_options(copies.every)
    config = Config()
    config.ServerApp.update(
        root_dir=str(copies.folder),
        default_url=start_page,
        allow_root=True,
        log_level=logging.ERROR,
        kernel_spec_manager_class=ThisPython,
        jpserver_extensions={"jupyterlab": True, "jupyter_lsp": True, saving.__name__: True},
        tornado_settings={
            "headers": {"Content-Security-Policy": CONTENT_POLICY},
            "page_config_data": {"hokmTutor": for_extension, "buildAvailable": False, "buildCheck": False},
        },
    )
    config.LanguageServerManager.autodetect = False  # Lab asks for these, and looking for them takes seconds
    config.LabApp.update(
        app_settings_dir=str(LAB_FILES / "settings"),
        extra_labextensions_path=[str(LAB_FILES / "extensions")],
        extension_manager="readonly",
        log_level=logging.ERROR,
        news_url=None,
        check_for_updates_class="jupyterlab.NeverCheckForUpdate",
    )
    return config
