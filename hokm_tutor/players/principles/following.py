"""Playing to a trick that another has led."""

from hokm_tutor.game.cards import Card, beats
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.principle import Backed, because

# With this many cards of a side suit unseen, its tak is unlikely to be cut the next time round.
WILL_KEEP = 7


def follow_suit(view: Counted) -> Backed:
    """Follow suit if you can: with one card that may be played, there is nothing to choose."""
    if len(view.legal_cards) == 1:
        yield because(
            "principles.why.last_card" if len(view.hand) == 1 else "principles.why.follow_suit",
            view.legal_cards[0],
            suit=view.led,
        )


def spare_partner(view: Counted) -> Backed:
    """When partner has the trick, waste nothing on it."""
    if not view.winning or not view.partner_is_winning:
        return
    best = view.winning.card
    if not _can_help(view, best):
        for card in least_useful(view):
            yield because(
                "principles.why.spare_sure" if view.is_sure(best) else "principles.why.spare_partner", card, best=best
            )


def _can_help(view: Counted, best: Card) -> bool:
    """Whether a card of this hand would shut out one that may beat partner's in its own suit."""
    return any(
        beats(higher, best, view.trump) and beats(card, higher, view.trump)
        for seat in view.opponents_to_play
        for higher in view.may_hold(seat, view.led)
        for card in view.winning_cards
    )


def keep_the_tak(view: Counted) -> Backed:
    """Second to play on a small card, with a lone tak: keep it to catch a high one, for partner plays last."""
    if view.partner is None or len(view.trick) != 1 or view.is_urgent or not view.has_tak(view.led):
        return
    lead, (tak, *rest) = view.trick[0], view.holding(view.led)
    will_keep = view.led is view.trump or len(view.unseen_in(view.led)) >= WILL_KEEP
    if rest and will_keep and not view.is_top(rest[0]) and view.may_beat(view.partner, lead):
        yield because("principles.why.keep_the_tak", rest[-1], best=lead, tak=tak)


def leave_it_to_partner(view: Counted) -> Backed:
    """Second to play, and partner may beat the lead: spend nothing in front of a cut, and keep the top trump."""
    if view.partner is None or len(view.trick) != 1 or not view.winning_cards:
        return
    lead, low, (seat,) = view.trick[0], view.ranking.lowest(view.winning_cards), view.opponents_to_play
    if not view.may_beat(view.partner, lead):
        return
    for card in least_useful(view):
        throws = card.suit not in (view.led, view.trump)
        if view.may_cut(seat, view.led):
            key = "principles.why.shun_the_overcut" if throws else "principles.why.low_before_a_cut"
            yield because(key, card, seat=view.seat_name(seat), suit=view.led, best=lead)
        elif throws and not view.above(low) and view.their_trumps and not view.is_urgent:
            yield because("principles.why.keep_top_trump", card, best=lead, low=low)


def win_cheaply(view: Counted) -> Backed:
    """Take the trick with the lowest card that nobody after you can top."""
    if not view.winning or not view.can_follow or (view.partner_is_winning and view.is_top(view.winning.card)):
        return
    card = min((card for card in view.winning_cards if view.should_hold(card)), key=view.ranking.twin, default=None)
    if card:
        key = "principles.why.win_sure" if view.is_sure(card) else "principles.why.win_top"
        if not view.still_to_play:
            key = "principles.why.win_last"
        yield because(key, card, best=view.winning.card, suit=view.led)


def beat_and_force(view: Counted) -> Backed:
    """An opponent after you may cut: beat the card on the table as cheaply as you can, so that it costs a trump."""
    if view.winning and view.can_follow and view.winning_cards and not view.partner_is_winning:
        for seat in view.cutters(view.led)[:1]:
            card = view.ranking.lowest(view.winning_cards)
            yield because(
                "principles.why.beat_and_force", card, seat=view.seat_name(seat), suit=view.led, best=view.winning.card
            )


def third_hand_high(view: Counted) -> Backed:
    """Partner's lead will not hold: play high, to win or to drag out the top card behind you."""
    if view.partner is None or len(view.trick) != 2 or not view.can_follow or not view.winning_cards:
        return
    top, lead = view.ranking.highest(view.winning_cards), view.trick[0]
    if not view.cutters(view.led) and not (view.partner_is_winning and view.is_top(lead)):
        card = view.ranking.lowest(card for card in view.winning_cards if view.are_equal(card, top))
        key = "principles.why.third_hand_high" if view.partner_is_winning else "principles.why.third_hand_beaten"
        yield because(key, card, lead=lead, seat=view.seat_name(view.still_to_play[0]))


def second_hand_low(view: Counted) -> Backed:
    """Second to play, without the top card: play low, and keep the high cards for later."""
    if len(view.trick) != 1 or not view.can_follow or not view.winning_cards:
        return
    top = view.ranking.highest(view.winning_cards)
    for seat in view.opponents_to_play:
        if not view.is_top(top) and top != view.ranking.lowest(view.legal_cards):
            yield because(
                "principles.why.second_hand_low",
                view.ranking.lowest(view.legal_cards),
                seat=view.seat_name(seat),
                top=top,
            )


def cut_low(view: Counted) -> Backed:
    """Out of the suit, and the trick is not safely partner's: take it with the smallest trump that will."""
    if not view.winning or view.can_follow or not view.winning_cards:
        return
    if not view.partner_is_winning:
        yield because(
            "principles.why.cut_low", view.ranking.lowest(view.winning_cards), best=view.winning.card, suit=view.led
        )
    elif _can_help(view, view.winning.card):
        seat = view.seat_name(view.opponents_to_play[0])
        yield because(
            "principles.why.cut_for_partner", view.ranking.lowest(view.winning_cards), best=view.winning.card, seat=seat
        )


def cut_high(view: Counted) -> Backed:
    """An opponent after you is out of the suit too: cut high enough not to be overcut."""
    if not view.winning or view.can_follow or (view.partner_is_winning and view.should_hold(view.winning.card)):
        return
    card = min((card for card in view.winning_cards if view.is_top(card)), key=view.ranking.twin, default=None)
    for seat in view.cutters(view.led):
        if card and view.outranks(view.may_hold(seat, view.trump)[0], view.ranking.lowest(view.winning_cards)):
            yield because(
                "principles.why.cut_high",
                card,
                seat=view.seat_name(seat),
                suit=view.led,
                low=view.ranking.lowest(view.winning_cards),
            )


def play_low(view: Counted) -> Backed:
    """When you cannot win, play your least useful card."""
    if view.winning and not view.winning_cards:
        for card in least_useful(view):
            yield because(
                "principles.why.play_low" if view.can_follow else "principles.why.throw_low",
                card,
                best=view.winning.card,
            )


def least_useful(view: Counted) -> list[Card]:
    """The cards to give up first: the lowest of a suit, and a small side card before a high one or a trump."""
    if view.can_follow or not view.side_suits:
        return [view.ranking.lowest(view.legal_cards)]
    lowest = [view.holding(suit)[-1] for suit in view.side_suits]
    small = [card for card in lowest if len(view.above(card)) > 1]
    spare = small or [card for card in lowest if view.above(card)] or lowest
    # With a trump to cut with, empty a short suit. Without one, a long suit has cards to spare.
    weight = 5 if view.trumps else -1
    return sorted(spare, key=lambda card: view.ranking.height(card) + weight * len(view.holding(card.suit)))
