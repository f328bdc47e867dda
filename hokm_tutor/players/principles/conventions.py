"""What a signal means under each convention. Both pairs' conventions are public, so any seat can read any signal.

Partner leads a tak and the second player does not cut it. The third card is then free to speak, once in a round.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hokm_tutor.game.cards import SUITS, Card, Suit, beats
from hokm_tutor.game.view import View

HIGH = 7  # from this rank up a card says yes, where the convention goes by rank
SHORT, LONG = 1, 3  # cards left in a short suit, and trumps left in a long one
BY_A_THROW = ("answer", "encourage")  # these two show a tak; the others speak while following suit


class Signal(NamedTuple):
    convention: str
    seat: int
    at: int  # its place in the round's history
    card: Card
    lead: Card
    suit: Suit  # that it speaks of
    says_yes: bool
    tak: Card | None  # of that suit, once this card was played

    def is_true_of(self, hand: Sequence[Card], view: View) -> bool:
        """Whether a yes would be true of the cards that the sender had left."""
        if self.convention in BY_A_THROW:
            return self.tak in hand
        held, trumps = (sum(card.suit is suit for card in hand) for suit in (self.suit, view.trump))
        return held <= SHORT and trumps > 0 if self.convention == "short-suit" else trumps >= LONG


def signal_of(view: View, seat: int | None) -> Signal | None:
    """The first card with which a seat spoke, if it has."""
    if seat is None or view.rules.convention(seat) == "none":
        return None
    for at in range(2, len(view.history), 4):
        player, card = view.history[at]
        if player == seat and (signal := _spoken(view, seat, at, card)):
            return signal
    return None


def signals_in_hand(view: View) -> list[Signal]:
    """What each card that can speak now would say, the lowest first."""
    if len(view.trick) != 2 or view.rules.convention(view.seat) == "none" or not _asks(view, len(view.history) - 2):
        return []
    if signal_of(view, view.seat):
        return []
    spoken = (_spoken(view, view.seat, len(view.history), card) for card in view.ranking.rising(view.legal_cards))
    return list(filter(None, spoken))


def say_the_same(view: View, card: Card, other: Card) -> bool:
    """Whether two cards of one suit would tell partner the same. A 6 and a 7 that win alike may not."""
    return len({signal.says_yes for signal in signals_in_hand(view) if signal.card in (card, other)}) < 2


def is_asked(view: View) -> bool:
    """Whether a card thrown now would be this seat's answer."""
    if view.rules.convention(view.seat) != "answer" or len(view.trick) != 2 or view.can_follow:
        return False
    return _asks(view, len(view.history) - 2) and not signal_of(view, view.seat)


def answer_of(view: View, seat: int) -> Card | None:
    """The card that a seat threw as its answer, if it has given one. Only the first such throw speaks."""
    signal = signal_of(view, seat)
    return signal.card if signal and signal.convention == "answer" else None


def _spoken(view: View, seat: int, at: int, card: Card) -> Signal | None:
    convention, lead, trump = view.rules.convention(seat), view.history[at - 2].card, view.trump
    if convention in BY_A_THROW:
        speaks = card.suit not in (lead.suit, trump)
    else:
        speaks = card.suit is lead.suit and trump in SUITS and (convention == "trump-length" or card.suit is not trump)
    if not speaks or not _asks(view, at - 2):
        return None
    suit = Suit(str(trump)) if convention == "trump-length" else card.suit
    says_yes = convention == "answer" or view.ranking.height(card) >= HIGH
    return Signal(convention, seat, at, card, lead, suit, says_yes, _tak_before(view, at, suit, card))


def _asks(view: View, at: int) -> bool:
    """Whether the lead at this point was the tak, and the second player did not cut it."""
    lead, second = view.history[at].card, view.history[at + 1].card
    return not beats(second, lead, view.trump) and _tak_before(view, at, lead.suit) == lead


def _tak_before(view: View, at: int, suit: Suit, *spent: Card) -> Card | None:
    """A suit's tak, as the whole table knew it before this point."""
    played = {*view.gone, *spent, *(play.card for play in view.history[:at])}
    return next((card for card in view.ranking.pack if card.suit is suit and card not in played), None)
