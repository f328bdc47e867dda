"""Taking off what chats, mail and lists put in front of a line."""

import re

from hokm_tutor.game.notation.decoding import text_lines
from hokm_tutor.game.notation.entries import entry

_WHEN = r"(?=[^\]]{0,30}\d:\d\d)\d(?:[\d\s,،./:-]|[AP]\.?M|[قب]\.ظ){3,40}"
_STAMP = re.compile(rf"\[{_WHEN}\]\s*|(?=\d+[./-]\d+[./-]){_WHEN}\s-\s+", re.IGNORECASE)
_SENDER = re.compile(r"[^:]{1,60}:\s*")
_MARKS = re.compile(r"[>•◦‣⁃▪●·\s]*")
# Telegram gives the sender a line of its own, and so does a code block its language.
_ONLY_WRAPPING = re.compile(rf"[^:]{{1,60}}, \[{_WHEN}\]|```[a-z]*", re.IGNORECASE)


def pasted_lines(source: str | bytes) -> list[str]:
    """The lines as their writer typed them. Each keeps its place, so that a refusal can give its number."""
    return [line and _unwrapped(line) for line in text_lines(source)]


def _unwrapped(line: str) -> str:
    line = _after(_MARKS, line)
    if stamp := _STAMP.match(line):
        line = line[stamp.end() :]
        said = _after(_MARKS, _after(_SENDER, line))
        if not entry(0, line).key or entry(0, said).key:  # "[20:15] South: AS" names no sender
            line = said
    return "" if _ONLY_WRAPPING.fullmatch(line) and not entry(0, line).key else line


def _after(start: re.Pattern[str], line: str) -> str:
    found = start.match(line)
    return line[found.end() :] if found else line
