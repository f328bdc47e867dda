"""Measure every signalling convention again and store what it finds: about three minutes on one core.

    python -m tools.measure_signals [--deals N]

Run it after changing the club bot, then tools.refresh_notebooks. hokm_tutor/course/maxims/conventions.py gives the
method, and the figures go to conventions.json beside it. It prints the rows of the table in docs/maxims.md.
"""

import argparse
import json

from hokm_tutor.course.maxims.conventions import MEASURED, STORED, Showing, counting
from hokm_tutor.course.maxims.findings import VERSION

SEED = 0
DEALS = 5_000
SIGNED = 8  # the first deals' counts are stored too, so that a test notices when the bots change


def manual_row(name: str, record: Showing) -> str:
    shares = (record.meant.share, record.meant.checked, record.by_chance.share)
    gains = (f"{one.gain:+.2f} ± {one.margin:.2f}" for one in (record.weighed, record.obeyed, record.overheard))
    cells = (
        f"`{name}`",
        f"{100 * record.meant.sent / record.weighed.deals:.0f}",
        *(f"{share:.0%}" for share in shares),
        *gains,
    )
    return f"| {' | '.join(cells)} |".replace(" -", " −")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=int, default=DEALS, metavar="N", help="default: %(default)s")
    if (deals := parser.parse_args().deals) < 100:
        parser.error("--deals cannot be less than 100")
    found = first = dict.fromkeys(MEASURED, Showing())
    for number in range(deals):
        found = counting(found, SEED, number)
        first = found if number < SIGNED else first
    counts = {name: {part: one._asdict() for part, one in record._asdict().items()} for name, record in found.items()}
    stored = {"version": VERSION, "seed": SEED, "found": counts, "first": json.dumps(first)}
    STORED.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8", newline="\n")
    print(*(manual_row(name, record) for name, record in found.items()), sep="\n")


if __name__ == "__main__":
    main()
