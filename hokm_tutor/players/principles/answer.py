"""Giving a signal and reading partner's: the answer, or the convention that the pair has chosen in its place.

A signal is evidence, not an order. It is first held against the count, and then it only chooses a lead for a player
who has no better one: order.py asks these just before the idle leads.
"""

from hokm_tutor.game.cards import JACK
from hokm_tutor.players.principles.conventions import (
    BY_A_THROW,
    LONG,
    SHORT,
    Signal,
    is_asked,
    signal_of,
    signals_in_hand,
)
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.following import least_useful
from hokm_tutor.players.principles.principle import Backed, because

GIVING, READING = ("give_the_answer", "give_a_signal"), ("read_the_answer", "read_a_signal")
_SHOWS = {
    "encourage": "principles.why.encourage",
    "short-suit": "principles.why.show_short_suit",
    "trump-length": "principles.why.show_trumps",
}
_ASKS = {
    "encourage": "principles.why.read_encouragement",
    "short-suit": "principles.why.read_short_suit",
    "trump-length": "principles.why.read_trumps",
}


def give_the_answer(view: Counted) -> Backed:
    """Out of the suit under partner's tak: throw low in a suit whose tak you hold."""
    if not is_asked(view):
        return
    controlled = [suit for suit in view.side_suits if view.has_tak(suit) and len(view.holding(suit)) > 1]
    for suit in sorted(controlled, key=lambda suit: view.ranking.twin(view.holding(suit)[-1])):
        tak, *_, low = view.holding(suit)
        yield because("principles.why.give_the_answer", low, best=view.trick[0], suit=suit, tak=tak)


def give_a_signal(view: Counted) -> Backed:
    """Under partner's tak, by another convention: say yes with a high card that you can spare, or else play low."""
    if view.rules.convention(view.seat) == "answer" or not (choices := signals_in_hand(view)):
        return
    for signal in choices:
        card, left = signal.card, [card for card in view.hand if card != signal.card]
        is_spare = view.ranking.height(card) < JACK and len(view.above(card)) > 1
        if signal.says_yes and is_spare and signal.is_true_of(left, view):
            yield because(_SHOWS[signal.convention], card, best=signal.lead, suit=signal.suit, tak=signal.tak)
            return
    quiet = [signal.card for signal in choices if not signal.says_yes]
    for card in least_useful(view):
        if card in quiet:
            yield because("principles.why.show_nothing", card, best=view.trick[0])


def read_the_answer(view: Counted) -> Backed:
    """With no better lead, lead the suit that partner asked for, unless the count speaks against it."""
    if view.rules.convention(view.seat) == "answer":
        yield from _follow_up(view, "principles.why.read_the_answer")


def read_a_signal(view: Counted) -> Backed:
    """The same, by another convention: lead the suit of partner's tak, the short suit, or partner's long trumps."""
    if key := _ASKS.get(view.rules.convention(view.seat)):
        yield from _follow_up(view, key)


def still_stands(view: Counted, signal: Signal) -> bool:
    """Whether a yes may be true yet, by this seat's own cards and those played since."""
    if not signal.says_yes:
        return False
    if signal.convention in BY_A_THROW:
        return signal.tak in view.may_hold(signal.seat, signal.suit)
    since = sum(seat == signal.seat and card.suit is signal.suit for seat, card in view.history[signal.at + 1 :])
    most = SHORT if signal.convention == "short-suit" else 0
    return bool(view.may_hold(signal.seat, view.trump)) and since <= most


def _follow_up(view: Counted, key: str) -> Backed:
    signal = signal_of(view, view.partner)
    if not signal or not still_stands(view, signal) or not view.holding(signal.suit) or view.cutters(signal.suit):
        return
    suit, held = signal.suit, view.holding(signal.suit)
    if suit is view.trump and not (view.has_tak(suit) and 0 < len(view.their_trumps) - LONG < len(held) + LONG):
        return  # drawing them needs the tak, and more trumps on this side than on theirs
    card = held[0 if view.has_tak(suit) else -1]
    yield because(key, card, thrown=signal.card, lead=signal.lead, suit=suit, tak=signal.tak)
