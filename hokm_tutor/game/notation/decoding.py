"""From a file's bytes to its lines, however it was saved."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hokm_tutor.locales import HokmError, Message, quote

LARGEST_FILE = 1_000_000  # bytes

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGES = ("cp1252", "cp1255", "cp1256")  # "ANSI" on a Western, a Hebrew and a Persian Windows
_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_DIRECTION_MARKS = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def file_bytes(path: str | Path) -> bytes:
    try:
        if Path(path).stat().st_size <= LARGEST_FILE:
            with Path(path).open("rb") as file:
                return file.read(LARGEST_FILE + 1)  # a pipe has no size
    except FileNotFoundError:
        raise HokmError("notation.no_file", path=quote(path)) from None
    except (OSError, ValueError) as error:
        raise HokmError("notation.cannot_open", path=quote(path), why=getattr(error, "strerror", error)) from None
    raise HokmError("notation.too_large")


def text_lines(source: str | bytes) -> list[str]:
    """The lines, without direction marks or spaces at their ends."""
    if not isinstance(source, str | bytes | bytearray | memoryview):
        raise HokmError("notation.not_text")
    if len(source) > LARGEST_FILE or (isinstance(source, str) and len(source.encode(errors="replace")) > LARGEST_FILE):
        raise HokmError("notation.too_large")
    text = source if isinstance(source, str) else _decode(bytes(source))
    lines = _LINE_END.split(_DIRECTION_MARKS.sub("", text).rstrip("\x1a"))  # old Windows programs end with Ctrl-Z
    for number, line in enumerate(lines, 1):
        if _NOT_TEXT.search(line):
            raise HokmError("notation.at_line", line=number, cause=Message("notation.not_text"))
    return [line.strip() for line in lines]


def printable(text: str) -> str:
    """The text with a space for each character that no file may hold."""
    return _NOT_TEXT.sub(" ", _LINE_END.sub("\n", text))


def in_code_page(source: str | bytes) -> bool:
    """Whether its letters rest on a guess. A word or two is too little to tell one code page from another."""
    return isinstance(source, bytes) and not source.isascii() and _encoding(source) in _CODE_PAGES


@contextmanager
def asking_for_utf8(source: str | bytes) -> Iterator[None]:
    """Where the letters rest on a guess, a wrong guess may be the true cause of a refusal."""
    try:
        yield
    except HokmError as error:
        if in_code_page(source):
            raise HokmError("notation.try_utf8", cause=error.message) from None
        raise


def _decode(data: bytes) -> str:
    with suppress(UnicodeDecodeError):
        if encoding := _encoding(data):
            return data.decode(encoding)
    raise HokmError("notation.not_text")


def _encoding(data: bytes) -> str | None:
    from chardet import detect  # here, since most pages open nobody's file

    among = _UNICODE + _CODE_PAGES
    found = detect(data, max_bytes=LARGEST_FILE, compat_names=False, include_encodings=among, no_match_encoding=None)
    return found["encoding"]
