"""The learner's folder, and the one way that a file is written."""

import os
from pathlib import Path

HOME_VARIABLE = "HOKM_TUTOR_HOME"
LESSONS_VARIABLE = "HOKM_TUTOR_LESSONS"


def learner_home() -> Path:
    """The learner's folder, which may not exist yet."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path  # not needed, nor installed, where the folder is named

    return user_data_path("hokm-tutor", appauthor=False)


def own_lessons_folder() -> Path:
    """A teacher's lessons. Unless another is named, it lies among the notebooks, where JupyterLab can edit it."""
    if chosen := os.environ.get(LESSONS_VARIABLE):
        return Path(chosen).expanduser().absolute()
    return learner_home() / "notebooks" / "my-lessons"


def write_whole(path: Path, data: bytes) -> None:
    """All or nothing, even if the power fails. The draft has one name, so the next write takes up a killed one's."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
