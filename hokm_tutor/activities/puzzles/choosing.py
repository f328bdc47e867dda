"""The puzzle page: one puzzle at a time, with the filters that choose the next and a box for one that was sent."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from hokm_tutor.activities.puzzles.master_page import MasterPage
from hokm_tutor.activities.puzzles.solving import Solving
from hokm_tutor.course.masters.files import master_code
from hokm_tutor.course.puzzles.aims import KINDS, kind_name
from hokm_tutor.course.puzzles.collection import (
    MOST_IN_A_SET,
    PuzzleSet,
    daily_puzzle,
    find_puzzle,
    keep_received,
    learners_level,
    own_sets,
    puzzles,
    read_folder,
    read_text,
    received_folder,
)
from hokm_tutor.course.puzzles.difficulty import LEVELS
from hokm_tutor.course.puzzles.puzzle import ID_PREFIX, Puzzle
from hokm_tutor.game.notation.pasting import pasted_lines
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import HokmError, Message, key_for, quote
from hokm_tutor.players.ideas.themes import THEMES, theme_name
from hokm_tutor.table.fields import Field, Inbox, Setting, TextField
from hokm_tutor.table.scene import Action, Activity, Note, Panel, Scene

FILTERS: dict[str, tuple[object, ...]] = {"theme": tuple(THEMES), "kind": KINDS, "level": LEVELS, "players": (4, 3, 2)}
WISHES = ("set", *FILTERS, "code")  # what a link may ask for
_MASTERS = "masters"
_SETS = ("collection", "daily", "missed", _MASTERS)
# The setting that holds the code of a puzzle that was asked for, until it is finished or left; or else `_MASTERS`.
_PLACE = "puzzle"


class PuzzlePage(Activity):
    def __init__(self, progress: Progress, *, folder: Path | None = None, players: int = 4) -> None:
        self._progress, self._players = progress, players
        self._sets: list[str | Path] = list(dict.fromkeys([*_SETS, *([folder] if folder else []), *own_sets()]))
        self._set = folder or _SETS[0]
        self._filters: dict[str, object] = {}
        self._loaded: dict[Path, PuzzleSet] = {}
        self._seen: list[str] = []  # at this sitting, the latest last
        self._sent: list[Puzzle] = []  # the rest of the text that was opened last
        self._texts_taken = 0
        self._miss_kept = False
        self._table: Solving | None = None
        self._masters: MasterPage | None = None  # in place of a puzzle, while that is the set
        self._level = LEVELS[0]
        self._notes: tuple[Note, ...] = ()

    def begin(self, wishes: dict[str, str], *, forgiving: bool = False) -> None:
        """Open the first puzzle, by a `code`, a `set` or any filters. A forgiving page shows a refusal and goes on."""
        for name, wish in wishes.items():
            try:
                self._grant(name, wish)
            except HokmError as error:
                if not forgiving:
                    raise
                self._notes += (Note(error.message, "wrong"),)
        if not wishes and self._set == _SETS[0] and (code := self._progress.setting(_PLACE)):
            with suppress(HokmError):  # its file may have gone since
                self._resume(code)
        if self._table is None and self._masters is None:
            self._move_on()

    def _resume(self, place: str) -> None:
        if place == _MASTERS:
            self._open_masters()
        else:
            self._show(find_puzzle(place))

    def scene(self) -> Scene:
        entry = TextField(Message("puzzles.form.code"), self._open_code)
        if self._masters:
            scene = self._masters.scene()
            panel = replace(scene.panel, fields=(self._set_choice(), *scene.panel.fields, entry))
            return replace(scene, panel=panel).framed(first_notes=self._notes)
        if (table := self._table) is None:
            none_missed = self._set == "missed" and not self._filters
            scene = Scene(Panel(prompt=Message("puzzles.set.none_missed" if none_missed else "puzzles.set.none")))
        elif table.is_aside:
            scene = table.scene()
        elif table.finished:
            scene = table.scene().framed(
                first_actions=[Action(Message("puzzles.action.another"), self._next, main=True)]
            )
        else:
            scene = table.scene().framed(actions=[Action(Message("puzzles.action.skip"), self._next)])
        faults = self._loaded[self._set].faults if isinstance(self._set, Path) and self._set in self._loaded else ()
        fields: tuple[Field, ...] = (
            *self._form(),
            entry,
            Inbox(self.open, Message("puzzles.form.paste"), self._texts_taken),
        )
        return scene.framed(first_notes=self._notes, notes=(Note(fault, "wrong") for fault in faults), fields=fields)

    def _next(self) -> None:
        self._notes = ()
        if self._sent:
            self._take_up(self._sent.pop(0))
        else:
            self._change(_SETS[0] if self._set == "daily" else self._set, self._filters)

    def _open_code(self, line: str) -> None:
        if code := master_code(line := " ".join(pasted_lines(line))):
            self._open_masters(code)
            self._keep_place(_MASTERS)
        else:
            self._take_up(self._find(line))
        self._notes = ()

    def open(self, text: str | bytes) -> None:
        words = " ".join(pasted_lines(text)).split()
        if not words:
            raise HokmError("puzzles.refusal.empty")
        if len(words) == 1:  # a code or a link
            self._open_code(words[0])
        else:
            arrived = read_text(text)
            self._take_up(arrived[0])
            self._sent, self._notes = arrived[1:], ()
            if self._keep(arrived):
                self._notes = (Note(Message("puzzles.set.kept", count=len(arrived))),)
        self._texts_taken += 1

    def _open_masters(self, code: str | None = None) -> None:
        grade = self._filters.pop("level", None)
        self._set, self._filters, self._table = _MASTERS, {}, None
        self._masters = MasterPage(self._progress, code, grade if isinstance(grade, int) else None, self._drop_notes)

    def _drop_notes(self) -> None:
        self._notes = ()

    def _find(self, code: str) -> Puzzle:
        return find_puzzle(code, among=self._candidates() if self._is_outside() else ())

    def _is_outside(self) -> bool:
        """Whether the set is a folder that no other page would look in."""
        return isinstance(self._set, Path) and self._set not in own_sets()

    def _take_up(self, puzzle: Puzzle) -> None:
        self._show(puzzle)
        self._keep_place(puzzle.code)

    def _keep_place(self, code: str) -> None:
        if (self._progress.setting(_PLACE) or "") != code:
            self._progress.remember(_PLACE, code)

    def _keep(self, arrived: Sequence[Puzzle]) -> bool:
        """A puzzle that cannot be stored can still be solved."""
        try:
            keep_received(arrived)
        except HokmError as error:
            self._notes += (Note(Message("puzzles.set.not_kept", cause=error.message), "wrong"),)
            return False
        self._sets = list(dict.fromkeys([*self._sets, *own_sets()]))
        self._loaded.pop(received_folder(), None)
        return True

    def _follow(self) -> None:
        """After each card: keep a miss where the review will find it, and let go of a puzzle that is done."""
        table, self._notes = self._table, ()
        assert table
        if table.result is False and not self._miss_kept and self._is_outside():
            self._miss_kept = self._keep([table.puzzle])
        if table.finished and self._progress.setting(_PLACE) == table.puzzle.code:
            self._keep_place(self._sent[0].code if self._sent else "")

    def _grant(self, name: str, wish: str) -> None:
        if name == "code" and (deal := master_code(wish)):
            self._open_masters(deal)
            return
        if name == "code":
            self._begin_row([self._find(code) for code in wish.split(",")[:MOST_IN_A_SET]])
            return
        options = self._sets if name == "set" else FILTERS[name]
        named = {option.name if isinstance(option, Path) else str(option): option for option in reversed(options)}
        if wish not in named:
            raise HokmError("puzzles.refusal.unknown_word", word=quote(wish), known=tuple(reversed(named)))
        if name == "set":
            self._set = next(option for option in self._sets if option is named[wish])
        else:
            self._filters[name] = named[wish]

    def _begin_row(self, row: list[Puzzle]) -> None:
        """A link may name several. It leads on from where the learner left them, so a reload loses nothing."""
        tried, solved = {name for name, *_ in self._progress.tries()}, self._progress.solved()
        left = [one for one in row if one.id not in tried] or [one for one in row if one.id not in solved] or row
        self._show(left[0])
        self._sent = left[1:]

    def _change(self, which: str | Path, filters: dict[str, object]) -> None:
        self._set, self._filters, self._sent, self._notes = which, filters, [], ()
        self._move_on()
        self._keep_place(_MASTERS if self._masters else "")

    def _change_set(self, which: str | Path) -> None:
        self._loaded.clear()  # the folder may have changed
        self._change(which, {})

    def _change_filter(self, name: str, wanted: object) -> None:
        filters = {key: value for key, value in (self._filters | {name: wanted}).items() if value is not None}
        self._change(_SETS[0] if self._set == "daily" else self._set, filters)

    def _move_on(self) -> None:
        """Take a puzzle not yet seen at this sitting: unsolved first, then by level and table, or in set order."""
        if self._set == _MASTERS:
            self._open_masters()
            return
        tries, fitting = self._progress.tries(), list(filter(self._fits, self._candidates()))
        tried = {name for name, right, _ in tries if right or self._set == "collection"}
        self._level = level = learners_level(tries)
        theme = self._filters.get("theme")

        def order(puzzle: Puzzle) -> tuple[int, ...]:
            seen = self._seen.index(puzzle.id) if puzzle.id in self._seen else -1
            if self._set != "collection":
                return seen, puzzle.id in tried
            misfits = abs(puzzle.level - level), puzzle.players != self._players, theme not in (None, puzzle.themes[0])
            return seen, puzzle.id in tried, *misfits

        self._table = self._masters = None
        if fitting:
            self._show(min(fitting, key=order))

    def _show(self, puzzle: Puzzle) -> None:
        self._table = Solving(puzzle, self._progress, self._follow)
        self._set, self._masters = _SETS[0] if self._set == _MASTERS else self._set, None
        self._miss_kept = False
        self._seen = [*(name for name in self._seen if name != puzzle.id), puzzle.id]
        self._level = learners_level(self._progress.tries())

    def _candidates(self) -> tuple[Puzzle, ...]:
        if isinstance(self._set, Path):
            if self._set not in self._loaded:
                self._loaded[self._set] = _read_set(self._set)
            return self._loaded[self._set].puzzles
        if self._set == "missed":
            return tuple(self._missed())
        return (daily_puzzle(),) if self._set == "daily" else puzzles()

    def _missed(self) -> Iterator[Puzzle]:
        for name, right in {name: right for name, right, _ in self._progress.tries()}.items():
            if name.startswith(ID_PREFIX) and not right:
                with suppress(HokmError):  # its file may have gone since
                    yield find_puzzle(name)

    def _fits(self, puzzle: Puzzle) -> bool:
        has = {"theme": puzzle.themes, "kind": [puzzle.kind], "level": [puzzle.level], "players": [puzzle.players]}
        return all(wanted in has[name] for name, wanted in self._filters.items())

    def _set_choice(self) -> Setting[Any]:
        sets = {which: _set_name(which) for which in self._sets}
        return Setting("set", Message("puzzles.form.set"), sets, self._set, self._change_set)

    def _form(self) -> Iterator[Setting[Any]]:
        yield self._set_choice()
        labels: dict[object, object] = {theme: theme_name(theme) for theme in THEMES}
        labels |= {kind: kind_name(kind) for kind in KINDS}
        for name, options in FILTERS.items():
            mine = name == "level" and self._set == _SETS[0]
            anything = Message("puzzles.form.mine" if mine else "puzzles.form.any", level=self._level)
            named = {None: anything, **{option: labels.get(option, option) for option in options}}
            change = partial(self._change_filter, name)
            yield Setting(
                name, Message(key_for("puzzles.form.*", name, FILTERS)), named, self._filters.get(name), change
            )


def _set_name(which: str | Path) -> Message:
    if which == received_folder():
        return Message("puzzles.set.received")
    if isinstance(which, Path):
        return Message("puzzles.set.folder", name=quote(which.name))
    return Message(key_for("puzzles.set.*", which, _SETS))


def _read_set(folder: Path) -> PuzzleSet:
    try:
        return read_folder(folder)
    except HokmError as error:
        return PuzzleSet((), (error.message,))
