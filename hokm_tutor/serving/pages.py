"""The course as web pages: Voilà, for one learner, kept to this machine."""

import asyncio
import logging
import os
import socket
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from jupyter_server.services.contents.filemanager import FileContentsManager
from tornado.httpserver import HTTPServer
from tornado.web import Application, ErrorHandler, RedirectHandler, RequestHandler
from traitlets.config import Config
from voila.app import Voila

from hokm_tutor.serving.kernels import ReadyKernels, ThisPython
from hokm_tutor.serving.listening import (
    CONTENT_POLICY,
    LOOPBACK,
    FromElsewhere,
    announce,
    open_in_browser,
    stop_signal,
    take_port,
    use_standard_file_types,
)
from hokm_tutor.serving.notebooks import english_for, own_notebook, switch_language
from hokm_tutor.serving.rendering import page_routes, start_page, trouble_page

USUAL_PORT = 8866
IDLE_SECONDS = 60


def serve_pages(
    notebooks: Path, *, lang: str, port: int | None, open_browser: bool, idle_seconds: int = IDLE_SECONDS
) -> None:
    """Serve `notebooks/<lang>/*.ipynb` until told to stop. A kernel with no page goes after `idle_seconds`."""
    with take_port(USUAL_PORT if port is None else port) as listener, tempfile.TemporaryDirectory() as scratch:
        # The user's own Jupyter and IPython settings are for their own work, and could break the pages.
        for variable in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
            os.environ[variable] = scratch
        # Tornado would log every refused or mistyped address.
        logging.getLogger("tornado").setLevel(logging.ERROR)
        voila = Voila.instance(config=_config(notebooks, idle_seconds), connection_dir=scratch)
        voila.initialize([])
        use_standard_file_types()
        asyncio.run(_serve(voila, listener, lang=lang, asked=port, open_browser=open_browser))


async def _serve(voila: Voila, listener: socket.socket, *, lang: str, asked: int | None, open_browser: bool) -> None:
    stopping = stop_signal()
    server = HTTPServer(_application(voila, lang))
    server.add_socket(listener)
    try:
        voila.kernel_manager.prepare_spare()
        port = listener.getsockname()[1]
        address = f"http://{LOOPBACK}:{port}/"
        announce(address, lang=lang, asked=asked, port=port)
        if open_browser:
            open_in_browser(address)
        await stopping.wait()
    finally:
        logging.disable()  # pages that are cut off in mid-load have nothing useful to say
        server.stop()
        await voila.kernel_manager.close()


def _config(notebooks: Path, idle_seconds: int) -> Config:
    config = Config()
    config.Voila.update(root_dir=str(notebooks), config_file_paths=[], log_level=logging.ERROR)
    config.VoilaConfiguration.update(multi_kernel_manager_class=ReadyKernels, kernel_spec_manager_class=ThisPython)
    config.MappingKernelManager.update(cull_idle_timeout=idle_seconds, cull_interval=max(1, idle_seconds // 4))
    return config


def _application(voila: Voila, lang: str) -> Application:
    voila.app = application = Application(**voila.init_settings(), headers={"Content-Security-Policy": CONTENT_POLICY})
    application.settings["contents_manager"] = _WithStandIns(parent=voila)
    routes: list[Any] = [
        (FromElsewhere(names=(LOOPBACK, "localhost")), ErrorHandler, {"status_code": 403}),
        ("/", RedirectHandler, {"url": start_page(lang), "permanent": False}),
        *page_routes("/", lang),
        *(route for route in voila.init_handlers() if route[0].startswith("/api/kernels/")),
        (".*", _NoSuchPage, {"lang": lang}),
    ]
    application.add_handlers(".*", routes)
    return application


class _WithStandIns(FileContentsManager):
    def get(self, path: str, *args: Any, **options: Any) -> Any:
        if own := own_notebook(Path(path)):
            return {"type": "notebook", "content": nbformat.from_dict(own)}  # type: ignore[no-untyped-call]
        english = english_for(Path(self.root_dir), Path(path))
        model = super().get(english.as_posix() if english else path, *args, **options)  # type: ignore[no-untyped-call]
        if english:
            switch_language(model["content"], Path(path).parent.name)
        return model


class _NoSuchPage(RequestHandler):
    def initialize(self, lang: str) -> None:
        self._lang = lang

    def prepare(self) -> None:
        self.set_status(404)
        self.finish(trouble_page("/", self._lang, 404))
