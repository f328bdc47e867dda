"""Choosing a lead."""

from hokm_tutor.players.principles.counting import Advice, Counted, because


def draw_trumps(view: Counted) -> Advice:
    """Long in trumps: lead the tak, and take the opponents' trumps before they cut."""
    theirs = {card for seat in view.opponents for card in view.may_hold(seat, view.trump)}
    if theirs and view.has_tak(view.trump) and 2 * len(view.trumps) >= len(theirs):
        yield because("draw_trumps", view.trumps[0], count=len(view.unseen_in(view.trump)))


def cash_the_tak(view: Counted) -> Advice:
    """Lead the tak of a side suit while no opponent is known to cut it."""
    for suit in sorted(view.side_suits, key=lambda suit: -len(view.unseen_in(suit))):
        if view.has_tak(suit) and not view.cutters(suit):
            tak = view.holding(suit)[0]
            yield because("cash_sure" if view.is_sure(tak) else "cash_the_tak", tak, suit=suit)


def lead_for_a_cut(view: Counted) -> Advice:
    """Lead low in a suit that partner is out of and may cut."""
    for suit in view.side_suits:
        if view.partner is not None and view.may_cut(view.partner, suit) and not view.cutters(suit):
            yield because("lead_for_a_cut", view.holding(suit)[-1], suit=suit)


def run_out(view: Counted) -> Advice:
    """Lead your only card of a side suit, so as to cut that suit later."""
    for suit in view.side_suits:
        if view.trumps and len(view.holding(suit)) == 1 and view.unseen_in(suit) and not view.cutters(suit):
            yield because("run_out", view.holding(suit)[0], suit=suit)


def drive_out_the_tak(view: Counted) -> Advice:
    """With the two cards under the tak, lead one: the other is the tak once the top card has gone."""
    for suit in view.side_suits:
        top, *rest = view.holding(suit)
        if rest and len(view.above(rest[0])) == 1 == len(view.above(top)) and not view.cutters(suit):
            yield because("drive_out_the_tak", top, tak=view.above(top)[0], next=rest[0])


def lead_low(view: Counted) -> Advice:
    """With nothing better, lead low in a side suit that no opponent is known to cut."""
    for suit in sorted(view.side_suits, key=lambda suit: -len(view.holding(suit))):
        if not view.has_tak(suit) and not view.cutters(suit):
            yield because("lead_low", view.holding(suit)[-1], suit=suit, tak=view.tak(suit))


def force_a_trump(view: Counted) -> Advice:
    """Lead a suit that an opponent lacks, so that they spend a trump or cannot win the trick."""
    for suit in sorted(view.side_suits, key=lambda suit: len(view.cutters(suit))):
        for seat in view.cutters(suit)[:1]:
            cards = view.holding(suit)
            yield because("force_a_trump", cards[0 if view.has_tak(suit) else -1], seat=view.name(seat), suit=suit)


def lead_a_trump(view: Counted) -> Advice:
    """Nothing but trumps: lead the tak, or else the lowest."""
    if view.side_suits:
        return
    if view.has_tak(view.trump):
        yield because("lead_top_trump", view.trumps[0])
    else:
        yield because("lead_low_trump", view.trumps[-1], tak=view.unseen_in(view.trump)[0])
