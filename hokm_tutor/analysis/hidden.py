"""Proofs with hidden hands. The seat's choices rest on what it has seen, and its partner plays by `rule_order`.

The opponents see every card and know the seat's plan, so what is proven here holds whatever they do.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from hokm_tutor.analysis.goals import Goal
from hokm_tutor.analysis.knowledge import EVERY_SEAT, SEAT_BITS, Known, Viewpoint, bits, in_play
from hokm_tutor.analysis.search import LANES, SUIT_BITS, OutOfNodesError

MOST_LAYOUTS = 40_000  # for chances; a sure line has no such limit
# Guesses later in the play multiply the plans. After so many have been weighed, only the best few are kept.
MOST_WEIGHED, FEW_PLANS = 20_000, 4
_SUITS_OF_ALL = tuple(lane * EVERY_SEAT for lane in LANES)


class SureLines:
    """An AND/OR search over what the seat knows: some card of its own, against every card that another may play."""

    def __init__(self, viewpoint: Viewpoint, nodes: int) -> None:
        self.viewpoint, self.nodes_left = viewpoint, nodes
        self._proven: dict[tuple[int, Goal, int], bool] = {}

    def sure(self, known: Known) -> bool:
        """Whether one plan reaches the goal in every fitting layout."""
        goal = known.goal
        if isinstance(goal, bool):
            return goal
        if known.led:
            return self._search(known)
        may_hold = sum([_closed_up(known.may_hold & suit) for suit in _SUITS_OF_ALL])
        key = may_hold, goal, known.turn
        if key not in self._proven:
            known = Known(may_hold, known.sizes, goal, known.turn)
            self._proven[key] = self._has_top_trumps(known, goal) or self._search(known)
        return self._proven[key]

    def spend(self, nodes: int = 1) -> None:
        self.nodes_left -= nodes
        if self.nodes_left < 0:
            raise OutOfNodesError

    def _search(self, known: Known) -> bool:
        plays, ours = self.viewpoint.plays(known, distinct=True), known.turn == self.viewpoint.seat
        for _, after in reversed(list(plays)) if ours and not known.led else plays:
            self.spend()
            if self.sure(after) == ours:
                return ours
        return not ours

    def _has_top_trumps(self, known: Known, goal: Goal) -> bool:
        seat, trumps = self.viewpoint.seat, self.viewpoint.trumps
        held = known.cards_of(seat) & trumps
        best_other = (in_play(known.may_hold) & trumps ^ held).bit_length()
        return (held >> best_other).bit_count() > goal.limits[seat].in_vain


@lru_cache(maxsize=1 << 15)
def _closed_up(suit: int) -> int:
    """One suit with the gaps between its cards closed, since only their order matters."""
    cards = bits(in_play(suit))
    lowest = (cards[0].bit_length() - 1) // SUIT_BITS * SUIT_BITS if cards else 0
    return sum((suit >> card.bit_length() - 1 & EVERY_SEAT) << lowest + at for at, card in enumerate(cards))


class Plans(NamedTuple):
    """For each card of the seat, the plans that begin with it and that no other such plan betters in every layout."""

    layouts: int
    losses: dict[int, list[int]]  # a plan is given by the layouts in which it can be beaten, a bit each
    exact: bool  # otherwise each plan is a true one, but a better may have been dropped

    def wins(self, card: int) -> int:
        """In how many layouts the best of them reaches the goal."""
        return self.layouts - min(lost.bit_count() for lost in self.losses[card])

    def is_dominated(self, card: int) -> bool:
        """Whether it is proven that each plan for this card loses all that some other plan loses, and more."""
        every = [lost for plans in self.losses.values() for lost in plans]
        bettered = (any(other != lost and not other & ~lost for other in every) for lost in self.losses[card])
        return self.exact and all(bettered)


class LikelyLines:
    """Chances, with every fitting layout equally likely. A layout counts only if no defence beats the plan."""

    def __init__(self, proof: SureLines, known: Known) -> None:
        self._proof, self._viewpoint, self._known = proof, proof.viewpoint, known
        self._count, self._holding = _layouts(known, proof.viewpoint.others)
        self._any_of: dict[int, int] = {}
        self._weighed, self._exact = 0, True

    def plans(self) -> Plans:
        """The seat must be on turn."""
        every = (1 << self._count) - 1
        plays = self._viewpoint.plays(self._known)
        distinct = dict(self._viewpoint.plays(self._known, distinct=True))
        losses, latest = {}, [every]
        for card, after in plays:  # lowest first, so an equal card follows the one that stands for it
            losses[card] = latest = self._losses(after, every) if card in distinct else latest
        return Plans(self._count, losses, self._exact)

    def _losses(self, known: Known, layouts: int) -> list[int]:
        self._proof.spend()
        if known.goal is False:
            return [layouts]
        if not known.led and self._proof.sure(known):
            return [0]
        if known.turn == self._viewpoint.seat:
            plays = self._viewpoint.plays(known, distinct=True)
            return self._best(lost for _, after in plays for lost in self._losses(after, layouts))
        plans, shift = [0], SEAT_BITS * known.turn
        for card, after in self._viewpoint.plays(known):
            lacked = known.cards_of(known.turn) & ~after.cards_of(known.turn) ^ card
            if here := layouts & self._holding.get(card << shift, 0) & ~self._holding_any(lacked << shift):
                replies = self._losses(after, here)
                plans = self._best(plan | reply for plan in plans for reply in replies)
                # A layout that every plan has lost already needs no more search.
                lost = layouts
                for plan in plans:
                    lost &= plan
                if not (layouts := layouts ^ lost):
                    break
        return plans

    def _best(self, plans: Iterable[int]) -> list[int]:
        kept: list[int] = []
        for plan in sorted(set(plans), key=int.bit_count):
            if kept:
                self._proof.spend(work := 1 + len(kept) // 16)
                self._weighed += work
            if all(other & ~plan for other in kept):
                if self._weighed > MOST_WEIGHED and len(kept) >= FEW_PLANS:
                    self._exact = False
                    break
                kept.append(plan)
        return kept

    def _holding_any(self, cards: int) -> int:
        if cards not in self._any_of:
            self._any_of[cards] = 0
            for card in bits(cards):
                self._any_of[cards] |= self._holding.get(card, 0)
        return self._any_of[cards]


def _layouts(known: Known, seats: tuple[int, ...]) -> tuple[int, dict[int, int]]:
    """Number the layouts: how many there are, and for each card at a seat's place, those that have it there."""
    unseen = bits(in_play(sum(known.cards_of(seat) << SEAT_BITS * seat for seat in seats)))

    @cache
    def rest(at: int, room: tuple[int, ...]) -> tuple[int, dict[int, int]]:
        if at == len(unseen) or not any(room):
            return int(not any(room)), {}
        count, holding = rest(at + 1, room) if sum(room) < len(unseen) - at else (0, {})  # two players: it is out
        holding = dict(holding)
        for place, seat in enumerate(seats):
            held = unseen[at] << SEAT_BITS * seat
            if room[place] and known.may_hold & held:
                ways, others = rest(at + 1, (*room[:place], room[place] - 1, *room[place + 1 :]))
                for card, layouts in (*others.items(), (held, (1 << ways) - 1)):
                    holding[card] = holding.get(card, 0) | layouts << count
                count += ways
        if count > MOST_LAYOUTS:
            raise OutOfNodesError
        return count, holding

    return rest(0, tuple(known.sizes[seat] for seat in seats))
