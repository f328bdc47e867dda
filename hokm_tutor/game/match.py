"""A match: round after round until a side has the points."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from hokm_tutor.game.cards import Move
from hokm_tutor.game.checks import check_rules
from hokm_tutor.game.hakem import HakemDraw, find_hakem, next_hakem
from hokm_tutor.game.pictured import Pictured
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError


@dataclass(frozen=True, kw_only=True, repr=False)
class Match(Pictured):
    """Round after round until a side has the points. Start from `Match.new`; `play` returns a new match.

    It has `seed`, `rounds`, and `scores` (per side). A finished round is scored and the next one dealt.
    """

    seed: int | str  # fixes the first hakem and every deal
    rounds: tuple[Round, ...]  # the last is the one in hand, or the one that ended the match
    scores: tuple[int, ...]  # per side

    @classmethod
    def new(cls, rules: Rules | None = None, seed: int | str | None = None) -> Self:
        """A match under these `rules`, waiting for the first call. A `seed` fixes the first hakem and every deal."""
        rules, seed = check_rules(rules), secrets.randbelow(10**12) if seed is None else seed
        first = Round.deal(rules, seed=f"{seed}/1", hakem=find_hakem(rules, f"{seed}/hakem").hakem)
        return cls(seed=seed, rounds=(first,), scores=(0,) * rules.sides)

    @classmethod
    def from_rounds(cls, rounds: Sequence[Round], *, seed: int | str) -> Self:
        """The match made of these rounds. The seed deals any that follow."""
        match = cls(seed=seed, rounds=(rounds[0],), scores=(0,) * rounds[0].rules.sides)
        for number, played in enumerate(rounds, 1):
            if match.over and number > 1:
                raise HokmError("game.match_over")
            if len(match.rounds) != number:
                raise HokmError("game.round_unfinished", number=number - 1)
            if played.rules != match.rules or not played.scored:
                raise HokmError("game.round_misfit", number=number)
            if played.hakem != match.hakem:
                raise HokmError("game.wrong_hakem", number=number, seat=match.rules.seat_name(match.hakem))
            match = match._with_round(played)
        return match

    def __repr__(self) -> str:
        return f"<Match in round {len(self.rounds)}, scores {self.scores}>"

    @property
    def round(self) -> Round:
        """The round in hand, or the one that ended the match."""
        return self.rounds[-1]

    @property
    def last_round(self) -> Round | None:
        """The latest finished round."""
        return next((played for played in reversed(self.rounds) if played.over), None)

    @property
    def rules(self) -> Rules:
        """The house rules."""
        return self.round.rules

    @property
    def hakem(self) -> int:
        """The hakem's seat in the round in hand."""
        return self.round.hakem

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self.round.turn

    @property
    def over(self) -> bool:
        """Whether a side has reached the target."""
        return max(self.scores) >= self.rules.target

    @property
    def winner(self) -> int | None:
        """The side that won the match, or None."""
        return self.round.winner if self.over else None

    @property
    def finding(self) -> HakemDraw | None:
        """How the first hakem was found; unknown for a match that was dealt at a real table."""
        first = self.rounds[0].start
        if first != Round.deal(self.rules, seed=f"{self.seed}/1", hakem=first.hakem):
            return None
        found = find_hakem(self.rules, f"{self.seed}/hakem")
        return found if found.hakem == first.hakem else None

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat on turn."""
        return self.round.legal_moves()

    def view(self, seat: int) -> View:
        """All that `seat` knows, the scores included, as a `View`."""
        return replace(self.round.view(seat), scores=self.scores)

    def play(self, move: str) -> Self:
        """The match after `move`: a call, a discard, a draw or a card, as an object or as text."""
        if self.over:
            raise HokmError("game.match_over")
        return self._with_round(self.round.play(move))

    def undo(self) -> Self:
        """This match before its last move."""
        rounds = self.rounds if self.round.moves or len(self.rounds) == 1 else self.rounds[:-1]
        return self.from_rounds([*rounds[:-1], rounds[-1].undo()], seed=self.seed)

    def replay(self) -> Iterator[Self]:
        """This match as it stood at the start and after each move."""
        for number, played in enumerate(self.rounds):
            earlier = self.rounds[:number]
            match = self.from_rounds([*earlier, played.start], seed=self.seed)
            for state in played.replay():
                if not state.over:
                    yield match._with_round(state)
        if self.over:
            yield self

    def _with_round(self, played: Round) -> Self:
        rounds, winner = (*self.rounds[:-1], played), played.winner
        if winner is None:
            return type(self)(seed=self.seed, rounds=rounds, scores=self.scores)
        scores = tuple(score + played.points * (side == winner) for side, score in enumerate(self.scores))
        if max(scores) < self.rules.target:
            rounds += (Round.deal(self.rules, seed=f"{self.seed}/{len(rounds) + 1}", hakem=next_hakem(played)),)
        return type(self)(seed=self.seed, rounds=rounds, scores=scores)
