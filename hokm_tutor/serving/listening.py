"""What the servers do alike: take a port, type their files, say where they are, and stop when told to."""

import asyncio
import mimetypes
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable
from typing import Any

from tornado.httputil import HTTPServerRequest
from tornado.netutil import bind_sockets
from tornado.routing import Matcher

from hokm_tutor.locales import HokmError, Message

LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")

# Jupyter's own scripts need inline code and eval. What matters here is that no other host is named.
CONTENT_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    f"connect-src 'self' data: blob: ws://{LOOPBACK}:* ws://localhost:*; frame-ancestors 'self'"
)


def take_port(first: int, address: str = LOOPBACK) -> socket.socket:
    """A socket listening at `first`, else just above it, else wherever there is room."""
    nearby = range(first, min(first + _PORTS_TRIED, 2**16))
    for port in (*nearby, 0):
        try:
            return bind_sockets(port, address, socket.AF_INET)[0]
        except OSError as error:
            cause = error.strerror
    raise HokmError("serving.no_port", address=address, cause=cause)


def use_standard_file_types() -> None:
    """Python's own table outranks the computer's: Windows' registry may call scripts text, which no browser runs."""
    for suffix, kind in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(kind, suffix)


class FromElsewhere(Matcher):
    """Matches what another site has the browser ask for. With `names`, also by a name rebound to this machine."""

    def __init__(self, names: tuple[str, ...] = ()) -> None:
        self._names = names

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        headers = request.headers
        by_our_name = not self._names or request.host_name in self._names
        own_origin = f"{request.protocol}://{request.host}"
        embedded = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and (
            headers.get("Sec-Fetch-Dest") != "document"
        )
        return None if by_our_name and headers.get("Origin", own_origin) == own_origin and not embedded else {}


def announce_port(*, lang: str, asked: int | None, port: int) -> None:
    if asked and asked != port:
        # As text, so that Persian keeps the digits of the address.
        print(Message("serving.port_busy", asked=str(asked), port=str(port)).text(lang))


def announce(address: str, *, lang: str, asked: int | None, port: int) -> None:
    announce_port(lang=lang, asked=asked, port=port)
    # The address has a line to itself, free of direction marks, so that a terminal can make it a link.
    print(Message("serving.running").text(lang), f"\n    {address}\n", sep="\n")
    print(Message("serving.how_to_stop").text(lang), flush=True)


def open_in_browser(address: str) -> None:
    """In a thread, since some browsers do not return until they are closed."""
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def stop_signal() -> asyncio.Event:
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    on_stop_signal(lambda: loop.call_soon_threadsafe(stopping.set))
    return stopping


def on_stop_signal(stop: Callable[[], object]) -> None:
    """Call `stop` on Ctrl-C, on a polite kill, and when the terminal closes (unless run under nohup)."""
    for name in _STOP_SIGNALS:
        number = getattr(signal, name, None)
        if number is not None and not (name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN):
            signal.signal(number, lambda *_: stop())
