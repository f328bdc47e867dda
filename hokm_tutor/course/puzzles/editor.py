"""The editor: lay out or paste a position, play up to the moment of the puzzle, see each card's value, and save."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.analysis.solver import solve
from hokm_tutor.course.puzzles import explanation
from hokm_tutor.course.puzzles.aims import AIMS, KINDS
from hokm_tutor.course.puzzles.collection import as_shipped
from hokm_tutor.course.puzzles.exploring import button, legal_card
from hokm_tutor.course.puzzles.files import puzzle_file, read_sheets
from hokm_tutor.course.puzzles.layout import Layout
from hokm_tutor.course.puzzles.lines import Line, OddsLine
from hokm_tutor.course.puzzles.puzzle import Puzzle, prove, puzzle_of
from hokm_tutor.course.puzzles.sending import SendingPanel
from hokm_tutor.course.puzzles.solving import PuzzleTable
from hokm_tutor.course.puzzles.themes import theme_name
from hokm_tutor.course.puzzles.veiling import veiled
from hokm_tutor.course.scene import Action, Ask, Choice, Note, Scene, Session, Setting, Tone, action
from hokm_tutor.game.cards import Card
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.spelling import parse_card
from hokm_tutor.game.state import Phase
from hokm_tutor.game.trick import playable
from hokm_tutor.locales import HokmError, Message

_MOST_PLAYED_OUT = 8  # cards a hand: a kot is proven in a few tricks, but counting them all would take seconds


class _Work(NamedTuple):
    """What was in the editor before something took its place."""

    layout: Layout
    round: Round | None
    rounds: tuple[Round, ...]
    kind: str
    aim: str
    title: str


class Editor(Session):
    """It lays out cards until it has a round, and from then on plays cards in that round."""

    _puzzle: Puzzle | None

    def __init__(self, rules: Rules, folder: Path) -> None:
        self._folder = folder
        self._layout, self._giving = Layout.empty(rules), 0
        self._kind, self._aim, self._title = KINDS[0], next(iter(AIMS)), ""
        self._rounds: tuple[Round, ...] = ()  # of a match that was opened
        self._earlier: list[_Work] = []  # the latest last
        self._trying: PuzzleTable | None = None
        self._sending: SendingPanel | None = None
        self._stand_at(None)

    def scene(self) -> Scene:
        if self._sending:
            return self._sending.scene()
        if self._trying:
            scene = self._trying.scene()
            return scene if self._trying.is_aside else replace(scene, actions=(*scene.actions, button("to_editor")))
        scene = self._playing(self._round) if self._round else self._laying_out()
        question = (
            Setting("kind", Message("puzzles.form.kind"), _named("kind", KINDS), KINDS.index(self._kind)),
            Setting("aim", Message("puzzles.form.aim"), _named("aim", tuple(AIMS)), list(AIMS).index(self._aim)),
        )
        actions = (*scene.actions, button("bring_back")) if self._earlier else scene.actions
        return replace(scene, people=(), counting="off", actions=actions, form=(*question, *scene.form), paste=True)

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
        if self._sending:
            self._sending.press(name)
        elif name == "to_editor":
            self._trying = None
        elif self._trying:
            self._trying.press(name)
        elif name.startswith("set:"):
            _, setting, option = name.split(":")
            self._change(setting, int(option))
        elif name.startswith("give:"):
            self._giving = int(name.removeprefix("give:"))
        elif name == "bring_back":
            self._bring_back()
        elif name == "clear":
            self._put_aside()
            self._layout, self._title = replace(self._layout, hands=Layout.empty(self._layout.rules).hands), ""
        elif name == "check":
            self._check(self._round or self._layout.round())
        elif name == "lay_out":
            if self._round and self._round.history:
                self._put_aside()
            self._rounds = ()
            self._stand_at(None)
        elif name == "undo" and self._round:
            self._stand_at(self._round.undo())
        elif name == "try" and self._puzzle:
            self._trying = PuzzleTable(self._puzzle, None)
        elif name == "keep" and self._puzzle:
            self._sending = SendingPanel(self._puzzle, self._folder, self._come_back)

    def open(self, text: str | bytes) -> None:
        sheet = next(read_sheets(text))
        if sheet.round.phase not in (Phase.PLAY, Phase.OVER):
            raise HokmError("puzzles.refusal.not_in_play")
        self._put_aside()
        self._rounds = sheet.rounds if len(sheet.rounds) > 1 else ()
        self._kind, self._aim, self._title = sheet.kind or self._kind, sheet.aim or self._aim, sheet.title
        self._begin_at(sheet.round)

    def submit(self, line: str) -> None:
        assert self._sending
        self._sending.submit(line)

    def game(self) -> Round | None:
        return self._round

    def file(self) -> tuple[str, str] | None:
        if self._sending:
            return self._sending.file()
        return puzzle_file(self._puzzle) if self._puzzle else None

    def _come_back(self, title: str) -> None:
        self._sending, self._title = None, title
        self._puzzle = self._puzzle and replace(self._puzzle, title=title)

    def _put_aside(self, *, oldest: bool = False) -> None:
        work = _Work(self._layout, self._round, self._rounds, self._kind, self._aim, self._title)
        if any(work.layout.hands) and work not in self._earlier[-1:]:
            self._earlier.insert(0 if oldest else len(self._earlier), work)

    def _bring_back(self) -> None:
        """What is on the table now goes to the back of the row, so this loses nothing either."""
        work = self._earlier.pop()
        self._put_aside(oldest=True)
        self._layout, position, self._rounds, self._kind, self._aim, self._title = work
        self._giving = 0
        self._stand_at(None)
        if position:
            self._check(position)

    def _begin_at(self, position: Round) -> None:
        self._layout, self._giving = Layout.of(position), 0
        self._check(position)

    def _stand_at(self, position: Round | None) -> None:
        self._round = position
        self._puzzle = None
        self._notes: tuple[Note, ...] = ()
        self._marks: dict[Choice, Tone] = {}

    def _change(self, setting: str, option: int) -> None:
        if setting in ("kind", "aim"):
            self._kind = KINDS[option] if setting == "kind" else self._kind
            self._aim = list(AIMS)[option] if setting == "aim" else self._aim
            if self._round:
                self._check(self._round)
        elif setting == "round":
            self._begin_at(self._rounds[option])
        else:
            layout = self._layout.changed(setting, option)
            if sum(map(len, layout.hands)) < sum(map(len, self._layout.hands)):
                self._put_aside()
            self._layout = layout
            self._giving = min(self._giving, self._layout.rules.players - 1)

    def _check(self, position: Round) -> None:
        self._stand_at(position)
        if position.over:
            return
        values: list[Message] = []
        try:
            line = prove(veiled(position, self._kind), self._kind, self._aim)
            values = list(_values(line, self._kind))
            self._marks = {card: "right" if card in line.right else "wrong" for card in line.cards}
            self._puzzle = puzzle = as_shipped(puzzle_of(line, self._kind, self._title))
        except HokmError as error:
            verdict = Note(error.message, "wrong")
        else:
            key, themes = "themed" if puzzle.themes else "plain", list(map(theme_name, puzzle.themes))
            verdict = Note(Message(f"puzzles.editor.{key}", level=puzzle.level, themes=themes), "right")
        self._notes = verdict, *map(Note, values)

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
        whole, starts = self._puzzle is not None, [one.start for one in self._rounds]
        numbers = tuple(range(1, len(starts) + 1))
        which = [Setting("round", Message("puzzles.form.round"), numbers, starts.index(state.start))] if starts else []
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
                action("undo", main=state.over, enabled=bool(state.history)),
                button("lay_out"),
            ),
            form=tuple(which),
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
