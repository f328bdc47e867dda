"""The hakem's first card."""

from hokm_tutor.course.inferences.opening import LONG
from hokm_tutor.course.maxims.tips.tip import Fork, fork, trump_lead
from hokm_tutor.game.cards import ACE, KING, QUEEN, SUITS, Card
from hokm_tutor.players.principles.counting import Counted


def low_from_a_king(view: Counted) -> Fork | None:
    """A king with no queen and two small cards."""
    for cards in _side_holdings(view):
        if len(cards) > 2 and cards[0].rank == KING and cards[1].rank < QUEEN:
            return fork(cards[-1], cards[0])
    return None


def keep_the_side_ace(view: Counted) -> Fork | None:
    """An ace with no king, and not alone."""
    for cards in _side_holdings(view):
        if len(cards) > 1 and cards[0].rank == ACE and cards[1].rank < KING:
            return fork(_low_side_card(view), cards[0])
    return None


def low_trump_from_length(view: Counted) -> Fork | None:
    """Four trumps or more, with one of the top three at most, and that not the ace."""
    trumps = view.trumps
    if len(trumps) >= LONG and trumps[0].rank < ACE and trumps[1].rank < QUEEN:
        return fork(trumps[-1], _low_side_card(view))
    return None


def leave_short_trumps(view: Counted) -> Fork | None:
    """Three trumps at most, or four that are headed by the ace."""
    is_short = len(view.trumps) < LONG + view.has_tak(view.trump)
    return fork(_low_side_card(view), trump_lead(view)) if is_short else None


def _side_holdings(view: Counted) -> list[tuple[Card, ...]]:
    """None after the opening lead, or with no trump suit, so that no tip comes up there."""
    is_opening = not (view.history or view.gone) and view.trump in SUITS
    return [view.holding(suit) for suit in view.side_suits] if is_opening else []


def _low_side_card(view: Counted) -> Card | None:
    """From the longest side suit that has no ace."""
    without_ace = [cards for cards in _side_holdings(view) if cards[0].rank < ACE]
    return max(without_ace, key=len)[-1] if without_ace else None
