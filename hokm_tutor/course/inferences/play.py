"""What a later card says, or the card that was not played in its place."""

from hokm_tutor.course.inferences.seen import Claim, Seen
from hokm_tutor.game.cards import JACK


def let_it_go(seen: Seen) -> Claim | None:
    """Third or last to play, and under an opponent's card: nothing higher in the suit."""
    if seen.place > 2 and seen.follows and seen.concedes:
        return seen.lacks(seen.beaters(seen.card.suit))
    return None


def did_not_cut(seen: Seen) -> Claim | None:
    """Third or last to play, out of the suit, and an opponent's card goes uncut: no trumps."""
    return _denies_trumps(seen) if seen.place > 2 else None


def won_dearly(seen: Seen) -> Claim | None:
    """The last to play wins as cheaply as can be: nothing between the card beaten and the card played."""
    if seen.place == 4 and seen.wins and seen.best.seat % 2 != seen.seat % 2:
        return seen.lacks(card for card in seen.beaters(seen.card.suit) if card.rank < seen.card.rank)
    return None


def low_lead_denies_tak(seen: Seen) -> Claim | None:
    """A low lead, with two cards or more above it: not the tak."""
    if seen.place == 1 and seen.card.rank < JACK and len(above := seen.beaters(seen.card.suit)) > 1:
        return seen.lacks(above[:1])
    return None


def dropped_honour(seen: Seen) -> Claim | None:
    """An honour that falls under a higher card, with smaller ones about, was the last of its suit."""
    if seen.follows and not seen.wins and seen.card.rank >= JACK:
        left = seen.left(seen.card.suit)
        if any(card.rank < JACK and card not in seen.view.hand for card in left):
            return seen.lacks(left)
    return None


def second_played_low(seen: Seen) -> Claim | None:
    """Second to play, and under the lead: not the tak. Good players often hold it back."""
    if seen.place == 2 and seen.follows and seen.concedes:
        return seen.lacks(seen.beaters(seen.card.suit)[:1])
    return None


def second_did_not_cut(seen: Seen) -> Claim | None:
    """Second to play, out of the suit, and no cut: no trumps. Good players often leave the trick to partner."""
    return _denies_trumps(seen) if seen.place == 2 else None


def _denies_trumps(seen: Seen) -> Claim | None:
    trump = seen.view.trump
    if seen.concedes and not seen.follows and trump not in (seen.card.suit, seen.best.card.suit):
        return seen.lacks(seen.left(trump))
    return None
