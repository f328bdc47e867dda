"""How often each inference is true, and among whom, as `python -m tools.measure_inferences` stored it."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.locales import Message

STORED = Path(__file__).with_name("rates.json")
COMPANIES = ("beginner", "club", "network")  # the last is the expert's player network, without its search


class Rate(NamedTuple):
    cases: int
    true: float  # the share of those
    margin: float  # two standard errors
    counted: float  # the mean chance that counting alone gave the same claims

    @property
    def is_telling(self) -> bool:
        """Whether it is surely well above the count: it removes a third of the doubt, or more."""
        return self.true - self.margin >= self.counted + (1 - self.counted) / 3


@cache
def rates() -> Mapping[str, Mapping[str, Rate]]:
    """By inference or question, and then by company. A company that too seldom gives the clue is left out."""
    stored = json.loads(STORED.read_text(encoding="utf-8"))["rates"]
    return {name: {company: Rate(**rate) for company, rate in found.items()} for name, found in stored.items()}


def with_its_rate(inference: str, told: Message) -> Message:
    """The sentence, and how far it can be trusted. Drills and the trainer take the other players to be club players."""
    rate = rates()[inference].get("club")
    return Message("inferences.with_rate", told=told, true=rate.true) if rate else told
