"""`hokm-tutor solve`: the value of each card, with all hands open."""

import argparse
import json

from hokm_tutor.analysis.solver import solve
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation import read_file
from hokm_tutor.locales import LANGUAGES, Message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "All hands are open, all cards are played out, and everyone else plays against the side to move."
    parser.add_argument("file", metavar="FILE", help="a .hokm or PBN file; it is solved as it stands after its play")
    parser.add_argument("--lang", choices=tuple(LANGUAGES), default="en", help="the language of the text (en)")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    game = read_file(args.file).game
    position = game.round if isinstance(game, Match) else game
    values = solve(position)
    counts = sorted(set(values.values()), reverse=True)
    cards = {count: [card for card in values if values[card] == count] for count in counts}
    if args.json:
        print(json.dumps({"tricks": values, "best": cards[counts[0]], "seat": position.turn}))
        return
    print(Message("analysis.heading", seat=position.rules.seat_name(position.turn)).text(args.lang))
    for count in counts:
        print(Message("analysis.takes", count=count, cards=cards[count]).text(args.lang))
