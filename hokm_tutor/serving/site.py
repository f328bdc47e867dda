"""The course as a static site: JupyterLite, with its Python and all that it needs beside it."""

import json
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_path

from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.serving.browser_python import gather_python, run_step
from hokm_tutor.serving.lab_files import LAB_FILES, extension_options
from hokm_tutor.serving.notebooks import notebook_names, read_notebook

_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_KERNEL_SPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
# JupyterLite's front page forwards without the query, which may hold a class code. Lab reads that page too, as data.
_KEEP_QUERY = "<script>stop(); location.replace(`lab/index.html${location.search}`)</script>"
_ICON = '<link rel="icon" href="{}favicon.ico">'  # or a browser asks the web host for one


def build_site(folder: Path, *, lang: str) -> None:
    """Build into a new or empty folder. A build that fails leaves it as it was."""
    try:
        if folder.exists() and any(folder.iterdir()):
            raise HokmError("serving.site.not_empty", folder=str(folder))
        if not all(map(find_spec, ("jupyterlite_pyodide_kernel", "pip"))):
            raise HokmError("serving.site.needs_extra")
        folder.absolute().parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.absolute().parent, prefix=".hokm-site-") as scratch:
            shutil.copytree(_build(Path(scratch), lang), folder, dirs_exist_ok=True)
    except OSError as error:
        raise HokmError("serving.site.cannot_write", folder=str(folder), cause=error.strerror or str(error)) from error


def _build(scratch: Path, lang: str) -> Path:
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

    python, source, site = scratch / "pyodide", scratch / "source", scratch / "site"
    packages = gather_python(python, pyodide=PYODIDE_VERSION, kernel_wheels=_extension(_KERNEL) / "static/pypi")
    notebooks = notebook_names(lessons_folder())
    for name in notebooks:
        # This joins a saved output's lines, between which JupyterLite would put commas.
        notebook = nbformat.v4.to_notebook(read_notebook(lessons_folder(), name))  # type: ignore[no-untyped-call]
        notebook["metadata"]["kernelspec"] = _KERNEL_SPEC
        _write_json(source / "files" / name, notebook)
    shutil.copyfile(LAB_FILES / "settings/overrides.json", source / "overrides.json")
    extensions = [*map(_extension, _EXTENSIONS), LAB_FILES / "extensions/hokm-tutor"]
    build = {
        "apps": ["lab"],
        "output_dir": str(site),
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "federated_extensions": list(map(str, extensions)),
    }
    _write_json(source / "jupyter_lite_config.json", {"LiteBuildConfig": build})
    _write_json(source / "jupyter-lite.json", {"jupyter-config-data": _page_config(notebooks, packages, lang)})
    run_step("JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], source)
    shutil.move(python, site / "pyodide")
    _add_to_head(site / "index.html", _KEEP_QUERY + _ICON.format("lab/"))
    _add_to_head(site / "lab/index.html", _ICON.format(""))
    return site


def _add_to_head(page: Path, markup: str) -> None:
    page.write_bytes(page.read_bytes().replace(b"<head>", f"<head>{markup}".encode(), 1))


def _page_config(notebooks: list[Path], packages: list[str], lang: str) -> dict[str, Any]:
    kernel = {
        "pyodideUrl": "./pyodide/pyodide.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": packages},
    }
    return {
        "appName": Message("serving.page.name").text(lang),
        # It needs https, so without it the site works alike everywhere. Progress does not depend on it.
        "disabledExtensions": ["@jupyterlite/application-extension:service-worker-manager"],
        # Notebooks restored from an earlier visit would each start a Python of their own.
        "enableMemoryStorage": True,
        "workspacesStorageDrivers": ["memoryStorageDriver"],
        "litePluginSettings": {f"{_KERNEL}:kernel": kernel},
        "hokmTutor": extension_options(notebooks) | {"siteStart": f"{lang}/start.ipynb"},
    }


def _extension(name: str) -> Path:
    for folder in jupyter_path("labextensions"):
        if Path(folder, name).is_dir():
            return Path(folder, name)
    raise HokmError("serving.site.needs_extra")


def _write_json(file: Path, content: dict[str, Any]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(content), encoding="utf-8")
