"""Train the expert's networks. This is how the shipped weights were made, in 67 minutes on one core:

    pip install -e ".[train]"
    OMP_NUM_THREADS=1 python -m tools.training hokm_tutor/players/network --checkpoints build/training

Run it again to go on from where it stopped. It uses a GPU if PyTorch finds one. Another kind of processor, or a change
to the club bot, gives similar weights rather than the same ones.

There is one set of networks for four players, and one for two or three. Each starts from its file in start/, which
holds about an hour of self-play from random weights. Then:

1. A network copies the club bot, so that it can sit at the tables (club.py).
2. Experts play among themselves and among other styles (company.py), and all three networks learn (selfplay.py). They
   play for points. Giving the answer earns a little, so that they keep to the signal that people use.
3. The reader goes on learning alone.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple


class Game(NamedTuple):
    rounds: int
    read: int  # more rounds, for the reader alone
    tables: dict[int, int]  # rounds between updates, by number of players
    watched: dict[int, int]  # rounds of the club bot to copy it from


GAMES = {
    "partners": Game(600_000, 120_000, {4: 1024}, {4: 4000}),
    "alone": Game(40_000, 20_000, {2: 384, 3: 512}, {2: 1000, 3: 1000}),
}
START = Path(__file__).parent / "start"


def train(name: str, args: argparse.Namespace) -> None:
    from tools.training.run import Run  # --help should work without PyTorch

    game, checkpoint = GAMES[name], args.checkpoints / f"{name}.pt"
    length, reading = args.rounds or game.rounds, args.read or game.read
    start = None if args.afresh else START / f"{name}.npz"
    if checkpoint.exists():
        run = Run.load(checkpoint, args.bfloat16)
    else:
        run = Run.begin(args.seed, start, game.watched, args.bfloat16)
    saved = time.monotonic()
    while run.read < reading:
        losses = run.step(game.tables, length) if run.rounds < length else run.read_on(game.tables, reading)
        if time.monotonic() > saved + 60 or run.read >= reading:
            run.save(checkpoint)
            run.networks().save(args.out / f"{name}.npz")
            saved, report = time.monotonic(), ", ".join(f"{part} {loss:.4f}" for part, loss in losses.items())
            print(
                f"{name}, {time.process_time() / 60:.1f} min, {run.rounds} + {run.read} rounds. Losses: {report}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.training", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("out", type=Path, help="the folder for the weights, which are written every minute")
    parser.add_argument("--checkpoints", type=Path, required=True, help="a folder for the whole state of the run")
    parser.add_argument("--only", choices=GAMES, help="four players, or two and three")
    parser.add_argument("--rounds", type=int, help="how many to play, in place of the shipped weights' number")
    parser.add_argument("--read", type=int, help="the same, for the rounds from which only the reader learns")
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    parser.add_argument("--bfloat16", action="store_true", help="twice as fast where the processor has it, else slow")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for folder in (args.out, args.checkpoints):
        folder.mkdir(parents=True, exist_ok=True)
    for name in [args.only] if args.only else GAMES:
        train(name, args)


if __name__ == "__main__":
    main()
