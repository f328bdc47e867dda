"""One puzzle at the table, from the first card to the explanation."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hokm_tutor.activities.puzzles.exploring import Exploring, LookingBack, line_felt
from hokm_tutor.course.judging import Verdict
from hokm_tutor.course.puzzles import explanation
from hokm_tutor.course.puzzles.files import puzzle_file
from hokm_tutor.course.puzzles.lines import HiddenLine, Line, within_budget
from hokm_tutor.course.puzzles.moments import best_card, next_card
from hokm_tutor.course.puzzles.puzzle import Puzzle, judge_at
from hokm_tutor.game.cards import Card
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Action, Activity, Choice, Note, Panel, Scene, Tone, Turn, Wait
from hokm_tutor.table.timeline import Timeline


class Solving(Activity):
    """Records one result: a miss at the first wrong card or on asking for the answer, or else a success at the end."""

    _hints: int  # steps taken for the card in hand
    _revealing: bool
    _slip: tuple[int, Verdict] | None  # the first wrong card of this try, and where it was played
    _praise: Verdict | None

    def __init__(self, puzzle: Puzzle, progress: Progress | None, moved: Callable[[], object] = lambda: None) -> None:
        self.puzzle, self._progress, self._moved = puzzle, progress, moved
        self.result: bool | None = None  # as recorded
        self._steps = Timeline([puzzle.start()])
        self._hinted = self._showing_rule = False
        self._first_wrong: Card | None = None
        self._aside: Activity | None = None
        self._go_to(0)

    @property
    def _line(self) -> Line:
        return self._steps.now

    @property
    def finished(self) -> bool:
        """A right line has been played, or shown, to its end."""
        return self._line.ended and self._slip is None

    @property
    def is_aside(self) -> bool:
        """The learner is looking back or exploring."""
        return self._aside is not None

    @within_budget()
    def scene(self) -> Scene:
        line, steps = self._line, self._steps
        # The text to send has no hidden hand in it, but its stand-ins would be taken for the real ones.
        save = (lambda _: puzzle_file(self.puzzle)) if self.finished or self.puzzle.kind == "open" else None
        if self._aside:
            return replace(self._aside.scene(), save=save).framed(title=self.puzzle.heading)
        to_move = line.learners_turn and not self._revealing
        panel = Panel(
            title=self.puzzle.heading,
            prompt=self._prompt(),
            notes=self._closing_notes() if self.finished else self._notes(),
            actions=self._actions(to_move),
        )
        felt = line_felt(line, Turn(self._choose) if to_move else None, self._marks(), held=steps.held)
        return Scene(panel, felt, None if line.ended or to_move or steps.held else Wait(self._step), save)

    @within_budget()
    def _choose(self, choice: Choice) -> None:
        line, at = self._line, self._steps.at
        verdict = judge_at(line, self.puzzle.kind)(choice)
        card = Card(str(verdict.choice))
        if self._slip is None and not verdict.right:
            self._slip, self._first_wrong = (at, verdict), self._first_wrong if at else card
            self._record(right=False)
        self._praise = verdict if self._slip is None and len(line.right) < len(line.cards) else None
        self._play(card)

    @within_budget()
    def _step(self) -> None:
        self._play(next_card(self._line))

    def _give_hint(self) -> None:
        self._hints, self._hinted = self._hints + 1, True

    def _turn_rule(self) -> None:
        self._showing_rule = not self._showing_rule

    def _take_back(self, *, revealing: bool) -> None:
        self._go_to(self._slip[0] if self._slip else self._steps.at)
        self._revealing = revealing
        self._record(right=False)
        self._moved()

    def _look_back(self) -> None:
        self._aside = LookingBack(self.puzzle.round, self._come_back)

    def _explore(self) -> None:
        self._aside = Exploring(self._steps.states[0], self._come_back)

    def _come_back(self) -> None:
        self._aside = None

    def _go_to(self, at: int) -> None:
        self._steps.go_to(at, cleared=True)
        self._hints, self._revealing = 0, False
        self._slip = self._praise = None

    def _play(self, card: Card) -> None:
        self._steps.play(self._line.after(card))
        self._hints = 0
        if self.finished:
            self._record(right=True)
        self._moved()

    def _record(self, *, right: bool) -> None:
        if self.result is None:
            self.result = right
            if self._progress:
                topic = next(iter(self.puzzle.themes), "")
                self._progress.record(self.puzzle.id, right=right, hinted=self._hinted, topic=topic)

    def _prompt(self) -> Message:
        line, state = self._line, self._line.round
        if line.ended:
            return explanation.outcome(line)
        if line.learners_turn and state.turn != line.seat and not self._revealing:
            return Message(
                "puzzles.task.for_partner", task=explanation.task(line), seat=state.rules.seat_name(state.turn)
            )
        return explanation.task(line)

    def _notes(self) -> tuple[Note, ...]:
        line, notes = self._line, list[Note]()
        verdict = self._slip[1] if self._slip else self._praise
        if self._hints and not self._slip:
            notes.append(Note(explanation.hint(line, self._hints), "hint"))
        elif verdict and verdict.why:
            notes.append(Note(verdict.why, verdict.tone))
        if not self._steps.at:
            notes += map(Note, explanation.conditions(self.puzzle.kind, line))
        if self._showing_rule:
            notes.append(Note(Message("puzzles.about.rule")))
        return tuple(notes)

    def _closing_notes(self) -> tuple[Note, ...]:
        played = "puzzles.verdict.solved" if self._line.reached else "puzzles.verdict.unlucky"
        verdict = Note(Message("puzzles.verdict.shown")) if self._revealing else Note(Message(played), "right")
        told = explanation.explain(self._line, self._first_wrong)
        return verdict, *map(Note, told)

    def _marks(self) -> dict[Choice, Tone]:
        if self._slip:
            return {self._slip[1].choice: "wrong"}
        return {best_card(self._line): "hint"} if self._hints == explanation.HINT_STEPS else {}

    def _actions(self, to_move: bool) -> tuple[Action, ...]:
        line, onward = self._line, self._steps.held and not self._line.ended
        if self.finished:
            restart = Action(Message("table.action.restart"), partial(self._go_to, 0))
            return Action(Message("puzzles.action.explore"), self._explore), restart
        actions = [Action(Message("table.action.next_trick"), self._steps.clear, main=onward, enabled=onward)]
        if self._slip:
            actions.append(
                Action(Message("table.action.retry"), partial(self._take_back, revealing=False), main=line.ended)
            )
        else:
            more = to_move and self._hints < explanation.HINT_STEPS
            actions.append(Action(Message("table.action.hint"), self._give_hint, enabled=more))
        if isinstance(line, HiddenLine) and self.puzzle.round.finished_tricks:
            actions.append(Action(Message("puzzles.action.past"), self._look_back))
        if isinstance(line, HiddenLine) and line.round.rules.players == 4:
            actions.append(Action(Message("puzzles.action.rule"), self._turn_rule))
        reveal = partial(self._take_back, revealing=True)
        return *actions, Action(Message("puzzles.action.reveal"), reveal, enabled=not self._revealing)
