"""The settings and the extension that make JupyterLab ready to play, on a server or in the static site."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hokm_tutor.locales import LANGUAGES, RIGHT_TO_LEFT, catalogue

LAB_FILES = Path(__file__).parent


def extension_options(notebooks: Iterable[Path]) -> dict[str, Any]:
    """What the extension reads from the page. `notebooks` are those that run when opened."""
    return {
        "notebooks": [name.as_posix() for name in notebooks],
        "rightToLeft": sorted(RIGHT_TO_LEFT),
        "words": {lang: catalogue(lang, "serving")["page"] for lang in LANGUAGES},
    }
