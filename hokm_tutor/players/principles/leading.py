"""Choosing a lead."""

from hokm_tutor.game.cards import NO_TRUMPS, Suit
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.principle import Backed, because

# With this many cards of its suit unseen, a tak is unlikely to be cut on the next lead of the suit, and can wait.
PLENTY = 8
DRAWN_ENOUGH = 2  # tricks led in trumps


def cash_sure_winners(view: Counted) -> Backed:
    """No opponent has a trump left: lead your taks, for nothing can beat them."""
    if view.trump in NO_TRUMPS or view.their_trumps:
        return
    for suit in view.side_suits:
        if view.has_tak(suit):
            yield because("principles.why.cash_sure", view.holding(suit)[0], suit=suit)


def run_your_suit(view: Counted) -> Backed:
    """Trumps have gone round twice, and their tak is not yours: lead a suit whose top two you hold, even into a cut."""
    if view.partner is None or view.has_tak(view.trump) or not view.their_trumps:
        return
    if sum(lead.card.suit is view.trump for lead in view.history[:: view.rules.players]) >= DRAWN_ENOUGH:
        for suit in view.side_suits:
            tak, *rest = view.holding(suit)
            if rest and not view.above(rest[0]):
                yield because("principles.why.run_your_suit", tak, suit=suit, next=rest[0])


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
    all_follow = all(view.may_hold(seat, view.trump) for seat in view.opponents)
    if partner_follows and not all_follow:
        return
    top, *rest = view.trumps
    # A lone opponent holds all the trumps against you, and has drawn for them.
    alone = view.rules.players == 2
    if not view.above(top):
        # Led, a lone tak catches only small trumps. Kept, it catches a big one and wins back the lead.
        lone = not rest or view.above(rest[0])
        spare = 4 if alone else 2 if partner_follows and lone and theirs > 1 else 0
        if 2 * mine >= theirs + spare:
            yield because("principles.why.draw_trumps", top)
    elif not alone and rest and 2 * mine + 1 >= theirs and (all_follow or view.partner is None):
        if view.partner is not None and len(view.above(rest[0])) == 1:
            yield because("principles.why.drive_out_the_tak", top, tak=view.above(top)[0], next=rest[0])
        else:
            yield because("principles.why.draw_trumps_low", rest[-1], mine=mine, out=len(view.unseen_in(view.trump)))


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
    """Lead a suit that partner may cut, unless the last player may overcut. With its tak, partner saves the trump."""
    for suit in view.side_suits:
        if view.partner is not None and view.may_cut(view.partner, suit) and not _last_may_cut(view, suit):
            if view.has_tak(suit):
                yield because("principles.why.tak_for_a_throw", view.holding(suit)[0], suit=suit)
            else:
                yield because("principles.why.lead_for_a_cut", view.holding(suit)[-1], suit=suit)


def force_a_trump(view: Counted) -> Backed:
    """Lead a suit that one opponent lacks, so that it costs a trump. With a partner, it must be the one who is next."""
    for suit in view.side_suits:
        cutters = view.cutters(suit)
        if len(cutters) == 1 and not (view.is_urgent if view.partner is None else _last_may_cut(view, suit)):
            card = view.holding(suit)[0 if view.has_tak(suit) else -1]
            yield because("principles.why.force_a_trump", card, seat=view.seat_name(cutters[0]), suit=suit)


def lead_low(view: Counted) -> Backed:
    """Lead low in a suit without its tak, and keep your taks to catch high cards.

    Choose the suit with the fewest cards out, which partner is likeliest to cut; if partner cannot, the longest.
    """
    if view.partner is not None and view.may_hold(view.partner, view.trump):
        suits = sorted(_safe_suits(view), key=lambda suit: len(view.unseen_in(suit)))
    else:
        suits = sorted(_safe_suits(view), key=lambda suit: -len(view.holding(suit)))
    for suit in suits:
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
    """No side suit is safe from a cut: lead the top trump, or else a tak that costs them one, or a low card."""
    if _safe_suits(view):
        return
    if view.has_tak(view.trump) and (view.is_urgent or not view.side_suits):
        yield because("principles.why.lead_top_trump", view.trumps[0])
    for suit in sorted(view.side_suits, key=lambda suit: len(view.cutters(suit))):
        seat = view.seat_name(view.cutters(suit)[0])
        if view.partner is not None and view.has_tak(suit):
            yield because("principles.why.force_a_trump", view.holding(suit)[0], seat=seat, suit=suit)
        else:
            yield because("principles.why.lead_into_a_cut", view.holding(suit)[-1], seat=seat, suit=suit)
    if not view.side_suits and not view.has_tak(view.trump):
        yield because("principles.why.lead_low_trump", view.trumps[-1], tak=view.unseen_in(view.trump)[0])


def _last_may_cut(view: Counted, suit: Suit) -> bool:
    return view.may_cut(view.still_to_play[-1], suit)


def _safe_suits(view: Counted) -> list[Suit]:
    """The side suits that no opponent is known to cut."""
    return [suit for suit in view.side_suits if not view.cutters(suit)]
