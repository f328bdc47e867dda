"""The kept rounds, grouped into the matches that they were played in."""

from datetime import date
from itertools import zip_longest
from typing import NamedTuple

from hokm_tutor.game.match import Match
from hokm_tutor.game.notation.writing import write_finished_rounds
from hokm_tutor.game.round import Round
from hokm_tutor.learner.kept_round import KeptRound
from hokm_tutor.learner.record import Record
from hokm_tutor.learner.rounds import read_round
from hokm_tutor.locales import HokmError

DAILY = "daily"  # stands for the match in the name of a deal of the day
DAILY_DEAL = "match.ipynb?deal=today"


class KeptGame(NamedTuple):
    """A match's finished rounds, or a deal of the day."""

    name: str
    rounds: dict[str, KeptRound]  # by their numbers

    @property
    def is_daily(self) -> bool:
        return self.name.startswith(f"{DAILY}/")

    @property
    def last(self) -> KeptRound:
        return self.rounds[next(reversed(self.rounds))]

    @property
    def scores(self) -> tuple[int, ...]:
        """Per side."""
        return tuple(map(sum, zip_longest(*(kept.points for kept in self.rounds.values()), fillvalue=0)))

    def text(self, lang: str) -> str:
        """Refused unless the rounds make a match from its beginning, which those of two tabs may not."""
        match = Match.from_rounds([finished_round(kept) for kept in self.rounds.values()], seed=0)
        return write_finished_rounds(match, lang)


def kept_games(record: Record) -> list[KeptGame]:
    """The latest first."""
    games: dict[str, dict[str, KeptRound]] = {}
    for name, kept in reversed(list(record.rounds.items())):
        match, _, number = name.rpartition("/")
        games.setdefault(name if match in ("", DAILY) else match, {})[number] = kept
    return [KeptGame(name, dict(sorted(rounds.items(), key=_by_number))) for name, rounds in games.items()]


def finished_round(kept: KeptRound) -> Round:
    """A file may hold anything, so this is checked on the way out too."""
    if not (played := read_round(kept.text)).over:
        raise HokmError("growth.unfinished")
    return played


def day_played(kept: KeptRound) -> date | None:
    return date.fromtimestamp(kept.at) if kept.at else None


def _by_number(pair: tuple[str, KeptRound]) -> tuple[int, str]:
    return len(pair[0].partition("+")[0]), pair[0]
