"""Mine the shipped puzzles from seeded rounds: about ten minutes.

    python -m tools.mining [--finds FOLDER] [--out FOLDER]

With --finds, the slow half is kept in that folder and is not done twice.

A later run then only sets the levels, in about a minute. The puzzles go to exercises/puzzles/. The yardstick plays the
rounds for four, and the club bot those for two and three. A position is kept if:

- most legal cards fail, and its first card has a theme;
- no other puzzle comes from its deal, has the same order of owners in each suit, or has the same honours and lengths;
- it is not held down to level 2 only because the club bot finds its first card;
- hidden: each wrong first card fails in some layout even with all hands open;
- odds: the best card has at least 40% and leads by 15 points, and by 10 with all hands open (on up to 200 layouts).

The tests prove every puzzle again, with its themes, its solution and one wrong line. DDS checks each step of every open
four-player win, and 20 layouts of each hidden one. A brute force on the engine checks the smallest of each kind.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from hokm_tutor.course.folders import exercises_folder
from hokm_tutor.course.puzzles.files import write_shipped
from hokm_tutor.course.puzzles.puzzle import Puzzle
from tools.mining.choosing import choose
from tools.mining.digging import Find, Vein, dig

VEINS = (
    Vein(4, range(3_000)),
    Vein(4, range(3_000, 17_000), ("hidden", "odds"), most_cards=4),
    Vein(4, range(17_000, 20_000), ("open",)),
    Vein(3, range(1_000)),
    Vein(3, range(1_000, 3_000), ("hidden", "odds"), most_cards=4),
    Vein(3, range(3_000, 6_000), ("open",), following_only=True),  # for holding up, which is rare
    Vein(3, range(6_000, 10_000), ("open",), following_only=True),
    Vein(2, range(800)),
)


def finds_in(vein: Vein, folder: Path | None) -> list[Find]:
    kept = folder and folder / f"{vein.players}-{vein.seeds.start}-{vein.seeds.stop}.json"
    if kept and kept.exists():
        return [Find(*row) for row in json.loads(kept.read_text(encoding="utf-8"))]
    began, finds = time.process_time(), list(dig(vein))
    print(f"{vein}: {len(finds)} finds in {time.process_time() - began:.0f} s of CPU", flush=True)
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(finds), encoding="utf-8")
    return finds


def write_collection(puzzles: list[Puzzle], folder: Path) -> None:
    files: dict[Path, list[str]] = {}
    for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.code):
        files.setdefault(folder / f"{puzzle.kind}-{puzzle.level}.hokm", []).append(write_shipped(puzzle))
    folder.mkdir(parents=True, exist_ok=True)
    for stale in set(folder.glob("*-[1-5].hokm")) - set(files):
        stale.unlink()
    for path, texts in files.items():
        path.write_text("\n".join(texts), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.mining", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--finds", type=Path, metavar="FOLDER")
    parser.add_argument("--out", type=Path, metavar="FOLDER", default=exercises_folder() / "puzzles")
    args = parser.parse_args()
    puzzles = choose(find for vein in VEINS for find in finds_in(vein, args.finds))
    write_collection(puzzles, args.out)
    for name in ("kind", "level", "aim", "players"):
        print(name, sorted(Counter(getattr(puzzle, name) for puzzle in puzzles).items()))
    print("themes", Counter(theme for puzzle in puzzles for theme in puzzle.themes).most_common())


if __name__ == "__main__":
    main()
