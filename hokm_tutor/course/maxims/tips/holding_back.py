"""When not to draw trumps, and when not to cut."""

from hokm_tutor.course.maxims.tips.tip import Fork, fork, side_lead, trump_lead
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.following import least_useful


def keep_the_top_trump(view: Counted) -> Fork | None:
    """The tak, but no more than half as many trumps as are out."""
    if view.trick or not view.has_tak(view.trump) or 2 * len(view.trumps) > len(view.their_trumps):
        return None
    return fork(side_lead(view), view.trumps[0]) if max(view.tricks) < view.rules.tricks_to_win - 2 else None


def cut_before_drawing(view: Counted) -> Fork | None:
    for suit in () if view.trick or not view.their_trumps else view.side_suits:
        if view.partner is not None and view.may_cut(view.partner, suit) and not view.cutters(suit):
            return fork(view.holding(suit)[0 if view.has_tak(suit) else -1], trump_lead(view))
    return None


def shun_the_overcut(view: Counted) -> Fork | None:
    return _throw_or_cut(view) if _partner_may_win(view) and view.cutters(view.led) else None


def spare_the_top_trump(view: Counted) -> Fork | None:
    """The cheapest cut is the tak of trumps."""
    if not _partner_may_win(view) or view.cutters(view.led) or view.above(view.trumps[-1]):
        return None
    return _throw_or_cut(view)


def never_cut_second(view: Counted) -> Fork | None:
    """With a small trump, and no overcut in sight."""
    if not _partner_may_win(view) or view.cutters(view.led) or not view.above(view.trumps[-1]):
        return None
    return _throw_or_cut(view)


def _partner_may_win(view: Counted) -> bool:
    """Second to play and able to cut, on a lead that partner may beat."""
    if len(view.trick) != 1 or view.can_follow or not view.trumps or not view.side_suits:
        return False
    return view.partner is not None and view.may_beat(view.partner, view.trick[0])


def _throw_or_cut(view: Counted) -> Fork | None:
    return fork(least_useful(view)[0], view.trumps[-1])
