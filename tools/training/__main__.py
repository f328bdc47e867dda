"""Train a pair of networks by self-play.

    python -m tools.training partners partners.npz --rounds 400000 --checkpoint partners.pickle

Run it again with the same checkpoint to go on from where it stopped.

Then train the pair for two and three players, and copy both files (1.5 MB) to hokm_tutor/players/network/:

    python -m tools.training alone alone.npz --rounds 140000 --checkpoint alone.pickle --start partners.npz

It needs only numpy, and plays about 200 rounds a second on one core. The networks have 175,000 and 237,000 weights,
which start at random. They play for points, and giving the answer earns a little, so that they learn the signal that
people use. At some tables of four, one seat or one side is a copy of the club bot.

The shipped four-player weights had 381,000 rounds (31 minutes). The others branched off at about 240,000 and had
140,000 more (11 minutes). Settings changed along the way, so these commands give similar weights, not the same ones.
"""

import argparse
import pickle
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from hokm_tutor.players.network.layers import Critic, Player
from hokm_tutor.players.network.weights import Networks
from tools.training.club import copy_club
from tools.training.gradients import Soap, fresh_critic, fresh_player
from tools.training.learning import critic_gradient, learn, player_gradient
from tools.training.selfplay import deal, gather, join, with_club_seats

TABLES = {"partners": {4: 512}, "alone": {2: 192, 3: 256}}  # rounds between updates, by number of players
CLUB_SHARE = 0.3
ODD_CALLS = {2: 0.2, 3: 0.2, 4: 0.03}  # the share of saras, and of blind calls; a short run needs more to learn them
# Each setting moves in straight lines between these points of the run.
STAGES = [0, 0.1, 0.5, 1]
RATE = [0.003, 0.0016, 0.0009, 0.00003]
HEAT = [0.025, 0.012, 0.007, 0.004]
BATCH = [1024, 2048, 3072, 4096]


@dataclass
class Run:
    rng: np.random.Generator
    player: Soap
    critic: Soap
    club: Player | None
    rounds: int = 0

    def step(self, tables: dict[int, int], done: float) -> str:
        rate, heat, batch = (float(np.interp(done, STAGES, setting)) for setting in (RATE, HEAT, BATCH))
        lessons = []
        for players, count in tables.items():
            dealt = deal(self.rng, count, players, ODD_CALLS[players])
            dealt = with_club_seats(self.rng, dealt, CLUB_SHARE if self.club else 0)
            lessons.append(gather(self.rng, dealt, *self.networks(), self.club))
            self.rounds += count
        for_player, for_critic = map(join, zip(*lessons, strict=True))
        gradient = partial(player_gradient, heat=heat)
        entropy, placed = learn(self.rng, self.player, for_player, gradient, int(batch), 0.6 * rate)
        error, _ = learn(self.rng, self.critic, for_critic, critic_gradient, int(batch), rate)
        return f"{self.rounds} rounds: entropy {entropy:.3f}, cards placed {placed:.1%}, critic's error {error:.4f}"

    def networks(self) -> Networks:
        return Networks(Player(self.player.weights), Critic(self.critic.weights))


def begin(args: argparse.Namespace) -> Run:
    if args.checkpoint.exists():
        return Run(**pickle.loads(args.checkpoint.read_bytes()))
    rng = np.random.default_rng(args.seed)
    start = Networks.load(args.start) if args.start else Networks(Player(fresh_player(rng)), Critic(fresh_critic(rng)))
    club = copy_club(rng, 3000) if args.game == "partners" else None
    return Run(rng, Soap(start.player.weights), Soap(start.critic.weights), club)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.training", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=TABLES, help="four players, or two and three")
    parser.add_argument("out", type=Path, help="the weights, as .npz; written every minute")
    parser.add_argument("--rounds", type=int, required=True, help="how many to play in all")
    parser.add_argument("--checkpoint", type=Path, required=True, help="a pickle of the whole run")
    parser.add_argument("--start", type=Path, help="weights to start from, in place of random ones")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    run, saved = begin(args), time.monotonic()
    while run.rounds < args.rounds:
        report = run.step(TABLES[args.game], run.rounds / args.rounds)
        if time.monotonic() > saved + 60 or run.rounds >= args.rounds:
            draft = args.checkpoint.with_suffix(".draft")
            draft.write_bytes(pickle.dumps(vars(run)))
            draft.replace(args.checkpoint)
            run.networks().save(args.out)
            saved = time.monotonic()
            print(f"{time.process_time() / 60:.1f} min, {report}", flush=True)


if __name__ == "__main__":
    main()
