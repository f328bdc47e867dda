"""What both servers do alike: take a loopback port, type their files, say where they are, and stop when told to."""

import mimetypes
import signal
import socket
from collections.abc import Callable

from tornado.netutil import bind_sockets

from hokm_tutor.locales import HokmError, Message

LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 20
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")

# Jupyter's own scripts need inline code and eval. What matters here is that no other host is named.
CONTENT_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    f"connect-src 'self' data: blob: ws://{LOOPBACK}:* ws://localhost:*; frame-ancestors 'self'"
)


def take_port(first: int) -> socket.socket:
    """A socket listening on loopback: at `first`, else just above it, else wherever there is room."""
    nearby = range(first, min(first + _PORTS_TRIED, 2**16))
    for port in (*nearby, 0):
        try:
            return bind_sockets(port, LOOPBACK, socket.AF_INET)[0]
        except OSError as error:
            cause = error.strerror
    raise HokmError("serving.no_port", cause=cause)


def use_standard_file_types() -> None:
    """Python's own table outranks the computer's: Windows' registry may call scripts text, which no browser runs."""
    for suffix, kind in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(kind, suffix)


def announce(address: str, *, lang: str, asked: int | None, port: int) -> None:
    if asked and asked != port:
        # As text, so that Persian keeps the digits of the address.
        print(Message("serving.port_busy", asked=str(asked), port=str(port)).text(lang))
    # The address has a line to itself, free of direction marks, so that a terminal can make it a link.
    print(Message("serving.running").text(lang), f"\n    {address}\n", sep="\n")
    print(Message("serving.how_to_stop").text(lang), flush=True)


def on_stop_signal(stop: Callable[[], object]) -> None:
    """Call `stop` on Ctrl-C, on a polite kill, and when the terminal closes (unless run under nohup)."""
    for name in _STOP_SIGNALS:
        number = getattr(signal, name, None)
        if number is not None and not (name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN):
            signal.signal(number, lambda *_: stop())
