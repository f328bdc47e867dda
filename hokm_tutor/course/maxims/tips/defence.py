"""Defending against the hakem. None of these comes up for the hakem's side."""

from hokm_tutor.course.maxims.tips.tip import Fork, fork, side_lead
from hokm_tutor.game.cards import ACE, JACK
from hokm_tutor.players.principles.counting import Counted

EARLY = 8  # cards in hand, at least
LONG = 4  # trumps


def keep_the_ace(view: Counted) -> Fork | None:
    """Second to play on a small card, with the ace and no king."""
    held = view.holding(view.led)
    if not _defends(view) or len(view.trick) != 1 or view.trick[0].rank >= JACK or len(view.hand) < EARLY:
        return None
    return fork(held[-1], held[0]) if len(held) > 1 and held[0].rank == ACE and view.above(held[1]) else None


def wait_with_the_ace(view: Counted) -> Fork | None:
    """On lead with an ace and no king, lead low in a suit without its tak."""
    if not _defends(view) or view.trick or len(view.hand) < EARLY:
        return None
    suits = [view.holding(suit) for suit in view.side_suits if not view.cutters(suit)]
    aces = [held[0] for held in suits if len(held) > 1 and held[0].rank == ACE and view.above(held[1])]
    idle = [held for held in suits if view.above(held[0])]
    return fork(max(idle, key=len)[-1], aces[0]) if aces and idle else None


def cover_a_picture(view: Counted) -> Fork | None:
    """Second to play, with a higher card that is not the tak."""
    if not _defends(view) or len(view.trick) != 1 or view.trick[0].rank < JACK or view.has_tak(view.led):
        return None
    if not view.can_follow or not view.winning_cards or not view.losing_cards:
        return None
    return fork(min(view.winning_cards), min(view.losing_cards))


def force_the_hakem_second(view: Counted) -> Fork | None:
    return _force(view) if view.still_to_play[:1] == (view.hakem,) else None


def force_the_hakem_last(view: Counted) -> Fork | None:
    return _force(view) if view.still_to_play[-1:] == (view.hakem,) else None


def shun_the_double_void(view: Counted) -> Fork | None:
    for suit in () if view.trick or not _defends(view) else view.side_suits:
        if len(view.cutters(suit)) == len(view.opponents):
            return fork(side_lead(view, but=suit), view.holding(suit)[-1])
    return None


def defend_with_long_trumps(view: Counted) -> Fork | None:
    """Lead low from length without the tak, while both opponents may follow."""
    if not _defends(view) or view.trick or len(view.trumps) < LONG or view.has_tak(view.trump):
        return None
    both_follow = all(view.may_hold(seat, view.trump) for seat in view.opponents)
    return fork(view.trumps[-1], side_lead(view)) if both_follow else None


def _force(view: Counted) -> Fork | None:
    """Lead a suit that only the hakem is known to cut."""
    for suit in () if view.trick else view.side_suits:
        if view.cutters(suit) == (view.hakem,):
            return fork(view.holding(suit)[0 if view.has_tak(suit) else -1], side_lead(view, but=suit))
    return None


def _defends(view: Counted) -> bool:
    return view.hakem in view.opponents
