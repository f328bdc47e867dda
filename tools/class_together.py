"""The part of `class_load` in which screens depend on each other: a vote, and a round at every table."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.activities.live.tables import Tables
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.learner.live.gathering import Gathering
from tools.class_client import ClassServer, Device, RemoteTable
from tools.drilling import guess
from tools.driving import PATIENCE_SECONDS

QUESTIONS = 5


class Played(NamedTuple):
    name: str
    card: str
    seconds: float  # until the last of the other screens at the table shows it


def vote(teacher: Device, pupils: list[Device]) -> tuple[list[float], list[float]]:
    """For each question, the seconds until it is on every screen, and until a vote by all at once has been counted."""
    pages, asked, counted = [pupil.open("cutting") for pupil in pupils], [], []
    drills = [drill.id for drill in read_lesson("cutting").drills if not (drill.watch or drill.question.ask)]
    for drill in drills[:QUESTIONS]:
        projector = teacher.open("projector", f"show={drill}").table(lambda state: state["keys"])
        start = time.perf_counter()
        projector.send("press", "ask_class")
        strips = [page.table(lambda state: any(one["name"] == "put_off" for one in state["actions"])) for page in pages]
        asked.append(time.perf_counter() - start)
        start = time.perf_counter()
        for strip in strips:
            strip.report("choose", guess(strip.state, random.Random(strip.name)))
        projector.page.table(lambda state: any(f"{len(pages)} of" in note["text"] for note in state["notes"]))
        counted.append(time.perf_counter() - start)
        projector.send("press", "ask_class")
        for strip in strips:
            strip.page.wait(lambda strip=strip: not strip.state["felt"])
        projector.page.close()
    for page in pages:
        page.close()
    return asked, counted


def seat_class(teacher: Device, pupils: dict[str, Device]) -> None:
    pages = [pupil.open("tables") for pupil in pupils.values()]
    form = teacher.open("tables").table(lambda state: any(one["name"] == "same_deals" for one in state["actions"]))
    form.send("press", "same_deals")
    form.send("press", "seat_class")
    for page in (form.page, *pages):
        page.close()


def play(pupils: dict[str, Device], cards: int, think: float) -> list[Played]:
    """So many cards by the people of each table. Bots have the other seats."""
    screens = {name: pupil.open("tables").table(lambda state: state["felt"]) for name, pupil in pupils.items()}

    def title(name: str) -> str:
        return screens[name].state["title"]

    tables = [{name: screens[name] for name in names} for _, names in groupby(sorted(screens, key=title), title)]
    with ThreadPoolExecutor(len(tables)) as threads:
        return [one for table in threads.map(lambda seats: _play_at(seats, cards, think), tables) for one in table]


def _play_at(screens: dict[str, RemoteTable], cards: int, think: float) -> list[Played]:
    played, chance, deadline = list[Played](), random.Random(min(screens)), time.monotonic() + PATIENCE_SECONDS * cards
    while len(played) < cards and time.monotonic() < deadline:
        name = next((name for name, one in screens.items() if one.state["choosable"] or one.state["ask"]), None)
        time.sleep(think * chance.uniform(0.5, 1.5) if name else 0.01)
        if name is None:
            continue
        is_a_card, move = not screens[name].state["ask"], guess(screens[name].state, chance)
        start = time.perf_counter()
        screens[name].send("choose", move)
        for other in screens.values() if is_a_card else ():
            other.page.wait(partial(other.has_shown, move))
        played += [Played(name, str(move), time.perf_counter() - start)] * is_a_card
    return played


def misplaced(home: Path, played: list[Played]) -> list[Played]:
    """The confirmed cards that the stored tables lack, or give to another."""
    gathering = Gathering(home)
    with closing(gathering.store):
        stored = {
            (gathering.name(table.people[before.turn]), after.moves[-1])
            for table in Tables(gathering).of_class
            for before, after in pairwise(table.rounds[0].replay())
            if before.turn in table.people
        }
    return [one for one in played if (one.name, one.card) not in stored]


def together_with_a_kill(
    home: Path, count: int, cards: int, think: float
) -> tuple[list[float], list[float], list[Played]]:
    """The vote's two times, and the cards. The server is killed when half of those have been played."""
    with ClassServer(home) as server:
        teacher, pupils = server.teacher(), {f"Pupil {n + 1}": server.pupil(f"Pupil {n + 1}") for n in range(count)}
        teacher.open("board")
        asked, counted = vote(teacher, list(pupils.values()))
        seat_class(teacher, pupils)
        played = play(pupils, cards // 2, think)
        server.process.kill()
    with ClassServer(home, port=server.port):
        return asked, counted, played + play(pupils, cards // 2, think)
