"""The editor: lay out or paste a position, play up to the moment of the puzzle, see each card's value, and save."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.activities.puzzles.layout import Layout
from hokm_tutor.activities.puzzles.sending import SendingPanel
from hokm_tutor.activities.puzzles.solving import Solving
from hokm_tutor.analysis.solver import solve
from hokm_tutor.course.puzzles import explanation
from hokm_tutor.course.puzzles.aims import AIMS, KINDS, aim_name, kind_name
from hokm_tutor.course.puzzles.collection import as_shipped
from hokm_tutor.course.puzzles.files import puzzle_file, read_sheets
from hokm_tutor.course.puzzles.lines import Line, OddsLine
from hokm_tutor.course.puzzles.puzzle import Puzzle, prove, puzzle_of
from hokm_tutor.course.puzzles.veiling import veiled
from hokm_tutor.game.cards import Card
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.spelling import parse_card
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players.ideas.themes import theme_name
from hokm_tutor.table.fields import Inbox, Setting
from hokm_tutor.table.playing import legal_move
from hokm_tutor.table.saving import savable
from hokm_tutor.table.scene import Action, Activity, Ask, Choice, Felt, Look, Note, Panel, Scene, Tone, Turn
from hokm_tutor.table.timeline import ends_a_trick

_MOST_PLAYED_OUT = 8  # cards a hand: a kot is proven in a few tricks, but counting them all would take seconds


class _Work(NamedTuple):
    """What was in the editor before something took its place."""

    layout: Layout
    round: Round | None
    rounds: tuple[Round, ...]
    kind: str
    aim: str
    title: str


class Editor(Activity):
    """It lays out cards until it has a round, and from then on plays cards in that round."""

    _puzzle: Puzzle | None

    def __init__(self, rules: Rules, folder: Path) -> None:
        self._folder = folder
        self._layout, self._giving = Layout.empty(rules), 0
        self._kind, self._aim, self._title = KINDS[0], next(iter(AIMS)), ""
        self._rounds: tuple[Round, ...] = ()  # of a match that was opened
        self._earlier: list[_Work] = []  # the latest last
        self._trying: Solving | None = None
        self._sending: SendingPanel | None = None
        self._stand_at(None)

    def scene(self) -> Scene:
        if self._sending:
            return self._sending.scene()
        if self._trying:
            scene = self._trying.scene()
            back = Action(Message("puzzles.action.to_editor"), partial(self._come_back, self._title))
            return scene if self._trying.is_aside else scene.framed(actions=[back])
        kinds = {kind: kind_name(kind) for kind in KINDS}
        aims = {aim: aim_name(aim) for aim in AIMS}
        question = (
            Setting("kind", Message("puzzles.form.kind"), kinds, self._kind, partial(self._ask, aim=self._aim)),
            Setting("aim", Message("puzzles.form.aim"), aims, self._aim, partial(self._ask, self._kind)),
        )
        scene = self._playing(self._round, question) if self._round else self._laying_out(question)
        bring_back = Action(Message("puzzles.action.bring_back"), self._bring_back)
        return scene.framed(actions=[bring_back] if self._earlier else [], fields=[Inbox(self.open)])

    def _play(self, state: Round, choice: Choice) -> None:
        self._stand_at(state.play(legal_move(state.view(state.turn), choice)))

    def _give(self, choice: Choice) -> None:
        self._layout = self._layout.toggled(parse_card(str(choice)), self._giving)

    def _give_to(self, seat: int) -> None:
        self._giving = seat

    def _clear(self) -> None:
        self._put_aside()
        self._layout, self._title = replace(self._layout, hands=Layout.empty(self._layout.rules).hands), ""

    def _lay_out(self) -> None:
        if self._round and self._round.history:
            self._put_aside()
        self._rounds = ()
        self._stand_at(None)

    def _try(self) -> None:
        assert self._puzzle
        self._trying = Solving(self._puzzle, None)

    def _send(self) -> None:
        assert self._puzzle
        self._sending = SendingPanel(self._puzzle, self._folder, self._come_back)

    def open(self, text: str | bytes) -> None:
        sheet = next(read_sheets(text))
        if sheet.round.phase not in (Phase.PLAY, Phase.OVER):
            raise HokmError("puzzles.refusal.not_in_play")
        self._put_aside()
        self._rounds = sheet.rounds if len(sheet.rounds) > 1 else ()
        self._kind, self._aim, self._title = sheet.kind or self._kind, sheet.aim or self._aim, sheet.title
        self._begin_at(sheet.round)

    def _come_back(self, title: str) -> None:
        self._sending, self._trying, self._title = None, None, title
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

    def _ask(self, kind: str, aim: str) -> None:
        self._kind, self._aim = kind, aim
        if self._round:
            self._check(self._round)

    def _change(self, layout: Layout) -> None:
        if sum(map(len, layout.hands)) < sum(map(len, self._layout.hands)):
            self._put_aside()
        self._layout, self._giving = layout, min(self._giving, layout.rules.players - 1)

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
            key = "puzzles.editor.themed" if puzzle.themes else "puzzles.editor.plain"
            themes = list(map(theme_name, puzzle.themes))
            verdict = Note(Message(key, level=puzzle.level, themes=themes), "right")
        self._notes = verdict, *map(Note, values)

    def _laying_out(self, question: tuple[Setting[str], ...]) -> Scene:
        layout, names = self._layout, self._layout.rules.seat_name
        seats = (
            Action(
                Message("puzzles.editor.seat", seat=names(seat), count=len(hand)),
                partial(self._give_to, seat),
                main=seat == self._giving,
                name=f"give:{seat}",
            )
            for seat, hand in enumerate(layout.hands)
        )
        panel = Panel(
            prompt=Message("puzzles.editor.give", seat=names(self._giving)),
            actions=(
                *seats,
                Action(Message("puzzles.action.check"), lambda: self._check(layout.round()), enabled=any(layout.hands)),
                Action(Message("puzzles.action.clear"), self._clear, enabled=any(layout.hands)),
            ),
            fields=(*question, *layout.form(self._change)),
        )
        turn = Turn(self._give, Ask("card", layout.rules.pack))
        return Scene(panel, Felt(layout.view(), turn, Look("off"), (), dict(enumerate(layout.hands))))

    def _playing(self, state: Round, question: tuple[Setting[str], ...]) -> Scene:
        prompt = Message("puzzles.editor.play", seat=state.rules.seat_name(state.turn))
        puzzle, unchecked = self._puzzle, not (self._notes or state.over)
        panel = Panel(
            prompt=Message("puzzles.editor.over") if state.over else prompt,
            notes=self._notes,
            actions=(
                Action(Message("puzzles.action.check"), partial(self._check, state), main=unchecked, enabled=unchecked),
                Action(Message("puzzles.action.keep"), self._send, main=bool(puzzle), enabled=bool(puzzle)),
                Action(Message("puzzles.action.try"), self._try, enabled=bool(puzzle)),
                Action(
                    Message("table.action.undo"),
                    lambda: self._stand_at(state.undo()),
                    main=state.over,
                    enabled=bool(state.history),
                ),
                Action(Message("puzzles.action.lay_out"), self._lay_out),
            ),
            fields=(*question, *self._which_round(state)),
        )
        turn, hands = None if state.over else Turn(partial(self._play, state)), dict(enumerate(state.hands))
        felt = Felt(state.view(0), turn, Look("off"), (), hands, self._marks, held=ends_a_trick(state))
        return Scene(panel, felt, save=(lambda _: puzzle_file(puzzle)) if puzzle else savable(state, felt))

    def _which_round(self, state: Round) -> list[Setting[int]]:
        if not (rounds := self._rounds):
            return []
        numbers, chosen = {at: at + 1 for at in range(len(rounds))}, [one.start for one in rounds].index(state.start)
        return [Setting("round", Message("puzzles.form.round"), numbers, chosen, lambda at: self._begin_at(rounds[at]))]


def _values(line: Line, kind: str) -> Iterator[Message]:
    if isinstance(line, OddsLine):
        yield from explanation.chances(line)
        return
    keys = {True: "puzzles.editor.open_works", False: "puzzles.editor.open_fails"}
    if kind != "open":
        keys = {True: "puzzles.editor.hidden_works", False: "puzzles.editor.hidden_fails"}
    for works, key in keys.items():
        if cards := [card for card in line.cards if (card in line.right) == works]:
            yield Message(key, cards=cards)
    if kind == "open" and len(line.round.hands[line.seat]) <= _MOST_PLAYED_OUT:
        by_tricks: dict[int, list[Card]] = {}
        for card, tricks in solve(line.round).items():
            by_tricks.setdefault(tricks, []).append(card)
        for tricks, cards in sorted(by_tricks.items(), reverse=True):
            yield Message("puzzles.editor.tricks", cards=cards, count=tricks)
