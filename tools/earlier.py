"""A duel between the expert and its earlier self, taken from git's history.

python -m tools.earlier COMMIT [--deals 200] [--players 4] [--seed 0]

The earlier search and networks play with today's engine and principles.
"""

import argparse
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path, PurePosixPath

from hokm_tutor import Rules
from hokm_tutor.players.bots import LEVELS
from hokm_tutor.players.duel import Duel, estimate

PLAYERS, PARTS = "hokm_tutor/players", ("expert.py", "search.py", "network")


def git(*arguments: str) -> bytes:
    return subprocess.run(["git", *arguments], cwd=Path(__file__).parent.parent, capture_output=True, check=True).stdout


def revive(commit: str, folder: Path) -> None:
    """Write that commit's expert into the folder as the package `earlier`, and make it a level of that name."""
    for name in git("ls-tree", "-r", "--name-only", commit, *(f"{PLAYERS}/{part}" for part in PARTS)).decode().split():
        content, path = git("show", f"{commit}:{name}"), folder / "earlier" / PurePosixPath(name).relative_to(PLAYERS)
        for module in (b"network", b"search") if path.suffix == ".py" else ():
            content = content.replace(b"hokm_tutor.players." + module, b"earlier." + module)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    sys.path.append(str(folder))
    LEVELS["earlier"] = import_module("earlier.expert").Expert


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commit")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=4)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.deals < 2:
        parser.error("--deals must be at least 2")
    with tempfile.TemporaryDirectory() as folder:
        try:
            revive(args.commit, Path(folder))
        except subprocess.CalledProcessError as error:
            parser.error(error.stderr.decode(errors="replace").strip())
        deals = list(Duel("expert", "earlier", Rules(players=args.players), args.seed).play_all(range(args.deals)))
    share = estimate(deals, lambda outcome: outcome.points > 0)
    print(f"The expert won {share.mean:.1%} ± {share.error:.1%} of rounds against that of {args.commit}.")


if __name__ == "__main__":
    main()
