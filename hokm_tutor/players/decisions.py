"""What a review says of one choice. Its one unit is the winning chance, in percentage points."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self, get_args

from hokm_tutor.game.cards import Move
from hokm_tutor.game.recollection import trick_number
from hokm_tutor.game.state import MOVING_PHASES
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message, key_for
from hokm_tutor.players.bots import bot
from hokm_tutor.players.choices import Choice, percent_behind
from hokm_tutor.players.coach import Advice
from hokm_tutor.players.coach_reasons import bam_chances

Verdict = Literal["good", "unlucky", "close", "mistake"]
_RISKS = ("kot", "bam", "tricks")


@dataclass(frozen=True, kw_only=True)
class Decision:
    """A choice between moves that were not all equal, judged by what its player knew."""

    index: int  # in `round.moves`
    view: View
    played: Move
    given_away: float  # of the winning chance, from 0 to 1
    advice: Advice
    by_partner: bool = False
    bad_luck: tuple[float, float] | None = None  # the chance before and after the trick that a good card lost

    @classmethod
    def of(cls, choice: Choice, *, by_partner: bool = False) -> Self:
        at, view, played, given_away, advice = choice
        return cls(index=at, view=view, played=played, given_away=given_away, advice=advice, by_partner=by_partner)

    @property
    def verdict(self) -> Verdict:
        if self.played in self.advice.best:
            return "unlucky" if self.bad_luck else "good"
        return "mistake" if self.played in self.advice.mistakes else "close"

    @property
    def better(self) -> Move | None:
        """The coach's move, unless the one played was as good."""
        return None if self.played in self.advice.best else self.advice.move

    @property
    def cost(self) -> float:
        """In expected points, so with kots. It orders mistakes that gave away the same chance."""
        return self.advice.values[self.better] - self.advice.values[self.played] if self.better else 0.0

    @property
    def lost(self) -> int:
        """`given_away`, in percentage points."""
        return round(100 * self.given_away)

    @cached_property
    def trap(self) -> Move | None:
        """What made a good move hard to find: the rule of thumb is clearly worse, and a beginner goes wrong too."""
        usual, advice = bot("club").choose(self.view), self.advice
        if self.better or usual not in advice.mistakes or bot("beginner").choose(self.view) in advice.best:
            return None
        return usual if percent_behind(advice, self.played, usual) else None

    @property
    def saved(self) -> int:
        """The percentage points that the trap would have given away."""
        return percent_behind(self.advice, self.played, self.trap) if self.trap else 0

    @property
    def mark(self) -> Message | None:
        """The cost in a few characters, if there was one."""
        if self.lost:
            return Message("review.mark.lost", points=-self.lost)
        if self.verdict == "mistake":
            return Message(key_for("review.mark.*", self._at_risk, _RISKS))
        return None

    @property
    def title(self) -> Message:
        key = key_for("review.title.*", self.verdict, get_args(Verdict))
        if self.trap:
            key = "review.title.hard"
        elif self.verdict == "mistake" and not self.lost:
            key = key_for("review.title.*", self._at_risk, _RISKS)
        move = Message("review.partners", move=self.played) if self.by_partner else self.played
        return Message(key, when=when(self.view), move=move, points=-self.lost)

    @cached_property
    def reasons(self) -> tuple[Message, ...]:
        if self.better:
            why = self.advice.against(self.played)
            return *self._figures(self.better), Message("review.to_partner", why=why) if self.by_partner else why
        advice, told = self.advice, []
        if self.trap:
            told.append(Message("review.trap", usual=self.trap, count=self.saved))
        if not advice.is_equal(self.played):
            told.append(Message("review.as_good", move=self.played, other=advice.move))
        elif self.trap:
            told.append(advice.against(self.trap))
        else:  # a reason with no idea has only figures, and may count them in points
            told.append(advice.message if advice.idea else Message("review.agrees", move=self.played))
        if self.bad_luck:
            told.insert(0, Message("review.bad_luck", move=self.played, high=self.bad_luck[0], low=self.bad_luck[1]))
        return tuple(told)

    @property
    def _at_risk(self) -> str:
        """What a mistake costs if it leaves the winning chance as it was."""
        return "tricks" if not self.view.scored else "kot" if self.view.bam_side is None else "bam"

    def _figures(self, better: Move) -> list[Message]:
        high, low = self.advice.chances[better], self.advice.chances[self.played]
        moves, clear = {"better": better, "move": self.played}, self.verdict == "mistake"
        if self.lost:
            key = "review.figures.partner" if self.by_partner else "review.figures.own"
            told = [Message(key, high=high, low=low, **moves), Message("review.gave_away", count=self.lost)]
        elif self._at_risk == "bam":
            values = {move: self.advice.values[move] for move in moves.values()}
            told = [Message("review.bam", figures=bam_chances(self.view, values))]
        else:
            told = [Message("review.gave_nothing", **moves)]
        if not clear:
            told.append(Message("review.perhaps", **moves))
        elif not self.view.scored:
            told += [] if self.lost else [Message("review.spare_tricks", **moves)]
        elif self._at_risk == "kot" and self.cost > 4 * self.given_away:  # without one, it is twice the chance
            told.append(Message("review.kot", **moves))
        return told


def when(view: View) -> Message:
    """Such as "Trick 4" or "The call"."""
    return Message(key_for("review.when.*", view.phase, MOVING_PHASES), number=trick_number(view), card=view.offered)
