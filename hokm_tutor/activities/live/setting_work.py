"""The panel in which the teacher of a live class sets a lesson or some puzzles."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from hokm_tutor.course.classroom.problems import lesson_titles, pick_puzzles
from hokm_tutor.course.classroom.work import MOST_PUZZLES, SetWork, Work
from hokm_tutor.course.puzzles.collection import find_puzzle, own_sets, read_folder, read_text
from hokm_tutor.course.puzzles.difficulty import LEVELS
from hokm_tutor.course.puzzles.files import puzzle_files
from hokm_tutor.game.notation.decoding import file_bytes
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.players.ideas.themes import THEMES, theme_name
from hokm_tutor.table.fields import Field, Setting, TextField
from hokm_tutor.table.scene import Action, Activity, Note, Panel, Scene, Wait

_COUNTS = (3, 5, 10, 20)
_PICKED, _TYPED = "puzzle/picked", "puzzle/typed"  # no lesson can have such a name


class WorkPanel(Activity):
    """Its lists are made once, so that a choice means the same when it arrives as when it was made."""

    def __init__(self, work: SetWork, seed: int | str) -> None:
        self._work, self._seed = work, seed
        self._sources: dict[str | Path, object] = dict(lesson_titles().items())
        self._sources[_PICKED] = Message("classroom.source.puzzles")
        for folder in own_sets():
            with suppress(HokmError):  # the puzzle page says why a folder cannot be read
                if puzzle_files(folder):
                    self._sources[folder] = Message("board.work.folder", name=quote(folder.name))
        self._sources[_TYPED] = Message("board.work.by_code")
        self._chosen: dict[str, Any] = {"source": next(iter(self._sources)), "theme": None, "level": 1, "count": 5}
        self._unproven: list[Path] = []
        self._told: tuple[Note, ...] = ()

    def scene(self) -> Scene:
        if self._unproven:
            return Scene(Panel(prompt=Message("board.work.proving")), wait=Wait(self._prove, pause=0))
        actions = () if self._chosen["source"] == _TYPED else (Action(Message("board.work.set"), self._set, main=True),)
        return Scene(Panel(notes=self._told, actions=actions, fields=tuple(self._fields())))

    def _fields(self) -> Iterator[Field]:
        yield self._setting("source", Message("board.work.what"), self._sources)
        if self._chosen["source"] == _TYPED:
            yield TextField(Message("board.work.codes"), self._set_codes, Message("board.work.set"))
        elif self._chosen["source"] == _PICKED:
            anything = {None: Message("puzzles.form.any")}
            themes = {theme: theme_name(theme) for theme in THEMES}
            yield self._setting("theme", Message("puzzles.form.theme"), anything | themes)
            yield self._setting("level", Message("puzzles.form.level"), anything | {level: level for level in LEVELS})
            yield self._setting("count", Message("own.print.count"), {count: count for count in _COUNTS})

    def _setting(self, name: str, label: Message, options: dict[Any, Any]) -> Setting[Any]:
        return Setting(name, label, options, self._chosen[name], partial(self._choose, name))

    def _choose(self, name: str, option: object) -> None:
        self._chosen[name], self._told = option, ()

    def _set(self) -> None:
        source, theme, level = (self._chosen[name] for name in ("source", "theme", "level"))
        if isinstance(source, Path):
            self._unproven = [*puzzle_files(source)[:MOST_PUZZLES], source]
        elif source == _PICKED:
            taken = {code for work in self._work.all.values() for code in work.codes}
            row = pick_puzzles(self._seed, self._chosen["count"], theme=theme, level=level, but=taken)
            self._tell(self._work.set_puzzles(row, theme or "", level))
        else:
            self._tell(self._work.set_lesson(source))

    def _set_codes(self, line: str) -> None:
        if len(codes := re.findall(r"[^\s,،]+", line)) > MOST_PUZZLES:
            raise HokmError("board.work.how_many", most=MOST_PUZZLES, found=len(codes))
        row = [find_puzzle(code) for code in codes]
        self._tell(self._work.set_puzzles(row, row[0].code + "…" * (len(row) > 1) if row else ""))

    def _prove(self) -> None:
        """A file at a time, since a proof holds up the whole class. The folder comes last, and finds them proven."""
        path = self._unproven.pop(0)
        try:
            if self._unproven:
                read_text(file_bytes(path))
            else:
                self._set_folder(path)
        except HokmError as error:
            self._told = (Note(error.message, "wrong"),)

    def _set_folder(self, folder: Path) -> None:
        if (found := len(puzzle_files(folder))) > MOST_PUZZLES:
            raise HokmError("board.work.how_many", most=MOST_PUZZLES, found=found)
        row, faults = read_folder(folder)
        if faults and not row:
            raise HokmError(faults[0])
        self._tell(self._work.set_puzzles(row, folder.name))
        self._told += tuple(Note(fault, "wrong") for fault in faults)

    def _tell(self, work: Work) -> None:
        self._told = (Note(Message("board.work.was_set", title=work.title), "right"),)
