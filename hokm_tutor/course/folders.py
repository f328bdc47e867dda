"""Where the learner's files are kept, and where the shipped lessons and exercises are."""

import os
from pathlib import Path

HOME_VARIABLE = "HOKM_TUTOR_HOME"
_PACKAGE = Path(__file__).resolve().parent.parent


def learner_home() -> Path:
    """The learner's folder, which may not exist yet."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path  # not needed, nor installed, where the folder is named

    return user_data_path("hokm-tutor", appauthor=False)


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
