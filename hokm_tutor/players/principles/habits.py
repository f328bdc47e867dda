"""A beginner's habits. None of them counts a card or remembers who is out of a suit. In naras a 2 is their ace."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from hokm_tutor.game.cards import ACE, JACK, Call, Card, Draw, Move
from hokm_tutor.game.view import View

Habit: TypeAlias = Callable[[View], Sequence[Move]]
"""The moves that a habit would make, with nothing to choose between them. Empty where it does not apply."""


def naras_on_small_cards(view: View) -> Sequence[Move]:
    """Call naras on three cards of 5 or less, and tak-naras if there is an ace beside them."""
    if not view.rules.naras or sum(card.rank <= 5 for card in view.hand) < 3:
        return []
    return [Call.TAK_NARAS if any(card.rank == ACE for card in view.hand) else Call.NARAS]


def always_redeal(view: View) -> Sequence[Move]:
    """Take a new deal whenever it is allowed, even with five of a suit."""
    return [move for move in view.legal_moves() if move is Call.REDEAL]


def call_the_highest_card(view: View) -> Sequence[Move]:
    """Call the suit of the best card, however short it is."""
    return [card.suit for card in _highest(view, view.hand)]


def discard_the_lowest(view: View) -> Sequence[Move]:
    """Discard the lowest card, even a trump."""
    return _lowest(view, view.hand)


def keep_pictures(view: View) -> Sequence[Move]:
    """Keep a trump or any picture card, though a blind card is often better than a jack."""
    assert view.offered
    return [Draw.KEEP if view.offered.suit is view.trump or view.ranking.height(view.offered) >= JACK else Draw.BURN]


def trumps_for_a_bam(view: View) -> Sequence[Move]:
    """Going for a bam, lead a big trump first, without asking whether it is the best one left."""
    big = [card for card in view.holding(view.trump) if card.rank >= JACK]
    return big[:1] if view.bam_side == view.side else []


def cash_aces(view: View) -> Sequence[Move]:
    """Lead an ace at once, whoever may cut it."""
    return [card for card in view.hand if view.ranking.height(card) == ACE]


def lead_high(view: View) -> Sequence[Move]:
    """Lead the highest side card, without asking what is still out above it."""
    return _highest(view, [card for card in view.hand if card.suit is not view.trump] or view.hand)


def grab_the_trick(view: View) -> Sequence[Move]:
    """Beat the table with the highest card of the suit, even over partner's."""
    return _highest(view, view.winning_cards) if view.can_follow else []


def cut_too_high(view: View) -> Sequence[Move]:
    """Cut an opponent's card with the biggest trump, to be safe."""
    return [] if view.partner_is_winning else _highest(view, view.winning_cards)


def throw_the_lowest(view: View) -> Sequence[Move]:
    """Throw the lowest side card, with no thought of what it tells partner."""
    return _lowest(view, [card for card in view.legal_cards if card.suit is not view.trump] or view.legal_cards)


def _highest(view: View, cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if view.ranking.height(card) == max(map(view.ranking.height, cards))]


def _lowest(view: View, cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if view.ranking.height(card) == min(map(view.ranking.height, cards))]
