"""Processor time of the solver, the odds and the proofs of endings, each beside the plain way of doing it.

python -m tools.benchmark_analysis
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from hokm_tutor import Round, Rules, card_odds
from hokm_tutor.analysis.dds import has_dds, solve_with_dds
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.analysis.endings import certain_cards
from hokm_tutor.analysis.search import Search
from hokm_tutor.analysis.solver import MOST_NODES, solve_by_search
from hokm_tutor.game.view import View
from tools.plain_search import plain_tricks, random_ending

_Case = TypeVar("_Case")
# Players, cards in a hand, and how many such endings.
SOLVED = (
    (4, 4, 100),
    (4, 6, 100),
    (4, 8, 100),
    (4, 11, 15),
    (3, 6, 100),
    (3, 8, 100),
    (3, 13, 15),
    (2, 8, 100),
    (2, 13, 30),
)


def report(name: str, work: Callable[[_Case], object], cases: Iterable[_Case]) -> None:
    times = []
    for case in cases:
        began = time.process_time()
        work(case)
        times.append(1000 * (time.process_time() - began))
    print(f"{name:<58}{len(times):>6}{statistics.median(times):>11.1f}{max(times):>11.1f}", flush=True)


def endings(players: int, size: int, count: int, *, scored: bool = False) -> list[Round]:
    return [random_ending(players, size, seed, mid_trick=False, scored=scored) for seed in range(count)]


def views(rules: Rules, rounds: int) -> Iterator[View]:
    """Every turn of rounds played at random."""
    for seed in range(rounds):
        chance, state = random.Random(seed), Round.deal(rules, seed=seed)
        while not state.over:
            yield state.view(state.turn)
            state = state.play(chance.choice(state.legal_moves()))


def by_rejection(view: View, count: int = 100) -> None:
    """Shuffle the unseen cards until they fit the voids."""
    chance, cards = random.Random(0), list(view.unseen)
    seats = [seat for seat, size in enumerate(view.hand_sizes) for _ in range(size) if seat != view.seat]
    while count:
        chance.shuffle(cards)
        count -= not any((seat, card.suit) in view.voids for seat, card in zip(seats, cards, strict=True))


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    print(f"{'':<58}{'cases':>6}{'median ms':>11}{'most ms':>11}")
    report("baseline: plain minimax, 4 players, 4 cards", plain_tricks, endings(4, 4, 20))
    for players, size, count in SOLVED:
        name = f"built-in search, {players} players, {size} cards"
        report(
            name, lambda state: solve_by_search(state, Search(state.trump, MOST_NODES)), endings(players, size, count)
        )
    if has_dds():
        solve_with_dds(random_ending(4, 2, 0))
        for size in (8, 13):
            report(f"DDS, 4 players, {size} cards", solve_with_dds, endings(4, size, 20))
    for players in (4, 3, 2):
        report(f"card_odds, {players} players", card_odds, views(Rules.preset("israeli", players), 40))
    late = [view for view in views(Rules(), 40) if len(view.history) == 32]
    report("baseline: 100 deals by rejection, after 8 tricks", by_rejection, late)
    report("100 deals by counting, after 8 tricks", lambda view: FittingDeals(view).sample(100, 0), late)
    for players in (4, 3, 2):
        small = [state.view(state.turn) for state in endings(players, 4, 60, scored=True)]
        report(f"certain cards, {players} players, 4 cards", lambda view: certain_cards(view, view.legal_cards), small)


if __name__ == "__main__":
    main()
