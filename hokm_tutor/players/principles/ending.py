"""Playing to the count of tricks, when the round is about to be decided or a bam is at stake."""

from collections.abc import Sequence

from hokm_tutor.game.cards import Card
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.principle import Backed, because


def take_the_round(view: Counted) -> Backed:
    """One trick short of the round: play a card that nothing can beat."""
    if view.scored and view.bam_side is None and _winner_after(view, [view.side]) == view.side:
        for card in _sure_winners(view):
            yield because("principles.why.take_the_round", card)


def trumps_when_behind(view: Counted) -> Backed:
    """The opponents are two tricks short of the round: lead the tak of trumps. One short: lead a trump even without it.

    If that tak is theirs the round is lost anyway, so play as if partner has it.
    """
    if view.partner is None or not view.scored or not view.their_trumps or not view.trumps:
        return
    tricks = view.tricks[1 - view.side]
    short = view.rules.tricks_to_win - tricks
    if view.has_tak(view.trump):
        if short <= 2:
            yield because("principles.why.top_trump_when_behind", view.trumps[0], tricks=tricks)
    elif short == 1 and (tak := view.unseen_in(view.trump)[0]) in view.may_hold(view.partner, view.trump):
        yield because("principles.why.low_trump_when_behind", view.trumps[-1], tak=tak)


def go_for_bam(view: Counted) -> Backed:
    """The kot is safe, and a bam needs every trick: play what nothing can beat, or else lead a tak."""
    if view.bam_side != view.side:
        return
    sure = _sure_winners(view)
    # Trumps that draw none of theirs are better kept for cutting.
    if not view.trick and not view.their_trumps:
        sure = [card for card in sure if card.suit is not view.trump]
    for card in sure:
        yield because("principles.why.go_for_bam", card)
    if not sure and not view.trick:
        for card in view.legal_cards:
            if card.suit is not view.trump and view.should_hold(card):
                yield because("principles.why.bam_by_a_tak", card)


def stop_the_bam(view: Counted) -> Backed:
    """The round is lost, and one trick saves the match: take it if you can."""
    if view.bam_side not in (None, view.side):
        for card in _sure_winners(view):
            yield because("principles.why.stop_the_bam", card)


def _sure_winners(view: Counted) -> list[Card]:
    """The cards that nothing can beat, the cheapest first. None if partner has made sure of the trick."""
    if view.winning and view.partner_is_winning and view.is_sure(view.winning.card):
        return []
    sure = filter(view.is_sure, view.winning_cards)
    return sorted(sure, key=lambda card: (card.suit is view.trump, view.ranking.twin(card)))


def let_them_draw_level(view: Counted) -> Backed:
    """Three players, two tricks to go: 6-6-5 goes to the 5, so take both or neither."""
    if view.rules.players != 3 or not view.scored or len(view.hand) != 2:
        return
    me, others = view.seat, view.opponents
    if any(_winner_after(view, [me, last]) == me for last in others):
        return
    for card in view.winning_cards:
        both_top = view.should_hold(card) and all(not view.above(other) for other in view.hand if other != card)
        if both_top and _winner_after(view, [me, me]) == me:
            return
    for card in sorted(
        view.legal_cards, key=lambda card: (card.suit is view.trump, view.ranking.twin(card)), reverse=bool(view.trick)
    ):
        if view.winning and card in view.losing_cards:
            takers = [
                view.winning.seat,
                *(seat for seat in view.still_to_play if view.may_beat(seat, view.winning.card)),
            ]
        else:
            takers = [] if view.trick else [seat for seat in others if view.may_beat(seat, card)]
        if any(_winner_after(view, [first, last]) == me for first in takers for last in others):
            yield because("principles.why.let_them_draw_level", card, mine=view.tricks[me])


def _winner_after(view: Counted, takers: Sequence[int]) -> int | None:
    """Who has won the round if these sides take the next tricks."""
    tricks = list(view.tricks)
    for side in takers:
        tricks[side] += 1
        if (winner := view.rules.winner(tricks)) is not None:
            return winner
    return None
