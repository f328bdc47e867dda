"""The idea of a key decision: one that suits the cards, and whose promise the play-outs bear out."""

from typing import Any

import numpy as np

from hokm_tutor.course.masters.deal import KeyDecision, role_beside
from hokm_tutor.course.masters.lessons import is_for_kots
from hokm_tutor.game.cards import Card
from hokm_tutor.locales import Message
from hokm_tutor.players.coach_ideas import Matchup
from hokm_tutor.players.coach_weighing import Weighed
from hokm_tutor.players.ideas.evidence import borne_out
from hokm_tutor.players.ideas.finesse import finesse
from hokm_tutor.players.ideas.plans import plans
from hokm_tutor.players.ideas.tricks import Tricks
from hokm_tutor.players.network.opening import places
from hokm_tutor.players.network.playout import Playouts, play_out
from hokm_tutor.players.network.position import Position
from hokm_tutor.players.principles.counting import Counted
from tools.masters.shapes import shape

PLAYED_CARDS = 4800  # after each of the two cards, over all deals
KOT_IN_SIGHT = 4  # tricks to none
_HIGH, _LOW = ("go_up", "drive_out", "go_high"), ("keep", "catch", "stay_low")
_SIDE_LEADS = {
    "throw-in": ("throw_in",),
    "giving-a-cut": ("give_a_cut", "cut_to_come"),
    "making-a-void": ("run_out",),
    "setting-up": ("set_up",),
    "forcing-a-cut": ("force", "keep_forcing"),
    "reaching-partner": ("reach_partner",),
}
# For each shape, the ideas that it may have, and the coach's plans that show each. The first to hold is taken.
# Where a shape has only one, the cards show it well enough.
IDEAS_BY_SHAPE: dict[str, dict[str, tuple[str, ...]]] = {
    "trump lead": {
        "drawing-trumps": ("draw_trumps", "free_side_suits", "open_suit", "drive_out", "cash", "keep_the_lead")
    },
    "side lead": {"trumps-can-wait": ("keep_trumps",), **_SIDE_LEADS, "cashing": ("cash",)},
    "other lead": {"cashing": ("cash",), **_SIDE_LEADS, "leaving-a-suit": ("keep", "catch", "leave_suit")},
    "higher lead": {"leading-high": _HIGH},
    "lower lead": {"leading-low": _LOW},
    "lower": {"playing-low": _LOW},
    "higher": {"going-up": _HIGH, "unblocking": ("unblock",)},
    "over partner": {"overtaking": _HIGH, "unblocking": ("unblock",)},
    "higher cut": {"cutting-high": ("go_up", "drive_out")},
    "lower cut": {"cutting-low": _LOW},
    "cut": {"cutting": ("cut",)},
    "no cut": {"refusing-to-cut": ("run_out", "leave_to_partner", "spare_trumps", "wait")},
    "other throw": {"making-a-void": ("run_out",), "right-discard": ("guard", "keep_suit")},
}


def key_of(view: Counted, weighed: Weighed, card: Card, usual: Card) -> KeyDecision | None:
    """None where no idea explains the card, since the deal would then have no lesson."""
    if not (found := _idea(view, weighed, card, usual)):
        return None
    idea, plan = found
    is_for_the_kot = is_for_kots(weighed.chances[card] - weighed.chances[usual], weighed.gap(card, usual).points)
    if is_for_the_kot and view.tricks[view.side] == sum(view.tricks) >= KOT_IN_SIGHT:
        idea = "playing-for-the-kot"
    elif idea == "drawing-trumps" and role_beside(view.hakem) == "defence":
        idea = "trumps-in-defence"
    return KeyDecision(idea, usual, plan, to_the_point(Matchup(view, weighed, card, usual).fact(), view, card))


def to_the_point(fact: Message | None, view: Counted, card: Card) -> Message | None:
    """A fact about another suit says why the usual card fails, and would muddle a lesson on this one."""
    if not (fact and isinstance(clause := fact.values["fact"], Message)):
        return None
    about: Any = clause.values
    return fact if (about.get("suit") or about["cards"][0].suit) in (card.suit, view.led) else None


def _idea(view: Counted, weighed: Weighed, card: Card, usual: Card) -> tuple[str, Message | None] | None:
    if found := finesse(view, card, usual):
        return "finesse", Message("coach.finesse", card=card, missing=found.hope.cards, kept=found.kept)
    assert weighed.deals is not None
    count = PLAYED_CARDS // (4 * len(view.hand))
    rows = np.arange(count) * len(weighed.deals) // count
    both = play_out(Position(view), np.tile(weighed.deals[rows], (2, 1)), np.repeat(places((card, usual)), count))
    high, low = (Tricks(view, half) for half in map(Playouts, np.split(both.cards, 2), np.split(both.seats, 2)))
    gains = (weighed.points[card] - weighed.points[usual])[rows]
    ideas = IDEAS_BY_SHAPE[shape(view, card, usual)]
    for idea, names in ideas.items():
        suited = [plan for plan in plans(view, card, usual) if plan.promise.key.rpartition(".")[2] in names]
        if held := borne_out(suited, high, low, gains, usual):
            return idea, held.sentence
    return (next(iter(ideas)), None) if len(ideas) == 1 else None
