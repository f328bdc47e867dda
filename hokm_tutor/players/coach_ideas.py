"""One move set against another on the coach's own deals: the idea behind it, and the fact that decides it."""

from functools import cached_property

import numpy as np

from hokm_tutor.game.cards import Card, Move
from hokm_tutor.locales import Message
from hokm_tutor.players.coach_weighing import Weighed
from hokm_tutor.players.ideas.evidence import BorneOut, borne_out
from hokm_tutor.players.ideas.facts import HiddenFact, confirms, deciding_fact, tell
from hokm_tutor.players.ideas.finesse import Finesse, finesse
from hokm_tutor.players.ideas.opening import opening_idea
from hokm_tutor.players.ideas.plans import plans
from hokm_tutor.players.ideas.tricks import Tricks
from hokm_tutor.players.network.batch import Array
from hokm_tutor.players.network.opening import places
from hokm_tutor.players.network.playout import Playouts, play_out
from hokm_tutor.players.network.position import Position
from hokm_tutor.players.principles.counting import Counted

PLAYED_CARDS = 3600  # after each of the two moves, over all deals


class Matchup:
    def __init__(self, view: Counted, weighed: Weighed, better: Move, worse: Move) -> None:
        self._view, self._better, self._worse = view, better, worse
        self._deals, self._gains = weighed.deals, weighed.points[better] - weighed.points[worse]

    def idea(self) -> tuple[str, Message] | None:
        """The id of a theme that the deals bear out, and its sentence."""
        if not self._view.legal_cards:
            return opening_idea(self._view, self._better, self._worse)
        if found := self._finesse:
            return "finesse", Message("coach.finesse", card=self._better, missing=found.hope.cards, kept=found.kept)
        return self._plan[:2] if self._plan else None

    def fact(self) -> Message | None:
        if self._deals is None or self._fact is None:
            return None
        return tell(self._view, self._fact, Card(self._better), self._deals, self._gains)

    def telling_deals(self) -> Array | None:
        """Those that show both the fact and the idea, as far as any do. The better move's biggest gains come first."""
        if self._deals is None:
            return None
        rows = np.flatnonzero(self._fact.holds(self._deals)) if self._fact else np.arange(len(self._deals))
        if not self._finesse and self._plan and len(both := np.intersect1d(rows, self._played[self._plan.turned])):
            rows = both
        deals: Array = self._deals[rows[np.argsort(-self._gains[rows], kind="stable")]]
        return deals

    @cached_property
    def _played(self) -> Array:
        """The deals that are played out. They go at even steps, since where few deals fit they come in order."""
        count = min(len(self._gains), PLAYED_CARDS // (len(self._view.hand) * self._view.rules.players))
        return np.arange(count) * len(self._gains) // count

    @cached_property
    def _plan(self) -> BorneOut | None:
        if self._deals is None:
            return None
        view, rows, cards = self._view, self._played, (Card(self._better), Card(self._worse))
        both = play_out(Position(view), np.tile(self._deals[rows], (2, 1)), np.repeat(places(cards), len(rows)))
        high, low = map(Playouts, np.split(both.cards, 2), np.split(both.seats, 2))
        return borne_out(plans(view, *cards), Tricks(view, high), Tricks(view, low), self._gains[rows], cards[1])

    @cached_property
    def _fact(self) -> HiddenFact | None:
        if self._deals is None:
            return None
        if self._finesse and confirms(self._finesse.hope, self._deals, self._gains):
            return self._finesse.hope
        return deciding_fact(self._view, Card(self._better), Card(self._worse), self._deals, self._gains)

    @cached_property
    def _finesse(self) -> Finesse | None:
        return finesse(self._view, Card(self._better), Card(self._worse))
