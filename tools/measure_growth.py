"""Measures the bots' marks on the progress page, and how many rounds it takes to put the bots in order.

python -m tools.measure_growth [--rounds 80] [--players 4]
python -m tools.measure_growth --stored

Each bot sits South on the same deals, with club bots in the other seats as at the usual table, and the hakem goes
round. The coach reviews each round as it reviews a learner's. The bots' seed is not the coach's, so the expert is never
judged on the deals that it sampled itself. A round takes about 3 s. Every round's figures are stored in the package.

The order is then tried on 10,000 draws, with replacement, of so many rounds a bot. Each bot's rounds are drawn apart,
so they do not share deals, as a learner does not share the marks' deals. Another 2,000 draws show how often the
plot's band holds a bot's long-run average.
"""

import argparse
import json
import random
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import fmean, stdev

from hokm_tutor.course.mastery.growth import Losses, average
from hokm_tutor.course.mastery.losses import KINDS, losses_of
from hokm_tutor.course.mastery.marks import STORED, bots_losses
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import SEATS, Rules
from hokm_tutor.players.bots import LEVELS, bot
from hokm_tutor.players.review import own_choices

BOTS_SEED = 7919  # the coach's is 0
DRAWS, BAND_DRAWS = 10_000, 2_000
SIZES = (1, 5, 10, 20, 40)


def measure(level: str, players: int, number: int) -> dict[str, float]:
    played = Round.deal(Rules.preset(players=players), seed=f"marks/{number}", hakem=number % players)
    south, others = bot(level, BOTS_SEED), bot("club")
    while not played.over:
        played = played.play((others if played.turn else south).choose(played.view(played.turn)))
    return losses_of(filter(None, own_choices(played, 0)))


def shares_in_order(totals: list[list[float]], rounds: int) -> list[float]:
    """How often each bot gives away more than the next one, and last how often all of them do."""
    chance, right = random.Random(0), []
    for _ in range(DRAWS):
        means = [fmean(chance.choices(one, k=rounds)) for one in totals]
        pairs = [worse > better for worse, better in pairwise(means)]
        right.append([*pairs, all(pairs)])
    return [fmean(column) for column in zip(*right, strict=True)]


def share_in_the_band(bots: Iterable[Sequence[Losses]], players: int, rounds: int) -> float:
    """For the bot whose long-run average the band misses most often."""
    chance, shares = random.Random(0), []
    for losses in bots:
        whole = average(losses, players).total
        drawn = (average(chance.choices(losses, k=rounds), players) for _ in range(BAND_DRAWS))
        shares.append(fmean(abs(one.total - whole) <= one.margin for one in drawn))
    return min(shares)


def report(players: int) -> None:
    losses = bots_losses()[players]
    totals = {level: [100 * sum(one.values()) for one in rounds] for level, rounds in losses.items()}
    print(f"{players} players: percentage points given away a round, with the standard error")
    for level, total in totals.items():
        kinds = ", ".join(f"{kind} {100 * fmean(one.get(kind, 0) for one in losses[level]):.1f}" for kind in KINDS)
        print(
            f"{level:9} {fmean(total):5.1f} ± {stdev(total) / len(total) ** 0.5:.1f} in {len(total)} rounds ({kinds})"
        )
    print(
        "rounds",
        *(f"{worse} > {better}" for worse, better in pairwise(totals)),
        "all in order",
        "in the band",
        sep="  ",
    )
    for size in SIZES:
        shares = (*shares_in_order(list(totals.values()), size), share_in_the_band(losses.values(), players, size))
        print(f"{size:6}", *(f"{share:14.1%}" for share in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=80, help="for each bot")
    parser.add_argument("--players", type=int, choices=SEATS, default=4)
    parser.add_argument("--stored", action="store_true", help="only report on the stored rounds")
    asked = parser.parse_args()
    if not asked.stored:
        found = {level: [measure(level, asked.players, n) for n in range(asked.rounds)] for level in LEVELS}
        stored = json.loads(STORED.read_bytes()) | {str(asked.players): found}
        STORED.write_text(json.dumps(stored, separators=(",", ":")) + "\n")
    report(asked.players)


if __name__ == "__main__":
    main()
