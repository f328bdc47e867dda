"""Which of the themes a solution shows."""

from collections.abc import Callable
from typing import NamedTuple

from hokm_tutor.course.puzzles import tactics
from hokm_tutor.course.puzzles.lines import Line
from hokm_tutor.course.puzzles.moments import Moment, moments
from hokm_tutor.locales import Message, key_for
from hokm_tutor.players.ideas.themes import THEMES

MOST_THEMES = 3

TACTICS: dict[str, Callable[[Moment], tactics.Facts]] = {
    theme: getattr(tactics, theme.replace("-", "_")) for theme in THEMES
}

# Worth a word only as the first card of a puzzle.
_PLAIN = {"overcutting", "cutting", "going-up", "playing-low", "reaching-partner", "cashing", "giving-up-the-lead"}


class Idea(NamedTuple):
    theme: str
    sentence: Message


def idea_of(at: Moment) -> Idea | None:
    for name, theme in TACTICS.items():
        if (facts := theme(at)) is not None:
            return Idea(name, Message(key_for("puzzles.idea.*", name, THEMES), card=at.card, **facts))
    return None


def ideas_on(end: Line) -> list[tuple[Moment, Idea]]:
    """The first moment of each theme on the way to this end, up to the few that a learner will read."""
    found: dict[str, tuple[Moment, Idea]] = {}
    for at in moments(end):
        idea = idea_of(at) if len(found) < MOST_THEMES else None
        if idea and (at.line.before is None or idea.theme not in _PLAIN):
            found.setdefault(idea.theme, (at, idea))
    return list(found.values())
