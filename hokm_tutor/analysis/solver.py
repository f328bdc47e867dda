"""Exact values of every legal card, with all hands open."""

import sys

from hokm_tutor.analysis.dds import has_dds, install_command, solve_with_dds
from hokm_tutor.analysis.goals import take_tricks
from hokm_tutor.analysis.search import REACHED, OutOfNodesError, Search
from hokm_tutor.game.cards import Card
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.game.trick import playable
from hokm_tutor.locales import HokmError

MOST_CARDS = {2: 13, 3: 13, 4: 11}  # a hand, by the number of players, for the built-in search
MOST_NODES = 500_000
_QUICK_NODES = 10_000  # for a larger position, in case it is a simple one
_DDS_FROM = 9  # smaller endings are solved before endplay has loaded


def solve(round: Round) -> dict[Card, int]:
    """Value each legal card of a `round` that is in play, exactly.

    Returns {card: the tricks that the mover's side takes from here, this trick included}. All hands are open, all cards
    are played out, and everyone else plays against that side.
    """
    if not isinstance(round, Round):
        raise HokmError("analysis.not_a_round", kind=type(round).__name__)
    if round.phase is not Phase.PLAY:
        raise HokmError("game.round_over" if round.over else "analysis.not_in_play")
    players, size = round.rules.players, len(round.hands[round.turn])
    if players == 4 and size >= _DDS_FROM and has_dds():
        return solve_with_dds(round)
    too_large = size > MOST_CARDS[players]
    try:
        return solve_by_search(round, Search(round.trump, _QUICK_NODES if too_large else MOST_NODES))
    except OutOfNodesError:
        if players == 4 and sys.platform != "emscripten":  # nothing can be installed in a browser
            raise HokmError("analysis.needs_dds", size=size, command=install_command()) from None
        if too_large:
            raise HokmError("analysis.too_large", players=players, size=size, most=MOST_CARDS[players]) from None
        raise HokmError("analysis.too_hard", nodes=MOST_NODES) from None


def solve_by_search(position: Round, search: Search) -> dict[Card, int]:
    rules, hand = position.rules, position.hands[position.turn]
    search.lay_out([search.board(cards) for cards in position.hands])

    def takes(card: Card, count: int) -> bool:
        goal = take_tricks(rules, rules.side(position.turn), count, len(hand))
        return bool(search.answer(goal, position.leader, (*position.trick, card)) & REACHED)

    # Cards seldom differ by much, so each starts from the value of the one before.
    values, count = {}, len(hand) // rules.sides
    for card in playable(hand, position.trick):
        if takes(card, count):
            while takes(card, count + 1):
                count += 1
        else:
            count -= 1
            while not takes(card, count):
                count -= 1
        values[card] = count
    return values
