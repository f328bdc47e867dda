"""Who holds each unseen card, by counting alone."""

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.game.cards import Card
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError


def card_odds(view: View) -> dict[Card, tuple[float, ...]]:
    """Who holds each card that the seat of this `view` has not seen, with every fitting deal equally likely.

    Returns {card: (the chance for seat 0, for seat 1, ...)}. A row sums to less than one where the card may be in the
    stock or out of play. Nothing is read into the play.
    """
    if not isinstance(view, View):
        raise HokmError("analysis.not_a_view", kind=type(view).__name__, example="round.view(0)")
    return {card: tuple(map(float, row)) for card, row in FittingDeals(view).odds().items()}
