"""How far a drill's right cards are ahead of the rest, by the solver over the deals that fit the learner's view."""

from collections.abc import Collection, Iterator

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.analysis.search import Search
from hokm_tutor.analysis.solver import MOST_NODES, solve_by_search
from hokm_tutor.game.round import Round
from hokm_tutor.game.view import View

TRIED = 40  # deals
CLEAR = 0.2  # tricks a deal
MOST_LISTED = 40_000  # four cards each, for four players
_GOLDEN = (5**0.5 - 1) / 2  # steps of this size spread evenly over a list, whatever its pattern


def can_weigh(view: View) -> bool:
    return bool(view.legal_cards) and FittingDeals(view).count <= MOST_LISTED


def margin(view: View, answers: Collection[object]) -> float:
    """The tricks a deal by which the worst of the answers beats the best other card."""
    search, totals = Search(view.trump, MOST_NODES), dict.fromkeys(view.legal_cards, 0)
    deals = list(_spread(view))
    for deal in deals:
        for card, tricks in solve_by_search(deal, search).items():
            totals[card] += tricks
    right = min(total for card, total in totals.items() if card in answers)
    return (right - max(total for card, total in totals.items() if card not in answers)) / len(deals)


def _spread(view: View) -> Iterator[Round]:
    """Always the same deals, with no random numbers that another computer might draw differently."""
    fitting = FittingDeals(view)
    deals = fitting.every()[0]
    if len(deals) > TRIED:
        deals = deals[[int(step * _GOLDEN % 1 * len(deals)) for step in range(TRIED)]]
    return map(fitting.round, deals)
