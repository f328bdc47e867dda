"""Are the chances true? Each chance given to an expert's seat is set beside how the round ended.

python -m tools.calibration [--beside expert] [--rounds 1000] [--players 4] [--seed 0] [--no-search]

South is an expert, and every other seat has the level named by --beside. With --no-search an expert plays the card
that its network likes best, which is many times quicker. The chances still come from a search.
"""

import argparse
import random

import numpy as np

from hokm_tutor import Round, Rules
from hokm_tutor.players.bots import LEVELS, bot
from hokm_tutor.players.search import by_instinct, outlook, weigh_moves


def forecasts(rules: Rules, beside: str, seed: int, number: int, search: bool = True) -> list[tuple[float, bool]]:
    """Chances from all through one round, each with whether that side won: some for a move, some out of turn."""
    chance = random.Random(f"calibration {seed} {number}")
    state, said = Round.deal(rules, seed=chance.getrandbits(64), hakem=number % rules.players), []
    levels = ["expert"] + [beside] * (rules.players - 1)
    experts = [seat for seat, level in enumerate(levels) if level == "expert"]
    while not state.over:
        view, seed = state.view(state.turn), chance.getrandbits(32)
        if search or state.turn not in experts or not view.legal_cards:
            move = bot(levels[state.turn], seed).choose(view)
        else:
            move = by_instinct(view)
        if state.turn in experts and chance.random() < 0.8 / len(experts):
            said.append((weigh_moves(view, seed=seed + 1, moves=[move]).chances.mean(), view.side))
        if chance.random() < 0.1:
            view = state.view(chance.choice(experts))
            said.append((outlook(view, seed=seed + 1).chances.mean(), view.side))
        state = state.play(move)
    return [(float(given), side == state.winner) for given, side in said]


def table(rounds: list[list[tuple[float, bool]]]) -> str:
    sums = np.zeros((len(rounds), 10, 3))
    for number, said in enumerate(rounds):
        for given, won in said:
            sums[number, min(int(10 * given), 9)] += 1, given, won
    lines = ["| Chance given | Times | Mean given | Then won |", "|---|---|---|---|"]
    for tenth, (count, given, won) in enumerate(sums.transpose(1, 2, 0)):
        if times := count.sum():
            rate = won.sum() / times
            error = np.linalg.norm(won - rate * count) / times  # by round: its forecasts share one result
            cells = f"{times:.0f} | {given.sum() / times:.1%} | {rate:.1%} ± {100 * error:.1f}"
            lines.append(f"| {10 * tenth}–{10 * tenth + 10}% | {cells} |")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--beside", choices=LEVELS, default="expert")
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-search", action="store_false", dest="search")
    args = parser.parse_args()
    rules = Rules(players=args.players)
    print(table([forecasts(rules, args.beside, args.seed, number, args.search) for number in range(args.rounds)]))


if __name__ == "__main__":
    main()
