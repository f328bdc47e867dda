"""`hokm-tutor advise`: the coach's move, from one remembered hand or from a whole position."""

import argparse
import json

from hokm_tutor.analysis.goals import stakes
from hokm_tutor.game.cards import USUAL
from hokm_tutor.game.notation import read_any_file
from hokm_tutor.game.recollection import Recollection
from hokm_tutor.locales import LANGUAGES, Message
from hokm_tutor.players.coach import advise
from hokm_tutor.players.coach_reasons import bam_chance
from hokm_tutor.table.narration import rank_order


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The coach sees only what the seat on turn knows, even if the file gives every hand."
    parser.add_argument("file", metavar="FILE", help="a .hokm or PBN file, with your own hand or with all of them")
    parser.add_argument("--lang", choices=tuple(LANGUAGES), default="en", help="the language of the text (en)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same advice (0)")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    game = read_any_file(args.file).game
    view = game.now if isinstance(game, Recollection) else game.view(game.turn)
    advice = advise(view, lang=args.lang, seed=args.seed)
    if args.json:
        parts = {
            part: getattr(advice, part) for part in ("move", "reason", "idea", "best", "mistakes", "chances", "values")
        }
        print(json.dumps(parts | {"seat": view.seat}))
        return
    heading = Message("review.chart.chance" if view.scored else "review.chart.most_tricks")
    lines = [Message("recall.advice", seat=view.rules.seat_name(view.seat), move=advice.move), advice.message]
    if view.ranking is not USUAL:
        lines.append(rank_order(view))
    figures = advice.chances
    if view.bam_side is not None and len(set(stakes(view, view.side))) > 1:
        heading = Message("coach.bam.heading")
        figures = {move: bam_chance(view, value) for move, value in advice.values.items()}
    chances = [Message("recall.chance", move=move, chance=chance) for move, chance in figures.items()]
    print(*(line.text(args.lang) for line in lines), "", heading.text(args.lang), sep="\n")
    print(*(f"  {chance.text(args.lang)}" for chance in chances), sep="\n")
