"""What a long record costs, in CPU time, and whether pupils who answer at once lose anything.

python -m tools.benchmark_progress

"In one file" is the baseline for an answer: writing the whole record, rounds and all, as its export. "Reading" is
what a new page pays once, before it shows anything. The start page's data is its menu and its path.
"""

import argparse
import os
import random
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from hokm_tutor.activities.games.replay import example_round
from hokm_tutor.course.mastery.skills import skills, tries_by_skill
from hokm_tutor.game.notation import write_game
from hokm_tutor.learner.home import HOME_VARIABLE, learner_home, write_whole
from hokm_tutor.learner.kept_round import KeptRound
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Answer, Record
from hokm_tutor.learner.record_file import parsed
from hokm_tutor.learner.rounds import with_result
from hokm_tutor.learner.tab import arrive, this_tab
from hokm_tutor.widgets import lesson_list, menu, my_rounds

SIZES = ((0, 0), (1_000, 200), (10_000, 0), (10_000, 2_000), (50_000, 10_000))  # answers and rounds
A_DAY, PUPILS, DRILLS = 30, 25, 20


def long_record(size: int) -> Record:
    """Thirty answers a day up to today: a fifth of them puzzles, and a quarter wrong."""
    chance, now = random.Random(0), int(time.time())
    names = (f"puzzle/{n % 600}" if n % 5 == 0 else f"{chance.choice(skills())}/practice/0/{n}" for n in range(size))
    times = range(now - size * 86_400 // A_DAY, now, 86_400 // A_DAY)
    return Record(
        answers=tuple(Answer(name, chance.random() < 0.75, False, at) for name, at in zip(names, times, strict=True))
    )


def many_rounds(count: int) -> dict[str, KeptRound]:
    """Matches of ten reviewed rounds, up to today. All hold one round's text, which is of the usual length."""
    played, now = example_round(), int(time.time())
    kept = with_result(KeptRound(write_game(played), losses={"leads": 0.08, "following": 0.03, "throws": 0.02}), played)
    return {f"{n // 10:08}/{n % 10 + 1}": kept._replace(at=now - 600 * (count - n)) for n in range(count)}


def start_page() -> None:
    menu("start")
    lesson_list()


def open_page() -> None:
    parsed.cache_clear()
    arrive("")


def timings(record: Record) -> dict[str, float]:
    def answer() -> None:
        this_tab().progress.record("cutting/one", right=True)

    arrive("")
    this_tab().progress.insist(record.merged)
    return {
        "in one file": milliseconds(lambda: write_whole(learner_home() / "export.json", record.text().encode())),
        "an answer": milliseconds(answer),
        "page's first": milliseconds(answer, before=open_page),
        "reading": milliseconds(open_page),
        "start page": milliseconds(start_page, before=tries_by_skill.cache_clear),
        "the plot": milliseconds(my_rounds),
    }


def milliseconds(work: Callable[[], object], before: Callable[[], object] = lambda: None) -> float:
    taken = []
    for _ in range(5):
        before()
        start = time.process_time()
        work()
        taken.append(time.process_time() - start)
    return 1000 * median(taken)


def answer_drills(home: Path, pupil: int) -> None:
    progress = Progress(home, pupil)
    for number in range(DRILLS):
        progress.record(f"{pupil}/{number}", right=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    for answers, rounds in SIZES:
        with tempfile.TemporaryDirectory() as home:
            os.environ[HOME_VARIABLE] = home
            taken = timings(replace(long_record(answers), rounds=many_rounds(rounds)))
            if not answers:
                print("answers  rounds", *(f"{name:>12}" for name in taken), " (ms of CPU)")
            print(f"{answers:7} {rounds:7}", *(f"{time:12.1f}" for time in taken.values()))
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(PUPILS) as pool:
        pupils = range(1, PUPILS + 1)
        list(pool.map(partial(answer_drills, Path(home)), pupils))
        kept = sum(name.startswith(f"{pupil}/") for pupil in pupils for name in Progress(Path(home), pupil).solved())
        print(f"{PUPILS} learners at once: {kept} of {PUPILS * DRILLS} answers kept under the right one")


if __name__ == "__main__":
    main()
