"""The table at the front of the class. "Next" alone walks through a whole lesson, so a clicker is enough."""

import re
from dataclasses import replace
from functools import partial

from hokm_tutor.activities.classroom.programme import Programme, from_names
from hokm_tutor.activities.games.replay import Replay
from hokm_tutor.activities.room import Room
from hokm_tutor.course.classroom.problems import Problem, from_coach
from hokm_tutor.course.classroom.values import Values, values_of
from hokm_tutor.course.judging import Verdict, each
from hokm_tutor.course.lessons.feedback import club_move
from hokm_tutor.course.lessons.open_hands import perfect_move
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation.pasting import pasted_lines
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.fields import Inbox, TextField
from hokm_tutor.table.playing import legal_move
from hokm_tutor.table.saving import savable
from hokm_tutor.table.scene import Action, Ask, Choice, Felt, Look, Note, Panel, Scene, Tone, Turn
from hokm_tutor.table.timeline import Timeline

_MOST_CARD_BY_CARD = 4  # earlier tricks; more are shown a trick at a time
KEYS = {
    **dict.fromkeys(("PageDown", "ArrowRight"), "next"),
    **dict.fromkeys(("PageUp", "ArrowLeft"), "back"),
    **dict.fromkeys(("KeyF", "F5"), "full_screen"),  # a clicker's "start" button sends F5
    **{f"Digit{seat + 1}": f"hand:{seat}" for seat in range(4)},
    "KeyA": "hands",
    "KeyQ": "ask",
    "KeyV": "values",
    "KeyN": "skip",
    "KeyR": "restart",
}


class Projector(Replay):
    """A replay in which any card may be played, and one position may hold a question."""

    _shown: set[int]  # the seats whose cards lie face up
    _valued: bool  # each card's value is on show
    _branched: bool  # the play has left the record, or the solution
    _problem: Problem | None
    _posed_at: int  # the place of its position among the states
    _answered: bool
    _tried: Verdict | None  # the class's own answer

    def __init__(self, room: Room) -> None:
        self._programme = Programme(source="example")
        super().__init__(room)

    def open(self, text: str | bytes, board: int | None = None) -> None:
        """A game as text; or one line of puzzles' codes and drills' ids."""
        lines = list(filter(None, pasted_lines(text)))
        if len(lines) == 1 and not re.search(r"[:\[]", lines[0]):
            self.show(from_names(lines[0]))
        else:
            super().open(text, board)
            self._programme = Programme()

    def show(self, programme: Programme) -> None:
        if programme.deal:
            self._load(*programme.deal)
        elif programme.problems:
            self._lead_up_to(programme.problems[programme.place].pose())
        else:
            raise HokmError("classroom.nothing_to_show")
        self._programme, self._boards = programme, ()

    def scene(self) -> Scene:
        state, problem, at = self._state, self._problem, self._line.at
        self._face_up = len(self._shown) == state.rules.players
        felt = self._felt({seat: state.hands[seat] for seat in self._shown})
        panel = Panel(title=self._title, prompt=self._place(), notes=self._notes(felt), actions=self._actions())
        if not state.over and state.turn in self._shown:
            choices = Ask("suit", state.legal_moves()) if state.phase in (Phase.CALL, Phase.DRAW) else None
            felt = replace(felt, turn=Turn(self._choose, choices))
        if self._listed and problem:
            prompt = Message("classroom.demo.watch" if at < self._posed_at else "classroom.demo.follows")
            panel = replace(panel, prompt=prompt, notes=panel.notes if state.over else ())
            felt = replace(felt, people=(problem.seat,), look=Look(bare=problem.bare))
        if problem and self._asking:
            panel, felt = self._question(panel, felt, problem)
        elif problem and self._tried and at == self._posed_at + 1:
            panel = replace(panel, notes=(_told(problem, self._tried),))
        if values := self._values():
            told = [note.message for note in panel.notes]
            panel = replace(
                panel, notes=(*panel.notes, *(Note(note, "hint") for note in values.notes if note not in told))
            )
            marks: dict[Choice, Tone] = dict.fromkeys(values.best, "hint")
            felt = replace(felt, values=values.on_cards, marks={**marks, **felt.marks})
        felt, entry = replace(felt, covered=0 not in self._shown), TextField(Message("classroom.demo.entry"), self.open)
        settings = (*self._programme.form(self.show, self._room.progress), *self._which_round())
        panel = replace(panel, fields=(*settings, entry, Inbox(self.open)))
        return Scene(panel, felt, save=savable(self.game(), felt), keys=KEYS)

    def _choose(self, choice: Choice) -> None:
        problem, state = self._asking, self._state
        if problem and problem.ask:
            self._tried = problem.judge(choice)
            return
        strays = self._go_on(state.play(legal_move(state.view(state.turn), choice)))
        if problem:
            self._tried = problem.judge(choice)
        elif self._line.at <= self._posed_at and strays:  # the play has left the line that led to the question
            self._problem = None
        elif self._line.at == self._posed_at + 1:
            self._tried = None

    def _restart(self) -> None:
        if self._listed:
            self.show(self._programme)
        else:
            self._open_round(self._number)

    def _ask(self) -> None:
        if self._listed:
            self.show(self._programme)
            self._line.go_to(self._posed_at)
        else:
            self._pose(from_coach(self._state, self._title), self._line.at)

    def _turn_values(self) -> None:
        self._valued = not self._valued

    def _show_hands(self, seats: set[int]) -> None:
        self._shown = seats

    def game(self) -> Round | Match:
        return self._state if self._branched else super().game()

    @property
    def _state(self) -> Round:
        return self._line.now

    @property
    def _asking(self) -> Problem | None:
        return self._problem if self._line.at == self._posed_at else None

    @property
    def _listed(self) -> bool:
        return bool(self._programme.problems)

    @property
    def _plays_on(self) -> bool:
        """Past the last known move a bot goes on, but a problem stops once its point is made."""
        return not self._state.over and (self._branched or not self._listed)

    def _open_round(self, number: int) -> None:
        super()._open_round(number)
        self._problem = None
        self._posed_at, self._branched, self._valued = -1, False, False
        self._shown = set(range(self._game.rules.players))

    def _turn(self, by: int) -> None:
        self.show(replace(self._programme, place=self._programme.place + by))

    def _lead_up_to(self, problem: Problem) -> None:
        self._load(problem.round, problem.title)
        states = [state for state in self._line.states[:-1] if problem.watch and state.phase is Phase.PLAY]
        if len(problem.round.finished_tricks) > _MOST_CARD_BY_CARD:
            states = [state for state in states if not state.trick]
        self._line = Timeline([*states, problem.round, *problem.line])
        self._pose(problem, len(states))

    def _pose(self, problem: Problem, at: int) -> None:
        self._problem, self._posed_at = problem, at
        self._answered = self._valued = False
        self._tried = None
        self._shown = set(range(problem.round.rules.players)) if problem.all_open else {problem.seat}

    def _go_on(self, state: Round) -> bool:
        """Say whether this is a new branch."""
        line = self._line
        if strays := line.ended or line.states[line.at + 1] != state:
            line.branch([state])
            self._branched = True
        line.forward()
        return strays

    def _next(self) -> None:
        if (problem := self._asking) and not self._answered:
            self._answered, self._tried = True, None
            if problem.line:
                self._line.branch(problem.line)
                self._branched = False
        elif not self._line.ended:
            self._line.forward()
        elif self._plays_on:
            perfect = self._problem and self._problem.best_defence
            self._go_on(self._state.play(perfect_move(self._state) if perfect else club_move(self._state)))
        else:
            self._turn(1)

    def _back(self) -> None:
        if self._asking and self._answered:
            self._answered = False
        elif self._line.at:
            self._line.back()
        else:
            self._turn(-1)

    def _question(self, panel: Panel, felt: Felt, problem: Problem) -> tuple[Panel, Felt]:
        marks, notes = dict[Choice, Tone](), tuple(map(Note, problem.given))
        if self._answered:
            marks, notes = problem.judge.marks("right"), problem.revealed
        if self._tried and problem.ask:
            marks, notes = (
                marks | dict.fromkeys(each(self._tried.choice), self._tried.tone),
                (_told(problem, self._tried),),
            )
        felt = replace(
            felt,
            view=problem.staging.view or replace(problem.view, scores=felt.view.scores),
            turn=Turn(self._choose, problem.ask) if problem.ask else felt.turn,
            held=felt.held and not problem.view.trick,
            marks=marks,
            turned_up=problem.staging.turned_up,
        )
        return replace(panel, prompt=problem.prompt, notes=notes), felt

    def _values(self) -> Values | None:
        state, problem = self._state, self._asking
        if not self._valued or state.over or state.turn not in self._shown:
            return None
        return (problem and problem.proven) or values_of(state, face_up=len(self._shown) == state.rules.players)

    def _actions(self) -> tuple[Action, ...]:
        rules, held_back, shown = self._state.rules, self._asking and not self._answered, self._shown
        everyone, another = set(range(rules.players)), self._programme.has_more
        can_go_on = bool(held_back or not self._line.ended or self._plays_on or another)
        can_go_back = bool(self._line.at or self._programme.place or (self._asking and self._answered))
        can_ask = not self._asking and (self._listed or not self._state.over)
        onward = Message("classroom.action.answer" if held_back else "classroom.action.next")
        skip = Action(Message("classroom.action.skip"), partial(self._turn, 1), enabled=another)
        turn_all = partial(self._show_hands, {0} if shown == everyone else everyone)
        return (
            Action(onward, self._next, main=can_go_on, enabled=can_go_on, name="next"),
            Action(Message("table.action.back"), self._back, enabled=can_go_back),
            *([skip] if self._listed else []),
            Action(Message("classroom.action.ask"), self._ask, enabled=can_ask),
            Action(Message("classroom.action.values"), self._turn_values, on=self._valued),
            Action(Message("table.action.restart"), self._restart),
            Action(Message("classroom.action.hands"), turn_all, on=shown == everyone),
            *(
                Action(
                    rules.seat_name(seat),
                    partial(self._show_hands, shown ^ {seat}),
                    on=seat in shown,
                    name=f"hand:{seat}",
                )
                for seat in range(rules.players)
            ),
        )


def _told(problem: Problem, verdict: Verdict) -> Note:
    if verdict.right:
        return Note(Message("classroom.demo.right", reasons=problem.reasons[:1]), "right")
    return Note(verdict.why or Message("classroom.demo.wrong"), "wrong")
