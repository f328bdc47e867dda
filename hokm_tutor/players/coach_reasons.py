"""Why the coach chose its move: a proof, else a principle, else a count, else the numbers alone."""

from typing import NamedTuple

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.analysis.endings import TRIED
from hokm_tutor.analysis.goals import stakes
from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.coach_weighing import Weighed, estimate
from hokm_tutor.players.contrast import contrast
from hokm_tutor.players.network.batch import Array
from hokm_tutor.players.principles import Hint, hint, support
from hokm_tutor.players.principles.counting import Counted

PROOF = "proof"


class Reason(NamedTuple):
    message: Message
    idea: str | None = None
    heading: Message | None = None


def explain(view: Counted, weighed: Weighed, move: Move, backing: Hint | None) -> Reason:
    message = _explain(view, weighed, move, backing)
    if _proof(view, weighed, move):
        return Reason(message, PROOF)
    return Reason(message, backing.principle, backing.name) if backing else Reason(message)


def answer(view: Counted, weighed: Weighed, move: Move, other: Move) -> Message:
    """For a learner who asks why the coach did not choose `other`."""
    if other in weighed.equals[move]:
        return Message("coach.equal", card=move, others=(other,), count=1)
    if weighed.gap(move, other).is_close:
        return Message("coach.as_good", move=other, better=move)
    return why_not(view, weighed, move, other)


def telling_deals(weighed: Weighed, better: Move, worse: Move) -> Array | None:
    """The sampled deals, from where the better move gains most."""
    gains = weighed.points[better] - weighed.points[worse]
    return None if weighed.deals is None else weighed.deals[(-gains).argsort(kind="stable")]


def _explain(view: Counted, weighed: Weighed, move: Move, backing: Hint | None) -> Message:
    """One sentence for the move, and one more where it has equals or a count adds something."""
    equals = weighed.equals[move]
    if len(equals) == len(weighed.equals) > 1:
        return Message("coach.all_equal", cards=equals[::-1])
    proof = _proof(view, weighed, move)
    if backing and not proof and backing.reason.key == "principles.equal":
        return backing.reason
    first, second = proof or (backing.reason if backing else None), None
    if not first:
        first, second = _numbers(view, weighed, move), _count(view, move)
    if len(equals) > 1:
        others = tuple(card for card in reversed(equals) if card != move)
        second = Message("coach.equal", card=move, others=others, count=len(others))
    return Message("coach.both", first=first, second=second) if second else first


def why_not(view: Counted, weighed: Weighed, better: Move, worse: Move) -> Message:
    """What tells two moves apart, for a caller that gives the figures itself."""
    backing = support(view, better)
    reason = _proof(view, weighed, better) or (backing.reason if backing else None)
    return contrast(view, better, worse, reason) or Message("coach.only_numbers", better=better, worse=worse)


def compare(view: Counted, weighed: Weighed, better: Move, worse: Move) -> Message:
    """The figures by which one move beats another, as a clause."""
    gap, moves = weighed.gap(better, worse).points, {"better": better, "worse": worse}
    high, low = weighed.chances[better], weighed.chances[worse]
    if not view.scored:
        # Each trick counts twice in the values: once for this side, and once less for the others.
        return Message("coach.more_tricks", tricks=gap / 2, **moves)
    if view.bam_side is not None and gap > 0:
        return bam_chances(view, {move: weighed.value(move) for move in (better, worse)})
    # With no kot in sight the gap in points is twice the gap in chances. Say "kot" where that is most of it.
    if round(100 * high) > round(100 * low) and 4 * (high - low) >= gap:
        return Message("coach.more_wins", high=high, low=low, **moves)
    return Message("coach.more_points", points=gap, **moves)


def bam_chances(view: View, values: dict[Move, float]) -> Message:
    """The same while a bam is played for, from the unequal values of the better move and the worse."""
    won, lost = map(abs, stakes(view, view.side))
    high, low = (estimate((abs(value) - min(won, lost)) / abs(won - lost)) for value in values.values())
    better, worse = values
    return Message("coach.bam.chances", better=better, worse=worse, high=high, low=low)


def _proof(view: Counted, weighed: Weighed, move: Move) -> Message | None:
    verdict = weighed.certain.get(move)
    winners = [card for card, (wins, _) in weighed.certain.items() if wins]
    if not verdict or not verdict.wins or len(winners) == len(weighed.equals):
        return None
    if view.bam_side is not None:
        key = "coach.bam.makes" if view.bam_side == view.side else "coach.bam.stops"
        return Message(key, card=move) if verdict.proven else None
    if not verdict.proven:
        return Message("coach.wins_all_tried", card=move, count=TRIED)
    count = FittingDeals(view).count
    if losers := tuple(card for card, (wins, proven) in weighed.certain.items() if proven and not wins):
        return Message("coach.wins_or_loses", card=move, losers=losers, count=count)
    return Message("coach.wins_all", card=move, count=count)


def _numbers(view: Counted, weighed: Weighed, move: Move) -> Message:
    usual = hint(view).move
    return Message("coach.numbers", figures=compare(view, weighed, move, usual), usual=usual)


def _count(view: Counted, move: Move) -> Message | None:
    if not isinstance(move, Card) or move not in view.winning_cards:
        return None
    if view.is_sure(move):
        return Message("coach.sure", card=move)
    if not view.above(move):
        return Message("coach.top", card=move, suit=move.suit)
    if move.suit is view.trump:
        return Message("coach.trumps", held=len(view.trumps), unseen=len(view.unseen_in(view.trump)))
    return None
