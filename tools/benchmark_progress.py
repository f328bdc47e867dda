"""What a long record costs, in CPU time, and whether pupils who answer at once lose anything.

python -m tools.benchmark_progress
"""

import argparse
import os
import random
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from pathlib import Path
from statistics import median

from hokm_tutor.course.mastery.schedule import review_queue
from hokm_tutor.course.mastery.skills import skills
from hokm_tutor.learner.home import HOME_VARIABLE
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Answer, Record, read_record
from hokm_tutor.widgets import lesson_list

SIZES = (0, 1_000, 10_000, 50_000)
A_DAY, PUPILS, DRILLS = 30, 25, 20


def long_record(size: int) -> Record:
    """Thirty answers a day up to today: a fifth of them puzzles, and a quarter wrong."""
    chance, now = random.Random(0), int(time.time())
    names = (f"puzzle/{n % 600}" if n % 5 == 0 else f"{chance.choice(skills())}/practice/0/{n}" for n in range(size))
    times = range(now - size * 86_400 // A_DAY, now, 86_400 // A_DAY)
    return Record(
        answers=tuple(Answer(name, chance.random() < 0.75, False, at) for name, at in zip(names, times, strict=True))
    )


def milliseconds(work: Callable[[], object]) -> float:
    taken = []
    for _ in range(5):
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
    print("answers  first read  an answer  the queue  the path  (ms of CPU)")
    for size in SIZES:
        with tempfile.TemporaryDirectory() as home:
            os.environ[HOME_VARIABLE] = home
            record, progress = long_record(size), Progress()
            progress.insist(record.merged)
            works = (
                partial(read_record, record.text()),
                partial(progress.record, "cutting/one", right=True),
                partial(review_queue, record, date.today()),
                lesson_list,
            )
            print(f"{size:7}", *(f"{milliseconds(work):10.1f}" for work in works))
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(PUPILS) as pool:
        pupils = range(1, PUPILS + 1)
        list(pool.map(partial(answer_drills, Path(home)), pupils))
        kept = sum(name.startswith(f"{pupil}/") for pupil in pupils for name in Progress(Path(home), pupil).solved())
        print(f"{PUPILS} learners at once: {kept} of {PUPILS * DRILLS} answers kept under the right one")


if __name__ == "__main__":
    main()
