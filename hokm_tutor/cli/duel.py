"""`hokm-tutor duel`: a duplicate match between two players, on every core."""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any

from hokm_tutor.game.cards import Call
from hokm_tutor.game.rules import PRESETS, Rules
from hokm_tutor.locales import HokmError
from hokm_tutor.players.duel import NAMES, Duel, Outcome, allowing, estimate, find_player
from hokm_tutor.players.runner import Job, cores, run_jobs

MOST_DEALS, MOST_SECONDS = 100_000, 86_400
_STDERR = 2  # whatever a player's file prints must not land in the result


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "A player's file defines call_trump(five), which returns S, H, D or C, and play(seat, hand, trump, hakem, "
        "history), which returns a card such as 'AS'. history lists each (seat, card) played. The file runs as Python."
    )
    parser.add_argument("a", metavar="A", help=f"{', '.join(NAMES)}, or a Python file")
    parser.add_argument("b", metavar="B", help="the same; with three players, B takes two seats")
    parser.add_argument("--deals", type=int, default=200, metavar="N", help="each is played from every side (200)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the same seed gives the same deals (0)")
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=4, help="at the table (4)")
    parser.add_argument("--rules", choices=tuple(PRESETS), default="standard", help="house rules (standard)")
    parser.add_argument("--partner", metavar="C", help="seat this player opposite both A and B")
    parser.add_argument(
        "--call", choices=[call.value for call in Call if call is not Call.REDEAL], help="make every hakem call this"
    )
    parser.add_argument("--jobs", type=int, metavar="N", help="the most cores to use (all of them)")
    parser.add_argument("--seconds", type=int, default=20, metavar="N", help="a file's time limit for one deal (20)")
    parser.add_argument("--timing", action="store_true", help="also give each player's processor time a move")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> None:
    if not 1 <= args.deals <= MOST_DEALS:
        raise HokmError("duel.bad_deals", most=MOST_DEALS)
    if args.jobs is not None and args.jobs < 1:
        raise HokmError("duel.bad_jobs")
    if not 1 <= args.seconds <= MOST_SECONDS:
        raise HokmError("classroom.between", flag="--seconds", most=MOST_SECONDS)
    first, second = find_player(args.a, args.seconds), find_player(args.b, args.seconds)
    partner = None if args.partner is None else find_player(args.partner, args.seconds)
    rules, call = Rules.preset(args.rules, args.players), Call(args.call) if args.call else None
    duel = Duel(first, second, allowing(rules, call) if call else rules, args.seed, partner, call)
    deals = _with_progress(_play(duel, args.deals, min(args.jobs or args.deals, args.deals, cores())), args.deals)
    result = _result(args, deals)
    print(json.dumps(result) if args.json else _report(result))


def _play(duel: Duel, deals: int, workers: int) -> Iterator[list[Outcome]]:
    shares = (range(first, deals, workers) for first in range(workers))
    jobs = [Job(partial(duel.play_all, share), duel.scripts, _STDERR, confined=False) for share in shares]
    with closing(run_jobs(jobs)) as news:
        for job in news:
            if job.fault:
                raise HokmError(job.fault)
            yield from ([Outcome(*outcome) for outcome in rounds] for rounds in job.results)
            job.results.clear()


def _with_progress(played: Iterator[list[Outcome]], total: int) -> list[list[Outcome]]:
    deals, began, live = [], time.monotonic(), sys.stderr.isatty()
    for done, rounds in enumerate(played, 1):
        deals.append(rounds)
        if live or 10 * done // total > 10 * (done - 1) // total:
            left = (time.monotonic() - began) * (total - done) / done
            end = "\r" if live and done < total else "\n"
            print(
                f"{done}/{total} deals, about {left:.0f} s left".ljust(40 * live), end=end, file=sys.stderr, flush=True
            )
    return deals


def _result(args: argparse.Namespace, deals: list[list[Outcome]]) -> dict[str, Any]:
    rounds = [outcome for outcomes in deals for outcome in outcomes]
    share, points = estimate(deals, lambda outcome: outcome.points > 0), estimate(deals, lambda outcome: outcome.points)
    settings = ("a", "b", "partner", "call", "players", "rules", "seed", "deals")
    result = {name: getattr(args, name) for name in settings} | {
        "rounds": len(rounds),
        "wins": sum(outcome.points > 0 for outcome in rounds),
        "win_rate": share.mean,
        "error": share.error,
        "points": points.mean,
        "points_error": points.error,
        "kots_for": sum(outcome.kot and outcome.points > 0 for outcome in rounds),
        "kots_against": sum(outcome.kot and outcome.points < 0 for outcome in rounds),
    }
    if args.timing:
        for player, name in enumerate("ab"):
            times = [1000 * seconds for outcome in rounds for seconds in outcome.seconds[player]]
            result[f"{name}_ms"] = {"mean": statistics.fmean(times), "longest": max(times)}
    return result


def _report(result: dict[str, Any]) -> str:
    share, points = f"{result['win_rate']:.1%}", f"{result['points']:+.2f}"
    note = "One deal is too few for an error bar."
    if result["error"] is not None:
        share, points = f"{share} ± {result['error']:.1%}", f"{points} ± {result['points_error']:.2f}"
        note = f"± is one standard error. Equal players would win {result['deals'] / result['rounds']:.1%}."
    beside = f", each beside {result['partner']}" if result["partner"] else ""
    called = f", with {result['call']} always called" if result["call"] else ""
    lines = [
        f"{result['a']} won {share} of {result['rounds']} rounds against {result['b']}{beside}{called}.",
        f"Points a round: {points}. Kots: {result['kots_for']} for, {result['kots_against']} against.",
        note,
    ]
    for name in "ab":
        if times := result.get(f"{name}_ms"):
            lines.append(f"{result[name]}: {times['mean']:.1f} ms a move, {times['longest']:.0f} ms at the longest.")
    return "\n".join(lines)
