"""The editor: lay out or paste a position, play up to the moment of the puzzle, see each card's value, and save."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hokm_tutor.analysis.solver import solve
from hokm_tutor.course.puzzles import explanation
from hokm_tutor.course.puzzles.aims import AIMS, KINDS
from hokm_tutor.course.puzzles.exploring import button, legal_card
from hokm_tutor.course.puzzles.files import read_sheets, write_puzzle
from hokm_tutor.course.puzzles.layout import Layout
from hokm_tutor.course.puzzles.lines import Line, OddsLine
from hokm_tutor.course.puzzles.puzzle import Puzzle, prove, puzzle_of
from hokm_tutor.course.puzzles.solving import PuzzleTable
from hokm_tutor.course.puzzles.themes import theme_name
from hokm_tutor.course.scene import Action, Ask, Choice, Note, Scene, Session, Setting, Tone, action
from hokm_tutor.game.cards import Card
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.spelling import parse_card
from hokm_tutor.game.state import Phase
from hokm_tutor.game.trick import playable
from hokm_tutor.locales import HokmError, Message, quote

_MOST_PLAYED_OUT = 8  # cards a hand: a kot is proven in a few tricks, but counting them all would take seconds


class Editor(Session):
    """It lays out cards until it has a round, and from then on plays cards in that round."""

    def __init__(self, rules: Rules, folder: Path) -> None:
        self._folder = folder
        self._layout, self._giving = Layout.empty(rules), 0
        self._kind, self._aim, self._title = KINDS[0], next(iter(AIMS)), ""
        self._trying: PuzzleTable | None = None
        self._stand_at(None)

    def scene(self) -> Scene:
        if self._trying:
            scene = self._trying.scene()
            return scene if self._trying.is_aside else replace(scene, actions=(*scene.actions, button("to_editor")))
        scene = self._playing(self._round) if self._round else self._laying_out()
        question = (
            Setting("kind", Message("puzzles.form.kind"), _named("kind", KINDS), KINDS.index(self._kind)),
            Setting("aim", Message("puzzles.form.aim"), _named("aim", tuple(AIMS)), list(AIMS).index(self._aim)),
        )
        return replace(scene, people=(), counting="off", form=(*question, *scene.form), paste=True)

    def choose(self, choice: Choice) -> None:
        if self._trying:
            self._trying.choose(choice)
        elif state := self._round:
            self._stand_at(state.play(legal_card(choice, state, playable(state.hands[state.turn], state.trick))))
        else:
            self._layout = self._layout.toggled(parse_card(str(choice)), self._giving)

    def step(self) -> None:
        if self._trying:
            self._trying.step()

    def press(self, name: str) -> None:
        if name == "to_editor":
            self._trying = None
        elif self._trying:
            self._trying.press(name)
        elif name.startswith("set:"):
            _, setting, option = name.split(":")
            self._change(setting, int(option))
        elif name.startswith("give:"):
            self._giving = int(name.removeprefix("give:"))
        elif name == "clear":
            self._layout, self._title = replace(self._layout, hands=Layout.empty(self._layout.rules).hands), ""
        elif name == "check":
            self._check(self._round or self._layout.round())
        elif name == "lay_out":
            self._stand_at(None)
        elif name == "undo" and self._round:
            self._stand_at(self._round.undo())
        elif name == "try" and self._puzzle:
            self._trying = PuzzleTable(self._puzzle, None)
        elif name == "keep" and self._puzzle:
            self._save(self._puzzle)

    def open(self, text: str | bytes) -> None:
        position, title, kind, aim, _ = next(read_sheets(text))
        if position.phase not in (Phase.PLAY, Phase.OVER):
            raise HokmError("puzzles.refusal.not_in_play")
        self._layout, self._giving = Layout.of(position), 0
        self._kind, self._aim, self._title = kind or self._kind, aim or self._aim, title
        self._check(position)

    def game(self) -> Round | None:
        return self._round

    def file(self) -> tuple[str, str] | None:
        return (f"{self._puzzle.code}.hokm", write_puzzle(self._puzzle)) if self._puzzle else None

    def _stand_at(self, position: Round | None) -> None:
        self._round = position
        self._puzzle: Puzzle | None = None
        self._notes: tuple[Note, ...] = ()
        self._marks: dict[Choice, Tone] = {}

    def _change(self, setting: str, option: int) -> None:
        if setting in ("kind", "aim"):
            self._kind = KINDS[option] if setting == "kind" else self._kind
            self._aim = list(AIMS)[option] if setting == "aim" else self._aim
            if self._round:
                self._check(self._round)
        else:
            self._layout = self._layout.changed(setting, option)
            self._giving = min(self._giving, self._layout.rules.players - 1)

    def _check(self, position: Round) -> None:
        self._stand_at(position)
        values: list[Message] = []
        try:
            line = prove(position, self._kind, self._aim)
            values = list(_values(line, self._kind))
            self._marks = {card: "right" if card in line.right else "wrong" for card in line.cards}
            self._puzzle = puzzle = puzzle_of(line, self._kind, self._title)
        except HokmError as error:
            verdict = Note(error.message, "wrong")
        else:
            key, themes = "themed" if puzzle.themes else "plain", list(map(theme_name, puzzle.themes))
            verdict = Note(Message(f"puzzles.editor.{key}", level=puzzle.level, themes=themes), "right")
        self._notes = verdict, *map(Note, values)

    def _save(self, puzzle: Puzzle) -> None:
        """The name is the code, so a file that is there already has this very position, and perhaps a typed title."""
        path = self._folder / f"{puzzle.code}.hokm"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError), path.open("x", encoding="utf-8") as file:
                file.write(write_puzzle(puzzle))
        except OSError as error:
            raise HokmError("puzzles.editor.not_saved", path=quote(path), cause=error.strerror or error) from None
        self._notes = Note(Message("puzzles.editor.saved", path=path, code=puzzle.code), "right"), *self._notes[1:]

    def _laying_out(self) -> Scene:
        layout, names = self._layout, self._layout.rules.seat_name
        seats = (
            Action(
                f"give:{seat}", Message("puzzles.editor.seat", seat=names(seat), count=len(hand)), seat == self._giving
            )
            for seat, hand in enumerate(layout.hands)
        )
        return Scene(
            view=layout.view(),
            open_hands=dict(enumerate(layout.hands)),
            prompt=Message("puzzles.editor.give", seat=names(self._giving)),
            ask=Ask("card", layout.rules.pack),
            actions=(*seats, *(button(name, enabled=any(layout.hands)) for name in ("check", "clear"))),
            form=layout.form(),
        )

    def _playing(self, state: Round) -> Scene:
        prompt = Message("puzzles.editor.play", seat=state.rules.seat_name(state.turn))
        whole = self._puzzle is not None
        return Scene(
            view=state.view(0),
            open_hands=dict(enumerate(state.hands)),
            prompt=Message("puzzles.editor.over") if state.over else prompt,
            notes=self._notes,
            marks=self._marks,
            to_move=not state.over,
            held=bool(state.history) and not state.trick,
            actions=(
                button("check", main=not (self._notes or state.over), enabled=not (self._notes or state.over)),
                button("keep", main=whole, enabled=whole),
                button("try", enabled=whole),
                action("undo", enabled=bool(state.history)),
                button("lay_out"),
            ),
        )


def _named(table: str, words: tuple[str, ...]) -> tuple[Message, ...]:
    return tuple(Message(f"puzzles.{table}.{word}") for word in words)


def _values(line: Line, kind: str) -> Iterator[Message]:
    if isinstance(line, OddsLine):
        yield from explanation.chances(line)
        return
    for works in (True, False):
        if cards := [card for card in line.cards if (card in line.right) == works]:
            yield Message(f"puzzles.editor.{kind}_{'works' if works else 'fails'}", cards=cards)
    if kind == "open" and len(line.round.hands[line.seat]) <= _MOST_PLAYED_OUT:
        by_tricks: dict[int, list[Card]] = {}
        for card, tricks in solve(line.round).items():
            by_tricks.setdefault(tricks, []).append(card)
        for tricks, cards in sorted(by_tricks.items(), reverse=True):
            yield Message("puzzles.editor.tricks", cards=cards, count=tricks)
