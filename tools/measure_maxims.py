"""Play the lab's big run again and store what it finds: about five minutes on one core.

    python -m tools.measure_maxims

Run it after changing the club bot, then tools.draw_measured and tools.refresh_notebooks.

It writes hokm_tutor/course/maxims/findings.json. The tests replay each trial's first twelve deals, and hold
docs/maxims.md and the notebooks' prose to that file.
"""

import argparse
import json

from hokm_tutor.course.maxims.findings import STORED, VERSION, Finding, signature
from hokm_tutor.course.maxims.trials import TRIALS, play_pair

SEED = 0
SIGNED = 12
MOST_DEALS = 7000
# A large gain shows in fewer deals, and these trials play nearly every deal twice in full.
FEWER_DEALS = {"count": 3000, "play_low": 3000, "hearts": 3000, "discard_low": 2000, "keep_the_better": 2000}
FEWER_DEALS |= dict.fromkeys(("hearts_for_two", "vasat", "hashtom", "red", "saras"), 1500)


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    found = dict.fromkeys(TRIALS, Finding())
    first: dict[str, list[str]] = {name: [] for name in TRIALS}
    for number in range(MOST_DEALS):
        for name in TRIALS:
            if number < FEWER_DEALS.get(name, MOST_DEALS):
                pair = play_pair(name, SEED, number)
                found[name] = found[name].counting(pair)
                first[name] += [signature(pair)] * (number < SIGNED)
        if (number + 1) % 500 == 0:
            print(
                number + 1, *(f"{name} {one.gain:+.1f} ± {one.margin:.1f}," for name, one in found.items()), flush=True
            )
    trials = {name: {"found": found[name]._asdict(), "first": ", ".join(first[name])} for name in TRIALS}
    stored = {"version": VERSION, "seed": SEED, "trials": trials}
    STORED.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
