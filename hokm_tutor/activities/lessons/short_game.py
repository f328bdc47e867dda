"""The last tricks of a round, played with a bot partner, where the lesson's idea decides who wins."""

from dataclasses import replace

from hokm_tutor.course.lessons.exercises import LEARNER, Exercises, ShortGame
from hokm_tutor.course.lessons.feedback import answered, setback
from hokm_tutor.game.cards import Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message
from hokm_tutor.players.bots import bot
from hokm_tutor.players.principles import breach, hint
from hokm_tutor.table.playing import Playing
from hokm_tutor.table.saving import savable
from hokm_tutor.table.scene import Action, Activity, Choice, Felt, Note, Panel, Scene, Tone, Turn, Wait


class ShortGamePlay(Activity):
    def __init__(self, game: ShortGame, lesson: Exercises, progress: Progress) -> None:
        self._game, self._lesson, self._progress = game, lesson, progress
        self._hinted = False
        self._restart()

    def _restart(self) -> None:
        self._playing = Playing(self._game.round, bot("club").choose, cleared=True)
        self._hint_shown = False

    @property
    def won(self) -> bool:
        state = self._playing.now
        return state.winner == state.rules.side(LEARNER) and state.points >= self._game.points

    def _choose(self, choice: Choice) -> None:
        self._playing.choose(choice)
        self._moved()

    def _step(self) -> None:
        self._playing.step()
        self._moved()

    def _moved(self) -> None:
        self._hint_shown = False
        if self._playing.now.over:
            self._progress.record(self._game.id, right=self.won, hinted=self._hinted)

    def _give_hint(self) -> None:
        self._hinted = self._hint_shown = True

    def _undo(self) -> None:
        self._playing.undo()
        self._hint_shown = False

    def scene(self) -> Scene:
        playing, notes, marks = self._playing, self._notes(), dict[Choice, Tone]()
        if self._hint_shown:
            move, reason = self._advice(playing.now)
            plain = Message("lessons.game.try", card=move)
            notes.append(Note(reason if self._lesson.can_say(reason) else plain, "hint"))
            marks[move] = "hint"
        look = self._lesson.look(panel="closed")._replace(guided=self._hint_shown)
        turn = Turn(self._choose) if playing.to_move else None
        felt = Felt(playing.now.view(LEARNER), turn, look, marks=marks, held=playing.held)
        title = Message("lessons.title.game" if self._game.round.phase is Phase.PLAY else "tables.game.title")
        panel = Panel(title=title, notes=tuple(notes), actions=self._actions())
        return Scene(panel, felt, Wait(self._step) if playing.waiting else None, savable(playing.now, felt))

    def _advice(self, state: Round) -> tuple[Choice, Message]:
        if question := self._game.question(state):
            return question.answers[-1], question.why(question.answers[-1])
        advice = hint(state.view(LEARNER))
        return advice.move, advice.reason

    def _fault(self, state: Round, move: Move) -> Message | None:
        if self._game.goal:
            question = self._game.question(state)
            return question.why(move) if question and move not in question.answers else None
        broken = breach(state.view(LEARNER), move)
        return broken.reason if broken else None

    @property
    def _has_chosen(self) -> bool:
        return self._playing.now.moves != self._game.round.moves

    def _notes(self) -> list[Note]:
        state = self._playing.now
        if state.over:
            assert state.winner is not None
            in_pairs, winner = state.rules.players == 4, state.rules.seat_name(state.winner)
            counts = {"ours": state.tricks[0], "theirs": state.tricks[1:], "seat": winner}
            if self._game.points > 1 and state.winner == state.rules.side(LEARNER):
                kot = Note(Message("lessons.game.kot", points=state.points), "right")
                return [kot] if self.won else [Note(Message("lessons.game.no_kot"), "wrong"), Note(self._first_slip())]
            if self.won:
                return [Note(Message("lessons.game.won" if in_pairs else "tables.game.won", **counts), "right")]
            lost = Message("lessons.game.lost" if in_pairs else "tables.game.lost", **counts)
            return [Note(lost, "wrong"), Note(self._first_slip())]
        if not self._has_chosen:
            return [Note(self._game.text.message)] if self._game.text else []
        told = setback(state) or answered(state) if self._playing.held or state.trick else None
        return [Note(told)] if told and self._lesson.can_say(told) else []

    def _first_slip(self) -> Message:
        """The learner's first card that broke a principle or missed the game's goal, judged by what they could see."""
        end = self._playing.now
        for state, move in list(zip(end.replay(), end.moves, strict=False))[len(self._game.round.moves) :]:
            fault = self._fault(state, move) if state.turn == LEARNER else None
            if fault and self._lesson.can_say(fault):
                return Message("lessons.game.slip", card=move, why=fault)
        return Message("lessons.game.again")

    def _actions(self) -> tuple[Action, ...]:
        playing = self._playing
        undo = Action(Message("table.action.undo"), self._undo, enabled=self._has_chosen)
        restart = Action(Message("table.action.restart"), self._restart, enabled=self._has_chosen)
        if playing.now.over:
            return replace(restart, main=not self.won), undo
        next_trick = Action(Message("table.action.next_trick"), playing.clear, main=True)
        hint = Action(Message("table.action.hint"), self._give_hint, enabled=playing.to_move and not self._hint_shown)
        return *([next_trick] if playing.held and not playing.to_move else []), hint, undo, restart
