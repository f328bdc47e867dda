"""One puzzle at the table, from the first card to the explanation."""

from dataclasses import replace

from hokm_tutor.course.puzzles import explanation
from hokm_tutor.course.puzzles.exploring import ExploreTable, PastTable, button, legal_card, line_scene
from hokm_tutor.course.puzzles.files import puzzle_file
from hokm_tutor.course.puzzles.lines import HiddenLine, Line, OddsLine, within_budget
from hokm_tutor.course.puzzles.moments import best_card, next_card
from hokm_tutor.course.puzzles.puzzle import Puzzle
from hokm_tutor.course.scene import Action, Choice, Note, Scene, Session, Tone, action
from hokm_tutor.game.cards import Card
from hokm_tutor.game.round import Round
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import HokmError, Message


class PuzzleTable(Session):
    """Records one result: a miss at the first wrong card or on asking for the answer, or else a success at the end."""

    _line: Line
    _hints: int  # steps taken for the card in hand
    _revealing: bool
    _slip: tuple[Line, Card] | None  # the first wrong card of this try, and where it was played
    _praised: Card | None

    def __init__(self, puzzle: Puzzle, progress: Progress | None) -> None:
        self.puzzle, self._progress = puzzle, progress
        self.result: bool | None = None  # as recorded
        self._start = puzzle.start()
        self._hinted = self._showing_rule = False
        self._first_wrong: Card | None = None
        self._aside: Session | None = None
        self._go_to(self._start)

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
        if self._aside:
            return replace(self._aside.scene(), title=self.puzzle.heading)
        line = self._line
        to_move = line.learners_turn and not self._revealing
        return line_scene(
            line,
            face_up=line.ended,
            title=self.puzzle.heading,
            prompt=self._prompt(),
            notes=self._closing_notes() if self.finished else self._notes(),
            marks=self._marks(),
            to_move=to_move,
            held=self._held,
            waiting=not (line.ended or to_move or self._held),
            actions=self._actions(to_move),
        )

    @within_budget()
    def choose(self, choice: Choice) -> None:
        if self._aside:
            self._aside.choose(choice)
            return
        line = self._line
        if not line.learners_turn or self._revealing:
            raise HokmError("table.not_your_turn")
        card = legal_card(choice, line.round, line.cards)
        if self._slip is None and card not in line.right:
            self._slip = line, card
            self._first_wrong = card if line is self._start else self._first_wrong
            self._record(right=False)
        self._praised = card if self._slip is None and len(line.right) < len(line.cards) else None
        self._play(card)

    @within_budget()
    def step(self) -> None:
        self._play(next_card(self._line))

    def press(self, name: str) -> None:
        if self._aside:
            self._aside.press(name)
        elif name == "next_trick":
            self._held = False
        elif name == "hint":
            self._hints, self._hinted = self._hints + 1, True
        elif name == "rule":
            self._showing_rule = not self._showing_rule
        elif name == "restart":
            self._go_to(self._start)
        elif name in ("retry", "reveal"):
            self._go_to(self._slip[0] if self._slip else self._line)
            self._revealing = name == "reveal"
            self._record(right=False)
        elif name == "past":
            self._aside = PastTable(self.puzzle.round, self._come_back)
        elif name == "explore":
            self._aside = ExploreTable(self._start, self._come_back)

    def game(self) -> Round | None:
        return self.puzzle.round if self.finished or self.puzzle.kind == "open" else None

    def file(self) -> tuple[str, str]:
        return puzzle_file(self.puzzle)

    def _come_back(self) -> None:
        self._aside = None

    def _go_to(self, line: Line) -> None:
        self._line, self._hints = line, 0
        self._held = self._revealing = False
        self._slip = self._praised = None

    def _play(self, card: Card) -> None:
        self._line, self._hints = self._line.after(card), 0
        self._held = not self._line.round.trick
        if self.finished:
            self._record(right=True)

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
        if self._slip:
            notes.append(Note(self._why_wrong(*self._slip), "wrong"))
        elif self._hints:
            notes.append(Note(explanation.hint(line, self._hints), "hint"))
        elif self._praised:
            notes.append(Note(Message("puzzles.verdict.right", card=self._praised), "right"))
        if line is self._start:
            notes += map(Note, explanation.conditions(self.puzzle.kind, line))
        if self._showing_rule:
            notes.append(Note(Message("puzzles.about.rule")))
        return tuple(notes)

    def _why_wrong(self, line: Line, card: Card) -> Message:
        if not isinstance(line, OddsLine):
            return Message(f"puzzles.verdict.wrong_{self.puzzle.kind}", card=card)
        key = "wrong_odds" if line is self._start else "bettered"
        return Message(f"puzzles.verdict.{key}", card=card, chance=float(line.chance(card)))

    def _closing_notes(self) -> tuple[Note, ...]:
        verdict = "shown" if self._revealing else "solved" if self._line.reached else "unlucky"
        told = explanation.explain(self._line, self._first_wrong)
        return Note(Message(f"puzzles.verdict.{verdict}"), "plain" if self._revealing else "right"), *map(Note, told)

    def _marks(self) -> dict[Choice, Tone]:
        if self._slip:
            return {self._slip[1]: "wrong"}
        return {best_card(self._line): "hint"} if self._hints == explanation.HINT_STEPS else {}

    def _actions(self, to_move: bool) -> tuple[Action, ...]:
        line = self._line
        if self.finished:
            return button("explore"), action("restart")
        actions = [action("next_trick", main=self._held and not line.ended, enabled=self._held and not line.ended)]
        if self._slip:
            actions.append(action("retry", main=line.ended))
        else:
            actions.append(action("hint", enabled=to_move and self._hints < explanation.HINT_STEPS))
        if isinstance(line, HiddenLine):
            actions += [button("past")] if self.puzzle.round.finished_tricks else []
            actions += [button("rule")] if line.round.rules.players == 4 else []
        return *actions, button("reveal", enabled=not self._revealing)
