"""Keep the shipped puzzles up to date, or add to them. No puzzle is ever dropped, so every code stays.

    python -m tools.mining
    python -m tools.mining --add 5 --seeds 4000000 4010000 --kinds hidden odds --lowest-level 4

The first proves each puzzle again, and sets its level and themes, in under a minute. The second plays seeded rounds
and digs new puzzles out of them. The yardstick plays the rounds for four, and the club bot those for two and three.
Hard ones with five hidden cards a hand are rare: about one in 15,000 rounds. A position is kept if:

- most legal cards fail, and its first card has a theme;
- no other puzzle comes from its deal, has the same order of owners in each suit, or has the same honours and lengths;
- it is not held down to level 2 only because the club bot finds its first card;
- its solution keeps to a budget of nodes, and with hidden hands so does the play after each wrong first card;
- hidden: each wrong first card fails in some layout even with all hands open;
- odds: the best card has at least 40% and leads by 15 points, and by 10 with all hands open (on up to 200 layouts).

The tests prove every puzzle again, with its level, its themes, its solution and one wrong line. DDS checks each step of
every open four-player win, and 20 layouts of each hidden one. A brute force on the engine checks the smallest of each
kind.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from hokm_tutor.course.folders import exercises_folder
from hokm_tutor.course.puzzles.aims import KINDS
from hokm_tutor.course.puzzles.difficulty import LEVELS
from hokm_tutor.course.puzzles.files import read_shipped, write_shipped
from hokm_tutor.course.puzzles.puzzle import Puzzle, make_puzzle
from tools.mining.choosing import choose
from tools.mining.digging import Find, Vein, dig

SHELVES = "*-[1-5].hokm"


def finds_in(vein: Vein, folder: Path | None) -> list[Find]:
    name = "-".join(map(str, (vein.players, vein.seeds.start, vein.seeds.stop, *vein.kinds, vein.fewest_cards)))
    kept = folder and folder / f"{name}.json"
    if kept and kept.exists():
        return [Find(*row) for row in json.loads(kept.read_text(encoding="utf-8"))]
    began, finds = time.process_time(), list(dig(vein))
    print(f"{vein}: {len(finds)} finds in {time.process_time() - began:.0f} s of CPU", flush=True)
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps(finds), encoding="utf-8")
    return finds


def measured_again(puzzle: Puzzle) -> Puzzle:
    fresh = make_puzzle(puzzle.round, puzzle.kind, puzzle.aim)
    if (fresh.code, fresh.answers) != (puzzle.code, puzzle.answers):
        raise SystemExit(f"{puzzle.code} ({puzzle.answers}) now comes out as {fresh.code} ({fresh.answers}).")
    return replace(puzzle, level=fresh.level, themes=fresh.themes)


def read_collection(folder: Path) -> list[Puzzle]:
    return [puzzle for path in sorted(folder.glob(SHELVES)) for puzzle in read_shipped(path)]


def write_collection(puzzles: Iterable[Puzzle], folder: Path) -> None:
    files: dict[Path, list[str]] = {}
    for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.code):
        files.setdefault(folder / f"{puzzle.kind}-{puzzle.level}.hokm", []).append(write_shipped(puzzle))
    folder.mkdir(parents=True, exist_ok=True)
    for path, texts in files.items():
        path.write_text("\n".join(texts), encoding="utf-8", newline="\n")
    for emptied in set(folder.glob(SHELVES)) - set(files):
        emptied.unlink()


def report(puzzles: Sequence[Puzzle]) -> None:
    """The counts that the docs give."""
    for kind in KINDS:
        shelf = [puzzle for puzzle in puzzles if puzzle.kind == kind]
        print(len(shelf), kind, *(dict(Counter(getattr(one, name) for one in shelf)) for name in ("aim", "players")))
    print("levels", sorted(Counter(puzzle.level for puzzle in puzzles).items()))
    hard = [puzzle for puzzle in puzzles if puzzle.kind != "open" and puzzle.players == 4 and puzzle.level >= 4]
    long = Counter(puzzle.aim for puzzle in hard if min(map(len, puzzle.round.hands)) >= 5)
    print(len(hard), "for four with hidden hands at levels 4 and 5; with five cards or more in each hand:", dict(long))
    print("themes", Counter(theme for puzzle in puzzles for theme in puzzle.themes).most_common())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.mining", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    shipped = exercises_folder() / "puzzles"
    parser.add_argument("--out", type=Path, metavar="FOLDER", default=shipped, help="the collection to read and write")
    parser.add_argument("--add", type=int, metavar="COUNT", help="add up to so many new puzzles")
    parser.add_argument("--seeds", type=int, nargs=2, metavar=("FROM", "BELOW"), help="the rounds to dig in")
    parser.add_argument("--players", type=int, choices=(4, 3, 2), default=4)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--lowest-level", type=int, choices=LEVELS, default=LEVELS[0])
    parser.add_argument("--fewest-cards", type=int, metavar="COUNT", default=0, help="in any hand")
    parser.add_argument("--finds", type=Path, metavar="FOLDER", help="keep what is dug here, so as to dig only once")
    args = parser.parse_args(arguments)
    if (args.add is None) != (args.seeds is None):
        parser.error("--add and --seeds go together")
    puzzles = read_collection(args.out)
    if args.add is None:
        if not puzzles:
            parser.error(f"{args.out} holds no puzzles; use --add and --seeds to mine some")
        puzzles = list(map(measured_again, puzzles))
    else:
        if args.add < 1 or args.seeds[0] >= args.seeds[1]:
            parser.error("--add needs a count of 1 or more, and --seeds the smaller number first")
        vein = Vein(args.players, range(*args.seeds), tuple(args.kinds), args.fewest_cards)
        added = choose(finds_in(vein, args.finds), puzzles, args.add, args.lowest_level)
        print("added", len(added), *(puzzle.code for puzzle in added))
        puzzles += added
    write_collection(puzzles, args.out)
    report(puzzles)


if __name__ == "__main__":
    main()
