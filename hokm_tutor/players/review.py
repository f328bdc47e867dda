"""The review of a round: one seat's winning chance move by move, and what its own choices did to it.

Every move is judged by the advice that the coach would have given at the time, so never by a card that was hidden.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal, NamedTuple, get_args

from hokm_tutor.game.cards import Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import MOVING_PHASES, Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message, key_for
from hokm_tutor.players.coach import Advice, check_seed, conclude
from hokm_tutor.players.coach_reasons import compare, why_not
from hokm_tutor.players.coach_weighing import CLEAR_POINTS, Weighed, estimate, sample, weigh
from hokm_tutor.players.principles import breach, support
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.search import outlook

BAD_LUCK = 0.1  # the chance that a good card must go on to lose, to be called unlucky
OUTLOOK_DEALS = 400

Verdict = Literal["good", "unlucky", "close", "mistake"]


@dataclass(frozen=True, kw_only=True)
class Decision:
    """A choice between moves that were not all equal."""

    index: int  # in `round.moves`
    when: Message  # "Trick 4", "The call"
    played: Move
    better: Move | None  # the coach's move, unless the one played was as good
    verdict: Verdict
    cost: float  # in expected points
    weight: float  # the points that hung on it
    reasons: tuple[Message, ...]
    advice: Advice

    @property
    def title(self) -> Message:
        return Message(key_for("review.title.*", self.verdict, get_args(Verdict)), when=self.when, move=self.played)


@dataclass(frozen=True, kw_only=True, repr=False)
class Review:
    """Move `i` takes the chance from `chances[i]` to `chances[i + 1]`, and the step is `skill[i] + luck[i]`."""

    round: Round
    seat: int
    chances: tuple[float, ...]
    skill: tuple[float, ...]  # what this seat's own choice gave away
    luck: tuple[float, ...]  # all the rest: how the cards lay, and how the others played
    decisions: tuple[Decision, ...]

    def __repr__(self) -> str:
        return f"<Review for {self.round.rules.seat_name(self.seat)}: {self.summary}>"

    @property
    def key_decisions(self) -> tuple[Decision, ...]:
        """The two or three that mattered, in order of play: the worst mistakes, then the highest stakes."""
        ranked = sorted(self.decisions, key=lambda decision: (decision.verdict != "mistake", -decision.weight))
        chosen = ranked[:2] + [third for third in ranked[2:3] if third.weight > CLEAR_POINTS]
        return tuple(sorted(chosen, key=lambda decision: decision.index))

    @property
    def summary(self) -> Message:
        mistakes = sum(decision.verdict == "mistake" for decision in self.decisions)
        skill, luck = self.totals
        return Message(
            "review.summary",
            verdict=Message("review.mistakes", count=mistakes),
            start=self.chances[0],
            end=self.chances[-1],
            skill=skill,
            luck=luck,
        )

    @property
    def totals(self) -> tuple[int, int]:
        """Skill and luck in whole percentage points, rounded so that they add up to the change in the chance."""
        skill = round(100 * sum(self.skill))
        return skill, round(100 * self.chances[-1]) - round(100 * self.chances[0]) - skill

    def before(self, decision: Decision) -> Round:
        """The round as it stood, to try it again from there."""
        return list(self.round.replay())[decision.index]


class ReviewStep(NamedTuple):
    share: float  # of the work, from 0 to 1
    review: Review | None = None  # on the last step


class Choice(NamedTuple):
    """One of a seat's decisions, and what it cost."""

    at: int  # in `round.moves`
    view: View  # what the seat knew
    played: Move
    given_away: float  # of the chance of winning the round, from 0 to 1
    advice: Advice


def own_choices(round: Round, seat: int = 0, *, seed: int = 0) -> Iterator[Choice | None]:
    """Just one seat's decisions, with the review's numbers, and None wherever a page may pause between them."""
    for index, (state, played) in enumerate(zip(round.replay(), round.moves, strict=False)):
        if state.turn == seat and _has_choice(view := Counted.of(state.view(seat))):
            batches = []
            for batch in sample(view, seed):
                batches.append(batch)
                yield None
            advice = conclude(view, weigh(view, batches))
            yield Choice(index, state.view(seat), played, _given_away(advice, played), advice)


def _has_choice(view: Counted) -> bool:
    cards = view.legal_cards
    return any(not view.are_equal(cards[0], card) for card in cards) if cards else len(view.legal_moves()) > 1


def _given_away(advice: Advice, played: Move) -> float:
    """In whole percentage points, as shown, so that all sums agree. A move that risks only a kot costs nothing."""
    high, low = (round(100 * advice.chances[move]) for move in (advice.move, played))
    return 0.0 if played in advice.best else max(high - low, 0) / 100


def review_round(round: Round, seat: int = 0, *, seed: int = 0) -> Review:
    """The review of a round, finished or not, for one seat."""
    return next(step.review for step in review_steps(round, seat, seed=seed) if step.review)


def review_steps(round: Round, seat: int = 0, *, seed: int = 0) -> Iterator[ReviewStep]:
    """The same, in steps short enough for a page to stay alive between them."""
    if not isinstance(round, Round):
        raise HokmError("review.not_a_round", kind=type(round).__name__)
    if not round.moves:
        raise HokmError("review.no_moves")
    return _steps(round, round.rules.check_seat(seat), check_seed(seed))


def _steps(round: Round, seat: int, seed: int) -> Iterator[ReviewStep]:
    views = [state.view(seat) for state in round.replay()]
    has_choice = [len(view.legal_moves()) > 1 and index < len(round.moves) for index, view in enumerate(views)]
    shares = list(accumulate((10 if choosing else 1 for choosing in has_choice), initial=0))
    chances, skill, decisions = [], [0.0] * len(round.moves), []
    known: float | None = None
    for index, view in enumerate(views):
        step = ReviewStep(shares[index] / shares[-1])
        if has_choice[index]:
            counted, played = Counted.of(view), round.moves[index]
            batches = []
            for batch in sample(counted, seed):
                batches.append(batch)
                yield step
            weighed = weigh(counted, batches)
            advice = conclude(counted, weighed)
            chances.append(advice.chances[advice.move])
            skill[index] -= _given_away(advice, played)
            if len(weighed.equals[played]) < len(weighed.equals):
                decisions.append(_judge(counted, index, played, weighed, advice))
        else:
            chances.append(_chance(view, seed) if known is None or view.over else known)
        # Playing a card shows its player nothing new, so the chance after it is known already.
        mine = view.phase is Phase.PLAY and view.turn == seat and index < len(skill)
        known = chances[-1] + skill[index] if mine else None
        yield step
    luck = [after - before - own for before, after, own in zip(chances, chances[1:], skill, strict=False)]
    judged = tuple(_allow_for_luck(decision, views, chances) for decision in decisions)
    yield ReviewStep(
        1.0,
        Review(round=round, seat=seat, chances=tuple(chances), skill=tuple(skill), luck=tuple(luck), decisions=judged),
    )


def _chance(view: View, seed: int) -> float:
    chance = float(outlook(view, seed=seed, deals=OUTLOOK_DEALS).chances.mean())
    return chance if view.over else estimate(chance)


def _judge(view: Counted, index: int, played: Move, weighed: Weighed, advice: Advice) -> Decision:
    cost = advice.values[advice.move] - advice.values[played]
    verdict: Verdict = "good" if played in advice.best else "mistake" if played in advice.mistakes else "close"
    if verdict == "good":
        runner_up = next((move for move in advice.values if move not in advice.best), played)
        weight = advice.values[played] - advice.values[runner_up]
        reasons = _praise(view, played, weighed, advice)
    else:
        weight, reasons = cost, _criticism(view, played, weighed, advice)
    return Decision(
        index=index,
        when=Message(
            key_for("review.when.*", view.phase, MOVING_PHASES),
            number=view.rules.hand_size - len(view.hand) + 1,
            card=view.offered,
        ),
        played=played,
        better=None if verdict == "good" else advice.move,
        verdict=verdict,
        cost=0.0 if verdict == "good" else cost,
        weight=weight,
        reasons=reasons,
        advice=advice,
    )


def _praise(view: Counted, played: Move, weighed: Weighed, advice: Advice) -> tuple[Message, ...]:
    if played in weighed.equals[advice.move]:
        reason = advice.message
    elif backing := support(view, played):
        reason = backing.reason
    else:
        reason = Message("review.as_good", move=played, other=advice.move)
    avoided = next((move for move in advice.mistakes if weighed.gap(played, move).is_clear), None)
    if not avoided or (reason is advice.message and not advice.principle):
        return (reason,)
    return reason, Message("review.figures", figures=compare(view, weighed, played, avoided))


def _criticism(view: Counted, played: Move, weighed: Weighed, advice: Advice) -> tuple[Message, ...]:
    key = "review.figures" if played in advice.mistakes else "review.perhaps"
    figures = Message(key, figures=compare(view, weighed, advice.move, played))
    fault = breach(view, played)
    # A principle is cited against a move only where the numbers bear it out.
    if fault and fault.move == advice.move:
        return figures, fault.reason
    return figures, why_not(view, weighed, advice.move, played)


def _allow_for_luck(decision: Decision, views: list[View], chances: list[float]) -> Decision:
    """A good card is unlucky if the trick went to the others and took the chance down with it."""
    before = views[decision.index]
    end = decision.index + before.rules.players - len(before.trick)
    if decision.verdict != "good" or before.phase is not Phase.PLAY or end >= len(views):
        return decision
    high, low = chances[decision.index], chances[end]
    if views[end].tricks[before.side] > before.tricks[before.side] or high - low < BAD_LUCK:
        return decision
    note = Message("review.bad_luck", move=decision.played, high=high, low=low)
    return replace(
        decision, verdict="unlucky", weight=max(decision.weight, 2 * (high - low)), reasons=(note, decision.reasons[0])
    )
