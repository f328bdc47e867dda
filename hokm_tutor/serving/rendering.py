"""A notebook as a web page: Voilà with the tutor's template, for one learner or for a pupil on a hub."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from jupyter_server.base.handlers import FileFindHandler
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from tornado.web import RedirectHandler, RequestHandler, StaticFileHandler, authenticated
from traitlets.config import Config
from voila.configuration import VoilaConfiguration
from voila.paths import collect_static_paths, collect_template_paths
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.static_file_handler import MultiStaticFileHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.utils import get_voila_labextensions_path

from hokm_tutor.learner import tab
from hokm_tutor.locales import LANGUAGES, catalogue, language

PAGE_FILES = Path(__file__).parent / "page"
_TEMPLATE_FAMILY = (["voila", "nbconvert"], "lab")
_EXTENSIONS = ["@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets-manager8", "anywidget"]


def start_page(lang: str) -> str:
    return page_address(lang, "start")


def page_address(lang: str, name: str) -> str:
    return f"/voila/render/{lang}/{name}.ipynb"


def page_routes(base: str, lang: str, *, beside_lab: bool = False) -> list[tuple[Any, ...]]:
    """All that the pages ask of a server whose addresses begin with `base`, but for the kernels' own."""
    config = Config()
    config.VoilaConfiguration.update(
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_allowlist=_EXTENSIONS,
        page_config_hook=partial(_page_config, beside_lab=beside_lab),
        prelaunch_hook=_hand_over_query,
    )
    config.TemplateExporter.filters = {"started": _started}
    rendering = {
        "template_paths": [str(PAGE_FILES), *collect_template_paths(*_TEMPLATE_FAMILY, prune=True)],
        "config": config,
        "voila_configuration": VoilaConfiguration(config=config),
        "lang": lang,
    }
    return [
        (rf"{base}voila/render/([\w-]+/[\w-]+\.ipynb)", _Page, rendering),
        (rf"{base}voila/api/shutdown/(.*)", VoilaShutdownKernelHandler),
        (rf"{base}voila/static/(.*)", MultiStaticFileHandler, {"paths": collect_static_paths(*_TEMPLATE_FAMILY)}),
        (rf"{base}voila/labextensions/(.*)", FileFindHandler, {"path": get_voila_labextensions_path()}),
        *file_routes(base),
    ]


def file_routes(base: str) -> list[tuple[Any, ...]]:
    return [
        (rf"{base}tutor/(\w+\.(?:css|js|svg))", _PageFile, {"path": str(PAGE_FILES)}),
        (rf"{base}favicon\.ico", RedirectHandler, {"url": f"{base}tutor/icon.svg", "permanent": False}),
    ]


def trouble_page(base: str, lang: str, status: int) -> str:
    template = Environment(loader=FileSystemLoader(PAGE_FILES)).get_template("trouble.html.j2")
    return template.render(tutor=for_template(base, lang), missing=status == 404)


def for_template(base: str, lang: str) -> dict[str, Any]:
    direction = language(lang).direction
    return {"base": base, "lang": lang, "dir": direction, "words": catalogue(lang, "serving")["page"]}


def _page_config(
    config: dict[str, Any], *, base_url: str, notebook_path: str, beside_lab: bool, **_: object
) -> dict[str, Any]:
    lab = f"{base_url}lab/tree/{notebook_path}" if beside_lab else None
    folder = notebook_path.partition("/")[0]
    return config | {
        "disabledExtensions": ["@jupyterlab/mathjax-extension"],  # 800 KB of script, and no lesson has formulas
        "fullMathjaxUrl": None,  # any other value has Voilà fetch the old MathJax from the internet
        "mathjaxConfig": None,
        "tutor": for_template(base_url, folder if folder in LANGUAGES else "en") | {"lab": lab},
    }


def _hand_over_query(handler: RequestHandler, *, notebook: NotebookNode, **_: object) -> None:
    """Voilà puts the query in a new kernel's environment, but a spare kernel was started before there was one."""
    module = f"__import__('importlib').import_module({tab.__name__!r})"
    code = f"print({module}.arrive({handler.request.query!r}, is_page=True))"
    notebook.cells.insert(0, new_code_cell(code, metadata={"tells_owner": True}))  # type: ignore[no-untyped-call]


async def _started(notebook: NotebookNode, start: Callable[[NotebookNode], Awaitable[str]]) -> str | None:
    """The kernel's id, or `None` if it died at birth. Left to Voilà, that page would load for ever."""
    try:
        return await start(notebook)
    except RuntimeError as error:
        logging.getLogger(__name__).error("A page's kernel did not start: %s", error)
        return None


class _PageFile(StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")  # or an upgrade would be shown in the old style


class _Page(TornadoVoilaHandler):  # type: ignore[misc]
    def initialize(self, *, lang: str, **rendering: Any) -> None:
        super().initialize(**rendering)
        self._lang = lang

    @authenticated  # Voilà's own check returns nothing to await when it sends a pupil to log in
    async def get(self, path: str) -> None:
        self.xsrf_token  # noqa: B018 - sets the cookie with which a closing page ends its kernel
        await super().get(path)

    def write_error(self, status_code: int, **_: Any) -> None:
        self.finish(trouble_page(self.base_url, self._lang, status_code))
