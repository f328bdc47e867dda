"""Why the coach chose its move: a proof, else the usual principle, else an idea, else the numbers alone."""

from typing import NamedTuple

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.analysis.endings import TRIED
from hokm_tutor.analysis.goals import stakes
from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.coach_ideas import Matchup
from hokm_tutor.players.coach_weighing import Weighed, estimate
from hokm_tutor.players.contrast import contrast
from hokm_tutor.players.ideas.finesse import finesse
from hokm_tutor.players.ideas.themes import theme_name
from hokm_tutor.players.principles import PRINCIPLES, Hint, backed_by, breach, hint, support
from hokm_tutor.players.principles.counting import Counted

PROOF = "proof"
# These say what to play when nothing better offers, so they are no reason to leave another principle.
_LAST_RESORTS = ("lead_low", "lead_what_is_left", "play_low")


class Reason(NamedTuple):
    message: Message
    idea: str | None = None  # the id of a principle or a theme, or `PROOF`

    @property
    def heading(self) -> Message | None:
        return None if self.idea is None or self.idea == PROOF else PRINCIPLES.get(self.idea) or theme_name(self.idea)


def explain(view: Counted, weighed: Weighed, move: Move, backing: Hint | None) -> Reason:
    """One sentence for the move, and one more for the fact that decides it, or for its equals."""
    equals, usual, fact = weighed.equals[move], hint(view).move, None
    if len(equals) == len(weighed.equals) > 1:
        return Reason(Message("coach.all_equal", cards=equals[::-1]), backing.principle if backing else None)
    if proof := _proof(view, weighed, move):
        reason = Reason(proof, PROOF)
    elif backing and usual in equals:
        reason = Reason(backing.reason, backing.principle)
    else:
        matchup = Matchup(view, weighed, move, usual)
        reason, fact = _leaving_the_principle(view, weighed, matchup, move, usual, backing), matchup.fact()
    others = tuple(card for card in reversed(equals) if card != move)
    if fact or not others or reason.message.key == "principles.equal":
        return reason._replace(message=_then(reason.message, fact))
    return reason._replace(
        message=_then(reason.message, Message("coach.equal", card=move, others=others, count=len(others)))
    )


def _leaving_the_principle(
    view: Counted, weighed: Weighed, matchup: Matchup, move: Move, usual: Move, backing: Hint | None
) -> Reason:
    gap = weighed.gap(move, usual)
    if gap.points > gap.error and (idea := matchup.idea()):
        return Reason(idea[1], idea[0])
    if backing and _tells_apart(view, backing, usual):
        return Reason(_plainly(backing), backing.principle)
    if gap.points <= gap.error:
        return Reason(Message("coach.toss_up", card=move, usual=usual))
    return Reason(Message("coach.numbers", figures=compare(view, weighed, move, usual), usual=usual))


def _tells_apart(view: Counted, backing: Hint, other: Move) -> bool:
    backed = [found.move for found in backed_by(view, backing.principle)]
    return backing.principle not in _LAST_RESORTS and other not in backed


def _plainly(backing: Hint) -> Message:
    """In one sentence, which for an equal of the principle's card is that card's."""
    inner = backing.reason.values.get("reason")
    return Message(inner.key, **inner.values | {"card": backing.move}) if isinstance(inner, Message) else backing.reason


def answer(view: Counted, weighed: Weighed, move: Move, other: Move) -> Message:
    """For a learner who asks why the coach did not choose `other`."""
    if other in weighed.equals[move]:
        return Message("coach.equal", card=move, others=(other,), count=1)
    if weighed.gap(move, other).is_close:
        if view.legal_cards and (found := finesse(view, Card(other), Card(move))):
            return Message("coach.finesse_as_good", move=other, missing=found.hope.cards, better=move)
        return Message("coach.as_good", move=other, better=move)
    return _tell_apart(view, weighed, move, other) or Message("coach.only_numbers", better=move, worse=other)


def _tell_apart(view: Counted, weighed: Weighed, better: Move, worse: Move) -> Message | None:
    matchup = Matchup(view, weighed, better, worse)
    fault, backing, fact = breach(view, worse), support(view, better), matchup.fact()
    if worse in weighed.certain and not weighed.certain[worse].wins and (proof := _proof(view, weighed, better)):
        return proof
    if fault and fault.move == better:
        return _then(fault.reason, fact)
    if idea := matchup.idea():
        return _then(idea[1], fact)
    if backing and _tells_apart(view, backing, worse):
        return _then(_plainly(backing), fact)
    drawback = contrast(view, better, worse, None)
    return _then(drawback, fact) if drawback else fact


def _then(first: Message, second: Message | None) -> Message:
    return Message("coach.both", first=first, second=second) if second else first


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


def bam_chance(view: View, value: float) -> float:
    """What a move's value says of the bam that is being played for. The bam must score more than its kot."""
    kot, bam = sorted(map(abs, stakes(view, view.side)))
    return estimate((abs(value) - kot) / (bam - kot))


def bam_chances(view: View, values: dict[Move, float]) -> Message:
    """Those chances as a clause, from the unequal values of the better move and the worse."""
    high, low = (bam_chance(view, value) for value in values.values())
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
