"""In the static site, the learner's folder is kept in the browser's own storage.

JupyterLite's drive would do only over https, which a teacher's laptop does not have.
"""

import asyncio
import os
import warnings
from importlib import import_module
from pathlib import Path

from hokm_tutor.learner.home import HOME_VARIABLE, LESSONS_VARIABLE

_HOME = Path("/hokm-tutor")
OWN_LESSONS = "shipped/own"  # where in the package a site has the teacher's exercise files


async def keep_home_in_browser() -> None:
    """Load what is stored, and store each later write. Only Pyodide can run this."""
    if _HOME.exists():
        return
    files, ffi = import_module("pyodide_js").FS, import_module("pyodide.ffi")
    _HOME.mkdir()
    files.mount(files.filesystems.IDBFS, ffi.to_js({"autoPersist": True}), str(_HOME))
    loaded = asyncio.Event()
    files.syncfs(True, ffi.create_once_callable(lambda *_: loaded.set()))
    await loaded.wait()
    os.environ[HOME_VARIABLE] = str(_HOME)
    os.environ[LESSONS_VARIABLE] = str(Path(__file__).parents[1] / OWN_LESSONS)
    # One tab plays at a time, so a lock that was stored is a dead one, and a simple kind of lock is enough.
    for lock in _HOME.glob("*.lock"):
        lock.unlink()
    warnings.filterwarnings("ignore", "only soft file lock")
