"""Who is hakem: the cards turned up to find the first one, and who follows."""

from collections.abc import Iterable
from itertools import chain, count, cycle
from typing import NamedTuple

from hokm_tutor.game.cards import ACE, Card, shuffle
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.trick import Play


class HakemDraw(NamedTuple):
    hakem: int
    cards: tuple[Play, ...]  # as dealt face up, from South on


def find_hakem(rules: Rules, seed: int | str, top: Iterable[Card] = ()) -> HakemDraw:
    """Turn up the `top` cards, if any are given, and then those of a shuffled pack."""
    shown: list[Play] = []
    if rules.first_hakem == "ace":
        deal = zip(cycle(range(rules.players)), chain(top, shuffle(rules.pack, seed)))
        while not shown or shown[-1].card.rank != ACE:
            shown.append(Play(*next(deal)))
        return HakemDraw(shown[-1].seat, tuple(shown))
    highest = 9 if rules.first_hakem == "two-to-nine" else ACE
    cards = chain(top, (card for again in count() for card in shuffle(rules.pack, f"{seed}/{again}")))
    while True:
        drawn = [Play(seat, next(cards)) for seat in range(rules.players)]
        shown += drawn
        best = max((card.rank for _, card in drawn if card.rank <= highest), default=None)
        seats = [seat for seat, card in drawn if card.rank == best]
        if len(seats) == 1:
            return HakemDraw(seats[0], tuple(shown))


def next_hakem(finished: Round) -> int:
    rules, hakem = finished.rules, finished.hakem
    if finished.winner is None or finished.winner == rules.side(hakem):
        return hakem
    if (rules.next_hakem_pairs if rules.players == 4 else rules.next_hakem_alone) == "next":
        return (hakem + 1) % rules.players
    if rules.players < 4:
        return finished.winner
    # The trick that stops a bam goes to the losers, so the winners' last is the one before it.
    return finished.history[-4].seat if finished.bam_stopped and finished.history else finished.turn
