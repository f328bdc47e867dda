"""One move set against another on the coach's own deals: the idea behind it, and the fact that decides it."""

from functools import cached_property

import numpy as np

from hokm_tutor.game.cards import Card, Move
from hokm_tutor.locales import Message
from hokm_tutor.players.coach_weighing import Weighed
from hokm_tutor.players.ideas.evidence import borne_out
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
        view, deals = self._view, self._deals
        if not view.legal_cards:
            return opening_idea(view, self._better, self._worse)
        if found := self._finesse:
            return "finesse", Message("coach.finesse", card=self._better, missing=found.hope.cards, kept=found.kept)
        if deals is None:
            return None
        cards = Card(self._better), Card(self._worse)
        # At even steps, since where few deals fit they come in order.
        count = min(len(deals), PLAYED_CARDS // (len(view.hand) * view.rules.players))
        rows = np.arange(count) * len(deals) // count
        both = play_out(Position(view), np.tile(deals[rows], (2, 1)), np.repeat(places(cards), count))
        high, low = (Tricks(view, Playouts(both.cards[at], both.seats[at])) for at in np.split(np.arange(2 * count), 2))
        return borne_out(plans(view, *cards), high, low, self._gains[rows], cards[1])

    def fact(self) -> Message | None:
        if self._deals is None or self._fact is None:
            return None
        return tell(self._view, self._fact, Card(self._better), self._deals, self._gains)

    def telling_deals(self) -> Array | None:
        """Those where the fact holds come first, and among them those where the better move gains most."""
        if self._deals is None:
            return None
        where = self._fact.holds(self._deals) if self._fact else np.ones(len(self._deals), bool)
        return self._deals[np.lexsort((-self._gains, ~where))]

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
