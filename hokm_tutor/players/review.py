"""The review of a round: one seat's winning chance move by move, and what its choices and partner's did to it.

Every move is judged by the advice that the coach would have given at the time, so never by a card that was hidden.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hokm_tutor.game.recollection import Recollection
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players.choices import Choice, has_choice, weigh_choices
from hokm_tutor.players.coach import check_seed
from hokm_tutor.players.coach_weighing import BATCHES, estimate
from hokm_tutor.players.decisions import Decision
from hokm_tutor.players.search import outlook

__all__ = ["Choice", "Review", "Reviewing", "own_choices", "review_round", "review_steps"]

BAD_LUCK = 0.1  # the chance that a good card must go on to lose, to be called unlucky
OUTLOOK_DEALS = 400


@dataclass(frozen=True, kw_only=True, repr=False)
class Review:
    """Move `i` takes the chance from `chances[i]` to `chances[i + 1]`, by `skill[i] + partner[i] + luck[i]`."""

    round: Round | Recollection
    seat: int
    views: tuple[View, ...] = field(compare=False)  # the seat's, before each move and after the last
    chances: tuple[float, ...]
    decisions: tuple[Decision, ...]
    partner_decisions: tuple[Decision, ...] | None  # None with no partner, or if partner's hand is not known

    def __repr__(self) -> str:
        return f"<Review for {self.round.rules.seat_name(self.seat)}: {self.summary}>"

    @property
    def skill(self) -> tuple[float, ...]:
        """What this seat's own choice gave away."""
        return self._steps(self.decisions)

    @property
    def partner(self) -> tuple[float, ...]:
        """What partner's gave away, on what partner knew."""
        return self._steps(self.partner_decisions or ())

    @property
    def luck(self) -> tuple[float, ...]:
        """All the rest: how the cards lay, and how the opponents played."""
        steps = zip(self.chances, self.chances[1:], self.skill, self.partner, strict=False)
        return tuple(after - before - own - partners for before, after, own, partners in steps)

    @property
    def key_decisions(self) -> tuple[Decision, ...]:
        return key_decisions(self.decisions)

    @property
    def partner_mistakes(self) -> tuple[Decision, ...]:
        return mistakes(self.partner_decisions or ())

    @property
    def totals(self) -> tuple[int, int, int]:
        """Skill, partner's and luck in whole percentage points. They add up to the change in the chance."""
        skill, partner = round(100 * sum(self.skill)), round(100 * sum(self.partner))
        return skill, partner, round(100 * self.chances[-1]) - round(100 * self.chances[0]) - skill - partner

    @property
    def summary(self) -> Message:
        (skill, partner, luck), start = self.totals, self.views[0]
        key = "review.causes.alone" if start.partner is None else "review.causes.partner_unknown"
        told = [
            tally(self.decisions),
            Message("review.went", start=self.chances[0], end=self.chances[-1]),
            Message(
                key if self.partner_decisions is None else "review.causes.pair", skill=skill, partner=partner, luck=luck
            ),
        ]
        return Message("review.sentences", told=told if start.scored else [*told, Message("review.no_score")])

    def before(self, decision: Decision) -> Round | Recollection:
        """The round as it stood, to try it again from there."""
        if isinstance(self.round, Recollection):
            return Recollection(self.views[: decision.index + 1])
        return list(self.round.replay())[decision.index]

    def _steps(self, decisions: Iterable[Decision]) -> tuple[float, ...]:
        given_away = {decision.index: decision.given_away for decision in decisions}
        return tuple(0.0 - given_away.get(at, 0.0) for at in range(len(self.round.moves)))


def mistakes(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    """The costliest first."""
    found = (decision for decision in decisions if decision.verdict == "mistake")
    return tuple(sorted(found, key=lambda decision: (-decision.lost, -decision.cost)))


def key_decisions(decisions: Sequence[Decision]) -> tuple[Decision, ...]:
    """The mistakes, then the good moves that were hard to find, then the worst piece of luck."""
    hard = sorted((decision for decision in decisions if decision.trap), key=lambda decision: -decision.saved)
    falls = {one.bad_luck[0] - one.bad_luck[1]: one for one in decisions if one.bad_luck and not one.trap}
    return *mistakes(decisions), *hard, *([falls[max(falls)]] if falls else [])


def tally(decisions: Iterable[Decision]) -> Message:
    return Message("review.mistakes", count=len(mistakes(decisions)))


class ReviewStep(NamedTuple):
    share: float  # of the work, from 0 to 1
    review: Review | None = None  # on the last step


def own_choices(round: Round, seat: int = 0, *, seed: int = 0) -> Iterator[Choice | None]:
    """Just one seat's decisions, with the review's numbers, and None wherever a page may pause between them."""
    return weigh_choices(_views(round, seat), round.moves, seed)


def review_round(round: Round | Recollection, seat: int = 0, *, seed: int = 0) -> Review:
    """The review of a round, finished or not, for one seat."""
    return next(step.review for step in review_steps(round, seat, seed=seed) if step.review)


def review_steps(round: Round | Recollection, seat: int = 0, *, seed: int = 0) -> Iterator[ReviewStep]:
    """The same, in steps short enough for a page to stay alive between them."""
    return Reviewing(round, seat, seed).steps()


class Reviewing:
    """A review under way. The seat's own decisions come first, so that a page can show them while the rest is done."""

    def __init__(self, round: Round | Recollection, seat: int, seed: int = 0) -> None:
        if not isinstance(round, Round | Recollection):
            raise HokmError("review.not_a_round", kind=type(round).__name__)
        if not round.moves:
            raise HokmError("review.no_moves")
        self._round, self._seed, self.views = round, check_seed(seed), _views(round, round.rules.check_seat(seat))
        self.own, self.partners = list[Decision](), list[Decision]()  # those judged so far
        self.has_all_own = False

    def steps(self) -> Iterator[ReviewStep]:
        round, views, partner = self._round, self.views, self.views[0].partner
        partners_views = _views(round, partner) if partner is not None and isinstance(round, Round) else ()
        # A batch of a choice's deals and the outlook of one position take about as long.
        work = (BATCHES + 1) * sum(map(has_choice, (*views[:-1], *partners_views[:-1]))) + len(views)
        shares = (ReviewStep(done / work) for done in range(work))
        own, partners = self.own, self.partners
        for found, seen in ((own, views), (partners, partners_views)):
            for choice in weigh_choices(seen, round.moves, self._seed):
                found += [Decision.of(choice, by_partner=found is partners)] if choice else []
                yield next(shares)
            self.has_all_own = True
        chances = []
        for chance in _chances(views, own, self._seed):
            chances.append(chance)
            yield next(shares)
        self.own = [_with_luck(decision, views, chances, partners) for decision in own]
        review = Review(
            round=round,
            seat=views[0].seat,
            views=views,
            chances=tuple(chances),
            decisions=tuple(self.own),
            partner_decisions=tuple(partners) if partners_views else None,
        )
        yield ReviewStep(1.0, review)


def _views(round: Round | Recollection, seat: int) -> tuple[View, ...]:
    if isinstance(round, Round):
        return tuple(state.view(seat) for state in round.replay())
    if seat != round.now.seat:
        raise HokmError("recall.other_seat", seat=round.rules.seat_name(round.now.seat))
    return round.views


def _chances(views: tuple[View, ...], decisions: list[Decision], seed: int) -> Iterator[float]:
    decided = {decision.index: decision for decision in decisions}
    known: float | None = None
    for at, view in enumerate(views):
        if decision := decided.get(at):
            chance = decision.advice.chances[decision.advice.move]
        elif known is None or view.over:
            chance = float(outlook(view, seed=seed, deals=OUTLOOK_DEALS).chances.mean())
            chance = chance if view.over or view.bam_side is not None else estimate(chance)
        else:
            chance = known
        yield chance
        # Playing a card shows its player nothing new, so the chance after it is known already.
        left = max(chance - decision.given_away, 0.0) if decision else chance
        known = left if view.phase is Phase.PLAY and view.turn == view.seat else None


def _with_luck(decision: Decision, views: tuple[View, ...], chances: list[float], partners: list[Decision]) -> Decision:
    """A good card is unlucky if the trick went to the others and took the chance with it, by no fault of partner's."""
    before, start = decision.view, decision.index
    end = start + before.rules.players - len(before.trick)
    if decision.better or before.phase is not Phase.PLAY or end >= len(views):
        return decision
    won = views[end].tricks[before.side] > before.tricks[before.side]
    if won or chances[start] - chances[end] < BAD_LUCK or any(start < one.index < end and one.lost for one in partners):
        return decision
    return replace(decision, bad_luck=(chances[start], chances[end]))
