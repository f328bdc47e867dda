"""From a file's bytes to its lines, however it was saved."""

import codecs
import re
from pathlib import Path

from hokm_tutor.locales import HokmError, Message, quote

LARGEST_FILE = 1_000_000  # bytes

# UTF-32 comes first, since its mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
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


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) // 16:  # UTF-16 with no mark: spaces and colons hold a zero
        encoding = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise HokmError("notation.not_text") from None
    return data.decode(_code_page(data), errors="replace")


def _code_page(data: bytes) -> str:
    """Which language's Windows saved this as "ANSI". Hebrew letters all lie above 0xDF, and most Persian ones below."""
    letters = b"".join(re.findall(rb"[\xc0-\xff]{3,}", data))
    if not letters:
        return "cp1252"
    return "cp1255" if sum(letter >= 0xE0 for letter in letters) > 0.85 * len(letters) else "cp1256"
