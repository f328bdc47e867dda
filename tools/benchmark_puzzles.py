"""Time every shipped puzzle at the table, in CPU time, and see how the bots fare at each level.

python -m tools.benchmark_puzzles
"""

import argparse
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median

from hokm_tutor import bot, puzzles
from hokm_tutor.activities.puzzles.choosing import PuzzlePage
from hokm_tutor.course.puzzles.difficulty import LEVELS
from hokm_tutor.course.puzzles.lines import Line
from hokm_tutor.course.puzzles.moments import play_out, steps_to
from hokm_tutor.course.puzzles.puzzle import Puzzle
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.tab import Tab
from hokm_tutor.table.commands import Advance, Choose, Press, Submit
from hokm_tutor.table.host import Host
from hokm_tutor.widgets.state import page_state

BOTS = ("beginner", "club", "expert")


def timed(host: Host, act: Callable[..., None], *values: object) -> float:
    """Milliseconds from a click to the data that the page draws."""
    began = time.process_time()
    act(*values)
    page_state(host.scene(), "en")
    return 1000 * (time.process_time() - began)


def answering(host: Host, end: Line) -> list[float]:
    """For each card of the learner's, the time to judge it and to play every reply before their next."""
    times = []
    for line in steps_to(end)[1:]:
        host.take(Press("next_trick"))
        if line.before.learners_turn:
            times.append(timed(host, host.take, Choose(line.round.history[-1].card)))
        else:
            times[-1] += timed(host, host.take, Advance())
    return times


def gets_through(level: str, puzzle: Puzzle) -> bool:
    line = puzzle.start()
    while not line.ended:
        card = bot(level).choose(line.round.view(line.round.turn)) if line.learners_turn else line.reply
        if line.learners_turn and card not in line.right:
            return False
        line = line.after(card)
    return True


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    times: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as home:
        tab = Tab(Progress(Path(home)))
        page = PuzzlePage(tab.progress)
        host = Host(page, tab)
        times["first puzzle, with reading the collection"].append(timed(host, page.begin, {}))
        for puzzle in puzzles():
            times["opening"].append(timed(host, host.take, Submit(puzzle.code)))
            start = puzzle.start()
            times[f"defence, {puzzle.kind}"] += answering(host, play_out(start))
            host.take(Submit(puzzle.code))
            wrong = next(card for card in start.cards if card not in puzzle.answers)
            times["defence, after a wrong card"] += answering(host, play_out(start.after(wrong)))
    for name, taken in times.items():
        print(f"{name:45} median {median(taken):5.1f} ms, slowest {max(taken):5.1f} ms")
    for level in LEVELS:
        shelf = [puzzle for puzzle in puzzles() if puzzle.level == level]
        solved = (f"{name} {mean(gets_through(name, puzzle) for puzzle in shelf):.0%}" for name in BOTS)
        print(f"level {level}: {len(shelf)} puzzles, solved by {', '.join(solved)}")


if __name__ == "__main__":
    main()
