"""The coach: the best move on what one seat knows, how sure that is, and why."""

from dataclasses import dataclass, field
from numbers import Integral

from hokm_tutor.game.cards import Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message, check_language, quote
from hokm_tutor.players.coach_ideas import Matchup
from hokm_tutor.players.coach_lines import two_lines
from hokm_tutor.players.coach_reasons import answer, compare, explain
from hokm_tutor.players.coach_weighing import Weighed, sample, weigh
from hokm_tutor.players.principles import Hint, breach, hint, legal, support
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.principles.order import decision


@dataclass(frozen=True, kw_only=True)
class Advice:
    """Moves are listed best first. Some may be in neither `best` nor `mistakes`: a little worse, or perhaps worse."""

    move: Move
    best: tuple[Move, ...]  # the move, and those too close to it to tell apart
    mistakes: tuple[Move, ...]  # clearly worse
    values: dict[Move, float]  # the side's expected points, less the others'
    chances: dict[Move, float]  # that the side wins the round: 0 or 1 only with a proof
    errors: dict[Move, float] = field(repr=False)  # the standard error of each value's distance from the move's
    reason: str
    message: Message = field(repr=False)  # the reason, for any language
    principle: Message | None = field(repr=False)  # the name of the principle that backs the move
    idea: str | None  # the id of the principle, theme or proof that the reason rests on
    heading: Message | None = field(repr=False)  # the idea's name
    _view: Counted = field(repr=False, compare=False)
    _weighed: Weighed = field(repr=False, compare=False)
    _lang: str = field(repr=False, compare=False)

    def why_not(self, move: str) -> str:
        """One or two sentences on another legal `move`, in the language of the reason."""
        return self.against(move).text(self._lang)

    def against(self, move: str) -> Message:
        """The same, for any language."""
        other = legal(self._view, move)
        return self.message if other == self.move else answer(self._view, self._weighed, self.move, other)

    def figures(self, move: str) -> Message:
        """By how much the coach's move beats a legal `move` that is not among the `best`."""
        return Message("coach.figures", figures=compare(self._view, self._weighed, self.move, legal(self._view, move)))

    def is_equal(self, move: str) -> bool:
        """Whether a legal `move` is the coach's, or a card that does the same work."""
        return legal(self._view, move) in self._weighed.equals[self.move]

    def lines(self, move: str) -> tuple[Round, Round]:
        """One imagined deal that fits the view, played to its end after the coach's move and after this `move`."""
        other = legal(self._view, move)
        deals = Matchup(self._view, self._weighed, self.move, other).telling_deals()
        return two_lines(self._view, self.move, other, deals)


def advise(view: View, *, lang: str = "en", seed: int = 0) -> Advice:
    """Advice from the `view` of the seat on turn. It plays for points: the round and the kot, not spare tricks.

    Returns the `.move`, its `.reason` in the language `lang`, the `.best` moves and the `.mistakes`, and per move the
    expected points as `.values` and the winning `.chances`. These are estimates, on deals that the `seed` fixes.

    An ending with no count of tricks has no winner. There the values are tricks less the others', and the chances are
    of taking the most.
    """
    check_language(lang)
    decision(view)
    counted, seed = Counted.of(view), check_seed(seed)
    return conclude(counted, weigh(counted, list(sample(counted, seed))), lang)


def check_seed(seed: int) -> int:
    if not isinstance(seed, Integral):
        raise HokmError("coach.bad_seed", word=quote(seed))
    return int(seed)


def conclude(view: Counted, weighed: Weighed, lang: str = "en") -> Advice:
    ranked = sorted(weighed.equals, key=lambda move: (-weighed.value(move), weighed.equals[move].index(move)))
    move, backing = _choose(view, weighed, ranked)
    ranked.sort(key=lambda other: other != move)
    gaps = {other: weighed.gap(move, other) for other in ranked}
    values = {other: weighed.value(other) for other in ranked}
    chances = {other: weighed.chances[other] for other in ranked}
    for other in ranked:
        # A lead over the chosen move is too small to trust, so it is not shown.
        if values[other] > values[move]:
            values[other], chances[other] = values[move], chances[move]
    reason = explain(view, weighed, move, backing)
    return Advice(
        move=move,
        best=tuple(other for other in ranked if gaps[other].is_close),
        mistakes=tuple(other for other in ranked if gaps[other].is_clear),
        values=values,
        chances=chances,
        errors={other: gap.error for other, gap in gaps.items()},
        reason=reason.message.text(lang),
        message=reason.message,
        principle=backing.name if backing else None,
        idea=reason.idea,
        heading=reason.heading,
        _view=view,
        _weighed=weighed,
        _lang=lang,
    )


def _choose(view: Counted, weighed: Weighed, ranked: list[Move]) -> tuple[Move, Hint | None]:
    """Of the moves that cannot be told from the top one, the one that a principle explains."""
    surest = max(weighed.certain.values(), default=None)  # a proven winner, before one that won every deal tried
    close = [move for move in ranked if surest and weighed.certain.get(move) == surest]
    close = close or [move for move in ranked if weighed.gap(ranked[0], move).is_close]
    if (usual := hint(view)).move in close:
        return usual.move, usual
    backed = [found for move in close if (found := support(view, move))]
    if backed:
        found = min(backed, key=lambda found: found.reason.key == "principles.equal")
        return found.move, found
    # The reason will say that the numbers beat the usual move, so they must.
    sound = (move for move in close if not weighed.gap(move, usual.move).is_close and not breach(view, move))
    return next(sound, close[0]), None
