"""Mine the master deals from seeded shuffles: about fifteen minutes.

    python -m tools.masters [--seeds N] [--work FOLDER] [--out FOLDER]

1. The network plays 1,000 deals a seed, and the critic finds turns where a club player's card loses (screening.py).
2. A small search looks at those turns (sifting.py).
3. The coach weighs every card of every turn (reviewing.py). A turn is a key decision if, under each of three seeds, no
   card clearly beats the line's, while the club bot's card and every card of another suit are clear mistakes.
4. Each key gets its idea (ideas.py), and each wrong card a layout that punishes it (punishing.py).
5. The hidden cards of a deal that passes are dealt again, to find a further key decision of another kind.
6. Twenty deals are chosen for each role, and graded (choosing.py).

The work folder keeps each step, so a second run goes on from the first. To drop a deal, delete its file there and run
again. Other weights, or another club bot, give other deals. The shipped ones were mined with earlier versions of both,
and need not be mined again while they pass tools.audit_masters.
"""

import argparse
from collections import Counter
from pathlib import Path

from hokm_tutor.course.masters.files import masters_folder, write_deal
from tools.masters.choosing import choose
from tools.masters.digging import dig


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.masters", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seeds", type=int, default=34, metavar="N", help="thousands of deals (%(default)s)")
    parser.add_argument("--work", type=Path, metavar="FOLDER", default=Path("build/masters"))
    parser.add_argument("--out", type=Path, metavar="FOLDER", default=masters_folder())
    args = parser.parse_args()
    try:
        deals = choose(dig(range(args.seeds), args.work))
    except ValueError as error:
        parser.error(str(error))
    args.out.mkdir(parents=True, exist_ok=True)
    for stale in set(args.out.glob("[1-5]-M*.json")) - {write_deal(deal, args.out) for deal in deals}:
        stale.unlink()
    print("key decisions", sorted(Counter((deal.grade, len(deal.keys)) for deal in deals).items()))
    print("ideas", Counter(idea for deal in deals for idea in {key.idea for key in deal.keys.values()}).most_common())


if __name__ == "__main__":
    main()
