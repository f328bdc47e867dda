"""How hard a puzzle is, measured by how seldom a fallible player gets through its solution."""

from bisect import bisect
from math import log2

from hokm_tutor.course.puzzles.lines import HiddenLine, Line
from hokm_tutor.course.puzzles.moments import moments, steps_to
from hokm_tutor.players.bots import bot

LEVELS = (1, 2, 3, 4, 5)
LEVEL_STARTS = (2.5, 4.0, 6.0, 8.5)  # the difficulty at which each of levels 2 to 5 begins
CLUB_FAILS_FROM = 3


def bots_card(level: str, line: Line) -> str:
    return bot(level).choose(line.round.view(line.round.turn))


def difficulty(end: Line) -> float:
    """In bits: each one halves the chance of a player who takes the beginner's, the club bot's or any card at random.

    Half a bit is added for each trick that must be seen ahead, and one for hands that must be counted out.
    """
    start, chance = steps_to(end)[0], 1.0
    for at in moments(end):
        by_luck = sum(run[0] in at.right for run in at.line.runs) / len(at.line.runs)
        chance *= (by_luck + sum(bots_card(level, at.line) in at.right for level in ("beginner", "club"))) / 3
    ahead = sum(end.round.tricks) - sum(start.round.tricks)
    return -log2(chance) + ahead / 2 + isinstance(start, HiddenLine)


def level_of(end: Line) -> int:
    start, level = steps_to(end)[0], 1 + bisect(LEVEL_STARTS, difficulty(end))
    return min(level, CLUB_FAILS_FROM - 1) if bots_card("club", start) in start.right else level
