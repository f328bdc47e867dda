"""A master deal as it was reviewed. Its verdicts are stored, so no bot and no network can change one."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from hokm_tutor.game.cards import Card, Cards
from hokm_tutor.game.round import Round
from hokm_tutor.locales import Message

SEAT = 0  # the learner is always South
GRADES = (1, 2, 3, 4, 5)
ROLES = ("hakem", "partner", "defence")
CODE_LETTERS, CODE_LENGTH = "23456789BCDFGHJKLNPQRSTVWXZ", 5  # one shorter than a puzzle's, so that one box takes both

# Against the line's card: not to be told from it, perhaps a little worse, or clearly worse.
Standing: TypeAlias = Literal["good", "near", "wrong"]


class Punishment(NamedTuple):
    """A layout that fits all that the learner has seen, and on which a wrong card does worse than the line's."""

    hands: tuple[Cards, ...]  # East's, North's and West's, at that turn
    then: Cards  # the rest of the round, from the wrong card
    instead: Cards  # and from the line's card


class CardWorth(NamedTuple):
    """Of one run of equal cards, by the coach's estimate."""

    cards: Cards
    standing: Standing
    behind: float  # the line's card, in points
    error: float  # the standard error of that
    chance: float  # of winning the round
    punishment: Punishment | None = None


class KeyDecision(NamedTuple):
    """What makes a turn a key decision, and its lesson."""

    idea: str
    usual: Card  # the tempting card, which is wrong
    plan: Message | None  # the coach's words on these very cards, where play-outs bore them out
    fact: Message | None  # how the hidden cards must lie for the plan to gain


class Reviewed(NamedTuple):
    """One of the learner's turns on the line."""

    worths: tuple[CardWorth, ...]
    key: KeyDecision | None = None

    def worth(self, card: Card) -> CardWorth:
        return next(worth for worth in self.worths if card in worth.cards)


@dataclass(frozen=True)
class MasterDeal:
    line: Round  # played to its end
    turns: Mapping[int, Reviewed]  # by the number of cards played before; none where all legal cards are equal
    grade: int

    @cached_property
    def code(self) -> str:
        """From the hands alone, so a new review of the deal keeps it."""
        text = f"{self.line.hakem} {self.line.trump} {[str(hand) for hand in self.line.start.hands]}"
        digest = hashlib.sha256(text.encode()).digest()
        return "M" + "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[: CODE_LENGTH - 1])

    @property
    def role(self) -> str:
        return role_beside(self.line.hakem)

    @cached_property
    def keys(self) -> dict[int, KeyDecision]:
        return {at: turn.key for at, turn in self.turns.items() if turn.key}

    def card(self, at: int) -> Card:
        """The line's card, after so many others."""
        return self.line.history[at].card


def role_beside(hakem: int) -> str:
    return ROLES[{SEAT: 0, SEAT + 2: 1}.get(hakem, 2)]


def laid_out(state: Round, hidden: tuple[Cards, ...]) -> Round:
    """The same play from the first lead, with these cards left in the other hands. Refuses any that do not fit."""
    held = (state.hands[SEAT], *hidden)
    hands = [[*hand, *(card for who, card in state.history if who == seat)] for seat, hand in enumerate(held)]
    return played_on(Round.from_hands(hands, str(state.trump), hakem=state.hakem), Cards(c for _, c in state.history))


def played_on(state: Round, cards: Cards) -> Round:
    for card in cards:
        state = state.play(card)
    return state


def points_won(end: Round) -> int:
    """By the learner's side, or lost by it."""
    return end.points if end.winner == end.rules.side(SEAT) else -end.points
