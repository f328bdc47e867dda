"""The part of a round that the whole table can see."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from hokm_tutor.game.cards import Call, Cards, Draw, Move, Ranking, Suit, Trump, ranking
from hokm_tutor.game.pictured import Pictured
from hokm_tutor.game.rules import HIGHEST_FOR_REDEAL, Rules
from hokm_tutor.game.trick import Play, playable, winning_play

NO_CARDS = Cards()


class Phase(StrEnum):
    CALL = "call"
    DISCARD = "discard"
    DRAW = "draw"
    PLAY = "play"
    OVER = "over"


MOVING_PHASES = (Phase.CALL, Phase.DISCARD, Phase.DRAW, Phase.PLAY)


@dataclass(frozen=True, kw_only=True, repr=False)
class PublicState(Pictured):
    rules: Rules
    hakem: int
    phase: Phase
    turn: int  # once the round is over, whoever took the last trick
    tricks: tuple[int, ...]  # per side
    call: Suit | Call | None = None  # what the hakem said
    trump: Trump | None = None  # and what came of it
    trick: Cards = NO_CARDS  # on the table, lead first
    history: tuple[Play, ...] = ()  # every card played, those on the table included
    gone: Cards = NO_CARDS  # known to be out before the first lead: an ending's missing cards, the removed 2
    exposed: tuple[Play, ...] = ()  # turned up by a blind call; they may since have been played or discarded
    draws: tuple[tuple[int, Draw], ...] = ()  # two players: who kept and who burnt, in order
    redeals: int = 0  # blind calls whose colour never showed
    asked_redeal: bool = False  # the hakem has used the low-card redeal
    scored: bool = True  # false for an ending whose earlier tricks are unknown: nobody wins it

    @property
    def over(self) -> bool:
        """Whether the round has ended."""
        return self.phase is Phase.OVER

    @property
    def winner(self) -> int | None:
        """The side that won the round, or None."""
        return self.rules.winner(self.tricks) if self.scored and self.bam_side is None else None

    @property
    def points(self) -> int:
        """What the winner scores."""
        if self.winner is None:
            return 0
        if self.is_bam:
            return self.rules.bam_points(self.winner, self.hakem)
        return self.rules.kot_points(self.winner, self.hakem) if self.is_kot else 1

    @property
    def is_kot(self) -> bool:
        """Whether the winner lost no trick before it had the round."""
        return self.winner is not None and (self.tricks[self.winner] == sum(self.tricks) or self.bam_stopped)

    @property
    def is_bam(self) -> bool:
        """Whether the winner took all thirteen tricks, and so the match."""
        return self.winner is not None and self.tricks[self.winner] == self.rules.hand_size

    @property
    def bam_side(self) -> int | None:
        """The side that has its kot and is playing on for a bam, or None."""
        return self.rules.winner(self.tricks) if self.scored and self.rules.plays_for_bam(self.tricks) else None

    @property
    def bam_stopped(self) -> bool:
        """Whether the round ended with the winner losing a trick on its way to a bam."""
        rules, winner = self.rules, self.winner
        if winner is None or not rules.bam or rules.sides != 2 or min(self.tricks) != 1:
            return False
        # 7-1 may have come from 6-1 or from 7-0.
        return self.tricks[winner] > rules.tricks_to_win or (bool(self.history) and rules.side(self.turn) != winner)

    @property
    def ranking(self) -> Ranking:
        """The order of the ranks in this round: `.ranks` from the top down, `.highest(cards)` and `.lowest(cards)`."""
        return ranking(self.trump)

    @property
    def leader(self) -> int:
        """Who led, or is to lead, the trick in hand."""
        return (self.turn - len(self.trick)) % self.rules.players

    @property
    def led(self) -> Suit | None:
        """The suit to follow, or None before the lead."""
        return self.trick[0].suit if self.trick else None

    @property
    def plays(self) -> tuple[Play, ...]:
        """The cards on the table, with their seats."""
        return self.history[len(self.history) - len(self.trick) :]

    @property
    def finished_tricks(self) -> tuple[tuple[Play, ...], ...]:
        """Each finished trick as its (seat, card) pairs, lead first."""
        size = self.rules.players
        return tuple(self.history[at : at + size] for at in range(0, len(self.history) - len(self.trick), size))

    def _rows(self, hands: Mapping[int, Cards]) -> list[dict[str, Any]]:
        finished = self.finished_tricks
        winners = {winning_play(plays, self.trump).card for plays in finished}
        played = [(number, play) for number, plays in enumerate((*finished, self.plays), 1) for play in plays]
        held = [(None, Play(seat, card)) for seat, hand in hands.items() for card in hand]
        return [
            {
                "trick": number,
                "seat": seat,
                "card": str(card),
                "suit": card.suit.value,
                "rank": card.rank,
                "trump": card.suit is self.trump,
                "won": card in winners,
            }
            for number, (seat, card) in (*played, *held)
        ]

    def _moves_from(self, hand: Cards) -> tuple[Move, ...]:
        if self.phase is Phase.PLAY:
            return playable(hand, self.trick)
        if self.phase is Phase.CALL:
            may_ask = self.rules.low_redeal and not self.asked_redeal
            is_low = may_ask and all(card.rank <= HIGHEST_FOR_REDEAL for card in hand)
            return (*self.rules.calls, Call.REDEAL) if is_low else self.rules.calls
        if self.phase is Phase.DRAW:
            return tuple(Draw)
        return hand if self.phase is Phase.DISCARD else ()


_PUBLIC = tuple(field.name for field in fields(PublicState))


def public_fields(state: PublicState) -> dict[str, Any]:
    """What a round and its views have in common, for making one from the other."""
    return {name: getattr(state, name) for name in _PUBLIC}
