"""The one way that a choice is judged: in a drill, a puzzle, a mistake, on the projector and on paper."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from hokm_tutor.game.cards import Cards, arrange
from hokm_tutor.game.spelling import parse_cards
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.table.playing import legal_move
from hokm_tutor.table.scene import Ask, Choice, Note, Tone


class Verdict(NamedTuple):
    choice: Choice  # in the form that the answers have
    right: bool
    why: Message | None

    @property
    def tone(self) -> Tone:
        return "right" if self.right else "wrong"

    @property
    def note(self) -> Note:
        if self.why:
            key = "lessons.verdict.right" if self.right else "lessons.verdict.wrong"
        else:
            key = "lessons.bare.right" if self.right else "lessons.bare.wrong"
        return Note(Message(key, why=self.why, choice=self.choice), self.tone)


@dataclass(frozen=True)
class Judge:
    view: View  # of the seat that chooses
    ask: Ask | None  # None: make a move
    answers: tuple[Choice, ...]
    why: Callable[[Choice], Message | None]  # what makes a choice right or wrong, in terms of these cards

    def __call__(self, choice: Choice) -> Verdict:
        choice = self.offered(choice)
        return Verdict(choice, choice in self.answers, self.why(choice))

    def offered(self, choice: Choice) -> Choice:
        """In the form that the answers have. One that was not on offer is refused, and is neither right nor wrong."""
        return picked(self.ask, choice) if self.ask else legal_move(self.view, choice)

    def marks(self, tone: Tone) -> dict[Choice, Tone]:
        """This tone on every answer."""
        return {part: tone for answer in self.answers for part in each(answer)}


def each(choice: Choice) -> tuple[Choice, ...]:
    return tuple(choice) if isinstance(choice, Cards) else (choice,)


def picked(ask: Ask, choice: Choice) -> Choice:
    kind, options = ask
    if kind == "cards" and not isinstance(choice, int):
        choice = arrange(parse_cards(choice))
    if not each(choice):
        raise HokmError("lessons.pick_some")
    if isinstance(choice, Cards) != (kind == "cards") or any(part not in options for part in each(choice)):
        raise HokmError("lessons.not_an_option", word=quote(choice))
    return choice if isinstance(choice, Cards) else next(option for option in options if option == choice)
