"""A live class on loopback, and people in it who speak as its pages do, with no browser. For tests and `class_load`."""

import gzip
import json
import re
import threading
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode, urlsplit

import websocket

from tools.driving import PATIENCE_SECONDS, TUTOR, Server, wait_until

T = TypeVar("T")
State = dict[str, Any]


class ClassServer(Server):
    """`address` is the teacher's."""

    def __init__(self, home: Path, *flags: str, port: int = 0) -> None:
        super().__init__([*TUTOR, "class", "--host", "127.0.0.1", "--no-browser", "--port", str(port), *flags], home)
        self.pupils_address = wait_until(lambda: re.findall(r"http://\S+(?=\s)", self.output)[1:], "it is ready")[0]
        self.word = urlsplit(self.pupils_address).path[1:]

    def teacher(self) -> "Device":
        device = Device(self.port)
        device.ask(f"/?{urlsplit(self.address).query}")
        return device

    def pupil(self, name: str) -> "Device":
        device = Device(self.port)
        device.ask(f"/{self.word}")
        device.ask(f"/{self.word}", {"name": name})
        return device


class Reply(NamedTuple):
    status: int
    text: str
    location: str | None


class Device:
    """One browser, with its cookie."""

    def __init__(self, port: int) -> None:
        self.port, self.cookie = port, ""

    def ask(self, path: str, form: dict[str, str] | None = None, **headers: str) -> Reply:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        headers |= {"Cookie": self.cookie, "Accept-Encoding": "gzip"}
        if form is None:
            connection.request("GET", path, headers=headers)
        else:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            connection.request("POST", path, urlencode(form), headers)
        reply = connection.getresponse()
        body = gzip.decompress(reply.read()) if reply.getheader("Content-Encoding") else reply.read()
        connection.close()
        self.cookie = reply.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return Reply(reply.status, body.decode(), reply.getheader("Location"))

    def fetch(self, page: str, query: str = "", lang: str = "en") -> Reply:
        return self.ask(f"/voila/render/{lang}/{page}.ipynb?{query}")

    def open(self, page: str, query: str = "", lang: str = "en") -> "RemotePage":
        return RemotePage(self, self.fetch(page, query, lang).text)


class RemotePage:
    def __init__(self, device: Device, html: str) -> None:
        found = re.search(r'id="class-page"[^>]*>(.*?)</script>', html, re.DOTALL)
        if not found:
            raise RuntimeError(f"no page came, but: {html}")
        self.html, first = html, json.loads(found[1])
        self.id: str = first["id"]
        self.tables = [RemoteTable(self, name, widget["state"]) for name, widget in first["widgets"].items()]
        self.heard: list[str] = []
        self.closed_with: int | None = None
        self._news = threading.Condition()
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{device.port}/class/line/{self.id}", cookie=device.cookie, skip_utf8_validation=True
        )
        threading.Thread(target=self._listen, daemon=True).start()
        self.wait(lambda: len(self.heard) >= len(self.tables) or self.closed_with)

    def table(self, fits: Callable[[State], object]) -> "RemoteTable":
        """The first table whose state fits, as soon as there is one."""
        return self.wait(lambda: next((table for table in self.tables if table.state and fits(table.state)), None))

    def wait(self, condition: Callable[[], T]) -> T:
        with self._news:
            result = self._news.wait_for(lambda: condition() or self.closed_with, PATIENCE_SECONDS) and condition()
        if not result:
            raise ConnectionError("the line has closed") if self.closed_with else TimeoutError()
        return result

    def send(self, widget: str, content: object, *files: bytes) -> None:
        header = json.dumps({"widget": widget, "content": content, "sizes": [*map(len, files)]})
        self.send_bytes(b"".join([header.encode(), b"\n", *files]))

    def send_bytes(self, message: bytes) -> None:
        self._socket.send_binary(message)

    def close(self, code: int = 4000) -> None:
        """As on leaving the page. With another code, as when the phone sleeps."""
        with suppress(OSError, websocket.WebSocketException):
            self._socket.send_close(code)
        self.wait(lambda: self.closed_with)

    def _listen(self) -> None:
        code = 1006
        with suppress(OSError, websocket.WebSocketException):
            while (frame := self._socket.recv_data())[0] != websocket.ABNF.OPCODE_CLOSE:
                with self._news:
                    self._take(frame[1].decode())
                    self._news.notify_all()
            code = int.from_bytes(frame[1][:2]) or 1005
        self._socket.shutdown()
        with self._news:
            self.closed_with = code
            self._news.notify_all()

    def _take(self, text: str) -> None:
        self.heard.append(text)
        message = json.loads(text)
        for table in self.tables:
            if table.name == message.get("widget"):
                table.change(message["state"] or {})
                table.files += map(b64decode, message.get("buffers", ()))


class RemoteTable:
    def __init__(self, page: RemotePage, name: str, traits: State) -> None:
        self.page, self.name, self.traits = page, name, traits
        self.files: list[bytes] = []  # its downloads
        self._shown: set[str] = set()

    def change(self, traits: State) -> None:
        self.traits |= traits
        self._shown.update(card["code"] for card in self.state.get("trick", ()))

    def has_shown(self, card: str) -> bool:
        """In a trick, which may since have been cleared."""
        return card in self._shown

    @property
    def state(self) -> State:
        return self.traits.get("state", {})

    @property
    def actions(self) -> list[str]:
        return re.findall(r'"name": "([^"]+)"', json.dumps([self.state["actions"], self.state["notes"]]))

    def report(self, kind: str, value: object = None, *files: bytes) -> None:
        self.page.send(self.name, {"serial": self.state["serial"], "kind": kind, "value": value}, *files)

    def send(self, kind: str, value: object = None, *files: bytes) -> None:
        """The same, but it returns once the table has answered."""
        serial = self.state["serial"]
        self.report(kind, value, *files)
        self.page.wait(lambda: self.state["serial"] > serial)
