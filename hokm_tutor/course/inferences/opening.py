"""What the call and the opening lead say of the hakem's hand."""

from hokm_tutor.course.inferences.seen import Claim, Seen
from hokm_tutor.game.cards import ACE, KING, QUEEN, Card
from hokm_tutor.game.view import View

LONG = 4  # trumps
HIGHEST_SMALL = 7


def called_long(view: View) -> Claim:
    """The hakem called the longest suit of five cards, and so has four trumps or more."""
    return Claim(view.hakem, view.unseen_in(view.trump), LONG)


def called_the_ace(view: View) -> Claim:
    """The hakem has the ace of trumps."""
    return Claim(view.hakem, tuple(card for card in view.unseen_in(view.trump) if card.rank == ACE), 1)


def trump_lead_is_long(seen: Seen) -> Claim | None:
    """A hakem who opens with a trump began with four or more."""
    return seen.holds(seen.left(seen.card.suit), LONG - 1) if seen.is_trump else None


def small_trump_denies_ace(seen: Seen) -> Claim | None:
    """A hakem who opens with a small trump lacks the ace."""
    return _denies_ace(seen) if seen.is_trump else None


def small_lead_denies_ace(seen: Seen) -> Claim | None:
    """Nobody opens with a small side card from under its ace."""
    return None if seen.is_trump else _denies_ace(seen)


def king_shows_queen(seen: Seen) -> Claim | None:
    """A king is led to drive out the ace, and so has the queen behind it."""
    return _shows_next(seen, KING)


def ace_shows_king(seen: Seen) -> Claim | None:
    """A side ace is cashed at once only with the king behind it."""
    return _shows_next(seen, ACE)


def middling_lead_is_alone(seen: Seen) -> Claim | None:
    """A side card from the 8 to the queen is neither low nor a winner: it is led to be rid of the suit."""
    is_middling = not seen.is_trump and HIGHEST_SMALL < seen.card.rank <= QUEEN
    return seen.lacks(seen.left(seen.card.suit)) if is_middling else None


def _denies_ace(seen: Seen) -> Claim | None:
    return seen.lacks(seen.left(seen.card.suit)[:1]) if seen.card.rank <= HIGHEST_SMALL else None


def _shows_next(seen: Seen, rank: int) -> Claim | None:
    return seen.holds([Card.of(rank - 1, seen.card.suit)]) if seen.card.rank == rank and not seen.is_trump else None
