"""`hokm-tutor class`: start the server, say where it is, and keep its clock."""

import asyncio
import logging
import os
import socket
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from IPython.core.interactiveshell import InteractiveShell
from tornado.httpserver import HTTPServer
from tornado.ioloop import PeriodicCallback
from tornado.web import Application, ErrorHandler
from traitlets.config import Config

from hokm_tutor.learner.home import learner_home
from hokm_tutor.learner.live.gathering import Gathering
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.serving.listening import (
    FromElsewhere,
    announce_port,
    open_in_browser,
    stop_signal,
    take_port,
    use_standard_file_types,
)
from hokm_tutor.serving.live.address import own_addresses
from hokm_tutor.serving.live.door import Door, Leaving
from hokm_tutor.serving.live.guesses import Guesses
from hokm_tutor.serving.live.routes import Missing, Page, Socket
from hokm_tutor.serving.live.school import School
from hokm_tutor.serving.live.turns import Haste
from hokm_tutor.serving.rendering import file_routes

USUAL_PORT = 8800
EVERY_ADDRESS = "0.0.0.0"
_TICK_MS = 100
_PING_SECONDS = 10  # after two of these, a phone that went to sleep counts as away
_LARGEST_FORM = 10_000


def serve_class(
    notebooks: Path, *, name: str | None, host: str | None, lang: str, port: int | None, open_browser: bool
) -> None:
    addresses = [host] if host and host != EVERY_ADDRESS else own_addresses()
    if not addresses:
        raise HokmError("live.start.no_network")
    shown, *others = addresses
    with ExitStack() as held:
        gathering = Gathering(learner_home(), name)
        held.enter_context(closing(gathering.store))
        try:
            held.enter_context(FileLock(gathering.folder / "class.lock", blocking=False))
        except Timeout:
            raise HokmError("live.start.running") from None
        listener = held.enter_context(take_port(USUAL_PORT if port is None else port, host or shown))
        _stand_in_for_a_kernel(held.enter_context(tempfile.TemporaryDirectory()))
        gathering.origin = f"http://{shown}:{listener.getsockname()[1]}"
        announce_port(lang=lang, asked=port, port=listener.getsockname()[1])
        asyncio.run(_serve(School(gathering, notebooks, lang), listener, others, open_browser))


async def _serve(school: School, listener: socket.socket, others: list[str], open_browser: bool) -> None:
    gathering, lang, stopping = school.gathering, school.lang, stop_signal()
    server = HTTPServer(_application(school), max_body_size=_LARGEST_FORM)
    server.add_socket(listener)
    working = asyncio.create_task(school.turns.serve())
    PeriodicCallback(lambda: school.turns.take(Haste.STEP, school.tick), _TICK_MS).start()
    teachers = f"{gathering.origin}/?key={gathering.roster.key}"
    print(Message("live.start.teacher").text(lang), f"\n    {teachers}\n", sep="\n")
    print(Message("live.start.pupils").text(lang), f"\n    {gathering.address}\n", sep="\n")
    if others:
        print(Message("live.start.others").text(lang), f"\n    {' '.join(others)}\n", sep="\n")
    print(Message("serving.how_to_stop").text(lang), flush=True)
    if open_browser:
        open_in_browser(teachers)
    await asyncio.wait([working, asyncio.create_task(stopping.wait())], return_when=asyncio.FIRST_COMPLETED)
    if working.done():
        working.result()
    logging.disable()  # pages that are cut off have nothing useful to say
    server.stop()


def _application(school: School) -> Application:
    logging.getLogger("tornado").setLevel(logging.ERROR)  # it would log every refused or mistyped address
    use_standard_file_types()
    given = {"school": school}
    routes: list[Any] = [
        (FromElsewhere(), ErrorHandler, {"status_code": 403}),
        *file_routes("/"),
        (r"/voila/render/([\w-]+)/([\w-]+)\.ipynb", Page, given),
        (r"/class/line/([\w-]+)", Socket, given),
        (r"/class/leave", Leaving, given),
        (r"/([^/.]*)/?", Door, given | {"guesses": Guesses()}),
        (r".*", Missing, given),
    ]
    return Application(routes, compress_response=True, websocket_ping_interval=_PING_SECONDS)


def _stand_in_for_a_kernel(scratch: str) -> None:
    """`display` needs a shell. The user's own IPython settings are for their own work."""
    os.environ.update(IPYTHONDIR=scratch, MPLBACKEND="module://matplotlib_inline.backend_inline")
    InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
