"""Where a puzzle leaves the editor: it is saved and given a title, and its text is there to copy or download."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from hokm_tutor.course.puzzles.collection import save_puzzle
from hokm_tutor.course.puzzles.files import puzzle_file, write_puzzle
from hokm_tutor.course.puzzles.puzzle import Puzzle
from hokm_tutor.game.notation.decoding import text_lines
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.fields import Download, Outbox, TextField
from hokm_tutor.table.scene import Action, Activity, Note, Panel, Scene


class SendingPanel(Activity):
    """The text can be sent even if it could not be saved."""

    def __init__(self, puzzle: Puzzle, folder: Path, leave: Callable[[str], None]) -> None:
        self._puzzle, self._folder, self._leave = puzzle, folder, leave
        self._save()

    def scene(self) -> Scene:
        puzzle, failed = self._puzzle, self._saved.tone == "wrong"
        again = Action(Message("puzzles.action.keep_again"), self._save)
        back = Action(Message("puzzles.action.to_editor"), partial(self._leave, puzzle.title))
        panel = Panel(
            title=puzzle.heading,
            prompt=Message("puzzles.send.how"),
            notes=(self._saved,),
            actions=(again, back) if failed else (back,),
            fields=(
                TextField(Message("puzzles.send.title"), self._entitle, Message("puzzles.send.set_title")),
                Outbox(Message("puzzles.send.text"), write_puzzle(puzzle)),
                Download(Message("puzzles.send.download")),
            ),
        )
        return Scene(panel, save=lambda _: puzzle_file(puzzle))

    def _entitle(self, line: str) -> None:
        self._puzzle = replace(self._puzzle, title=" ".join(text_lines(line)) or self._puzzle.title)
        self._save()

    def _save(self) -> None:
        try:
            self._puzzle, path = save_puzzle(self._puzzle, self._folder)
        except HokmError as error:
            self._saved = Note(error.message, "wrong")
        else:
            self._saved = Note(Message("puzzles.editor.saved", path=path, code=self._puzzle.code), "right")
