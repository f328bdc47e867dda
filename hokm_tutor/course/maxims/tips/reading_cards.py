"""Acting on what the others' cards seem to say."""

from hokm_tutor.course.inferences.clues import sound_clues
from hokm_tutor.course.maxims.tips.tip import Fork, fork, side_lead
from hokm_tutor.game.cards import Card, beats
from hokm_tutor.players.principles.counting import Counted


def win_on_a_reading(view: Counted) -> Fork | None:
    """A cheap card holds the trick if the clues are true, where counting alone asks for a dearer one."""
    if not view.winning or not view.opponents_to_play or view.tricks[view.side] + 1 >= view.rules.tricks_to_win:
        return None
    winners = view.ranking.rising(view.winning_cards)
    sure = next((card for card in winners if view.should_hold(card)), None)
    if sure is None or sure == winners[0] or (view.partner_is_winning and _holds(view, view.winning.card)):
        return None
    return fork(next(card for card in winners if _holds(view, card)), sure)


def threats(view: Counted, card: Card) -> list[tuple[int, Card]]:
    """Each card that would beat this one, and the opponent yet to play who may hold it by the count."""
    held = {seat: view.may_hold(seat, view.led) or view.may_hold(seat, view.trump) for seat in view.opponents_to_play}
    return [(seat, other) for seat, cards in held.items() for other in cards if beats(other, card, view.trump)]


def shun_the_likely_cut(view: Counted) -> Fork | None:
    """An opponent's honour has dropped in a suit whose tak you hold: lead another suit."""
    for suit in () if view.trick else view.side_suits:
        if view.has_tak(suit) and not view.cutters(suit):
            for clue in sound_clues(view):
                seat, is_bare = clue.claim.seat, clue.inference == "dropped_honour" and clue.suit is suit
                if is_bare and seat in view.opponents and view.may_hold(seat, view.trump):
                    return fork(side_lead(view, but=suit), view.holding(suit)[0])
    return None


def lead_to_the_likely_tak(view: Counted) -> Fork | None:
    """Neither opponent seems to hold a side suit's tak, so partner does: lead low in that suit."""
    for suit in () if view.trick else view.side_suits:
        if not view.has_tak(suit) and not view.cutters(suit):
            tak = view.unseen_in(suit)[0]
            if all(_is_denied(view, seat, tak) for seat in view.opponents):
                return fork(view.holding(suit)[-1], side_lead(view, but=suit))
    return None


def _holds(view: Counted, card: Card) -> bool:
    return all(_is_denied(view, *threat) for threat in threats(view, card))


def _is_denied(view: Counted, seat: int, card: Card) -> bool:
    return any(clue.denies(seat, card) for clue in sound_clues(view))
