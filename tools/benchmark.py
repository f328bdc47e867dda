"""How quick and how small the tutor is, each figure beside a baseline from the same run.

    python -m tools.benchmark [click] [opening] [rounds] [memory]      # all four by default

Run it on a quiet machine: the first two are wall-clock times in Chromium.
"""

import argparse
import inspect
import os
import platform
import random
import shutil
import socket
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from statistics import median, quantiles
from typing import TYPE_CHECKING

import nbformat
import psutil
from jupyter_client.manager import start_new_kernel
from playwright.sync_api import Page

from hokm_tutor import Round
from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.course.lessons.reading import read_course
from hokm_tutor.learner.home import HOME_VARIABLE
from tools.driving import PATIENCE_SECONDS, Server, open_chromium, pages_command, wait_until

if TYPE_CHECKING:
    from hokm_tutor.widgets.table import Table

LESSONS = tuple(listing.name for listing in read_course())
CLICKS, OPENINGS, ROUNDS, MATCHES = 100, 5, 3000, 10
ONE_BUTTON = """import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button"""

# Times are taken in the page, from the click to the first frame after the change.
TIMED_CLICK = """
const until = (done) => new Promise((resolve) => {
  const check = () => done() && (watcher.disconnect(), resolve());
  const watcher = new MutationObserver(check);
  watcher.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  check();
});
async function timedClick(button, done) {
  await new Promise((resolve) => setTimeout(resolve, 50));
  const start = performance.now();
  button.click();
  await until(done);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}
const times = [];
"""
CLICK_BUTTON = """
const button = document.querySelector(".jupyter-button");
while (times.length < count) {
  const before = button.textContent;
  times.push(await timedClick(button, () => button.textContent !== before));
}
"""
PLAY_CARDS = """
const table = document.querySelector(".hk-table");
for (let refused = 0; times.length < count; ) {
  await until(() => table.ariaBusy === "false");
  const wayOn = table.querySelector("[data-action][data-main]:enabled, [data-option]");
  const button = wayOn ?? table.querySelectorAll("[data-card]:enabled")[refused];
  const [{ card }, { serial }] = [button.dataset, table.dataset];
  const laid = () => table.querySelector(`.hk-trick [data-shown="${card}"]`);
  let played = false;
  const time = await timedClick(button, () => table.dataset.serial !== serial && ((played = !!laid()), true));
  if (played) times.push(time);
  refused = wayOn || played ? 0 : refused + 1;
}
"""
ALL_DRAWN = """() => {
  const places = document.querySelectorAll(".live").length || 1;
  return document.querySelectorAll(".hk-table, .jupyter-button").length >= places && performance.now();
}"""


@contextmanager
def course_with_a_button() -> Iterator[tuple[Server, Path]]:
    with tempfile.TemporaryDirectory() as scratch:
        notebooks = shutil.copytree(lessons_folder(), Path(scratch, "lessons"))
        button = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(ONE_BUTTON)])
        nbformat.write(button, notebooks / "en/button.ipynb")
        with Server(pages_command(notebooks), Path(scratch, "home")) as server:
            yield server, notebooks


def stock_voila(notebooks: Path) -> Server:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    return Server([sys.executable, "-m", "voila", str(notebooks), *options], notebooks.parent / "home")


def open_page(page: Page, address: str) -> float:
    """Milliseconds from asking for a page until its last widget is drawn."""
    page.goto(address, wait_until="commit")
    return page.wait_for_function(ALL_DRAWN, timeout=PATIENCE_SECONDS * 1000).json_value()


def come_to_rest(server: Server, used: list[psutil.Process]) -> None:
    """As for a learner, who spends a while on each page: a spare kernel is there and has nothing left to do.

    `used` are the kernels from before the last page opened. They rest too, and must not pass for the next spare.
    """

    def resting() -> bool:
        kernels = server.kernels()
        try:
            return bool(set(kernels) - set(used)) and all(kernel.cpu_percent(0.5) < 5 for kernel in kernels)
        except psutil.NoSuchProcess:
            return False

    wait_until(resting, "the spare kernel rests")


def click() -> None:
    with course_with_a_button() as (server, _), open_chromium() as browser:
        page = browser.new_page(reduced_motion="reduce")  # shortens the pauses between the bots' cards, not timed
        for label, notebook, script in (("stock button", "button", CLICK_BUTTON), ("card", "match", PLAY_CARDS)):
            come_to_rest(server, [])
            used = server.kernels()
            open_page(page, server.url(notebook))
            come_to_rest(server, used)
            times = page.evaluate(f"async (count) => {{ {TIMED_CLICK} {script} return times; }}", CLICKS)
            report(f"click, {label}", f"median {median(times):.0f} ms, 90% within {quantiles(times, n=10)[-1]:.0f} ms")


def opening() -> None:
    with course_with_a_button() as (server, notebooks), stock_voila(notebooks) as stock, open_chromium() as browser:
        page = browser.new_page()
        addresses = {"one button, stock Voilà": stock.url("button"), "one button": server.url("button")}
        addresses |= {name: server.url(name) for name in LESSONS}
        times: dict[str, list[float]] = {name: [] for name in addresses}
        used: list[psutil.Process] = []
        # Two openings fill the browser's cache. The rest are shuffled, so that no page gains by its place.
        rounds = (random.Random(seed).sample(list(addresses), len(addresses)) for seed in range(OPENINGS))
        for at, name in enumerate(["one button, stock Voilà", LESSONS[0], *chain(*rounds)]):
            page.goto("about:blank")
            come_to_rest(server, used)
            used = [] if "stock" in name else server.kernels()
            taken = open_page(page, addresses[name])
            times[name] += [taken] if at > 1 else []
    medians = {name: median(taken) for name, taken in times.items()}
    for name, taken in medians.items():
        ratios = f"{taken / medians['one button']:.2f} × one button, {taken / medians['one button, stock Voilà']:.2f}"
        report(f"opening, {name}", f"median {taken:.0f} ms" + (f" ({ratios} × stock)" if name in LESSONS else ""))


def engine_round(seed: int, chance: random.Random) -> None:
    game = Round.deal(seed=seed)
    while not game.over:
        game = game.play(chance.choice(game.legal_moves()))


def bare_round(seed: int, chance: random.Random) -> None:
    """The least that Python can do: numbers in lists, with no checks, history or views."""
    pack = random.Random(seed).sample(range(52), 52)
    hands, trump, leader, tricks = [pack[seat::4] for seat in range(4)], chance.randrange(4), 0, [0, 0]
    while max(tricks) < 7:
        trick: list[int] = []
        for turn in range(4):
            hand = hands[(leader + turn) % 4]
            trick.append(chance.choice([card for card in hand if trick and card % 4 == trick[0] % 4] or hand))
            hand.remove(trick[-1])
        best = max((card % 4 == trump, card % 4 == trick[0] % 4, card) for card in trick)[-1]
        leader = (leader + trick.index(best)) % 4
        tricks[leader % 2] += 1


def rounds() -> None:
    for label, play in (("bare lists", bare_round), ("engine", engine_round)):
        chance, start = random.Random(0), time.process_time()
        for seed in range(ROUNDS):
            play(seed, chance)
        report(f"random rounds, {label}", f"{ROUNDS / (time.process_time() - start):,.0f} a CPU second")


def play_to_the_end(table: "Table") -> None:
    """Runs in the kernel: reports to the table what the page would, until a match is over and the next is begun."""
    refused, pressed = 0, None
    while pressed != "new_match":
        state = table.state
        pressed = next((action["name"] for action in state["actions"] if action["main"] and action["enabled"]), None)
        if pressed:
            kind, value = "press", pressed
        elif state["pause"] is not None:
            kind, value = "step", None
        else:
            kind, value = "choose", state["ask"]["options"][0]["value"] if state["ask"] else state["choosable"][refused]
        table._receive(None, {"serial": state["serial"], "kind": kind, "value": value}, [])
        refused = refused + 1 if kind == "choose" and table.state["choosable"] == state["choosable"] != [] else 0


def kernel_megabytes(*cells: str) -> list[float]:
    """A new kernel's resident memory after each cell."""
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, HOME_VARIABLE: home}
        manager, client = start_new_kernel(env=environment, extra_arguments=["--log-level=ERROR"])
        try:
            sizes = []
            for cell in cells:
                reply = client.execute_interactive(cell, output_hook=lambda _: None)["content"]
                if reply["status"] != "ok":
                    raise RuntimeError("\n".join(reply["traceback"]))
                sizes.append(psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6)
            return sizes
        finally:
            client.stop_channels()
            manager.shutdown_kernel(now=True)


def memory() -> None:
    report("kernel, stock button", f"{kernel_megabytes(ONE_BUTTON)[0]:.0f} MB")
    warm_up = "import hokm_tutor.serving.warm_up"
    for name in LESSONS:
        cells = nbformat.read(lessons_folder() / f"en/{name}.ipynb", as_version=4).cells
        code = [cell.source for cell in cells if cell.cell_type == "code"]
        report(f"kernel, {name}", f"{kernel_megabytes(warm_up, *code)[-1]:.0f} MB")
    start = f"{warm_up}\n{inspect.getsource(play_to_the_end)}\ntable = hokm_tutor.widgets.play_match(seed=1)"
    sizes = kernel_megabytes(start, *["play_to_the_end(table)"] * MATCHES)[1:]
    report(f"kernel, after each of {MATCHES} matches", " ".join(f"{size:.1f}" for size in sizes) + " MB")


def report(what: str, figure: str) -> None:
    print(f"{what:<36}{figure}", flush=True)


def main() -> None:
    parts: dict[str, Callable[[], None]] = {part.__name__: part for part in (click, opening, rounds, memory)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    load = f"{os.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f}"
    report("machine", f"{platform.system()} {platform.machine()}, {load}, Python {platform.python_version()}")
    for name in chosen:
        parts[name]()


if __name__ == "__main__":
    main()
