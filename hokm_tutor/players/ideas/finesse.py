"""The finesse: play under your top card, in the hope that the card between them is not behind you."""

from typing import NamedTuple

from hokm_tutor.game.cards import Card
from hokm_tutor.players.ideas.facts import HiddenFact
from hokm_tutor.players.principles.counting import Counted

MOST_MISSING = 2


class Finesse(NamedTuple):
    kept: Card
    hope: HiddenFact  # that the last to play has none of the missing cards


def finesse(view: Counted, card: Card, instead: Card) -> Finesse | None:
    """If the card is one, where `instead` would top a missing card. Beside a lower card it is just going up."""
    if not view.winning or len(view.opponents_to_play) != 1 or view.still_to_play != view.opponents_to_play:
        return None
    if card.suit is not view.led or not (card in view.winning_cards or view.partner_is_winning):
        return None
    # The card that runs may be partner's lead.
    running, kept = view.ranking.highest((card, view.winning.card)), view.holding(card.suit)[0]
    (seat,) = view.opponents_to_play
    missing = tuple(one for one in view.may_hold(seat, card.suit) if view.outranks(one, running))
    if running.suit is not card.suit or view.above(kept) or not 0 < len(missing) <= MOST_MISSING:
        return None
    return Finesse(kept, HiddenFact(seat, missing, true=False)) if view.outranks(instead, missing[-1]) else None
