"""`hokm-tutor tournament`: every bot in a folder, on the same deals."""

import argparse
import sys
from pathlib import Path

from hokm_tutor.course.classroom.tournament import OPPONENTS, Terms, check_terms, folder_bots, play_all, yardsticks
from hokm_tutor.display.standings import standings_text
from hokm_tutor.learner.class_code import deal_seed
from hokm_tutor.locales import LANGUAGES, Message


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual = Terms()
    parser.epilog = Message("classroom.bots.warning").text()
    parser.add_argument("folder", metavar="FOLDER", help="each .py file in or below it is a bot, as for `duel`")
    parser.add_argument(
        "--deals", type=int, default=usual.deals, metavar="N", help="each is played twice (%(default)s)"
    )
    parser.add_argument("--against", choices=OPPONENTS, default=usual.against, help="everyone's opponent (%(default)s)")
    parser.add_argument("--class-code", metavar="TEXT", help="any word; the same word gives the same deals")
    parser.add_argument(
        "--seconds", type=int, default=usual.seconds, metavar="N", help="the time limit for one deal (%(default)s)"
    )
    parser.add_argument("--lang", choices=tuple(LANGUAGES), default="en", help="the language of the standings (en)")


def run(args: argparse.Namespace) -> None:
    seed = 0 if args.class_code is None else deal_seed(args.class_code)
    terms = check_terms(Terms(args.against, args.deals, seed, args.seconds))
    bots, entries = folder_bots(Path(args.folder)), []
    print(Message("classroom.bots.warning").text(args.lang), file=sys.stderr)
    for entry in play_all(bots, terms):
        entries.append(entry)
        print(f"{len(entries)}/{len(bots)} {entry.name}", file=sys.stderr)
    print(standings_text([*entries, *yardsticks(terms)], terms, args.lang))
