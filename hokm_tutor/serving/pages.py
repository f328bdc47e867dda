"""The course as web pages: Voilà, with the tutor's own template, kept to this machine."""

import asyncio
import logging
import os
import socket
import tempfile
import threading
import webbrowser
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher
from tornado.web import Application, ErrorHandler, RedirectHandler, RequestHandler, StaticFileHandler
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from hokm_tutor.locales import LANGUAGES, RIGHT_TO_LEFT, catalogue
from hokm_tutor.serving.kernels import ReadyKernels, ThisPython
from hokm_tutor.serving.listening import CONTENT_POLICY, LOOPBACK, announce, on_stop_signal, take_port

USUAL_PORT = 8866
IDLE_SECONDS = 60
_PAGE_FILES = Path(__file__).parent / "page"
_EXTENSIONS = ["@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8", "anywidget"]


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
        voila = Voila(config=_config(notebooks, idle_seconds), connection_dir=scratch)
        voila.initialize([])
        voila.template_paths.insert(0, str(_PAGE_FILES))
        asyncio.run(_serve(voila, listener, lang=lang, asked=port, open_browser=open_browser))


async def _serve(voila: Voila, listener: socket.socket, *, lang: str, asked: int | None, open_browser: bool) -> None:
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    on_stop_signal(lambda: loop.call_soon_threadsafe(stopping.set))
    server = HTTPServer(_application(voila, lang))
    server.add_socket(listener)
    try:
        voila.kernel_manager.prepare_spare()
        port = listener.getsockname()[1]
        address = f"http://{LOOPBACK}:{port}/"
        announce(address, lang=lang, asked=asked, port=port)
        if open_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        await stopping.wait()
    finally:
        logging.disable()  # pages that are cut off in mid-load have nothing useful to say
        server.stop()
        await voila.kernel_manager.close()


def _config(notebooks: Path, idle_seconds: int) -> Config:
    config = Config()
    config.Voila.update(root_dir=str(notebooks), config_file_paths=[], log_level=logging.ERROR)
    config.VoilaConfiguration.update(
        multi_kernel_manager_class=ReadyKernels,
        kernel_spec_manager_class=ThisPython,
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_allowlist=_EXTENSIONS,
        page_config_hook=_page_config,
    )
    config.MappingKernelManager.update(cull_idle_timeout=idle_seconds, cull_interval=max(1, idle_seconds // 4))
    return config


def _page_config(config: dict[str, Any], *, notebook_path: str, **_: object) -> dict[str, Any]:
    """Add what the template needs to speak the language of the notebook's folder."""
    return config | {
        "disabledExtensions": ["@jupyterlab/mathjax-extension"],  # 800 KB of script, and no lesson has formulas
        "tutor": _language(notebook_path.partition("/")[0]),
    }


def _language(name: str) -> dict[str, Any]:
    lang = name if name in LANGUAGES else "en"
    return {"lang": lang, "dir": "rtl" if lang in RIGHT_TO_LEFT else "ltr", "words": catalogue(lang, "serving")["page"]}


def _application(voila: Voila, lang: str) -> Application:
    settings = voila.init_settings()
    settings.update(
        headers={"Content-Security-Policy": CONTENT_POLICY},
        tutor_lang=lang,
        default_handler_class=_NoSuchPage,
    )
    application = Application(**settings)
    voila.app = application
    routes: list[Any] = [
        (_FromElsewhere(), ErrorHandler, {"status_code": 403}),
        (r"/", RedirectHandler, {"url": f"/voila/render/{lang}/start.ipynb", "permanent": False}),
        (r"/favicon\.ico", RedirectHandler, {"url": "/tutor/icon.svg", "permanent": False}),
        (r"/tutor/(\w+\.(?:css|js|svg))", _PageFile, {"path": str(_PAGE_FILES)}),
    ]
    for pattern, handler, *options in voila.init_handlers():
        if handler is TornadoVoilaHandler:
            routes.append((r"/voila/render/(\w+/[\w-]+\.ipynb)", _Lesson, *options))
        elif pattern.startswith(("/api/kernels/", "/voila/api/shutdown/", "/voila/static/", "/voila/labextensions/")):
            routes.append((pattern, handler, *options))
    application.add_handlers(".*", routes)
    return application


class _FromElsewhere(Matcher):
    """Matches what another site has the browser ask for, by its own name or by one rebound to this machine."""

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        headers = request.headers
        by_our_name = request.host_name in (LOOPBACK, "localhost")
        own_origin = f"{request.protocol}://{request.host}"
        embedded = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and (
            headers.get("Sec-Fetch-Dest") != "document"
        )
        return None if by_our_name and headers.get("Origin", own_origin) == own_origin and not embedded else {}


class _PageFile(StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")  # or an upgrade would be shown in the old style


class _NoSuchPage(RequestHandler):
    def prepare(self) -> None:
        self.send_error(404)

    def write_error(self, status_code: int, **_: Any) -> None:
        template = self.settings["voila_jinja2_env"].get_template("trouble.html.j2")
        self.finish(template.render(tutor=_language(self.settings["tutor_lang"]), missing=status_code == 404))


class _Lesson(TornadoVoilaHandler):  # type: ignore[misc]
    write_error = _NoSuchPage.write_error

    async def get(self, path: str) -> None:
        self.xsrf_token  # noqa: B018 - sets the cookie with which a closing page ends its kernel
        await super().get(path)
