"""What a lesson's tips are worth, by paired trials, and the figures that `python -m tools.measure_maxims` stored.

Club bots play a deal until the tip first comes up. From there it is played twice: once with that side taking the advice
whenever it comes up, and once with it always playing the other card. A deal counts once, so the trials are independent.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from hokm_tutor.course.maxims.findings import SURE, with_margin
from hokm_tutor.course.maxims.tips import BY_LESSON, IN_POINTS, TIPS
from hokm_tutor.course.maxims.tips.tip import Tip
from hokm_tutor.course.maxims.trials import Pair, UsualMove, usual_play
from hokm_tutor.game.cards import Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.players.principles import hint
from hokm_tutor.players.principles.counting import Counted

STORED = Path(__file__).with_name("worth.json")


class Payoff(NamedTuple):
    deals: int = 0
    came_up: int = 0
    gained: int = 0  # rounds or points, over the deals in which it came up
    squares: int = 0  # of each deal's gain

    def counting(self, gain: int | None) -> "Payoff":
        more = (1, 0, 0, 0) if gain is None else (1, 1, gain, gain**2)
        return Payoff(*(count + extra for count, extra in zip(self, more, strict=True)))

    @property
    def gain(self) -> float:
        """In a hundred rounds in which it comes up."""
        return 100 * self.gained / self.came_up

    @property
    def margin(self) -> float:
        variance = self.squares / self.came_up - (self.gain / 100) ** 2
        return float(100 * SURE * (variance / self.came_up) ** 0.5)

    @property
    def verdict(self) -> Literal["helps", "hurts", "unclear"]:
        if self.gained**2 <= SURE**2 * self.squares:
            return "unclear"
        return "helps" if self.gained > 0 else "hurts"

    def say(self, lang: str, style: str) -> str:
        return with_margin(self.gain, self.margin, lang)


@cache
def worth() -> Mapping[str, Payoff]:
    stored = json.loads(STORED.read_text(encoding="utf-8"))
    return {name: Payoff(**trial["found"]) for name, trial in stored["trials"].items()}


def try_tip(name: str, seed: int | str, number: int) -> Pair | None:
    """None if the tip never comes up in this deal."""
    tip = TIPS[name]
    decisions, usual_end = usual_play(Rules(), "", f"tips {seed} {number}")
    for at, (_, view, _) in enumerate(decisions):
        if len(view.legal_cards) > 1 and tip(view):
            return Pair(view.side, *(_play_on(decisions[at:], tip, way) or usual_end for way in range(2)))
    return None


def gain_of(name: str, pair: Pair) -> int:
    if any(TIPS[name] in BY_LESSON.get(lesson, ()) for lesson in IN_POINTS):
        with_it, without = (end.points if end.winner == pair.side else -end.points for end in pair[1:])
        return with_it - without
    return (pair.with_it.winner == pair.side) - (pair.without.winner == pair.side)


def _play_on(decisions: list[UsualMove], tip: Tip, way: int) -> Round | None:
    """The end of the round, if the first side to move always takes this way at a fork. None if that is as usual."""
    side = decisions[0].view.side

    def taken(view: Counted) -> Move | None:
        cards = tip(view) if view.side == side and len(view.legal_cards) > 1 else None
        return cards[way] if cards else None

    for state, view, usual in decisions:
        if taken(view) not in (None, usual.move):
            while not state.over:
                if len(moves := state.legal_moves()) == 1:
                    state = state.play(moves[0])
                else:
                    view = Counted.of(state.view(state.turn))
                    state = state.play(taken(view) or hint(view).move)
            return state
    return None
