"""The finesse, reaching partner, and the throw-in."""

from hokm_tutor.course.maxims.tips.tip import Fork, fork, side_lead
from hokm_tutor.game.cards import SUITS, Suit
from hokm_tutor.players.principles.counting import Counted

ENDING = 5  # cards in hand


def take_the_finesse(view: Counted) -> Fork | None:
    """Third to play, while the last player may still hold the missing card."""
    if len(view.trick) != 2 or not _has_tenace(view, view.led) or not view.may_hold(view.still_to_play[0], view.led):
        return None
    tak, lower, *_ = view.holding(view.led)
    return fork(lower, tak) if lower in view.winning_cards else None


def reach_partner_by_a_cut(view: Counted) -> Fork | None:
    for suit in () if view.trick else view.side_suits:
        if view.partner is not None and view.may_cut(view.partner, suit) and not view.cutters(suit):
            return None if view.has_tak(suit) else fork(view.holding(suit)[-1], side_lead(view, but=suit))
    return None


def return_partners_suit(view: Counted) -> Fork | None:
    """The side suit that partner led first, while nobody is known to be out of it."""
    if view.trick:
        return None
    suit = next((plays[0].card.suit for plays in view.finished_tricks if plays[0].seat == view.partner), None)
    if suit not in view.side_suits or any(lacked is suit for _, lacked in view.voids):
        return None
    return fork(view.holding(suit)[0 if view.has_tak(suit) else -1], side_lead(view, but=suit))


def throw_them_in(view: Counted) -> Fork | None:
    """Near the end, lead a loser in another suit, and leave the suit of the tenace to them."""
    if view.trick or len(view.hand) > ENDING or max(view.tricks) == view.rules.tricks_to_win - 1:
        return None
    tenace = next((suit for suit in SUITS if _has_tenace(view, suit)), None)
    exits = [suit for suit in view.side_suits if not view.has_tak(suit)]
    return fork(view.holding(exits[0])[-1], view.holding(tenace)[0]) if tenace and exits else None


def _has_tenace(view: Counted, suit: Suit | None) -> bool:
    """The tak, and a card that only one unseen card beats: an ace and queen."""
    held = view.holding(suit)
    return len(held) > 1 and view.has_tak(suit) and len(view.above(held[1])) == 1
