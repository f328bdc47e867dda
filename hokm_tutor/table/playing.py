"""A round being played at the table: people in some seats, a bot in the others."""

from collections.abc import Callable

from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_card, parse_move
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError
from hokm_tutor.table.scene import Choice
from hokm_tutor.table.timeline import Timeline


def legal_move(view: View, choice: Choice) -> Move:
    """A person's choice as a move. An illegal one is refused in words about these very cards."""
    move = parse_card(str(choice)) if view.phase is Phase.PLAY else parse_move(str(choice))
    if move in view.legal_moves():
        return move
    if not isinstance(move, Card) or view.phase not in (Phase.PLAY, Phase.DISCARD):
        raise HokmError("lessons.not_an_option", word=move)
    if move in view.hand:
        raise HokmError("table.must_follow", card=move, suit=view.led, cards=view.legal_cards)
    raise HokmError("game.not_held", seat=view.rules.seat_name(view.seat), card=move)


class Playing(Timeline[Round]):
    def __init__(
        self, start: Round, others: Callable[[View], str], people: tuple[int, ...] = (0,), *, cleared: bool = False
    ) -> None:
        super().__init__(start.replay(), at=-1, cleared=cleared)
        self.others, self.people = others, people

    @property
    def waiting(self) -> bool:
        return not (self.held or self.now.over or self.now.turn in self.people)

    @property
    def to_move(self) -> bool:
        """A person may move. Leading to the next trick clears a held one."""
        return not self.now.over and self.now.turn in self.people

    @property
    def last_choice(self) -> int | None:
        """The place before the latest move that a person made."""
        return next((at for at in reversed(range(self.at)) if self.states[at].turn in self.people), None)

    def choose(self, choice: Choice) -> None:
        self.play(self.now.play(legal_move(self.now.view(self.now.turn), choice)))

    def step(self) -> None:
        self.play(self.now.play(self.others(self.now.view(self.now.turn))))

    def undo(self) -> None:
        if self.last_choice is None:
            raise HokmError("game.nothing_to_undo")
        self.go_to(self.last_choice, cleared=True)
