"""Playing to the score: safety, the kot, and escaping it."""

from hokm_tutor.course.maxims.tips.tip import Fork, fork, side_lead
from hokm_tutor.players.principles.counting import KOT_IN_SIGHT, Counted


def take_the_seventh(view: Counted) -> Fork | None:
    """With six tricks and no kot in sight, win at once with a sure card."""
    ours, theirs = _score(view)
    return _sure_or_thrifty(view) if ours == view.rules.tricks_to_win - 1 and theirs else None


def lead_the_top_trump_in_time(view: Counted) -> Fork | None:
    if view.trick or _score(view)[1] < view.rules.tricks_to_win - 2 or not view.their_trumps:
        return None
    return fork(view.trumps[0], side_lead(view)) if view.has_tak(view.trump) else None


def press_for_the_kot(view: Counted) -> Fork | None:
    ours, theirs = _score(view)
    return _cash_or_wait(view) if ours >= KOT_IN_SIGHT and not theirs else None


def chase_the_kot_early(view: Counted) -> Fork | None:
    ours, theirs = _score(view)
    return _cash_or_wait(view) if 0 < ours < KOT_IN_SIGHT and not theirs else None


def grab_a_trick(view: Counted) -> Fork | None:
    ours, theirs = _score(view)
    return _high_or_thrifty(view) if theirs >= KOT_IN_SIGHT and not ours else None


def fear_the_kot_early(view: Counted) -> Fork | None:
    ours, theirs = _score(view)
    return _high_or_thrifty(view) if 0 < theirs < KOT_IN_SIGHT and not ours else None


def _score(view: Counted) -> tuple[int, int]:
    return view.tricks[view.side], view.tricks[1 - view.side]


def _high_or_thrifty(view: Counted) -> Fork | None:
    """Second to play: the highest card that would hold the trick, or else the lowest cut or the lowest of the suit."""
    if len(view.trick) != 1 or not view.winning_cards:
        return None
    high = view.ranking.highest(view.winning_cards)
    low = view.ranking.lowest(view.legal_cards if view.can_follow else view.winning_cards)
    return None if view.are_equal(high, low) else fork(high, low)


def _sure_or_thrifty(view: Counted) -> Fork | None:
    sure = [card for card in view.winning_cards if view.is_sure(card)]
    rest = [card for card in view.winning_cards if card not in sure] or view.losing_cards
    if not sure or not rest or not view.opponents_to_play:
        return None
    return fork(sure[0], min(rest, key=lambda card: (card.suit is view.trump, card.rank)))


def _cash_or_wait(view: Counted) -> Fork | None:
    """On lead: the tak least likely to be cut, or else low from the longest side suit without one."""
    if view.trick:
        return None
    taks = [suit for suit in view.side_suits if view.has_tak(suit) and not view.cutters(suit)]
    rest = [suit for suit in view.side_suits if not view.has_tak(suit)]
    if not rest:
        return None
    low = view.holding(max(rest, key=lambda suit: len(view.holding(suit))))[-1]
    if view.has_tak(view.trump):
        return fork(view.trumps[0], low)
    return fork(view.holding(max(taks, key=lambda suit: len(view.unseen_in(suit))))[0], low) if taks else None
