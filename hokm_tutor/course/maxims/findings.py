"""What a trial found, and the big run that `python -m tools.measure_maxims` stored."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from hokm_tutor.course.maxims.trials import Pair
from hokm_tutor.locales import isolate, say

STORED = Path(__file__).with_name("findings.json")
VERSION = 1
SURE = 2  # standard errors: chance alone goes further about one time in twenty


class Finding(NamedTuple):
    deals: int = 0
    won: int = 0  # with the maxim
    changed: int = 0  # deals in which it changed a move
    helped: int = 0  # won with it and lost without
    hurt: int = 0  # lost with it and won without

    def counting(self, pair: Pair) -> "Finding":
        won, won_anyway = pair.with_it.winner == pair.side, pair.without.winner == pair.side
        more = 1, won, pair.with_it is not pair.without, won > won_anyway, won < won_anyway
        return Finding(*(count + extra for count, extra in zip(self, more, strict=True)))

    @property
    def gain(self) -> float:
        """Extra rounds won in a hundred."""
        return 100 * (self.helped - self.hurt) / self.deals

    @property
    def margin(self) -> float:
        """Two standard errors of the gain. A deal that ends alike both ways adds no noise, which is why we pair."""
        variance = (self.helped + self.hurt) / self.deals - (self.gain / 100) ** 2
        return float(100 * SURE * (variance / self.deals) ** 0.5)

    @property
    def verdict(self) -> Literal["helps", "hurts", "unclear"]:
        # Judged against a fair coin: the margin itself is far too narrow while only a few deals have differed.
        if (self.helped - self.hurt) ** 2 <= SURE**2 * (self.helped + self.hurt):
            return "unclear"
        return "helps" if self.helped > self.hurt else "hurts"

    def say(self, lang: str, style: str) -> str:
        return with_margin(self.gain, self.margin, lang)


def with_margin(gain: float, margin: float, lang: str) -> str:
    size, error = (say(abs(value), lang, ".1f") for value in (gain, margin))
    return isolate(f"{'−' if round(gain, 1) < 0 else '+'}{size}\xa0±\xa0{error}", lang)


@cache
def findings() -> Mapping[str, Finding]:
    stored = json.loads(STORED.read_text(encoding="utf-8"))
    return {name: Finding(**trial["found"]) for name, trial in stored["trials"].items()}


def signature(pair: Pair) -> str:
    """The tricks of both plays. The first deals' are stored, so that a test notices when the bots change."""
    return " ".join("-".join(map(str, end.tricks)) for end in (pair.with_it, pair.without))
