"""A round being played at the table: people in some seats, a bot in the others."""

from collections.abc import Callable
from typing import Any

from hokm_tutor.course.scene import Scene
from hokm_tutor.game.cards import Card
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_move
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError


class Playing:
    """Cards arrive one by one, and a finished trick is held until the learner moves on."""

    def __init__(self, start: Round, others: Callable[[View], str], people: tuple[int, ...] = (0,)) -> None:
        self.round = start
        self.others = others
        self.people = people
        self.held = False

    @property
    def waiting(self) -> bool:
        return not (self.held or self.round.over or self.round.turn in self.people)

    @property
    def to_move(self) -> bool:
        """A person may move. Leading to the next trick moves on from a held one."""
        return not self.round.over and self.round.turn in self.people

    def play(self, move: str) -> None:
        """A person's move. An illegal card is refused in words about these very cards."""
        if not self.to_move:
            raise HokmError("game.round_over" if self.round.over else "table.not_your_turn")
        view, chosen = self.round.view(self.round.turn), parse_move(move)
        if view.phase is Phase.PLAY and isinstance(chosen, Card) and chosen in set(view.hand) - set(view.legal_cards):
            raise HokmError("table.must_follow", card=chosen, suit=view.led, cards=view.legal_cards)
        self._advance(chosen)

    def step(self) -> None:
        if self.waiting:
            self._advance(self.others(self.round.view(self.round.turn)))

    def move_on(self) -> None:
        self.held = False

    def before_last_choice(self) -> Round | None:
        """The round as it stood before the latest move that a person made."""
        states = list(self.round.replay())[:-1]
        return next((state for state in reversed(states) if state.turn in self.people), None)

    def undo(self) -> None:
        earlier = self.before_last_choice()
        if earlier is None:
            raise HokmError("game.nothing_to_undo")
        self.round, self.held = earlier, False

    def scene(self, seat: int | None = None, **more: Any) -> Scene:
        """The table as a person sees it. `more` sets or overrides any field of the scene."""
        seat = self.people[0] if seat is None else seat
        state: dict[str, Any] = {
            "view": self.round.view(seat),
            "to_move": self.to_move and self.round.turn == seat,
            "held": self.held,
            "waiting": self.waiting,
            "people": self.people,
        }
        return Scene(**state | more)

    def _advance(self, move: str) -> None:
        played = self.round.play(move)
        self.held = played.tricks != self.round.tricks
        self.round = played
