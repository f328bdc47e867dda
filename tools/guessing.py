"""Does the expert guess the hidden cards better than plain counting does, whoever is playing?

python -m tools.guessing PLAYER [PLAYER ...] [--slips 0] [--rounds 300] [--seed 0]

A player is a level, `random` or a file, as in a duel, and takes all four seats. Before one card in five, the mover's
view is given to both guessers. The expert's guess is the share of its sampled deals in which each seat holds each
unseen card; counting takes every deal that fits as equally likely. Both get the Brier score, so less is better.
"""

import argparse
import random

import numpy as np

from hokm_tutor import HokmError, Round
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.players.duel import Estimate, Player, find_player, seated
from hokm_tutor.players.network.opening import places
from hokm_tutor.players.network.position import Position
from hokm_tutor.players.network.weights import networks
from hokm_tutor.players.script import Script

DEALS, SECONDS = 1000, 20


def scores(state: Round, seed: int) -> tuple[float, float]:
    """The Brier scores of counting and of the expert, as means over the mover's unseen cards."""
    view = state.view(state.turn)
    truth = np.array([[card in hand for hand in state.hands] for card in view.unseen])
    odds, position = FittingDeals(view).odds(), Position(view)
    counted = np.array([odds[card] for card in view.unseen], float)
    tables = position.deals(position.beliefs(networks(4).reader), DEALS, np.random.default_rng(seed))
    guessed = (position.owners(tables)[:, places(view.unseen), None] == np.arange(4)).mean(0)
    return np.square(counted - truth).sum(1).mean(), np.square(guessed - truth).sum(1).mean()


def watch(player: Player, seed: int, number: int, slips: float = 0) -> list[tuple[float, float]]:
    chance = random.Random(f"guessing {seed} {number}")
    if isinstance(player, Script):
        player.new_deal(f"{seed} {number}")
    state, choose = Round.deal(seed=chance.getrandbits(64), hakem=number % 4), seated(player, chance.getrandbits(32))
    scored, asked = [], chance.randrange(5)
    while not state.over:
        if state.phase == "play" and len(state.history) % 5 == asked and len(state.hands[state.turn]) > 1:
            scored.append(scores(state, chance.getrandbits(32)))
        view = state.view(state.turn)
        state = state.play(chance.choice(view.legal_moves()) if chance.random() < slips else choose(view))
    return scored


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("players", nargs="+", metavar="PLAYER")
    parser.add_argument("--slips", type=float, default=0, help="the share of moves made at random")
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.rounds < 2:
        parser.error("--rounds must be at least 2")
    try:
        players = {name: find_player(name, SECONDS) for name in args.players}
    except HokmError as error:
        parser.error(str(error))
    print("| Among | Counting | The expert | Gain |\n|---|---|---|---|")
    for name, player in players.items():
        counted, guessed = np.array([np.mean(watch(player, args.seed, n, args.slips), 0) for n in range(args.rounds)]).T
        gain = Estimate.of((counted - guessed).tolist())
        print(
            f"| {name} | {counted.mean():.3f} | {guessed.mean():.3f} | {gain.mean:.3f} ± {gain.error:.3f} |", flush=True
        )


if __name__ == "__main__":
    main()
