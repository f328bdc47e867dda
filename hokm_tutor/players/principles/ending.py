"""Playing to the count of tricks, when the round is about to be decided."""

from collections.abc import Sequence

from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.principle import Backed, because


def take_the_round(view: Counted) -> Backed:
    """One trick short of the round: play a card that nothing can beat."""
    if not view.scored or _winner_after(view, [view.side]) != view.side:
        return
    if not (view.winning and view.partner_is_winning and view.is_sure(view.winning.card)):
        for card in sorted(view.winning_cards, key=lambda card: (card.suit is view.trump, view.ranking.twin(card))):
            if view.is_sure(card):
                yield because("principles.why.take_the_round", card)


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
