"""A class tournament: every bot plays the same deals, from both sides, against the same opponent."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.course.classroom.results import folder_files
from hokm_tutor.game.rules import Rules
from hokm_tutor.learner.record import tidy_name
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.players.duel import Duel, Estimate, Player, estimate
from hokm_tutor.players.runner import Job, run_jobs
from hokm_tutor.players.script import Script

OPPONENTS = ("random", "beginner", "club")
MOST_BOTS, MOST_DEALS, MOST_SECONDS = 200, 10_000, 600
_START_SECONDS = 60  # for Python itself to start on a busy computer
_USUAL_SHARE = 0.2  # of a deal's time limit, on average
_CLEAR = 2  # standard errors
# A notebook, or `dana.py.txt`, was meant as a bot too, and its owner should hear why it did not play.
_MEANT_AS_A_BOT = re.compile(r"\.(py|py\.\w+|ipynb)$", re.IGNORECASE)


class Terms(NamedTuple):
    """What every entrant faces."""

    against: str = "club"
    deals: int = 200
    seed: int = 0
    seconds: int = 5  # for one deal


class Entrant(NamedTuple):
    name: str
    shares: Sequence[float] = ()  # of each deal's rounds
    forfeit: Message | None = None
    built_in: bool = False

    @property
    def won(self) -> Estimate:
        return Estimate.of(self.shares)

    def is_level_with(self, leader: "Entrant") -> bool:
        """Compared deal by deal, which takes out the luck that both had."""
        gap = Estimate.of([ahead - own for ahead, own in zip(leader.shares, self.shares, strict=True)])
        return gap.error is None or gap.mean <= _CLEAR * gap.error


def check_terms(terms: Terms) -> Terms:
    if terms.against not in OPPONENTS:
        raise HokmError("principles.unknown_level", word=quote(terms.against), known=OPPONENTS)
    if type(terms.deals) is not int or not 1 <= terms.deals <= MOST_DEALS:
        raise HokmError("classroom.between", flag="deals", most=MOST_DEALS)
    if not 1 <= terms.seconds <= MOST_SECONDS:
        raise HokmError("classroom.between", flag="seconds", most=MOST_SECONDS)
    return terms


def folder_bots(folder: Path) -> dict[str, bytes | Message]:
    """The code of each .py file, in folders inside too, or why it cannot be read."""
    bots = {name: code for name, code in folder_files(folder) if _MEANT_AS_A_BOT.search(name)}
    for name in bots:
        if not name.lower().endswith(".py"):
            bots[name] = Message("classroom.bots.not_python", file=quote(tidy_name(name)))
    if not 1 <= len(bots) <= MOST_BOTS:
        raise HokmError("classroom.bots.how_many", path=quote(folder), found=len(bots), most=MOST_BOTS)
    return bots


def play_all(bots: Mapping[str, bytes | Message], terms: Terms) -> Iterator[Entrant]:
    """Each bot's entry as it ends."""
    check_terms(terms)
    jobs, seconds = [], _START_SECONDS + terms.seconds * (1 + terms.deals * _USUAL_SHARE)
    for name, code in bots.items():
        if isinstance(code, Message):
            yield Entrant(tidy_name(name), forfeit=code)
        else:
            script = Script(tidy_name(name), code, terms.seconds)
            jobs.append(Job(partial(_shares_won, script, terms), [script], seconds=seconds))
    with closing(run_jobs(jobs)) as news:
        yield from (Entrant(job.scripts[0].name, job.results, job.fault) for job in news if job.over)


def yardsticks(terms: Terms) -> list[Entrant]:
    """The built-in players that are weaker than the opponent, to show what a score is worth."""
    weaker = OPPONENTS[: OPPONENTS.index(check_terms(terms).against)]
    return [Entrant(name, list(_shares_won(name, terms)), built_in=True) for name in weaker]


def standings(entries: Sequence[Entrant]) -> list[Entrant]:
    """The best first, and forfeits last."""
    return sorted(entries, key=lambda entry: (1 if entry.forfeit else -entry.won.mean, entry.name))


def _shares_won(player: Player, terms: Terms) -> Iterator[float]:
    """For each deal, the share of its two rounds that the player won."""
    for rounds in Duel(player, terms.against, Rules(), terms.seed).play_all(range(terms.deals)):
        yield estimate([rounds], lambda outcome: outcome.points > 0).mean
