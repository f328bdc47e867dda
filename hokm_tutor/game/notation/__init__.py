"""Games as text: the `.hokm` format, read and written, and PBN, read. docs/text-format.md describes both."""

from hokm_tutor.game.notation.decoding import LARGEST_FILE
from hokm_tutor.game.notation.house_rules import read_rules, write_rules
from hokm_tutor.game.notation.reading import (
    GameText,
    HandText,
    read_any,
    read_any_file,
    read_file,
    read_game,
    read_view,
)
from hokm_tutor.game.notation.writing import write_game

__all__ = [
    "LARGEST_FILE",
    "GameText",
    "HandText",
    "read_any",
    "read_any_file",
    "read_file",
    "read_game",
    "read_rules",
    "read_view",
    "write_game",
    "write_rules",
]
