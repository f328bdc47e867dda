"""Measure the coach on positions from bots' games: how well its verdicts repeat, and how long a review takes.

python -m tools.check_coach [POSITIONS] [PLAYERS]
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from hokm_tutor import Round, Rules, advise, bot
from hokm_tutor.game.view import View
from hokm_tutor.players.review import own_choices, review_steps

REVIEWS = 3


def played_round(rules: Rules, seed: int) -> Round:
    """South is a beginner, and the others are club players."""
    state = Round.deal(rules, seed=seed, hakem=seed % rules.players)
    while not state.over:
        state = state.play(bot("club" if state.turn else "beginner").choose(state.view(state.turn)))
    return state


def choices(rules: Rules, count: int) -> Iterator[View]:
    """One position with a choice from each of so many rounds."""
    for seed in range(count):
        states = [state for state in played_round(rules, seed).replay() if len(state.legal_moves()) > 1]
        state = random.Random(seed).choice(states)
        yield state.view(state.turn)


def check_advice(rules: Rules, positions: int) -> None:
    tally = Counter[str]()
    for view in choices(rules, positions):
        advice, again = advise(view), advise(view, seed=1)
        tally["same choice"] += advice.move in again.best
        for move in advice.mistakes:
            tally["mistakes"] += 1
            tally["still worse"] += again.values[move] < again.values[advice.move]
            tally["still mistakes"] += move in again.mistakes
    print(f"{rules.players} players, {positions} positions; under another seed: {dict(tally)}")


def time_reviews(rules: Rules) -> None:
    for seed in range(REVIEWS):
        steps = review_steps(played := played_round(rules, seed))
        clock = [time.process_time(), *(time.process_time() for _ in steps)]
        longest = max(after - before for before, after in pairwise(clock))
        list(own_choices(played))
        whole, own = clock[-1] - clock[0], time.process_time() - clock[-1]
        print(f"a review: {whole:.1f} s, longest step {longest:.2f} s; own choices alone {own:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("positions", nargs="?", type=int, default=200, help="default: 200")
    parser.add_argument("players", nargs="?", type=int, choices=(2, 3, 4), default=4, help="default: 4")
    args = parser.parse_args()
    if args.positions < 1:
        parser.error("give one position at least")
    rules = Rules(players=args.players)
    check_advice(rules, args.positions)
    time_reviews(rules)


if __name__ == "__main__":
    main()
