"""A live class under load: how soon is everybody in, how soon does a click or a card arrive, and does a kill lose any?

    python -m tools.class_load [--pupils 30] [--think 2]

It starts `hokm-tutor class` on loopback in a scratch folder, with the teacher's board open. The pupils join at once,
open two lessons and answer ten drills in each, thinking 1 to 3 s before each. They speak as the page does, with no
browser, so drawing and the room's network are left out. One pupil does the same alone first, as the baseline.

Half way through the second lesson the server is killed and started again, and the pupils carry on. The run fails
unless each has stored all their confirmed answers, in order, and no other's. Memory is the server's resident size.

Then, in a new class, they vote all at once on five questions, and play 12 cards at each table, with a kill half way.
The baseline there is two pupils.
"""

import argparse
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import psutil
import websocket

from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.learner.live.gathering import Gathering
from hokm_tutor.learner.live.roster import MOST_PUPILS
from tools.class_client import ClassServer, RemotePage, RemoteTable
from tools.class_together import misplaced, together_with_a_kill
from tools.drilling import DRILLS_A_LESSON, LESSONS, MOST_STEPS, guess, step_to_question, was_right
from tools.driving import wait_until

_CARDS_A_TABLE = 12
_CUT_OFF = (OSError, websocket.WebSocketException)


class Given(NamedTuple):
    drill: str
    right: bool | None  # None where the server died before it said
    seconds: float = 0


class Pupil:
    def __init__(self, server: ClassServer, name: str, think: float) -> None:
        self.name, self.answers = name, list[Given]()
        self._server, self._think, self._chance = server, think, random.Random(name)

    def take_part(self, lessons: tuple[str, ...] = LESSONS, drills: int = DRILLS_A_LESSON) -> None:
        """Each takes the drills in another order, so an answer credited to another would show."""
        start = time.perf_counter()
        self.device = self._server.pupil(self.name)
        self.device.open("start").close()
        for lesson in lessons:
            page = self._open(lesson)
            if lesson == lessons[0]:
                self.seconds_to_play = time.perf_counter() - start
            ids = [drill.id for drill in read_lesson(lesson).drills]
            for place in self._chance.sample(range(len(ids)), drills):
                try:
                    self._answer(page.table(lambda state: state["stops"]), place, ids[place])
                except _CUT_OFF:
                    page = self._open(lesson)
            page.close()

    def has_all(self, gathering: Gathering) -> bool:
        """An answer that was never confirmed may or may not have been stored."""
        number = next(number for number, name in gathering.roster.names.items() if name == self.name)
        unsure = {one.drill for one in self.answers if one.right is None}
        stored = [(one.id, one.right) for one in gathering.progress(number).read().answers if one.id not in unsure]
        return stored == [(one.drill, one.right) for one in self.answers if one.right is not None]

    def _open(self, lesson: str) -> RemotePage:
        def page_if_any() -> RemotePage | None:
            with suppress(*_CUT_OFF):
                return self.device.open(lesson)
            return None

        return wait_until(page_if_any, "the server is back")

    def _answer(self, table: RemoteTable, place: int, drill: str) -> None:
        table.send("press", f"go:{place}")
        for _ in range(MOST_STEPS):
            if step := step_to_question(table.state):
                table.send(*step)
        time.sleep(self._think * self._chance.uniform(0.5, 1.5))
        self.answers.append(Given(drill, None))
        start = time.perf_counter()
        table.send("choose", guess(table.state, self._chance))
        self.answers[-1] = Given(drill, was_right(table.state), time.perf_counter() - start)


def lesson_with_a_kill(home: Path, count: int, think: float, **work: object) -> tuple[list[Pupil], float]:
    """The pupils, and the most megabytes that the server used. It dies when three quarters of the answers are in."""
    server, megabytes = ClassServer(home), 0.0
    pupils = [Pupil(server, f"Pupil {number + 1}", think) for number in range(count)]
    enough = 0.75 * count * len(work.get("lessons", LESSONS)) * work.get("drills", DRILLS_A_LESSON)
    try:
        teacher = server.teacher()
        teacher.open("board")
        with ThreadPoolExecutor(count) as threads:
            running = [threads.submit(pupil.take_part, **work) for pupil in pupils]
            while sum(len(pupil.answers) for pupil in pupils) < enough and not any(
                one.done() and one.exception() for one in running
            ):
                time.sleep(0.01)
            megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
            trouble = server.output.partition("Ctrl-C")[2].partition("\n")[2]
            server.process.kill()
            server.close()
            server = ClassServer(home, port=server.port)
            teacher.open("board")
            for one in running:
                one.result()
        if trouble:
            raise RuntimeError(f"the server logged errors:\n{trouble}")
    finally:
        server.close()
    return pupils, megabytes


def spread(seconds: list[float]) -> str:
    times = [1000 * one for one in seconds]
    ninety_five = quantiles(times, n=20, method="inclusive")[-1]
    return f"median {median(times):.0f} ms, 95% {ninety_five:.0f} ms, slowest {max(times):.0f} ms"


def report_lessons(count: int, think: float) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        pupils, megabytes = lesson_with_a_kill(Path(folder), count, think)
        gathering = Gathering(Path(folder))
        short = sum(not pupil.has_all(gathering) for pupil in pupils)
        gathering.store.close()
    confirmed = [one.seconds for pupil in pupils for one in pupil.answers if one.right is not None]
    print(f"{count} at once: a lesson open within {max(pupil.seconds_to_play for pupil in pupils):.1f} s")
    print(f"  click to verdict: {spread(confirmed)}")
    print(f"  memory: {megabytes:.0f} MB")
    print(f"  {len(confirmed)} confirmed answers and a kill; {short} pupils with one lost or misplaced", flush=True)
    return not short


def report_together(count: int, think: float) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        asked, counted, played = together_with_a_kill(Path(folder), count, _CARDS_A_TABLE, think)
        lost = misplaced(Path(folder), played)
    print(f"{count} together: a question on every screen: {spread(asked)}")
    print(f"  all votes on the projector: {spread(counted)}")
    print(f"  a card on the table's other screens: {spread([one.seconds for one in played])}")
    print(f"  {len(played)} confirmed cards and a kill; {len(lost)} lost or misplaced", flush=True)
    return not lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pupils", type=int, default=30, choices=range(1, MOST_PUPILS + 1), metavar="N")
    parser.add_argument("--think", type=float, default=2, help="mean seconds before each answer (default: 2)")
    args = parser.parse_args()
    kept = [report_lessons(count, args.think) for count in (1, args.pupils)]
    kept += [report_together(count, args.think) for count in (2, args.pupils)]
    sys.exit(not all(kept))


if __name__ == "__main__":
    main()
