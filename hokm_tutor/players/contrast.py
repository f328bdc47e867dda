"""What tells a rejected card from a better one: a fact that holds for the one and not for the other."""

from collections.abc import Iterator

from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.principles import support
from hokm_tutor.players.principles.counting import Counted


def contrast(view: View, better: Move, worse: Move, reason: Message | None) -> Message | None:
    """Why not `worse`: its drawback, and then the reason for `better` unless that would do for both."""
    drawback = None
    if view.legal_cards:
        drawback = next(_drawbacks(Counted.of(view), Card(better), Card(worse)), None)
    if reason and _fits_both(view, _without_equals(reason), worse):
        reason = None
    return Message("coach.both", first=drawback, second=reason) if drawback and reason else drawback or reason


def _fits_both(view: View, reason: Message, worse: Move) -> bool:
    if reason.key == "principles.why.throw_low":
        return worse == view.holding(Card(worse).suit)[-1]
    backing = support(view, worse)
    return backing is not None and _without_equals(backing.reason).key == reason.key


def _without_equals(reason: Message) -> Message:
    inner = reason.values["reason"] if reason.key == "principles.equal" else reason
    assert isinstance(inner, Message)
    return inner


def _drawbacks(view: Counted, better: Card, card: Card) -> Iterator[Message]:
    """The weightiest first."""
    if view.winning and better in view.winning_cards and card in view.losing_cards:
        yield Message("coach.drawback.loses", card=card, best=view.winning.card)
    if better in view.winning_cards and card in view.winning_cards:
        if view.is_top(better) and not view.is_top(card):
            higher = view.ranking.highest(
                other for seat in view.opponents_to_play for other in view.may_hold(seat, card.suit)
            )
            yield Message("coach.drawback.beaten", card=card, higher=higher)
        if view.is_sure(better) and not view.is_sure(card):
            yield Message("coach.drawback.cut", card=card)
    if card.suit is better.suit:
        yield Message(
            "coach.drawback.higher" if view.outranks(card, better) else "coach.drawback.lower", card=card, better=better
        )
    elif card.suit is view.trump:
        yield Message("coach.drawback.trump", card=card, better=better)
    elif better.suit is view.trump:
        if not view.trick and view.their_trumps:
            yield Message("coach.drawback.draws_none", card=card)
    else:
        yield from _between_side_suits(view, better, card)


def _between_side_suits(view: Counted, better: Card, card: Card) -> Iterator[Message]:
    rest = [other for other in view.holding(card.suit) if other != card]
    partner, trick_is_lost = view.partner, better in view.losing_cards
    if (
        not view.trick
        and partner is not None
        and view.may_cut(partner, better.suit)
        and view.may_hold(partner, card.suit)
    ):
        yield Message("coach.drawback.partner_follows", card=card, suit=card.suit)
    if view.trumps and rest and len(view.holding(better.suit)) == 1 and view.unseen_in(better.suit):
        yield Message("coach.drawback.no_void", card=card, rest=rest, better=better, suit=better.suit)
    if trick_is_lost and rest and view.outranks(rest[0], card) and len(view.above(rest[0])) == len(rest):
        yield Message("coach.drawback.guard", card=card, top=rest[0], above=view.above(rest[0]))
    if trick_is_lost and len(view.above(card)) < len(view.above(better)):
        yield Message(
            "coach.drawback.nearer", card=card, better=better, few=len(view.above(card)), many=len(view.above(better))
        )
