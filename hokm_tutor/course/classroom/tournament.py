"""A class tournament: every bot plays the same deals, from both sides, against the same opponent.

Pupils' code runs with all the rights of whoever starts it. Its own process guards against accidents, not malice.
"""

import json
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hokm_tutor.course.classroom import entrant
from hokm_tutor.course.classroom.entrant import BOT_FILE, HANG_FILE, REPORT_FILE, Terms, shares_won
from hokm_tutor.course.classroom.stopwatch import time_limit
from hokm_tutor.game.notation.decoding import file_bytes
from hokm_tutor.learner.record import tidy_name
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.players.duel import Estimate

OPPONENTS = ("random", "beginner", "club")
MOST_BOTS, MOST_DEALS, MOST_SECONDS = 200, 10_000, 600
_START_SECONDS = 60  # for Python itself to start on a busy computer
_USUAL_SHARE = 0.2  # of a deal's time limit, on average
_CLEAR = 2  # standard errors
_LOOK_SECONDS = 0.02
_SETTINGS = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


class Entry(NamedTuple):
    name: str
    shares: Sequence[float] = ()  # of each deal's rounds
    forfeit: Message | None = None
    built_in: bool = False

    @property
    def won(self) -> Estimate:
        return Estimate.of(self.shares)

    def is_level_with(self, leader: "Entry") -> bool:
        """Compared deal by deal, which takes out the luck that both had."""
        gap = Estimate.of([ahead - own for ahead, own in zip(leader.shares, self.shares, strict=True)])
        return gap.error is None or gap.mean <= _CLEAR * gap.error


def has_processes() -> bool:
    return sys.platform not in ("emscripten", "wasi")


def check_terms(terms: Terms) -> Terms:
    if terms.against not in OPPONENTS:
        raise HokmError("principles.unknown_level", word=quote(terms.against), known=OPPONENTS)
    if type(terms.deals) is not int or not 1 <= terms.deals <= MOST_DEALS:
        raise HokmError("classroom.between", flag="deals", most=MOST_DEALS)
    if not 1 <= terms.seconds <= MOST_SECONDS:
        raise HokmError("classroom.between", flag="seconds", most=MOST_SECONDS)
    return terms


def folder_bots(folder: Path) -> dict[str, bytes | Message]:
    """The code of each .py file by its name, or why it cannot be read."""
    try:
        paths = sorted(path for path in folder.iterdir() if _is_handed_in(path.name) and path.is_file())
    except (OSError, ValueError) as error:
        raise HokmError("classroom.no_folder", path=quote(folder), why=getattr(error, "strerror", error)) from None
    if not 1 <= len(paths) <= MOST_BOTS:
        raise HokmError("classroom.bots.how_many", path=quote(folder), found=len(paths), most=MOST_BOTS)
    bots: dict[str, bytes | Message] = {}
    for path in paths:
        try:
            if path.suffix.lower() != ".py":
                raise HokmError("classroom.bots.not_python", file=quote(tidy_name(path.name)))
            bots[path.name] = file_bytes(path)
        except HokmError as error:
            bots[path.name] = error.message
    return bots


def play_all(bots: Mapping[str, bytes | Message], terms: Terms) -> Iterator[Entry]:
    """Each bot's entry as it ends, a bot to a core."""
    check_terms(terms)
    if not has_processes():
        raise HokmError("classroom.bots.in_browser")
    waiting, running = [(tidy_name(name), code) for name, code in reversed(list(bots.items()))], list[_Run]()
    with ExitStack() as cleaning:
        while waiting or running:
            if waiting and len(running) < (os.cpu_count() or 1):
                name, code = waiting.pop()
                if isinstance(code, Message):
                    yield Entry(name, forfeit=code)
                else:
                    running.append(_Run(name, cleaning.enter_context(_own_folder(code)), terms))
                    cleaning.callback(running[-1].stop)
            elif ended := next((run for run in running if run.has_ended), None):
                running.remove(ended)
                yield ended.entry()
            else:
                time.sleep(_LOOK_SECONDS)


def play_here(name: str, code: bytes, terms: Terms) -> Entry:
    """In this very process, for a browser's Python."""
    check_terms(terms)
    with _own_folder(code) as folder:
        file, shares = str(folder / BOT_FILE), []
        deals = shares_won(file, terms)
        try:
            for _ in range(terms.deals):
                with time_limit(file, terms.seconds):
                    shares.append(next(deals))
            return Entry(name, shares)
        except HokmError as error:
            return Entry(name, forfeit=Message(error.message.key, **error.message.values | {"file": name}))


def yardsticks(terms: Terms) -> list[Entry]:
    """The built-in players that are weaker than the opponent, to show what a score is worth."""
    weaker = OPPONENTS[: OPPONENTS.index(check_terms(terms).against)]
    return [Entry(name, list(shares_won(name, terms)), built_in=True) for name in weaker]


def standings(entries: Sequence[Entry]) -> list[Entry]:
    """The best first, and forfeits last."""
    return sorted(entries, key=lambda entry: (1 if entry.forfeit else -entry.won.mean, entry.name))


def _is_handed_in(name: str) -> bool:
    """A notebook, or `dana.py.txt`, was meant as a bot too, and its owner should hear why it did not play."""
    return not name.startswith(".") and bool(re.search(r"\.(py|py\.\w+|ipynb)$", name, re.IGNORECASE))


@contextmanager
def _own_folder(code: bytes) -> Iterator[Path]:
    with TemporaryDirectory(prefix="hokm-bot-", ignore_cleanup_errors=True) as folder:
        (Path(folder) / BOT_FILE).write_bytes(code)
        yield Path(folder)


class _Run:
    def __init__(self, name: str, folder: Path, terms: Terms) -> None:
        self._name, self._folder, self._terms, self._stopped = name, folder, terms, False
        self._allowed = _START_SECONDS + terms.seconds * (1 + terms.deals * _USUAL_SHARE)
        self._deadline = time.monotonic() + self._allowed
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", entrant.__name__, json.dumps(terms)],
            cwd=folder,
            env=os.environ | _SETTINGS,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None or time.monotonic() > self._deadline

    def stop(self) -> None:
        """End the process and, where the system can, whatever it started."""
        if not self._stopped:
            self._stopped = True
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()

    def entry(self) -> Entry:
        name, status = self._name, self._process.poll()
        self.stop()
        if status is None:
            return Entry(name, forfeit=Message("classroom.bots.slow", file=name, seconds=round(self._allowed)))
        with suppress(OSError, ValueError, KeyError, TypeError):
            report = json.loads((self._folder / REPORT_FILE).read_bytes())
            if report["fault"]:
                key, values = report["fault"]
                return Entry(name, forfeit=Message(key, **values | {"file": name}))
            if len(report["shares"]) == self._terms.deals:
                return Entry(name, [float(share) for share in report["shares"]])
        with suppress(OSError):
            if trace := (self._folder / HANG_FILE).read_text(errors="replace"):
                line = re.search(rf'"{BOT_FILE}", line (\d+)', trace)
                key = "classroom.bots.hung_at" if line else "classroom.bots.hung"
                return Entry(
                    name, forfeit=Message(key, file=name, seconds=self._terms.seconds, line=line and int(line[1]))
                )
        return Entry(name, forfeit=Message("classroom.bots.quit", file=name))
