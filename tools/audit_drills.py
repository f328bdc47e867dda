"""Set the course's drills against the coach, and see how much the answers of its practice vary.

python -m tools.audit_drills [LESSON ...] [--each N] [--seed N]

It exits with 1 if it finds a fault. The coach estimates, so look at a position before you change it.

LESSON may be a .toml file of your own, and --positions prints the cards. It tries every written drill and 20 from each
recipe. A fault is a drill that rejects a move in the coach's `best` or accepts one of its `mistakes`, or a recipe where
one answer is right over 75% of the time. In the-call, the second suits of the-old-quarrel and high-against-long are
accepted on purpose. The coach knows no signal but the answer, so it is not asked about the others.
"""

import argparse
import random
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hokm_tutor import HokmError, advise
from hokm_tutor.course.lessons.exercises import Drill, Exercises
from hokm_tutor.course.lessons.practice import practice_drill
from hokm_tutor.course.lessons.reading import START, read_course, read_lesson
from hokm_tutor.game.cards import Move
from hokm_tutor.game.notation import write_game
from hokm_tutor.players.principles import PRINCIPLES

_JUDGED = (*PRINCIPLES, "win_the_round", "best_call", "close_call", "best_discard", "best_draw", "win_on_a_reading")
MOST_ALIKE = 0.75  # of a recipe's drills may have one answer


class Finding(NamedTuple):
    drill: Drill
    as_good: tuple[Move, ...]  # marked wrong, though the coach cannot tell them from its own move
    mistaken: tuple[Move, ...]  # marked right, though the coach finds them clearly worse


def against_the_coach(drills: Iterable[Drill], seed: int) -> list[Finding]:
    """One finding for each drill that is a matter of judgement. The rest follow from the rules, or from the solver."""
    findings = []
    for drill in drills:
        if drill.goal in _JUDGED and drill.goal not in ("give_a_signal", "read_a_signal"):
            advice, answers = advise(drill.question.view, seed=seed), drill.question.answers
            as_good = tuple(move for move in advice.best if move not in answers)
            findings.append(Finding(drill, as_good, tuple(move for move in advice.mistakes if move in answers)))
    return findings


def commonest_answer(drills: Sequence[Drill]) -> tuple[str, float]:
    """The one answer that would do best if given to every drill, and the share that it would get right."""
    ((answer, times),) = Counter(str(answer) for drill in drills for answer in drill.question.answers).most_common(1)
    return answer, times / len(drills)


def by_recipe(lesson: Exercises, seed: int, each: int, seconds: list[float]) -> list[list[Drill]]:
    """Each drill has a seed of its own, as the questions of different test-outs have."""
    rows: list[list[Drill]] = [[] for _ in lesson.practice]
    for sitting in range(each):
        for number, row in enumerate(rows, 1):
            began = time.process_time()
            row.append(practice_drill(lesson, f"audit-{seed}-{sitting}", number))
            seconds.append(time.process_time() - began)
    return rows


def report(kind: str, findings: Sequence[Finding]) -> int:
    as_good, mistaken = sum(bool(one.as_good) for one in findings), sum(bool(one.mistaken) for one in findings)
    print(f"{kind}: {len(findings)} judged; {as_good} reject a move that is as good; {mistaken} accept a mistake")
    return as_good + mistaken


def show(findings: Iterable[Finding], *, positions: bool) -> None:
    for drill, as_good, mistaken in findings:
        if as_good or mistaken:
            moves = [" ".join(map(str, some)) or "none" for some in (drill.question.answers, as_good, mistaken)]
            print(f"{drill.id} ({drill.goal}): right {moves[0]}; as good {moves[1]}; mistaken {moves[2]}")
            if positions:
                print(write_game(drill.round))


def audit(lessons: Sequence[Exercises], seed: int, each: int, *, positions: bool) -> int:
    written: list[Finding] = []
    dealt: list[Finding] = []
    seconds: list[float] = []
    alike = recipes = 0
    for lesson in lessons:
        rows = by_recipe(lesson, seed, each, seconds) if each else []
        own = against_the_coach(filter(None, (lesson.opening, *lesson.drills)), seed)
        fresh = against_the_coach((drill for row in rows for drill in row), seed)
        show([*own, *fresh], positions=positions)
        written, dealt, recipes = written + own, dealt + fresh, recipes + len(rows)
        for row in rows:
            answer, share = commonest_answer(row)
            if share > MOST_ALIKE:
                alike += 1
                print(f"{lesson.name} ({row[0].goal}): the answer is {answer} in {share:.0%}")
    faults = report("written", written) + report("practice", dealt)
    if seconds:
        print(f"recipes: {recipes}; {alike} have one answer in over {MOST_ALIKE:.0%} of {each} drills")
        median, most = statistics.median(seconds), statistics.quantiles([*seconds, 0.0], n=20)[-1]
        print(f"dealing a drill: median {median:.3f} s, 95% within {most:.3f} s, longest {max(seconds):.3f} s")
    return faults + alike


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lessons", nargs="*", metavar="LESSON", help="a name or a .toml file; default: the course")
    parser.add_argument("--each", type=int, default=20, metavar="N", help="drills from each recipe (%(default)s)")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), metavar="N", help="default: a fresh one")
    parser.add_argument("--positions", action="store_true", help="print the position of each faulty drill")
    args = parser.parse_args()
    if args.each < 0:
        parser.error("--each cannot be less than 0")
    try:
        lessons = [read_lesson(name) for name in args.lessons or (START, *(one.name for one in read_course()))]
        print(f"seed {args.seed}")
        sys.exit(1 if audit(lessons, args.seed, args.each, positions=args.positions) else 0)
    except HokmError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
