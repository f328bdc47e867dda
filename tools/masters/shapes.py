"""How a better card differs from the usual one. The cards alone tell, so it is known before any search."""

from hokm_tutor.game.cards import Card
from hokm_tutor.players.ideas.finesse import finesse
from hokm_tutor.players.principles.counting import Counted


def shape(view: Counted, card: Card, usual: Card) -> str:
    is_trump, is_higher = card.suit is view.trump, view.outranks(card, usual)
    if not view.trick:
        if card.suit is usual.suit:
            return "higher lead" if is_higher else "lower lead"
        return "trump lead" if is_trump else "side lead" if usual.suit is view.trump else "other lead"
    if view.can_follow:
        if finesse(view, card, usual):
            return "finesse"
        return "lower" if not is_higher else "over partner" if view.partner_is_winning else "higher"
    if is_trump and usual.suit is view.trump:
        return "higher cut" if is_higher else "lower cut"
    return "cut" if is_trump else "no cut" if usual.suit is view.trump else "other throw"
