"""Looking around a puzzle: back over the play so far, and down any line with each card's worth on show."""

from collections.abc import Callable
from functools import partial

from hokm_tutor.course.judging import picked
from hokm_tutor.course.puzzles import explanation
from hokm_tutor.course.puzzles.lines import HiddenLine, Line, OddsLine, within_budget
from hokm_tutor.course.puzzles.moments import next_card
from hokm_tutor.game.cards import Card
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import Message
from hokm_tutor.table.playing import legal_move
from hokm_tutor.table.scene import Action, Activity, Ask, Choice, Felt, Look, Note, Panel, Scene, Tone, Turn
from hokm_tutor.table.timeline import Timeline, ends_a_trick


def line_felt(line: Line, turn: Turn | None, marks: dict[Choice, Tone], *, held: bool) -> Felt:
    """The table from the learner's seat. Hidden hands go to the page only once the line has ended."""
    shown = dict(enumerate(line.round.hands)) if line.ended or not isinstance(line, HiddenLine) else {}
    return Felt(line.round.view(line.seat), turn, Look(guided=True), line.people, shown, marks, held=held)


def _marks(line: Line) -> dict[Choice, Tone]:
    """Green for each card after which the aim is still in hand, and red for the others."""
    if line.ended or (isinstance(line, OddsLine) and not line.learners_turn):
        return {}
    return {card: "right" if line.works(card) else "wrong" for card in line.cards}


class LookingBack(Activity):
    """The play so far, a trick at a time, as the learner's seat saw it."""

    def __init__(self, position: Round, leave: Callable[[], None], seat: int | None = None) -> None:
        self._seat, self._leave = position.turn if seat is None else seat, leave
        self._line = Timeline(state for state in position.replay() if state.phase is Phase.PLAY and ends_a_trick(state))

    def scene(self) -> Scene:
        line = self._line
        leader, card = line.now.finished_tricks[-1][0]
        name = line.now.rules.seat_name(leader)
        panel = Panel(
            prompt=Message("puzzles.past", number=line.at + 1, tricks=len(line.states), seat=name, card=card),
            actions=(
                Action(Message("table.action.next"), line.forward, main=not line.ended, enabled=not line.ended),
                Action(Message("table.action.back"), line.back, enabled=line.at > 0),
                Action(Message("puzzles.action.return"), self._leave, main=line.ended),
            ),
        )
        return Scene(panel, Felt(line.now.view(self._seat), people=(self._seat,), held=True))


class Exploring(Activity):
    """The learner chooses every seat's card. For a hidden hand, that is any card which it may hold."""

    def __init__(self, start: Line, leave: Callable[[], None]) -> None:
        self._steps, self._leave = Timeline([start], cleared=True), leave

    def scene(self) -> Scene:
        steps, line, state = self._steps, self._steps.now, self._steps.now.round
        ask = (
            Ask("card", line.cards) if isinstance(line, HiddenLine) and not (line.ended or line.learners_turn) else None
        )
        prompt = Message("puzzles.explore.choose", seat=state.rules.seat_name(state.turn))
        marks = _marks(line)
        notes = [Message("puzzles.explore.marks")] if marks else []
        if isinstance(line, OddsLine) and line.learners_turn:
            notes = list(explanation.chances(line))
        panel = Panel(
            prompt=explanation.outcome(line) if line.ended else prompt,
            notes=tuple(map(Note, notes)),
            actions=(
                Action(Message("puzzles.action.best"), self._play_best, main=not line.ended, enabled=not line.ended),
                Action(Message("table.action.undo"), partial(self._go_to, steps.at - 1), enabled=steps.at > 0),
                Action(Message("table.action.restart"), partial(self._go_to, 0), enabled=steps.at > 0),
                Action(Message("puzzles.action.return"), self._leave, main=line.ended),
            ),
        )
        turn = None if line.ended else Turn(partial(self._choose, ask), ask)
        return Scene(panel, line_felt(line, turn, marks, held=steps.held))

    @within_budget()
    def _choose(self, ask: Ask | None, choice: Choice) -> None:
        line = self._steps.now
        card = picked(ask, choice) if ask else legal_move(line.round.view(line.round.turn), choice)
        self._steps.play(line.after(Card(str(card))))

    @within_budget()
    def _play_best(self) -> None:
        self._steps.play(self._steps.now.after(next_card(self._steps.now)))

    def _go_to(self, at: int) -> None:
        self._steps.go_to(at, cleared=not at)
