"""The one runner of pupils' code. Each job has a worker: this module, run as a program.

That code has all the rights of whoever starts it. A process of its own guards against accidents, not malice.
"""

import json
import math
import os
import pickle
import random
import re
import sys
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from tempfile import mkdtemp
from typing import Any

from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.players import keeper
from hokm_tutor.players.alarms import exit_after
from hokm_tutor.players.script import Script

_LOOK_SECONDS = 0.02
_PARTING_SECONDS = 1  # for a worker that is done to close the files that its player opened
_MOST_MEMORY = 4 * 2**30
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


@dataclass(eq=False)
class Job:
    work: Callable[[], Iterable[Any]]  # it is pickled, and what it gives comes back as JSON
    scripts: Sequence[Script]  # those that the work calls
    output: int = DEVNULL  # the descriptor for what they print
    confined: bool = True  # to an empty folder and a share of the memory
    seconds: float = math.inf  # for the whole of it
    results: list[Any] = field(default_factory=list)
    fault: Message | None = None
    over: bool = False


def has_processes() -> bool:
    return sys.platform not in ("emscripten", "wasi")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(jobs: Sequence[Job]) -> Generator[Job, None, None]:
    """Each job whenever it has more results or is over, a job to a core. Closing this ends every worker."""
    if not has_processes():
        yield from map(_run_here, jobs)
        return
    waiting, running = list(reversed(jobs)), list[_Worker]()
    with ExitStack() as cleaning:
        while waiting or running:
            while waiting and len(running) < cores():
                running.append(cleaning.enter_context(_Worker(waiting.pop())))
            time.sleep(_LOOK_SECONDS)
            yield from (worker.job for worker in running if worker.has_news())
            running = [worker for worker in running if not worker.job.over]


def _run_here(job: Job) -> Job:
    """A browser's Python has only this process."""
    try:
        job.results.extend(job.work())
    except HokmError as error:
        job.fault = error.message
    job.over = True
    random.seed()  # the script fixed the seed, and other pages share this Python
    return job


class _Worker(ExitStack):
    """It reports through files, since waiting on several pipes takes threads on Windows."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self.job, self._deadline, self._unread = job, time.monotonic() + job.seconds, b""
        self._folder = Path(mkdtemp(prefix="hokm-bot-"))
        start = partial(Popen[bytes], stdin=PIPE, start_new_session=True)  # Ctrl-C is for the parent alone
        command = [sys.executable, "-P", "-u", "-m", __name__, str(self._folder)]
        self._process = start(command, env=os.environ | _SETTINGS, stdout=job.output, stderr=job.output)
        self.enter_context(self._process)
        command = [sys.executable, "-I", "-S", keeper.__file__, str(self._process.pid), str(self._folder)]
        self.callback(start(command).communicate)  # which closes its input
        self._report = self.enter_context((self._folder / "report").open("w+b"))
        (self._folder / "job").write_bytes(pickle.dumps(job))
        assert self._process.stdin
        self._process.stdin.close()  # the worker waits for this, so no code runs before it has a keeper

    def has_news(self) -> bool:
        job, has_ended = self.job, self._process.poll() is not None
        *lines, self._unread = (self._unread + self._report.read()).split(b"\n")
        for kind, value in map(json.loads, lines):
            if kind == "result":
                job.results.append(value)
            else:
                job.over, job.fault = True, value and Message(value[0], **value[1])
                with suppress(TimeoutExpired):
                    self._process.wait(_PARTING_SECONDS)
        if not job.over and (has_ended or time.monotonic() > self._deadline):
            job.over, job.fault = True, self._why_unfinished(has_ended)
        if job.over:
            self.close()
        return job.over or bool(lines)

    def _why_unfinished(self, has_ended: bool) -> Message:
        names = [quote(script.name) for script in self.job.scripts]
        if not has_ended:
            return Message("duel.slow", file=names, seconds=round(self.job.seconds))
        for number, script in enumerate(self.job.scripts):
            if (hang := self._folder / f"hang{number}").exists() and (trace := hang.read_bytes()):
                file = re.escape(script.name.encode("ascii", "backslashreplace"))
                line = re.search(rb'"%b", line (\d+)' % file, trace)
                return script.hung(int(line[1]) if line else None)
        return Message("duel.quit", file=names) if names else Message("duel.worker_died")


def _work(folder: Path) -> None:
    sys.stdin.read()
    job: Job = pickle.loads((folder / "job").read_bytes())
    for number, script in enumerate(job.scripts):
        script.alarm = partial(exit_after, (folder / f"hang{number}").open("w"))
    if job.confined:
        os.chdir(mkdtemp(dir=folder))
        with suppress(ImportError, OSError, ValueError):  # not every system can set a limit
            import resource

            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    sys.path.append("")  # last, so that a player may import from the current folder and hide nothing
    with (folder / "report").open("a") as report:
        fault = None
        try:
            for result in job.work():
                print(json.dumps(["result", result]), file=report, flush=True)
        except HokmError as error:
            fault = error.message.key, error.message.values
        print(json.dumps(["end", fault]), file=report)


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
