"""Time `read_game` on awkward texts of a quarter of the size limit and of all of it. Linear growth is a ratio of 4.

python -m tools.time_reading
"""

import argparse
import time
from contextlib import suppress

from hokm_tutor import HokmError, read_game
from hokm_tutor.game.notation import LARGEST_FILE

POSITION = "Trump: hearts\nHakem: South\nSouth: AS\nNorth: KS\n"
DEAL = '[Deal "N:A... K... Q... J..."]\n[Contract "1S"]\n'

# What comes first, what is repeated to fill the file, and what comes last.
SHAPES = {
    "blank lines (the baseline)": (POSITION, "\n", ""),
    "title lines": ("", "a: b\n", POSITION),
    "one long word": ("", "a", "\n" + POSITION),
    "spaces": (POSITION + "Play:", " ", "x"),
    "combining marks": (POSITION + "Play: A", "\u0301\u0316", "S"),
    "ligatures": (POSITION + "Play: ", "\ufdfa", ""),
    "dots": ("N:", ".", " x"),
    "empty plays": (POSITION, "Play:,\n", ""),
    "words that say nothing": (POSITION + "Play:\n", "of " * 3333 + "\n", ""),
    "a hand of such words": (POSITION, "e " * 5000 + "\n", ""),
    "rounds": ("", "Round: 1\n", ""),
    "calls": ("Call: ", ",", "\n" + POSITION),
    "settings": (POSITION + "Rules: ", "kot ", ""),
    "remarks above the game": ("", "East saw 5 5 a\n", POSITION),
    "chat stamps": ("", "[20:15, 25/12/2026] Reza: > \n", POSITION),
    "PBN auctions": (DEAL + '[Auction "N"]\n', "1S Pass 2H Pass\n", ""),
    "PBN remarks": (DEAL, "Generated 100 hands\n", ""),
    "PBN boards": ("", DEAL, ""),
    "PBN tags on one line": (DEAL, '[a ""]', ""),
    "PBN comments": (DEAL, "{}", ""),
    "PBN open quotes": (DEAL, '["\\', ""),
    "PBN open brackets": (DEAL, "[ ", ""),
    "PBN dashes": (DEAL + '[Play "N"]\n', "- ", ""),
}


def seconds(shape: tuple[str, str, str], size: int) -> float:
    first, filling, last = (part.encode() for part in shape)
    text = first + filling * ((size - len(first + last)) // len(filling)) + last
    start = time.process_time()
    with suppress(HokmError):
        read_game(text)
    return time.process_time() - start


def main() -> None:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter).parse_args()
    print(f"{'CPU seconds':28} {'250 kB':>7} {'1 MB':>7} {'ratio':>6}")
    for name, shape in SHAPES.items():
        small, large = seconds(shape, LARGEST_FILE // 4), seconds(shape, LARGEST_FILE)
        print(f"{name:28} {small:7.3f} {large:7.3f} {large / max(small, 1e-4):6.1f}", flush=True)


if __name__ == "__main__":
    main()
