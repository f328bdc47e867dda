"""A class at once on a hub: is every answer kept for the right pupil, and how soon does the verdict come?

    sudo .venv/bin/python -m tools.hub_load [--pupils 25] [--think 2]

It makes a hub on loopback with scratch accounts, and removes both. Each pupil logs in, opens two lessons and answers
ten drills in each. The pupils speak to the table as its page does, with no browser: 25 would use up the machine.
"""

import argparse
import asyncio
import random
import re
import sys
import time
import uuid
from statistics import median, quantiles
from typing import Any, NamedTuple

import aiohttp
from yarl import URL

from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.record import read_record
from tools.scratch_hub import Hub, Pupil, scratch_hub, what_is_missing

LESSONS = ("following-suit", "cutting")
DRILLS_A_LESSON = 10
MOST_PUPILS, MOST_STEPS, MOST_SECONDS = 100, 200, 900


class Answer(NamedTuple):
    drill: str
    right: bool
    seconds: float


class Outcome(NamedTuple):
    answers: dict[Pupil, list[Answer]]
    miscredited: list[Pupil]  # their stored progress is not exactly what they answered
    megabytes: list[float]  # each pupil's server and kernel, with shared pages divided among their users
    first_page_seconds: float


class RemoteTable:
    """A card table in a kernel, through the messages that its page would send."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, model: str) -> None:
        self._socket, self._model = socket, model
        self.state: dict[str, Any] = {}

    async def ask(self, data: dict[str, Any]) -> None:
        header = {"msg_id": uuid.uuid4().hex, "msg_type": "comm_msg", "session": self._model, "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
        await self._socket.send_json(message | {"content": {"comm_id": self._model, "data": data}})
        while True:
            reply = await self._socket.receive_json()
            if reply["msg_type"] == "error":
                raise RuntimeError(reply["content"]["evalue"])
            if reply["msg_type"] == "comm_msg" and reply["content"]["comm_id"] == self._model:
                self.state = reply["content"]["data"]["state"]["state"]
                return

    async def send(self, kind: str, value: object = None) -> None:
        await self.ask({"method": "custom", "content": {"serial": self.state["serial"], "kind": kind, "value": value}})

    async def open_drill(self, place: int) -> None:
        await self.send("press", f"go:{place}")
        for _ in range(MOST_STEPS):
            if self.state["choosable"] or self.state["ask"]:
                return
            way_on = next((action["name"] for action in self.state["actions"] if action["main"]), None)
            await self.send("press" if way_on else "step", way_on)
        raise RuntimeError("a drill never asked its question")

    def guess(self, chance: random.Random) -> object:
        """Any answer that the rules allow."""
        ask, cards, trick = self.state["ask"], self.state["choosable"], self.state["trick"]
        if ask is None:
            return chance.choice([card for card in cards if trick and card[1] == trick[0]["code"][1]] or cards)
        if ask["options"]:
            return chance.choice(ask["options"])["value"]
        card = chance.choice(cards or [shown["code"] for shown in ask["cards"]])
        return [card] if ask["kind"] == "cards" else card


class Desk:
    """One pupil at one browser."""

    def __init__(self, hub: Hub, pupil: Pupil, web: aiohttp.ClientSession) -> None:
        self._hub, self._pupil, self._web = hub, pupil, web
        self._own = f"{hub.address}/user/{pupil.name}/"
        self._chance = random.Random(hub.pupils.index(pupil))

    async def log_in(self) -> None:
        login = f"{self._hub.address}/hub/login"
        await self._get(login)
        form = {"username": self._pupil.name, "password": self._pupil.password, "_xsrf": self._xsrf(login)}
        async with self._web.post(login, data=form) as answer:
            at = answer.url
        while "spawn-pending" in at.path:
            await asyncio.sleep(1)
            async with self._web.get(at) as answer:
                await answer.read()
                at = answer.url

    async def open_lesson(self, name: str) -> RemoteTable:
        page = await self._get(f"{self._own}voila/render/en/{name}.ipynb")
        self._kernel = re.findall(r'"kernelId": "([\w-]+)"', page)[0]
        channels = f"{self._own}api/kernels/{self._kernel}/channels?session_id={uuid.uuid4()}"
        self._socket = await self._web.ws_connect(channels, origin=self._hub.address)
        for model in re.findall(r'"model_id": "(\w+)"', page):
            table = RemoteTable(self._socket, model)
            await table.ask({"method": "request_state"})
            if table.state["stops"]:
                return table
        raise RuntimeError(f"the page of {name} has no drills")

    async def answer(self, table: RemoteTable, lesson: str, think: float) -> list[Answer]:
        """Each pupil takes the drills in another order, so an answer credited to another would show."""
        drills, answers = read_lesson(lesson).drills, []
        for place in self._chance.sample(range(len(drills)), DRILLS_A_LESSON):
            await table.open_drill(place)
            await asyncio.sleep(think * self._chance.uniform(0.5, 1.5))
            start = time.perf_counter()
            await table.send("choose", table.guess(self._chance))
            seconds = time.perf_counter() - start
            verdict = next(note["tone"] for note in table.state["notes"] if note["tone"] in ("right", "wrong"))
            answers.append(Answer(drills[place].id, verdict == "right", seconds))
        return answers

    async def close_lesson(self) -> None:
        await self._socket.close()
        await self._web.post(f"{self._own}voila/api/shutdown/{self._kernel}", data={"_xsrf": self._xsrf(self._own)})

    async def _get(self, address: str) -> str:
        async with self._web.get(address) as answer:
            return await answer.text()

    def _xsrf(self, address: str) -> str:
        return self._web.cookie_jar.filter_cookies(URL(address))["_xsrf"].value


async def _teach(hub: Hub, think: float) -> Outcome:
    answers: dict[Pupil, list[Answer]] = {pupil: [] for pupil in hub.pupils}
    webs = [
        # Cookies from an IP address count as "unsafe", and a server tells a page from a script by this header.
        aiohttp.ClientSession(
            cookie_jar=aiohttp.CookieJar(unsafe=True), headers={"Sec-Fetch-Mode": "navigate"}, raise_for_status=True
        )
        for _ in hub.pupils
    ]
    desks = [Desk(hub, pupil, web) for pupil, web in zip(hub.pupils, webs, strict=True)]
    try:
        start, ready_after = time.perf_counter(), []
        await asyncio.gather(*(desk.log_in() for desk in desks))
        for lesson in LESSONS:
            tables = await asyncio.gather(*(desk.open_lesson(lesson) for desk in desks))
            ready_after.append(time.perf_counter() - start)
            given = await asyncio.gather(*(d.answer(t, lesson, think) for d, t in zip(desks, tables, strict=True)))
            for pupil, more in zip(hub.pupils, given, strict=True):
                answers[pupil] += more
            megabytes = [sum(each.memory_full_info().pss for each in hub.processes(p)) / 1e6 for p in hub.pupils]
            await asyncio.gather(*(desk.close_lesson() for desk in desks))
    finally:
        await asyncio.gather(*(web.close() for web in webs))
    miscredited = [pupil for pupil, given in answers.items() if _stored(pupil) != [answer[:2] for answer in given]]
    return Outcome(answers, miscredited, megabytes, ready_after[0])


def _stored(pupil: Pupil) -> list[tuple[str, bool]]:
    record = read_record((pupil.learner_home / "progress.json").read_bytes())
    return [(answer.id, answer.right) for answer in record.answers]


def run_class(hub: Hub, think: float) -> Outcome:
    """Any error, of the hub or in a kernel, is raised."""
    return asyncio.run(asyncio.wait_for(_teach(hub, think), MOST_SECONDS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pupils", type=int, default=25, choices=range(1, MOST_PUPILS + 1), metavar="N")
    parser.add_argument("--think", type=float, default=2, help="mean seconds before each answer (default: 2)")
    args = parser.parse_args()
    if missing := what_is_missing():
        parser.error(missing)
    with scratch_hub(args.pupils) as hub:
        outcome = run_class(hub, args.think)
    times = [1000 * answer.seconds for given in outcome.answers.values() for answer in given]
    print(f"{args.pupils} pupils logged in and had a lesson open after {outcome.first_page_seconds:.0f} s")
    print(f"{len(times)} answers; {len(outcome.miscredited)} pupils with one lost or credited to another")
    print(f"click to verdict: median {median(times):.0f} ms, 95% within {quantiles(times, n=20)[-1]:.0f} ms")
    print(f"memory of a pupil: median {median(outcome.megabytes):.0f} MB")
    sys.exit(bool(outcome.miscredited))


if __name__ == "__main__":
    main()
