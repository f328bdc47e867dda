"""The winning chance that a seat gave away in a round, by kind of move. The numbers are those of the coach's review."""

from collections.abc import Iterable

from hokm_tutor.game.cards import Card
from hokm_tutor.game.state import Phase
from hokm_tutor.players.review import Choice

KINDS = ("calls", "leads", "following", "cuts", "throws")


def kind_of(choice: Choice) -> str:
    """Two players' discards and draws go with the call. Failing to cut is a matter of cuts, like a needless cut."""
    view = choice.view
    if view.phase is not Phase.PLAY:
        return "calls"
    if view.led is None:
        return "leads"
    if Card(choice.played).suit is view.led:
        return "following"
    return "cuts" if view.trump in (Card(choice.played).suit, Card(choice.advice.move).suit) else "throws"


def losses_of(choices: Iterable[Choice]) -> dict[str, float]:
    """Kinds that lost nothing are left out."""
    losses = dict.fromkeys(KINDS, 0.0)
    for choice in choices:
        losses[kind_of(choice)] += choice.given_away
    return {kind: round(loss, 4) for kind, loss in losses.items() if loss}
