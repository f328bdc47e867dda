"""Check the built-in solver on random endings: against DDS for four players, and plain minimax for two and three.

python -m tools.check_solver [ENDINGS]
"""

import argparse
import sys

from hokm_tutor.analysis.dds import has_dds, install_command, solve_with_dds
from hokm_tutor.analysis.search import Search
from hokm_tutor.analysis.solver import MOST_NODES, solve_by_search
from tools.plain_search import plain_tricks, random_ending

CHECKS = ((4, range(2, 9), solve_with_dds, 1), (3, range(2, 5), plain_tricks, 5), (2, range(2, 7), plain_tricks, 5))


def count_wrong(endings: int) -> int:
    wrong = 0
    for players, sizes, reference, fewer in CHECKS:
        cards = 0
        for seed in range(endings // fewer):
            ending = random_ending(players, sizes[seed // 3 % len(sizes)], 10_000 + seed)
            ours, theirs = solve_by_search(ending, Search(ending.trump, MOST_NODES)), reference(ending)
            cards += len(theirs)
            if ours != theirs:
                wrong += 1
                print(f"{ending!r}: {ours}, but {reference.__name__} gives {theirs}")
        print(f"{players} players: {endings // fewer} endings, {cards} cards, against {reference.__name__}", flush=True)
    return wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("endings", nargs="?", type=int, default=5000, help="for four players (default: 5000)")
    args = parser.parse_args()
    if not has_dds():
        parser.error(f"this needs DDS: {install_command()}")
    wrong = count_wrong(args.endings)
    print(f"{wrong} wrong")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
