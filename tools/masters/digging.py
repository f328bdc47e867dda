"""From seeds to reviewed deals. Each step is kept in a folder, and is never done twice."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from hokm_tutor.course.masters.deal import MasterDeal, Reviewed, role_beside
from hokm_tutor.course.masters.files import read_deal, read_line, write_deal
from hokm_tutor.game.round import Round
from tools.masters.reviewing import Unfit, review
from tools.masters.sifting import Find, Lead, deepened, sift

AFRESH = 17  # seeds, after which the common kinds of deal are looked at again
MOST_ALIKE = 12  # finds of one role and shape that are reviewed
EARLY = 24  # cards played: after a later key decision there is little room for another


def dig(seeds: range, work: Path) -> list[MasterDeal]:
    work.mkdir(parents=True, exist_ok=True)
    seen = Counter[tuple[str, frozenset[str]]]()
    for find in _finds(seeds, work):
        seen[
            kind := (role_beside(read_line(find.line).hakem), " ".join(sorted({lead.shape for lead in find.leads})))
        ] += 1
        if seen[kind] <= MOST_ALIKE:
            _try_once(find, work)
    return [read_deal(path) for path in sorted(work.glob("0-*.json"))]


def _try_once(find: Find, work: Path) -> None:
    line = read_line(find.line)
    if not (tried := work / f"{MasterDeal(line, {}, 0).code}.txt").exists():
        report = "; ".join(_tries(line, find.leads, work))
        tried.write_text(report, encoding="utf-8")
        print(tried.stem, role_beside(line.hakem), *(lead.shape for lead in find.leads), report, sep=" | ", flush=True)


def _finds(seeds: range, work: Path) -> Iterator[Find]:
    found = Counter[tuple[str, str, int]]()
    for seed in seeds:
        if not seed % AFRESH:
            found.clear()
        if not (kept := work / f"finds-{seed}.json").exists():
            kept.write_text(json.dumps(list(sift(seed, found))), encoding="utf-8")
        for line, leads in json.loads(kept.read_text(encoding="utf-8")):
            yield Find(line, [Lead(*lead) for lead in leads])


def _tries(line: Round, leads: list[Lead], work: Path) -> Iterator[str]:
    """A deal that passes is dealt again, in the hope of one more key decision."""
    known: dict[int, Reviewed] = {}
    while True:
        try:
            deal = review(line, [lead.at for lead in leads], known)
        except Unfit as why:
            yield str(why)
            return
        write_deal(deal, work)
        yield " ".join(key.idea for key in deal.keys.values())
        if leads[-1].at > EARLY or len(deal.keys) > 2 or not (deeper := deepened(line, leads)):
            return
        known = {at: turn for at, turn in deal.turns.items() if at <= leads[-1].at}
        line, leads = read_line(deeper.line), deeper.leads
