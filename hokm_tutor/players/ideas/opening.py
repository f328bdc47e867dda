"""Ideas before the first lead. Most cards are still to come, so these rest on the hand alone."""

from hokm_tutor.game.cards import ACE, BLIND_CALLS, KING, NO_TRUMPS, Call, Card, Draw, Move, Suit, ranking
from hokm_tutor.locales import Message
from hokm_tutor.players.principles.counting import Counted


def opening_idea(view: Counted, move: Move, other: Move) -> tuple[str, Message] | None:
    """The id of a theme or principle, and a sentence that is true of `move` and not of `other`."""
    if isinstance(move, Draw):
        return _drawing(view, move)
    if isinstance(move, Card) and isinstance(other, Card):
        return _discarding(view, move, other)
    if isinstance(move, Suit):
        return _calling(view, move, other)
    tops = [card for card in view.hand if ranking(move).height(card) >= KING]
    if move in NO_TRUMPS and other not in NO_TRUMPS and len({card.suit for card in tops}) > 1:
        return "cashing", Message("coach.opening.saras", card=move, cards=tops)
    return None


def _calling(view: Counted, suit: Suit, other: Move) -> tuple[str, Message] | None:
    cards = view.holding(suit)
    if not cards or other is Call.REDEAL:
        return None
    if not isinstance(other, Suit):
        key = "coach.opening.not_blind" if other in BLIND_CALLS else "coach.opening.not_saras"
        return "call_longest", Message(key, card=suit, cards=cards, other=other)
    rivals = view.holding(other)
    if len(cards) > len(rivals):
        return "call_longest", Message("principles.fault.calls_short", suit=other, better=suit, cards=cards)
    if rivals[0].rank == ACE > cards[0].rank:
        return "cashing", Message("coach.opening.side_ace", card=suit, ace=rivals[0], cards=cards)
    if len(cards) == len(rivals) and cards[0].rank > rivals[0].rank:
        return "call_longest", Message("coach.opening.higher", card=suit, top=cards[0], rival=rivals[0])
    return None


def _discarding(view: Counted, card: Card, other: Card) -> tuple[str, Message] | None:
    if card.suit is other.suit:
        lower = Message("coach.opening.lower", card=card, other=other)
        return ("discard_low", lower) if view.outranks(other, card) else None
    if view.trump in (card.suit, other.suit):
        return None
    top = view.holding(other.suit)[0]
    if len(view.holding(card.suit)) == 1 < len(view.holding(other.suit)):
        if view.ranking.height(top) == KING and top != other:
            return "right-discard", Message("coach.opening.guard", card=card, other=other, top=top)
        if isinstance(view.trump, Suit):
            return "making-a-void", Message("coach.opening.void", card=card, suit=card.suit)
    return None


def _drawing(view: Counted, choice: Draw) -> tuple[str, Message] | None:
    card = view.offered
    assert card
    higher = [held for held in view.holding(card.suit) if view.outranks(held, card)]
    if choice is Draw.KEEP and higher and card.suit is not view.trump:
        return "setting-up", Message("coach.opening.backed", card=card, cards=higher)
    if choice is Draw.BURN and isinstance(view.trump, Suit) and not view.holding(card.suit):
        return "making-a-void", Message("coach.opening.stay_void", card=card, suit=card.suit)
    return None
