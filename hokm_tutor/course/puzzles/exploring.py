"""Looking around a puzzle: back over the play so far, and down any line with each card's worth on show."""

from collections.abc import Callable
from typing import Any

from hokm_tutor.course.puzzles import explanation
from hokm_tutor.course.puzzles.lines import HiddenLine, Line, OddsLine
from hokm_tutor.course.puzzles.moments import next_card
from hokm_tutor.course.scene import Action, Ask, Choice, Note, Scene, Session, Tone, action
from hokm_tutor.game.cards import Card
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_card
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import HokmError, Message


def button(name: str, *, main: bool = False, enabled: bool = True) -> Action:
    return Action(name, Message(f"puzzles.action.{name}"), main, enabled)


def line_scene(line: Line, *, face_up: bool = False, **more: Any) -> Scene:
    """The table from the learner's seat. Hidden hands go to the page only if `face_up` asks for them."""
    shown = dict(enumerate(line.round.hands)) if face_up or not isinstance(line, HiddenLine) else {}
    return Scene(view=line.round.view(line.seat), open_hands=shown, people=line.people, guided=True, **more)


def legal_card(choice: Choice, state: Round, cards: tuple[Card, ...]) -> Card:
    card = parse_card(str(choice))
    if card in cards:
        return card
    if card in state.hands[state.turn]:
        raise HokmError("table.must_follow", card=card, suit=state.led, cards=cards)
    raise HokmError("game.not_held", seat=state.rules.seat_name(state.turn), card=card)


def _marks(line: Line) -> dict[Choice, Tone]:
    """Green for each card after which the aim is still in hand, and red for the others."""
    if line.ended or (isinstance(line, OddsLine) and not line.learners_turn):
        return {}
    return {card: "right" if line.works(card) else "wrong" for card in line.cards}


class PastTable(Session):
    """The play so far, a trick at a time, as the learner's seat saw it."""

    def __init__(self, position: Round, leave: Callable[[], None]) -> None:
        self._seat, self._leave, self._at = position.turn, leave, 0
        self._states = [s for s in position.replay() if s.phase is Phase.PLAY and s.history and not s.trick]

    def scene(self) -> Scene:
        state, last = self._states[self._at], len(self._states) - 1
        leader, card = state.finished_tricks[-1][0]
        name = state.rules.seat_name(leader)
        return Scene(
            view=state.view(self._seat),
            people=(self._seat,),
            held=True,
            prompt=Message("puzzles.past", number=self._at + 1, tricks=last + 1, seat=name, card=card),
            actions=(
                action("next", main=self._at < last, enabled=self._at < last),
                action("back", enabled=self._at > 0),
                button("return", main=self._at == last),
            ),
        )

    def press(self, name: str) -> None:
        if name == "return":
            self._leave()
        else:
            self._at += 1 if name == "next" else -1


class ExploreTable(Session):
    """The learner chooses every seat's card. For a hidden hand, that is any card which it may hold."""

    def __init__(self, start: Line, leave: Callable[[], None]) -> None:
        self._start = self._line = start
        self._leave = leave

    def scene(self) -> Scene:
        line, state = self._line, self._line.round
        unseen_hand = isinstance(line, HiddenLine) and not (line.ended or line.learners_turn)
        prompt = Message("puzzles.explore.choose", seat=state.rules.seat_name(state.turn))
        marks = _marks(line)
        notes = [Message("puzzles.explore.marks")] if marks else []
        if isinstance(line, OddsLine) and line.learners_turn:
            notes = list(explanation.chances(line))
        return line_scene(
            line,
            face_up=line.ended,
            prompt=explanation.outcome(line) if line.ended else prompt,
            notes=tuple(map(Note, notes)),
            marks=marks,
            to_move=not (line.ended or unseen_hand),
            ask=Ask("card", line.cards) if unseen_hand else None,
            held=line.before is not None and not state.trick,
            actions=(
                button("best", main=not line.ended, enabled=not line.ended),
                action("undo", enabled=line.before is not None),
                action("restart", enabled=line.before is not None),
                button("return", main=line.ended),
            ),
        )

    def choose(self, choice: Choice) -> None:
        if self._line.ended:
            raise HokmError("game.round_over")
        self._line = self._line.after(legal_card(choice, self._line.round, self._line.cards))

    def press(self, name: str) -> None:
        line = self._line
        if name == "return":
            self._leave()
        elif name == "best":
            self._line = line.after(next_card(line))
        else:
            self._line = line.before if name == "undo" and line.before else self._start
