"""Dealing: five cards each, the call, then the rest."""

from collections.abc import Sequence

from hokm_tutor.game.cards import Call, Card, Cards
from hokm_tutor.game.rules import FIRST_CARDS, Rules
from hokm_tutor.game.trick import Play

BATCH = 4


def dealt_to(seat: int, pack: Sequence[Card], hakem: int, rules: Rules) -> Cards:
    """The cards that a seat gets from this pack, in dealt order. Two players get just the first five."""
    place = (seat - hakem) % rules.players
    cards = list(pack[place * FIRST_CARDS :][:FIRST_CARDS])
    if rules.players > 2:
        for start in range(rules.players * FIRST_CARDS + place * BATCH, len(pack), rules.players * BATCH):
            cards += pack[start : start + BATCH]
    return Cards(cards)


def pack_dealing(hands: Sequence[Sequence[Card]], hakem: int, rules: Rules) -> Cards:
    """The top of the pack that gives each seat these cards in this order: the reverse of `dealt_to`."""
    batches = [(0, FIRST_CARDS), *((start, start + BATCH) for start in range(FIRST_CARDS, len(hands[hakem]), BATCH))]
    return Cards(card for start, end in batches for seat in rules.seats_from(hakem) for card in hands[seat][start:end])


def turn_up(call: Call, pack: Sequence[Card], hakem: int, rules: Rules) -> tuple[Play, ...]:
    """The cards that a blind call exposes; the last one names trump. Empty if the colour called never shows."""
    if call is Call.VASAT:
        partner = (hakem + 2) % rules.players
        return (Play(partner, dealt_to(partner, pack, hakem, rules)[2]),)
    cards = dealt_to(hakem, pack, hakem, rules)
    if call is Call.HASHTOM:
        return (Play(hakem, cards[7]),)
    count = next((at + 1 for at, card in enumerate(cards) if card.suit.is_red == (call is Call.RED)), 0)
    return tuple(Play(hakem, card) for card in cards[:count])
