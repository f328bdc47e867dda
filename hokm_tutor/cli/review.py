"""`hokm-tutor review`: the coach's review of a recorded round."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from hokm_tutor.display.review_chart import review_figure
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation import read_any_file
from hokm_tutor.game.recollection import Recollection
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import SEATS
from hokm_tutor.locales import LANGUAGES, HokmError, Message, quote, say
from hokm_tutor.players.decisions import Decision
from hokm_tutor.players.review import Review, review_steps

CHART_FORMATS = (".svg", ".png", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a .hokm or PBN file with the moves of a round or a match, and every hand or only yours",
    )
    parser.add_argument(
        "--seat", type=str.lower, choices=SEATS[4], help="whose play to review (south, or the one hand that is given)"
    )
    parser.add_argument("--round", type=int, metavar="N", help="which round of a match, from 1 (the last finished)")
    parser.add_argument("--lang", choices=tuple(LANGUAGES), default="en", help="the language of the text (en)")
    parser.add_argument("--chart", type=Path, metavar="FILE", help=f"also draw the chart: {', '.join(CHART_FORMATS)}")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same review (0)")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    if args.chart and args.chart.suffix.lower() not in CHART_FORMATS:
        raise HokmError("review.chart_format", word=quote(args.chart), known=CHART_FORMATS)
    played = _pick_round(read_any_file(args.file).game, args.round)
    seats = SEATS[played.rules.players]
    seat = args.seat or seats[played.now.seat if isinstance(played, Recollection) else 0]
    if seat not in seats:
        raise HokmError("review.no_such_seat", word=seat, known=seats)
    review = _with_progress(played, seats.index(seat), args.seed, args.lang)
    print(json.dumps(_result(review, args.lang)) if args.json else _report(review, args.lang))
    if args.chart:
        try:
            review_figure(review, args.lang).savefig(args.chart, dpi=200)
        except OSError as error:
            raise HokmError("review.chart_unwritable", word=quote(args.chart), cause=error.strerror) from None


def _pick_round(game: Round | Match | Recollection, number: int | None) -> Round | Recollection:
    given: Sequence[Round | Recollection] = game.rounds if isinstance(game, Match) else [game]
    rounds = [played for played in given if played.moves]
    if not rounds:
        raise HokmError("review.no_moves")
    if number is None:
        return next((played for played in reversed(rounds) if isinstance(played, Round) and played.over), rounds[-1])
    if not 1 <= number <= len(rounds):
        raise HokmError("review.no_such_round", number=number, last=len(rounds))
    return rounds[number - 1]


def _with_progress(played: Round | Recollection, seat: int, seed: int, lang: str) -> Review:
    live, quarters = sys.stderr.isatty(), 0
    for share, review in review_steps(played, seat, seed=seed):
        if live or int(4 * share) > quarters:
            quarters = int(4 * share)
            bar = ("#" * round(20 * share)).ljust(20, ".")
            end = "\r" if live and not review else "\n"
            print(f"[{bar}] {Message('review.progress', share=share).text(lang)}", end=end, file=sys.stderr, flush=True)
    assert review
    return review


def _report(review: Review, lang: str) -> str:
    heading = Message("review.heading", seat=review.round.rules.seat_name(review.seat))
    lines = [heading.text(lang), review.summary.text(lang)]
    shown = (*review.key_decisions, *review.partner_mistakes)
    for number, decision in enumerate(shown, 1):
        lines += ["", f"{say(number, lang)}. {decision.title.text(lang)}"]
        lines += [f"   {line.text(lang)}" for line in (*_table(decision), *decision.reasons)]
    judged = (*review.decisions, *(review.partner_decisions or ()))
    if rest := [decision for decision in judged if decision.lost and decision not in shown]:
        lines += ["", *(decision.title.text(lang) for decision in rest)]
    return "\n".join(lines)


def _table(decision: Decision) -> Iterator[Message]:
    view, name = decision.view, decision.view.rules.seat_name
    if view.hand:
        yield Message("review.table.hand", seat=name(view.seat), cards=view.hand)
    if view.trick:
        yield Message("review.table.trick", seat=name(view.leader), cards=view.trick)


def _result(review: Review, lang: str) -> dict[str, Any]:
    key = [decision.index for decision in (*review.key_decisions, *review.partner_mistakes)]

    def told(decision: Decision) -> dict[str, Any]:
        return {
            **{
                part: getattr(decision, part) for part in ("index", "played", "better", "verdict", "given_away", "cost")
            },
            "key": decision.index in key,
            "hard": decision.trap is not None,
            "error": decision.advice.errors[decision.played],
            "reasons": [reason.text(lang) for reason in decision.reasons],
        }

    return {
        "seat": review.seat,
        "summary": review.summary.text(lang),
        "moves": review.round.moves,
        **{part: getattr(review, part) for part in ("chances", "skill", "partner", "luck")},
        "key_decisions": [decision.index for decision in review.key_decisions],
        "decisions": list(map(told, review.decisions)),
        "partner_decisions": list(map(told, review.partner_decisions or ())),
    }
