"""Time `hokm-tutor results` on a made-up school, from the start of Python to the written heat map and CSV.

    python -m tools.benchmark_results [--pupils 300] [--answers 300] [--runs 3]

The baseline is a Python that only parses the same files as JSON.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hokm_tutor.course.classroom.results import hand_in
from hokm_tutor.course.lessons.reading import read_course, read_outline
from hokm_tutor.course.puzzles.collection import puzzles
from hokm_tutor.learner.record import Answer, Record

BASELINE = "import json, pathlib, sys; [json.loads(p.read_bytes()) for p in pathlib.Path(sys.argv[1]).glob('*.json')]"


def write_school(folder: Path, pupils: int, answers: int) -> None:
    chance = random.Random(0)
    exercises = [(name, "") for lesson in read_course() for name in read_outline(lesson.name)]
    exercises += [(puzzle.id, puzzle.themes[0]) for puzzle in puzzles()[:100]]
    exercises += [(f"{lesson.name}/practice/7b/{number + 1}", "") for lesson in read_course() for number in range(20)]
    for number in range(pupils):
        skill = chance.uniform(0.4, 0.95)
        rows = tuple(
            Answer(name, chance.random() < skill, False, 1_790_000_000 + 900 * at, topic)
            for at, (name, topic) in enumerate(chance.choices(exercises, k=answers))
        )
        name, text = hand_in(Record(name=f"Pupil {number + 1}", answers=rows), "7b")
        (folder / name).write_text(text, encoding="utf-8")


def timed(*arguments: str) -> tuple[float, float]:
    """Seconds on the clock, and of the processor where the system tells them."""
    began, used = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began, sum(os.times()[2:4]) - used


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pupils", type=int, default=300)
    parser.add_argument("--answers", type=int, default=300, help="of each pupil")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write_school(Path(folder), args.pupils, args.answers)
        for name, command in {"results": ("-m", "hokm_tutor", "results"), "baseline": ("-c", BASELINE)}.items():
            clock, processor = map(
                statistics.median, zip(*(timed(*command, folder) for _ in range(args.runs)), strict=True)
            )
            print(f"{name:<9} {clock:.2f} s, of which the processor's {processor:.2f} s")


if __name__ == "__main__":
    main()
