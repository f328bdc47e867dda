"""The answer, Hokm's signal: what you throw on partner's winner names the suit that you want led."""

from collections.abc import Sequence

from hokm_tutor.game.cards import Card, beats
from hokm_tutor.game.trick import Play
from hokm_tutor.game.view import View
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.principle import Backed, because


def give_the_answer(view: Counted) -> Backed:
    """Out of the suit under partner's tak: throw low in a suit whose tak you hold."""
    if not is_asked(view):
        return
    controlled = [suit for suit in view.side_suits if view.has_tak(suit) and len(view.holding(suit)) > 1]
    for suit in sorted(controlled, key=lambda suit: view.ranking.twin(view.holding(suit)[-1])):
        tak, *_, low = view.holding(suit)
        yield because("principles.why.give_the_answer", low, best=view.trick[0], suit=suit, tak=tak)


def read_the_answer(view: Counted) -> Backed:
    """Lead the suit that partner asked for, while partner may still hold the tak that the answer spoke of."""
    at = None if view.partner is None else _answered_at(view, view.partner)
    if view.partner is None or at is None:
        return
    thrown = view.history[at].card
    suit, tak = thrown.suit, _tak_before(view, at + 1, thrown)
    if view.holding(suit) and tak in view.may_hold(view.partner, suit) and not view.cutters(suit):
        lead = view.history[at - 2].card
        yield because(
            "principles.why.read_the_answer", view.holding(suit)[-1], thrown=thrown, lead=lead, suit=suit, tak=tak
        )


def is_asked(view: View) -> bool:
    """Whether a card thrown now would be this seat's answer."""
    if view.partner is None or len(view.trick) != 2 or view.can_follow:
        return False
    return _asks(view, len(view.history) - 2) and _answered_at(view, view.seat) is None


def answer_of(view: View, seat: int) -> Card | None:
    """The card that a seat threw as its answer, if it has given one. Only the first such throw speaks."""
    at = _answered_at(view, seat)
    return None if at is None else view.history[at].card


def _answered_at(view: View, seat: int) -> int | None:
    history: Sequence[Play] = view.history if view.rules.players == 4 else ()
    for at in range(2, len(history), 4):
        player, card = history[at]
        if player == seat and card.suit not in (history[at - 2].card.suit, view.trump) and _asks(view, at - 2):
            return at
    return None


def _asks(view: View, at: int) -> bool:
    """Whether the lead at this point was the tak, and the second player did not cut it."""
    lead, second = view.history[at].card, view.history[at + 1].card
    return _tak_before(view, at, lead) == lead and not beats(second, lead, view.trump)


def _tak_before(view: View, at: int, like: Card) -> Card | None:
    """The tak of a card's suit, as the whole table knew it before this point."""
    played = {*view.gone, *(play.card for play in view.history[:at])}
    return next((card for card in view.ranking.pack if card.suit is like.suit and card not in played), None)
