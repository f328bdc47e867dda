"""Set the master deals' stored verdicts against today's coach, and see how hard the grades are.

    python -m tools.audit_masters [FILE ...] [--seed N] [--only verdicts|play]

It exits with 1 if it finds a fault: a card stored as wrong that the coach cannot tell from its best, a key card that it
calls a mistake, or a usual card that it no longer does. The coach looks at each key decision in full.
Any other turn with a wrong card gets a quarter of that, and the rest only if a fault shows.

Then simple players try each deal: the club bot, and a search of just four layouts. The club bot also plays on from
each key decision's usual card, on the layout that punishes it.
"""

import argparse
import random
import statistics
import sys
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

from hokm_tutor.course.masters.deal import GRADES, SEAT, MasterDeal, points_won
from hokm_tutor.course.masters.files import masters_folder, read_deal
from hokm_tutor.course.masters.following import Following
from hokm_tutor.game.cards import Card
from hokm_tutor.players.coach_weighing import Weighed, sample, weigh
from hokm_tutor.players.principles import hint
from tools.masters.choosing import GLANCE, found_in_haste, turns_of

GLANCES = 10  # hasty searches, at each key decision


def faults_at(turn: Following, weighed: Weighed) -> list[str]:
    (worths, key), best = turn.deal.turns[turn.at], max(turn.view.legal_cards, key=weighed.value)
    gaps = {card: weighed.gap(best, card) for card in turn.view.legal_cards}
    faults = [f"{w.cards} is as good" for w in worths if w.standing == "wrong" and gaps[w.cards[0]].is_close]
    if key and gaps[turn.next_card()].is_clear:
        faults.append(f"{best} is better than {turn.next_card()}")
    if key and not gaps[key.usual].is_clear:
        faults.append(f"{key.usual} is no clear mistake")
    return faults


def audit_verdicts(deals: list[MasterDeal], seed: int) -> int:
    faulty, stored, fresh = set(), [], []
    for deal in deals:
        for turn in turns_of(deal):
            worths, key = deal.turns[turn.at]
            if all(worth.standing != "wrong" for worth in worths):
                continue
            coming = sample(turn.view, seed)
            batches = list(islice(coming, None if key else 1))
            if not key and not faults_at(turn, weigh(turn.view, batches)):
                continue
            weighed = weigh(turn.view, [*batches, *coming])
            if key:
                stored.append(deal.turns[turn.at].worth(key.usual).behind)
                fresh.append(weighed.gap(turn.next_card(), key.usual).points)
            if faults := faults_at(turn, weighed):
                faulty.add(deal.code)
                print(f"{deal.code}, trick {turn.at // 4 + 1}: {'; '.join(faults)}", flush=True)
    print(f"{len(faulty)} of {len(deals)} deals have a fault")
    print(f"the usual card at {len(fresh)} key decisions loses {_mean(fresh)} points; as stored, {_mean(stored)}")
    return len(faulty)


def is_punished(turn: Following, wrong: Card) -> bool:
    """Whether the club bot, playing on, scores less than the line's card would have."""
    best, going = points_won(turn.two_ends(wrong)[turn.next_card()]), turn.after(wrong)
    while not going.round.over:
        going = going.after(Card(hint(going.view).move) if going.round.turn == SEAT else going.next_card())
    return points_won(going.round) < best


def audit_play(deals: list[MasterDeal], seed: int) -> None:
    hasty, counts = defaultdict(list), Counter[str]()
    for deal in deals:
        chance, club_passes = 1.0, True
        for turn in turns_of(deal):
            usual = Card(hint(turn.view).move)
            club_passes &= turn.standing(usual) != "wrong"
            counts["put back"] += turn.leads_away(usual)
            if key := deal.keys.get(turn.at):
                chance *= found_in_haste(turn, seed, GLANCES)
                counts.update({"keys": 1, "punished": is_punished(turn, key.usual)})
        hasty[deal.grade].append(chance)
        counts["passed"] += club_passes
    for grade in filter(hasty.__contains__, GRADES):
        print(f"grade {grade}: a search of {GLANCE} layouts finds every key card in a share of {_mean(hasty[grade])}")
    print(f"club solves {counts['passed']} of {len(deals)}, and is asked to put back {counts['put back']} sound cards")
    print(f"playing on after the usual card, club is punished at {counts['punished']} of {counts['keys']} keys")


def _mean(values: list[float]) -> str:
    """With two standard errors."""
    error = 2 * statistics.stdev(values) / len(values) ** 0.5 if len(values) > 1 else float("nan")
    return f"{statistics.fmean(values):.2f} ± {error:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.audit_masters", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="default: every shipped deal")
    parser.add_argument(
        "--seed", type=int, default=random.randrange(4, 10**6), metavar="N", help="default: a fresh one"
    )
    parser.add_argument("--only", choices=("verdicts", "play"))
    args = parser.parse_args()
    try:
        deals = [read_deal(path) for path in args.files or sorted(masters_folder().glob("*.json"))]
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"not a master deal's file: {error}")
    print(f"seed {args.seed}")
    faults = audit_verdicts(deals, args.seed) if args.only != "play" else 0
    if args.only != "verdicts":
        audit_play(deals, args.seed)
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
