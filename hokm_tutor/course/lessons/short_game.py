"""The last tricks of a round, played with a bot partner, where the lesson's idea decides who wins."""

from hokm_tutor.course.lessons.exercises import LEARNER, Exercises, ShortGame
from hokm_tutor.course.lessons.feedback import answered, setback
from hokm_tutor.course.playing import Playing
from hokm_tutor.course.scene import Action, Choice, Note, Scene, Session, action
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message
from hokm_tutor.players.bots import bot
from hokm_tutor.players.principles import breach, hint


class GameSession(Session):
    def __init__(self, game: ShortGame, lesson: Exercises, progress: Progress) -> None:
        self._game, self._lesson, self._progress = game, lesson, progress
        self._notices = progress.notices()
        self._hinted = False
        self._restart()

    def _restart(self) -> None:
        self._playing = Playing(self._game.round, bot("club").choose)
        self._hint_shown = False

    @property
    def won(self) -> bool:
        state = self._playing.round
        return state.winner == state.rules.side(LEARNER) and state.points >= self._game.points

    def choose(self, choice: Choice) -> None:
        self._playing.play(str(choice))
        self._moved()

    def step(self) -> None:
        self._playing.step()
        self._moved()

    def _moved(self) -> None:
        self._hint_shown = False
        if self._playing.round.over:
            self._progress.record(self._game.id, right=self.won, hinted=self._hinted)
            self._notices = self._progress.notices()

    def press(self, name: str) -> None:
        if name == "hint":
            self._hinted = self._hint_shown = True
        elif name == "undo":
            self._playing.undo()
            self._hint_shown = False
        elif name == "restart":
            self._restart()
        elif name == "next_trick":
            self._playing.move_on()

    def game(self) -> Round:
        return self._playing.round

    def scene(self) -> Scene:
        playing, notes, marks = self._playing, self._notes(), {}
        if self._hint_shown:
            advice = hint(playing.round.view(LEARNER))
            plain = Message("lessons.game.try", card=advice.move)
            notes.append(Note(advice.reason if self._lesson.can_say(advice.reason) else plain, "hint"))
            marks[advice.move] = "hint"
        return playing.scene(
            title=Message("lessons.title.game" if self._game.round.phase is Phase.PLAY else "tables.game.title"),
            notes=(*notes, *(Note(notice) for notice in self._notices)),
            actions=self._actions(),
            marks=marks,
            guided=self._hint_shown,
            **self._lesson.look(panel="closed"),
        )

    @property
    def _has_chosen(self) -> bool:
        return self._playing.round.moves != self._game.round.moves

    def _notes(self) -> list[Note]:
        state = self._playing.round
        if state.over:
            assert state.winner is not None
            area, winner = "lessons" if state.rules.players == 4 else "tables", state.rules.seat_name(state.winner)
            counts = {"ours": state.tricks[0], "theirs": state.tricks[1:], "seat": winner}
            if self._game.points > 1 and state.winner == state.rules.side(LEARNER):
                kot = Note(Message("lessons.game.kot", points=state.points), "right")
                return [kot] if self.won else [Note(Message("lessons.game.no_kot"), "wrong"), Note(self._first_slip())]
            if self.won:
                return [Note(Message(f"{area}.game.won", **counts), "right")]
            return [Note(Message(f"{area}.game.lost", **counts), "wrong"), Note(self._first_slip())]
        if not self._has_chosen:
            return [Note(self._game.text.message)] if self._game.text else []
        told = setback(state) or answered(state) if self._playing.held or state.trick else None
        return [Note(told)] if told and self._lesson.can_say(told) else []

    def _first_slip(self) -> Message:
        """The learner's first card that broke a principle, judged by what they could see."""
        end = self._playing.round
        for state, move in list(zip(end.replay(), end.moves, strict=False))[len(self._game.round.moves) :]:
            fault = breach(state.view(LEARNER), move) if state.turn == LEARNER else None
            if fault and self._lesson.can_say(fault.reason):
                return Message("lessons.game.slip", card=move, why=fault.reason)
        return Message("lessons.game.again")

    def _actions(self) -> tuple[Action, ...]:
        playing = self._playing
        if playing.round.over:
            return (action("restart", main=not self.won), action("undo", enabled=self._has_chosen))
        return (
            *([action("next_trick", main=True)] if playing.held and not playing.to_move else []),
            action("hint", enabled=playing.to_move and not self._hint_shown),
            action("undo", enabled=self._has_chosen),
            action("restart", enabled=self._has_chosen),
        )
