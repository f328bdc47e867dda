"""The coach at the table: a hint, "why not this card?", and both lines on an imagined deal. All from a view alone."""

from functools import partial

from hokm_tutor.activities.games.two_lines import TwoLines
from hokm_tutor.activities.room import Room
from hokm_tutor.game.cards import Move
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.coach import Advice, advise
from hokm_tutor.table.playing import legal_move
from hokm_tutor.table.scene import Action, Activity, Choice, Felt, Look, Note, Panel, Scene, Tone, Turn


class Coaching:
    """Put `hint` among a panel's notes, and `marks` on its felt. The hint's button leads to the rest, in the room."""

    def __init__(self, room: Room, view: View, advice: Advice | None = None) -> None:
        self.room, self.view, self.advice = room, view, advice or advise(view)

    @property
    def marks(self) -> dict[Choice, Tone]:
        return {self.advice.move: "hint"}

    @property
    def reason(self) -> Message:
        """Under the name of its idea."""
        advice = self.advice
        return Message("games.hint", name=advice.heading, reason=advice.message) if advice.heading else advice.message

    @property
    def hint(self) -> Note:
        others = len(self.view.legal_moves()) > 1
        label = Message("coach.action.why_not_card" if _is_of_cards(self.view) else "coach.action.why_not_move")
        return Note(self.reason, "hint", Action(label, self.ask, name="why_not") if others else None)

    def ask(self, move: Move | None = None) -> None:
        """Let the learner question any legal move, starting with this one."""
        self.room.enter(WhyNot(self, move))

    def watch(self, move: Move) -> Action | None:
        """The button for the lines of this move and the coach's, unless the two do the same work."""
        if self.advice.is_equal(move):
            return None
        return Action(Message("coach.action.watch"), partial(self._watch, move))

    def _watch(self, move: Move) -> None:
        ends = dict(zip((self.advice.move, move), self.advice.lines(move), strict=True))
        self.room.enter(TwoLines(self.view.seat, ends, self.room.leave))


class WhyNot(Activity):
    """Choosing a card here asks about it, and plays nothing."""

    def __init__(self, coaching: Coaching, move: Move | None) -> None:
        self._coaching = coaching
        self._asked: tuple[Move, Message] | None = None
        if move:
            self._ask(move)

    def scene(self) -> Scene:
        coaching, advice = self._coaching, self._coaching.advice
        marks, notes = coaching.marks, [Note(coaching.reason, "hint")]
        if self._asked:
            move, answer = self._asked
            tone: Tone = "right" if move in advice.best else "wrong" if move in advice.mistakes else "plain"
            marks, notes = marks | {move: tone}, [Note(answer, tone, coaching.watch(move))]
            if move not in advice.best:
                notes.append(Note(advice.figures(move)))
        panel = Panel(
            title=Message("coach.asking.title", move=self._asked[0]) if self._asked else Message("coach.asking.open"),
            prompt=Message("coach.asking.card" if _is_of_cards(coaching.view) else "coach.asking.move"),
            notes=tuple(notes),
            actions=(Action(Message("games.action.leave"), coaching.room.leave),),
        )
        view = coaching.view
        return Scene(panel, Felt(view, Turn(self._ask), Look(guided=True), (view.seat,), marks=marks))

    def _ask(self, choice: Choice) -> None:
        advice, move = self._coaching.advice, legal_move(self._coaching.view, choice)
        self._asked = None if move == advice.move else (move, advice.against(move))


def _is_of_cards(view: View) -> bool:
    return view.phase in (Phase.PLAY, Phase.DISCARD)
