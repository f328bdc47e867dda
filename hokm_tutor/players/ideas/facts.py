"""The simple fact about the hidden cards that best divides the deals where a card gains from those where it loses."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.game.cards import Card, Suit
from hokm_tutor.locales import Message
from hokm_tutor.players.ideas.evidence import errors_above_zero, split_errors
from hokm_tutor.players.network.batch import Array
from hokm_tutor.players.network.opening import places
from hokm_tutor.players.principles.counting import Counted

CONFIRMED_ERRORS = 2.5  # standard errors, on deals that had no part in picking the fact
RAREST = 0.07  # of the deals, for a fact and for its opposite
TOP_CARDS, LONGEST = 3, 5  # of a suit, that a fact may speak of
BY_THE_PLAY = 0.1  # a share this far from the plain count owes something to how the others have played
COUNTED_DEALS = 1000
_ODDS = [
    Fraction(1, 10),
    Fraction(9, 10),
    *(Fraction(part, whole) for whole in range(2, 7) for part in range(1, whole)),
]


class HiddenFact(NamedTuple):
    """That a seat holds at `least` so many of the `cards`; or with `true` unset, that it does not."""

    seat: int
    cards: tuple[Card, ...]
    least: int = 1
    suit: Suit | None = None  # where the cards are all that is unseen of it
    true: bool = True

    def holds(self, deals: Array) -> Array:
        where: Array = ((deals[:, places(self.cards)] == self.seat).sum(1) >= self.least) == self.true
        return where

    def clause(self, view: Counted) -> Message:
        seat = Message("coach.fact.partner") if self.seat == view.partner else view.seat_name(self.seat)
        if not self.suit:
            key = "coach.fact.holds" if self.true else "coach.fact.lacks"
            return Message(key, seat=seat, cards=self.cards)
        if self.true:
            return Message("coach.fact.long", seat=seat, suit=self.suit, count=self.least)
        if self.least == 1:
            return Message("coach.fact.void", seat=seat, suit=self.suit)
        return Message("coach.fact.short", seat=seat, suit=self.suit, count=self.least - 1)


def deciding_fact(view: Counted, card: Card, other: Card, deals: Array, gains: Array) -> HiddenFact | None:
    """Picked on every second deal, and kept only if the rest confirm it."""
    facts = list(_facts(view, card, other))
    where = np.array([fact.holds(deals[::2]) for fact in facts]).reshape(len(facts), len(deals[::2]))
    shares = where.mean(1)
    usable = (shares >= RAREST) & (shares <= 1 - RAREST)
    if not usable.any():
        return None
    # In proportion to each fact's correlation with the gain.
    links = usable * (where @ (gains[::2] - gains[::2].mean())) / np.sqrt(np.maximum(shares * (1 - shares), 1e-9))
    best = int(np.abs(links).argmax())
    fact = facts[best]._replace(true=bool(links[best] > 0))
    return fact if confirms(fact, deals[1::2], gains[1::2]) else None


def confirms(fact: HiddenFact, deals: Array, gains: Array) -> bool:
    where = fact.holds(deals)
    return split_errors(gains, where) >= CONFIRMED_ERRORS and errors_above_zero(gains[where]) >= CONFIRMED_ERRORS


def tell(view: Counted, fact: HiddenFact, card: Card, deals: Array, gains: Array) -> Message:
    where = fact.holds(deals)
    share, counted = where.mean(), fact.holds(FittingDeals(view).sample(COUNTED_DEALS, 0)).mean()
    nearest = min(_ODDS, key=lambda odds: abs(odds - share))
    odds = Message("coach.fact.odds", count=nearest.numerator, total=nearest.denominator)
    if abs(share - counted) > BY_THE_PLAY:
        odds = Message("coach.fact.by_the_play", odds=odds)
    loses = errors_above_zero(-gains[~where]) >= CONFIRMED_ERRORS + 0.5  # these deals helped to pick the fact
    return Message("coach.fact.only" if loses else "coach.fact.most", card=card, fact=fact.clause(view), odds=odds)


def _facts(view: Counted, card: Card, other: Card) -> Iterator[HiddenFact]:
    """About the suits in question, the simplest first."""
    suits: Sequence[Suit] = [suit for suit in Suit if suit in (card.suit, other.suit, view.led, view.trump)]
    seats = view.rules.seats_from(view.seat)[1:]
    for suit in suits:
        unseen = view.unseen_in(suit)
        if suit in (card.suit, other.suit, view.led):
            yield from (HiddenFact(seat, (one,)) for one in unseen[:TOP_CARDS] for seat in seats)
        for count in range(1, min(len(unseen), LONGEST) + 1):
            yield from (HiddenFact(seat, unseen, count, suit) for seat in seats)
    low, high = view.ranking.rising((card, other))
    between = tuple(one for one in view.above(low) if view.outranks(high, one))
    for cards in (view.above(card), view.above(other), between if card.suit is other.suit else ()):
        if 1 <= len(cards) <= TOP_CARDS:
            yield from (HiddenFact(seat, cards) for seat in seats)
