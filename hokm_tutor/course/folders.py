"""Where the shipped lessons and exercises are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def lessons_folder() -> Path:
    """The shipped notebooks, in one folder a language."""
    return _shipped("lessons")


def exercises_folder() -> Path:
    """The shipped drills."""
    return _shipped("exercises")


def _shipped(name: str) -> Path:
    """A wheel carries these folders inside the package; a checkout has them beside it."""
    in_wheel = _PACKAGE / "shipped" / name
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / name
