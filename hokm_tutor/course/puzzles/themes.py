"""The themes in their order, and which of them a solution shows."""

from collections.abc import Callable
from typing import NamedTuple

from hokm_tutor.course.puzzles import tactics
from hokm_tutor.course.puzzles.lines import Line
from hokm_tutor.course.puzzles.moments import Moment, moments
from hokm_tutor.locales import Message, key_for

MOST_THEMES = 3

# The first that holds names the moment, so the plainer ones come last.
THEMES: dict[str, Callable[[Moment], tactics.Facts]] = {
    theme.__name__.replace("_", "-"): theme
    for theme in (
        tactics.cutting_high,
        tactics.overcutting,
        tactics.refusing_to_overcut,
        tactics.finesse,
        tactics.unblocking,
        tactics.holding_up,
        tactics.giving_a_cut,
        tactics.throw_in,
        tactics.making_a_void,
        tactics.setting_up,
        tactics.drawing_trumps,
        tactics.forcing_a_cut,
        tactics.right_discard,
        tactics.refusing_to_cut,
        tactics.cutting,
        tactics.going_up,
        tactics.playing_low,
        tactics.reaching_partner,
        tactics.cashing,
        tactics.giving_up_the_lead,
    )
}

# Worth a word only as the first card of a puzzle.
_PLAIN = {"overcutting", "cutting", "going-up", "playing-low", "reaching-partner", "cashing", "giving-up-the-lead"}


class Idea(NamedTuple):
    theme: str
    sentence: Message


def idea_of(at: Moment) -> Idea | None:
    for name, theme in THEMES.items():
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


def theme_name(theme: str) -> Message:
    return Message(key_for("puzzles.theme.*", theme, THEMES))
