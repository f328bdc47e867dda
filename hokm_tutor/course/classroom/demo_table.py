"""The table at the front of the class. "Next" alone walks through a whole lesson, so a clicker is enough."""

import re
from dataclasses import replace

from hokm_tutor.course.classroom.problems import Problem, from_coach
from hokm_tutor.course.classroom.programme import Programme, from_names, from_source
from hokm_tutor.course.classroom.values import Values, values_of
from hokm_tutor.course.games.replay_table import ReplayTable
from hokm_tutor.course.games.room import Room
from hokm_tutor.course.lessons.attempt import each, picked
from hokm_tutor.course.lessons.feedback import club_move
from hokm_tutor.course.lessons.open_hands import perfect_move
from hokm_tutor.course.scene import Action, Ask, Choice, Note, Scene, Setting, TextField, Tone, action
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation.pasting import pasted_lines
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_move
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import HokmError, Message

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
_FOR_PAPER = ("puzzles.told.line", "puzzles.told.fails")  # long rows of cards, which this table plays instead


class DemoTable(ReplayTable):
    """A replay in which any card may be played, and one position may hold a question."""

    _shown: set[int]  # the seats whose cards lie face up
    _valued: bool  # each card's value is on show
    _branched: bool  # the play has left the record, or the solution
    _problem: Problem | None
    _posed_at: int  # the place of its position among the states
    _answered: bool
    _tried: Choice | None  # the class's own answer

    def __init__(self, room: Room) -> None:
        self._programme = Programme(source=0)
        super().__init__(room)

    def open(self, text: str | bytes, board: int | None = None) -> None:
        """A game as text; or one line of puzzles' codes and drills' ids."""
        lines = list(filter(None, pasted_lines(text)))
        if len(lines) == 1 and not re.search(r"[:\[]", lines[0]):
            self.show(from_names(lines[0]))
        else:
            super().open(text, board)
            self._programme = Programme()

    def submit(self, line: str) -> None:
        self.open(line)

    def show(self, programme: Programme) -> None:
        if programme.deal:
            self._load(*programme.deal)
        elif programme.problems:
            self._lead_up_to(programme.problems[programme.place].pose())
        else:
            raise HokmError("classroom.nothing_to_show")
        self._programme, self._boards = programme, ()

    def scene(self) -> Scene:
        scene, state = super().scene(), self._state
        may_move = not state.over and state.turn in self._shown
        choices = Ask("suit", state.legal_moves()) if may_move and state.phase in (Phase.CALL, Phase.DRAW) else None
        scene = replace(
            scene,
            open_hands={seat: state.hands[seat] for seat in self._shown},
            covered=0 not in self._shown,
            to_move=may_move and not choices,
            ask=choices,
            actions=self._actions(),
            large=True,
            keys=KEYS,
            entry=TextField(Message("classroom.demo.entry")),
        )
        if self._listed and self._problem:
            prompt = Message("classroom.demo.watch" if self._at < self._posed_at else "classroom.demo.follows")
            notes, you = scene.notes if state.over else (), (self._problem.seat,)
            scene = replace(scene, prompt=prompt, notes=notes, people=you, bare=self._problem.bare, counting="closed")
        if problem := self._asking:
            scene = self._question(scene, problem)
        elif self._problem and self._tried is not None and self._at == self._posed_at + 1:
            scene = replace(scene, notes=(self._verdict(self._problem, self._tried),))
        if values := self._values():
            told = [note.message for note in scene.notes]
            notes = (*scene.notes, *(Note(note, "hint") for note in values.notes if note not in told))
            marks: dict[Choice, Tone] = dict.fromkeys(values.best, "hint")
            scene = replace(scene, values=values.on_cards, marks={**marks, **scene.marks}, notes=notes)
        return scene

    def choose(self, choice: Choice) -> None:
        problem = self._asking
        if problem and problem.ask:
            self._tried = picked(problem.ask, choice)
            return
        move = parse_move(str(choice))
        strays = self._go_on(self._state.play(move))
        if problem:
            self._tried = move
        elif self._at <= self._posed_at and strays:  # the play has left the line that led to the question
            self._problem = None
        elif self._at == self._posed_at + 1:
            self._tried = None

    def press(self, name: str) -> None:
        verb, _, rest = name.partition(":")
        everyone = set(range(self._state.rules.players))
        if name == "next":
            self._next()
        elif name == "back":
            self._back()
        elif name == "skip":
            self._turn(1)
        elif name == "restart" and self._listed:
            self.show(self._programme)
        elif name == "restart":
            self._set("round", self._number)
        elif name == "ask" and self._listed:
            self.show(self._programme)
            self._at = self._posed_at
        elif name == "ask":
            self._pose(from_coach(self._state, self._title), self._at)
        elif name == "values":
            self._valued = not self._valued
        elif name == "hands":
            self._shown = {0} if self._shown == everyone else everyone
        elif verb == "hand":
            self._shown ^= {int(rest)}
        else:
            super().press(name)
        self._face_up = len(self._shown) == self._state.rules.players

    def game(self) -> Round | Match:
        return self._state if self._branched else super().game()

    @property
    def _state(self) -> Round:
        return self._states[self._at]

    @property
    def _asking(self) -> Problem | None:
        return self._problem if self._at == self._posed_at else None

    @property
    def _listed(self) -> bool:
        return bool(self._programme.problems)

    @property
    def _plays_on(self) -> bool:
        """Past the last known move a bot goes on, but a problem stops once its point is made."""
        return not self._state.over and (self._branched or not self._listed)

    def _set(self, setting: str, option: int) -> None:
        if setting == "source":
            if programme := from_source(option, self._room.progress):
                self.show(programme)
        elif setting == "problem":
            self.show(replace(self._programme, place=option))
        else:
            super()._set(setting, option)
            self._problem = None
            self._posed_at, self._branched, self._valued = -1, False, False
            self._shown = set(range(self._game.rules.players))

    def _turn(self, by: int) -> None:
        self.show(replace(self._programme, place=self._programme.place + by))

    def _lead_up_to(self, problem: Problem) -> None:
        self._load(problem.round, problem.title)
        states = [state for state in self._states[:-1] if problem.watch and state.phase is Phase.PLAY]
        if len(problem.round.finished_tricks) > _MOST_CARD_BY_CARD:
            states = [state for state in states if not state.trick]
        self._states = [*states, problem.round, *problem.line]
        self._pose(problem, len(states))

    def _pose(self, problem: Problem, at: int) -> None:
        self._problem, self._posed_at = problem, at
        self._answered = self._valued = False
        self._tried = None
        self._shown = set(range(problem.round.rules.players)) if problem.all_open else {problem.seat}

    def _go_on(self, state: Round) -> bool:
        """Say whether this is a new branch."""
        if strays := self._states[self._at + 1 : self._at + 2] != [state]:
            self._states, self._branched = [*self._states[: self._at + 1], state], True
        self._at += 1
        return strays

    def _next(self) -> None:
        if (problem := self._asking) and not self._answered:
            self._answered, self._tried = True, None
            if problem.line:
                self._states, self._branched = [*self._states[: self._at + 1], *problem.line], False
        elif self._at + 1 < len(self._states):
            self._at += 1
        elif self._plays_on:
            perfect = self._problem and self._problem.best_defence
            self._go_on(self._state.play(perfect_move(self._state) if perfect else club_move(self._state)))
        else:
            self._turn(1)

    def _back(self) -> None:
        if self._asking and self._answered:
            self._answered = False
        elif self._at:
            self._at -= 1
        else:
            self._turn(-1)

    def _question(self, scene: Scene, problem: Problem) -> Scene:
        marks: dict[Choice, Tone] = {}
        notes = tuple(map(Note, problem.given))
        if self._answered:
            marks = {part: "right" for answer in problem.answers for part in each(answer)}
            notes = (
                Note(problem.answer, "right"),
                *(Note(why) for why in problem.reasons if why.key not in _FOR_PAPER),
            )
        if self._tried is not None and problem.ask:
            verdict = self._verdict(problem, self._tried)
            marks, notes = marks | dict.fromkeys(each(self._tried), verdict.tone), (verdict,)
        scene = replace(
            scene,
            view=replace(problem.view, scores=scene.view.scores),
            prompt=problem.prompt,
            ask=problem.ask or scene.ask,
            to_move=scene.to_move and not problem.ask,
            held=scene.held and not problem.view.trick,
            notes=notes,
            marks=marks,
        )
        return replace(scene, **problem.look)

    def _verdict(self, problem: Problem, choice: Choice) -> Note:
        if choice in problem.answers:
            return Note(Message("classroom.demo.right", reasons=problem.reasons[:1]), "right")
        return Note(problem.why_not(choice) or Message("classroom.demo.wrong"), "wrong")

    def _values(self) -> Values | None:
        state, problem = self._state, self._asking
        if not self._valued or state.over or state.turn not in self._shown:
            return None
        return (problem and problem.proven) or values_of(state, face_up=len(self._shown) == state.rules.players)

    def _actions(self) -> tuple[Action, ...]:
        rules, held_back = self._state.rules, self._asking and not self._answered
        more, another = self._at + 1 < len(self._states) or self._plays_on, self._programme.has_more
        can_go_on = bool(held_back or more or another)
        return (
            Action("next", _label("answer" if held_back else "next"), main=can_go_on, enabled=can_go_on),
            action("back", enabled=bool(self._at or self._programme.place or (self._asking and self._answered))),
            *([Action("skip", _label("skip"), enabled=another)] if self._listed else []),
            Action("ask", _label("ask"), enabled=not self._asking and (self._listed or not self._state.over)),
            Action("values", _label("values"), on=self._valued),
            action("restart"),
            Action("hands", _label("hands"), on=len(self._shown) == rules.players),
            *(Action(f"hand:{seat}", rules.seat_name(seat), on=seat in self._shown) for seat in range(rules.players)),
        )

    def _form(self) -> tuple[Setting, ...]:
        return (
            *self._programme.form(),
            *(setting for setting in super()._form() if setting.name in ("board", "round")),
        )


def _label(name: str) -> Message:
    return Message(f"classroom.action.{name}")
