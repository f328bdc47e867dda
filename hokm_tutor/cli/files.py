"""Writing what a command made."""

from pathlib import Path

from hokm_tutor.locales import HokmError, quote


def write_file(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except (OSError, ValueError) as error:
        raise HokmError("classroom.cannot_write", path=quote(path), why=getattr(error, "strerror", error)) from None
