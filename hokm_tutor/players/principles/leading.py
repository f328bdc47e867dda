"""Choosing a lead."""

from hokm_tutor.game.cards import NO_TRUMPS, Suit
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.principle import Backed, because

# With this many cards of its suit unseen, a tak is unlikely to be cut on the next lead of the suit, and can wait.
PLENTY = 8


def cash_sure_winners(view: Counted) -> Backed:
    """No opponent has a trump left: lead your taks, for nothing can beat them."""
    if view.trump in NO_TRUMPS or view.their_trumps:
        return
    for suit in view.side_suits:
        if view.has_tak(suit):
            yield because("principles.why.cash_sure", view.holding(suit)[0], suit=suit)


def run_out(view: Counted) -> Backed:
    """Lead your only card of a side suit, so as to cut that suit later."""
    for suit in sorted(_safe_suits(view), key=lambda suit: -len(view.unseen_in(suit))):
        if view.trumps and len(view.holding(suit)) == 1 and view.unseen_in(suit):
            yield because("principles.why.run_out", view.holding(suit)[0], suit=suit)


def draw_trumps(view: Counted) -> Backed:
    """Long in trumps: lead them before the opponents cut, but never two of your side's for one of theirs."""
    mine, theirs = len(view.trumps), len(view.their_trumps)
    if not mine or not theirs or not view.side_suits:
        return
    partner_follows = view.partner is not None and view.may_hold(view.partner, view.trump)
    if partner_follows and not all(view.may_hold(seat, view.trump) for seat in view.opponents):
        return
    # A lone opponent holds all the trumps against you, and has drawn for them.
    alone = view.rules.players == 2
    if view.has_tak(view.trump):
        if 2 * mine >= theirs + (4 if alone else 0):
            yield because("principles.why.draw_trumps", view.trumps[0])
    elif not alone and mine > 1 and 2 * mine + 1 >= theirs:
        yield because("principles.why.draw_trumps_low", view.trumps[-1], mine=mine, out=len(view.unseen_in(view.trump)))


def drive_out_the_tak(view: Counted) -> Backed:
    """With the two cards under the tak, lead one: the other is the tak once the top card has gone."""
    for suit in _safe_suits(view):
        top, *rest = view.holding(suit)
        if rest and len(view.above(rest[0])) == 1 == len(view.above(top)):
            yield because("principles.why.drive_out_the_tak", top, tak=view.above(top)[0], next=rest[0])


def cash_in_time(view: Counted) -> Backed:
    """Cash a tak whose suit is running out, or that has the next card behind it. A lone ace can wait for a king."""
    for suit in sorted(_safe_suits(view), key=lambda suit: len(view.unseen_in(suit))):
        tak, *rest = view.holding(suit)
        if view.above(tak):
            continue
        if rest and not view.above(rest[0]):
            yield because("principles.why.cash_backed", tak, suit=suit, next=rest[0])
        elif not rest or len(view.unseen_in(suit)) < PLENTY or view.is_urgent:
            yield because(
                "principles.why.cash_sure" if view.is_sure(tak) else "principles.why.cash_the_tak", tak, suit=suit
            )


def lead_for_a_cut(view: Counted) -> Backed:
    """Lead low in a suit that partner is out of and may cut."""
    for suit in _safe_suits(view):
        if view.partner is not None and view.may_cut(view.partner, suit):
            yield because("principles.why.lead_for_a_cut", view.holding(suit)[-1], suit=suit)


def force_a_trump(view: Counted) -> Backed:
    """Lead a suit that one opponent lacks, so that they spend a trump or cannot win the trick."""
    for suit in view.side_suits:
        if len(cutters := view.cutters(suit)) == 1 and not view.is_urgent:
            card = view.holding(suit)[0 if view.has_tak(suit) else -1]
            yield because("principles.why.force_a_trump", card, seat=view.seat_name(cutters[0]), suit=suit)


def lead_low(view: Counted) -> Backed:
    """Lead low from your longest suit without its tak, and keep your taks to catch high cards."""
    for suit in sorted(_safe_suits(view), key=lambda suit: -len(view.holding(suit))):
        if not view.has_tak(suit):
            yield because("principles.why.lead_low", view.holding(suit)[-1], suit=suit, tak=view.unseen_in(suit)[0])


def cash_the_tak(view: Counted) -> Backed:
    """Lead the tak of a side suit while no opponent is known to cut it."""
    for suit in _safe_suits(view):
        if view.has_tak(suit):
            tak = view.holding(suit)[0]
            yield because(
                "principles.why.cash_sure" if view.is_sure(tak) else "principles.why.cash_the_tak", tak, suit=suit
            )


def lead_what_is_left(view: Counted) -> Backed:
    """No side suit is safe from a cut: lead the top trump, or else give up a low card."""
    if _safe_suits(view):
        return
    if view.has_tak(view.trump) and (view.is_urgent or not view.side_suits):
        yield because("principles.why.lead_top_trump", view.trumps[0])
    for suit in sorted(view.side_suits, key=lambda suit: len(view.cutters(suit))):
        yield because(
            "principles.why.lead_into_a_cut",
            view.holding(suit)[-1],
            seat=view.seat_name(view.cutters(suit)[0]),
            suit=suit,
        )
    if not view.side_suits and not view.has_tak(view.trump):
        yield because("principles.why.lead_low_trump", view.trumps[-1], tak=view.unseen_in(view.trump)[0])


def _safe_suits(view: Counted) -> list[Suit]:
    """The side suits that no opponent is known to cut."""
    return [suit for suit in view.side_suits if not view.cutters(suit)]
