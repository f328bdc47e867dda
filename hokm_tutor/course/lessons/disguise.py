"""The same ending in other clothes: the suits change places, and the small cards change rank but not order."""

from hokm_tutor.game.cards import JACK, PACK, SUITS, Card, Suit, shuffle
from hokm_tutor.game.round import Round


def disguise(position: Round, seed: str) -> Round:
    """`position` is a round for four, laid out from hands."""
    start, shuffled = position.start, shuffle(PACK, seed)
    height, rising = start.ranking.height, start.ranking.rising
    suits = dict(zip(SUITS, dict.fromkeys(card.suit for card in shuffled), strict=True))
    changed = {card: Card.of(card.rank, suits[card.suit]) for card in PACK}
    for suit, new_suit in suits.items():
        small = rising(card for hand in start.hands for card in hand if card.suit is suit and height(card) < JACK)
        fresh = [card for card in shuffled if card.suit is new_suit and height(card) < JACK]
        changed.update(zip(small, rising(fresh[: len(small)]), strict=True))
    state = Round.from_hands(
        [[changed[card] for card in hand] for hand in start.hands],
        suits[start.trump] if isinstance(start.trump, Suit) else str(start.trump),
        hakem=start.hakem,
        leader=start.turn,
        tricks=start.tricks if start.scored else None,
        rules=start.rules,
    )
    for _, card in position.history:
        state = state.play(changed[card])
    return state
