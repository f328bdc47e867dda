"""The files that commands write, and the folder of lessons that they read."""

import argparse
import os
from pathlib import Path

from hokm_tutor.learner.home import LESSONS_VARIABLE, write_whole
from hokm_tutor.locales import HokmError, quote


def write_file(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except (OSError, ValueError) as error:
        raise HokmError("classroom.cannot_write", path=quote(path), why=getattr(error, "strerror", error)) from None


def add_lessons_flag(parser: argparse.ArgumentParser, *, must_exist: bool = True) -> None:
    """The folder goes into the environment, where the kernels find it too."""

    def name_folder(text: str) -> Path:
        folder = Path(text).expanduser().absolute()
        if must_exist and not folder.is_dir():
            raise argparse.ArgumentTypeError(f"there is no folder {text!r}")
        os.environ[LESSONS_VARIABLE] = str(folder)
        return folder

    parser.add_argument(
        "--lessons", type=name_folder, metavar="FOLDER", help="your own lessons, if not in the usual folder"
    )
