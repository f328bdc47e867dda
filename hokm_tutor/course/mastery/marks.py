"""What each bot gave away, round by round, as `python -m tools.measure_growth` stored it."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

STORED = Path(__file__).with_name("marks.json")


@cache
def bots_losses() -> Mapping[int, Mapping[str, Sequence[Mapping[str, float]]]]:
    """By the number of players, then by level."""
    return {int(players): levels for players, levels in json.loads(STORED.read_bytes()).items()}
