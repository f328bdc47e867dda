"""A position as its solver may know it. A proof with hidden hands rests on the view, so any fitting layout will do."""

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.game.cards import Card, Draw, arrange
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase


def veiled(position: Round, kind: str) -> Round:
    """The round with the cards that the seat on turn has not seen dealt afresh, whichever way they really lay."""
    if kind == "open" or position.phase is not Phase.PLAY or (position.exposed and position.rules.players == 2):
        return position  # nothing is hidden, or it can be no puzzle
    swaps, start = _swaps(position), position.start
    if position.pack:
        pack = [swaps.get(card, card) for card in position.pack]
        state = Round.from_pack(pack, hakem=start.hakem, rules=start.rules).play(str(position.call))
    else:
        state = Round.from_hands(
            [[swaps.get(card, card) for card in hand] for hand in start.hands],
            str(start.trump),
            hakem=start.hakem,
            leader=start.turn,
            tricks=start.tricks if start.scored else None,
            rules=start.rules,
        )
    for move in position.moves:
        if isinstance(move, Card):
            state = state.play(swaps.get(move, move))  # a discard may be an unseen card
        elif isinstance(move, Draw):
            state = state.play(move)
    return state


def _swaps(position: Round) -> dict[Card, Card]:
    """For each unseen card, the one that takes its place."""
    view = position.view(position.turn)
    deals = FittingDeals(view)
    unseen = set(view.unseen) - {card for _, card in view.exposed}
    order = [card for card in position.pack or view.unseen if card in unseen]
    true, drawn = (
        [*map(set, hands), unseen.difference(*hands)] for hands in (position.hands, deals.hands(deals.sample(1, 0)[0]))
    )
    swaps: dict[Card, Card] = {}
    for old, new in zip(true, drawn, strict=True):
        swaps.update(zip([card for card in order if card in old], arrange(new & unseen, view.trump), strict=True))
    return swaps
