"""Play the trials of the maxims and of the lessons' tips again, and store what they find: ten minutes on one core.

    python -m tools.measure_maxims [NAME ...] [--deals N]

A NAME is a trial, a tip, a lesson for all of its tips, or "maxims" or "tips" for all of a kind. The figures of the rest
are kept. Run it after changing the club bot, then tools.draw_measured and tools.refresh_notebooks.

It writes findings.json and worth.json in hokm_tutor/course/maxims. The tests replay a few deals of each trial, and hold
docs/maxims.md and the notebooks' prose to those files.
"""

import argparse
import json
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from hokm_tutor.course.maxims import findings, worth
from hokm_tutor.course.maxims.findings import VERSION, Finding, signature
from hokm_tutor.course.maxims.tips import BY_LESSON, TIPS
from hokm_tutor.course.maxims.trials import TRIALS, play_pair
from hokm_tutor.course.maxims.worth import Payoff, gain_of, try_tip

SEED = 0
SIGNED = 12
TIPS_SIGNED = 2  # deals, of those in which the tip changed the result
MOST_DEALS = 7000
# A large gain shows in fewer deals, and these trials play nearly every deal twice in full.
FEWER_DEALS = {"count": 3000, "play_low": 3000, "hearts": 3000, "discard_low": 2000, "keep_the_better": 2000}
FEWER_DEALS |= dict.fromkeys(("hearts_for_two", "vasat", "hashtom", "red", "saras"), 1500)
ENOUGH = 2500  # deals in which a tip came up: a common tip stops there
GROUPS = {
    "maxims": list(TRIALS),
    "tips": list(TIPS),
    **{lesson: [tip.__name__ for tip in tips] for lesson, tips in BY_LESSON.items()},
}


def measure_trials(names: Sequence[str], deals: int) -> dict[str, object]:
    found = dict.fromkeys(names, Finding())
    first: dict[str, list[str]] = {name: [] for name in names}
    for number in range(deals):
        for name in names:
            if number < FEWER_DEALS.get(name, deals):
                pair = play_pair(name, SEED, number)
                found[name] = found[name].counting(pair)
                first[name] += [signature(pair)] * (number < SIGNED)
    for name, one in found.items():
        print(f"{name}: {one.say('en', '')} in {one.deals} deals", flush=True)
    return {name: {"found": found[name]._asdict(), "first": ", ".join(first[name])} for name in names}


def measure_tips(names: Sequence[str], deals: int) -> dict[str, object]:
    found = dict.fromkeys(names, Payoff())
    first: dict[str, dict[int, str]] = {name: {} for name in names}
    for number in range(deals):
        for name in names:
            if found[name].came_up < ENOUGH:
                pair = try_tip(name, SEED, number)
                found[name] = found[name].counting(gain := gain_of(name, pair) if pair else None)
                if pair and gain and len(first[name]) < TIPS_SIGNED:
                    first[name][number] = signature(pair)
    for name, one in found.items():
        print(f"{name}: {one.say('en', '') if one.came_up else '-'} in {one.came_up} of {one.deals} deals", flush=True)
    return {name: {"found": found[name]._asdict(), "first": first[name]} for name in names}


def store(path: Path, order: Collection[str], fresh: Mapping[str, object]) -> None:
    if fresh:
        known = json.loads(path.read_text(encoding="utf-8"))["trials"] | dict(fresh)
        stored = {"version": VERSION, "seed": SEED, "trials": {name: known[name] for name in order if name in known}}
        path.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: everything")
    parser.add_argument("--deals", type=int, default=MOST_DEALS, metavar="N", help="at most, for each (%(default)s)")
    args = parser.parse_args()
    named = {name for word in args.names or GROUPS for name in GROUPS.get(word, [word])}
    if unknown := sorted(named.difference(TRIALS, TIPS)):
        parser.error(f"no trial is called {unknown[0]}; choose from {', '.join([*GROUPS, *TRIALS, *TIPS])}")
    if args.deals < SIGNED:
        parser.error(f"--deals cannot be less than {SIGNED}")
    store(findings.STORED, TRIALS, measure_trials([name for name in TRIALS if name in named], args.deals))
    store(worth.STORED, TIPS, measure_tips([name for name in TIPS if name in named], args.deals))


if __name__ == "__main__":
    main()
