"""A class at once on a hub: is every answer kept for the right pupil, and how soon does the verdict come?

    sudo .venv/bin/python -m tools.hub_load [--pupils 25] [--think 2]

It makes a hub on loopback with scratch accounts, and removes both. Each pupil logs in, opens two lessons and answers
ten drills in each. The pupils speak to the table as its page does, with no browser: 25 would use up the machine.
One more pupil does the same alone first, as the baseline.

Pupils think for 1 to 3 s before each drill. The run fails unless each has stored exactly their own 20 answers. Memory
is the proportional set size of a pupil's server and one kernel. It needs the test and hub extras, and
configurable-http-proxy on PATH, so run it under `sudo env PATH="$PATH"`.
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
from hokm_tutor.learner.record import read_record
from tools.drilling import DRILLS_A_LESSON, LESSONS, MOST_STEPS, guess, step_to_question, was_right
from tools.scratch_hub import Hub, Pupil, scratch_hub, what_is_missing

MOST_PUPILS = 100
MOST_SECONDS = 300  # for any one reply


class Answer(NamedTuple):
    drill: str
    right: bool
    seconds: float


class Outcome(NamedTuple):
    """One pupil's."""

    answers: list[Answer]
    all_kept: bool  # their stored progress is exactly what they answered
    seconds_to_play: float  # from asking for the login page until the first lesson is open
    megabytes: float  # their server and kernel, with shared pages divided among their users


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
            reply = await self._socket.receive_json(timeout=MOST_SECONDS)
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
            if (step := step_to_question(self.state)) is None:
                return
            await self.send(*step)
        raise RuntimeError("a drill never asked its question")


class Desk:
    """One pupil at one browser."""

    def __init__(self, hub: Hub, pupil: Pupil, web: aiohttp.ClientSession) -> None:
        self._hub, self._pupil, self._web = hub, pupil, web
        self._own = f"{hub.address}/user/{pupil.name}/"
        self._socket: aiohttp.ClientWebSocketResponse | None = None
        self._chance = random.Random(hub.pupils.index(pupil))

    async def take_part(self, think: float) -> Outcome:
        """Nobody waits for the others, so some click while others' pages are starting."""
        start, opened, answers = time.perf_counter(), [], []
        await self._log_in()
        for lesson in LESSONS:
            await self._leave_page()
            table = await self._open_lesson(lesson)
            opened.append(time.perf_counter() - start)
            answers += await self._answer(table, lesson, think)
        megabytes = await asyncio.to_thread(self._hub.megabytes, self._pupil)
        await self._leave_page()
        stored = read_record((self._pupil.learner_home / "progress.json").read_bytes()).answers
        all_kept = [(one.id, one.right) for one in stored] == [(one.drill, one.right) for one in answers]
        return Outcome(answers, all_kept, opened[0], megabytes)

    async def _log_in(self) -> None:
        """It ends on the start page."""
        login = f"{self._hub.address}/hub/login"
        await self._get(login)
        form = {"username": self._pupil.name, "password": self._pupil.password, "_xsrf": self._xsrf(login)}
        async with self._web.post(login, data=form) as answer:
            at, page = answer.url, await answer.text()
        while "spawn-pending" in at.path:
            await asyncio.sleep(1)
            async with self._web.get(at) as answer:
                at, page = answer.url, await answer.text()
        self._kernel = _kernel_of(page)

    async def _open_lesson(self, name: str) -> RemoteTable:
        page = await self._get(f"{self._own}voila/render/en/{name}.ipynb")
        self._kernel = _kernel_of(page)
        channels = f"{self._own}api/kernels/{self._kernel}/channels?session_id={uuid.uuid4()}"
        self._socket = await self._web.ws_connect(channels, origin=self._hub.address)
        for model in re.findall(r'"model_id": "(\w+)"', page):
            table = RemoteTable(self._socket, model)
            await table.ask({"method": "request_state"})
            if table.state["stops"]:
                return table
        raise RuntimeError(f"the page of {name} has no drills")

    async def _answer(self, table: RemoteTable, lesson: str, think: float) -> list[Answer]:
        """Each pupil takes the drills in another order, so an answer credited to another would show."""
        drills, answers = read_lesson(lesson).drills, []
        for place in self._chance.sample(range(len(drills)), DRILLS_A_LESSON):
            await table.open_drill(place)
            await asyncio.sleep(think * self._chance.uniform(0.5, 1.5))
            start = time.perf_counter()
            await table.send("choose", guess(table.state, self._chance))
            seconds = time.perf_counter() - start
            answers.append(Answer(drills[place].id, was_right(table.state), seconds))
        return answers

    async def _leave_page(self) -> None:
        if self._socket:
            await self._socket.close()
        await self._web.post(f"{self._own}voila/api/shutdown/{self._kernel}", data={"_xsrf": self._xsrf(self._own)})

    async def _get(self, address: str) -> str:
        async with self._web.get(address) as answer:
            return await answer.text()

    def _xsrf(self, address: str) -> str:
        return self._web.cookie_jar.filter_cookies(URL(address))["_xsrf"].value


def _kernel_of(page: str) -> str:
    if found := re.search(r'"kernelId": "([\w-]+)"', page):
        return found[1]
    raise RuntimeError("a page came without its kernel")


async def _sit_down(hub: Hub, pupil: Pupil, think: float) -> Outcome:
    async with aiohttp.ClientSession(
        cookie_jar=aiohttp.CookieJar(unsafe=True),  # cookies from an IP address count as unsafe
        headers={"Sec-Fetch-Mode": "navigate"},  # by which a server tells a page from a script
        timeout=aiohttp.ClientTimeout(MOST_SECONDS),
        raise_for_status=True,
    ) as web:
        return await Desk(hub, pupil, web).take_part(think)


def run_class(hub: Hub, pupils: list[Pupil], think: float) -> list[Outcome]:
    """Any error is raised, be it in a reply, in a kernel or only in the hub's log."""

    async def together() -> list[Outcome]:
        return await asyncio.gather(*(_sit_down(hub, pupil, think) for pupil in pupils))

    outcomes = asyncio.run(together())
    if hub.errors():
        raise RuntimeError("\n".join(["the hub logged errors:", *hub.errors()]))
    return outcomes


def report(outcomes: list[Outcome]) -> None:
    times = [1000 * answer.seconds for outcome in outcomes for answer in outcome.answers]
    print(f"{len(outcomes)} at once: a lesson open within {max(one.seconds_to_play for one in outcomes):.0f} s")
    print(f"  {len(times)} answers; {sum(not one.all_kept for one in outcomes)} pupils with one lost or misplaced")
    ninety_five = quantiles(times, n=20, method="inclusive")[-1]
    print(f"  click to verdict: median {median(times):.0f} ms, 95% {ninety_five:.0f} ms, slowest {max(times):.0f} ms")
    print(f"  memory of a pupil: median {median(one.megabytes for one in outcomes):.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pupils", type=int, default=25, choices=range(1, MOST_PUPILS + 1), metavar="N")
    parser.add_argument("--think", type=float, default=2, help="mean seconds before each answer (default: 2)")
    args = parser.parse_args()
    if missing := what_is_missing():
        parser.error(missing)
    with scratch_hub(1 + args.pupils) as hub:
        report(baseline := run_class(hub, hub.pupils[:1], args.think))
        report(outcomes := run_class(hub, hub.pupils[1:], args.think))
    sys.exit(not all(outcome.all_kept for outcome in baseline + outcomes))


if __name__ == "__main__":
    main()
