"""Plays one pupil's bot. Run as a program, it is that bot's own process."""

import faulthandler
import json
import os
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.game.rules import Rules
from hokm_tutor.locales import HokmError
from hokm_tutor.players.duel import Duel, estimate

BOT_FILE, REPORT_FILE, HANG_FILE = "bot.py", "report.json", "hang.txt"
_MOST_MEMORY = 4 * 2**30


class Terms(NamedTuple):
    """What every entrant faces."""

    against: str = "club"
    deals: int = 200
    seed: int = 0
    seconds: int = 5  # for one deal


def shares_won(player: str, terms: Terms) -> Iterator[float]:
    """For each deal, the share of its two rounds that the player won."""
    duel = Duel(player, terms.against, Rules(), terms.seed)
    for number in range(terms.deals):
        yield estimate([duel.play(number)], lambda outcome: outcome.points > 0).mean


def main() -> None:
    terms, report = Terms(*json.loads(sys.argv[1])), Path(REPORT_FILE).absolute()
    with suppress(ImportError, OSError, ValueError):  # not every system can set a limit
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    random.seed(terms.seed)
    shares, fault = [], None
    with Path(HANG_FILE).open("w") as hang:
        # This watchdog stops any loop, names its line, and works even if whoever started us has gone.
        faulthandler.dump_traceback_later(terms.seconds, exit=True, file=hang)
        try:
            for share in shares_won(BOT_FILE, terms):
                shares.append(share)
                faulthandler.dump_traceback_later(terms.seconds, exit=True, file=hang)
        except HokmError as error:
            fault = [error.message.key, error.message.values]
        report.write_text(json.dumps({"shares": shares, "fault": fault}))
        os._exit(0)  # without waiting for threads that the bot started


if __name__ == "__main__":
    main()
