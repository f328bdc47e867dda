"""Where a puzzle leaves the editor: it is saved and given a title, and its text is there to copy or download."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from hokm_tutor.course.puzzles.collection import save_puzzle
from hokm_tutor.course.puzzles.exploring import button
from hokm_tutor.course.puzzles.files import puzzle_file, write_puzzle
from hokm_tutor.course.puzzles.puzzle import Puzzle
from hokm_tutor.course.scene import Note, Outbox, Scene, Session, TextField
from hokm_tutor.game.notation.decoding import text_lines
from hokm_tutor.locales import HokmError, Message


class SendingPanel(Session):
    """The text can be sent even if it could not be saved."""

    def __init__(self, puzzle: Puzzle, folder: Path, leave: Callable[[str], None]) -> None:
        self._puzzle, self._folder, self._leave = puzzle, folder, leave
        self._save()

    def scene(self) -> Scene:
        puzzle, failed = self._puzzle, self._saved.tone == "wrong"
        return Scene(
            view=puzzle.round.view(puzzle.round.turn),
            felt=False,
            counting="off",
            title=puzzle.heading,
            prompt=Message("puzzles.send.how"),
            notes=(self._saved,),
            entry=TextField(Message("puzzles.send.title"), Message("puzzles.send.set_title")),
            outbox=Outbox(Message("puzzles.send.text"), write_puzzle(puzzle)),
            download=Message("puzzles.send.download"),
            actions=(*([button("keep_again")] if failed else []), button("to_editor")),
        )

    def press(self, name: str) -> None:
        if name == "keep_again":
            self._save()
        else:
            self._leave(self._puzzle.title)

    def submit(self, line: str) -> None:
        self._puzzle = replace(self._puzzle, title=" ".join(text_lines(line)) or self._puzzle.title)
        self._save()

    def file(self) -> tuple[str, str]:
        return puzzle_file(self._puzzle)

    def _save(self) -> None:
        try:
            self._puzzle, path = save_puzzle(self._puzzle, self._folder)
        except HokmError as error:
            self._saved = Note(error.message, "wrong")
        else:
            self._saved = Note(Message("puzzles.editor.saved", path=path, code=self._puzzle.code), "right")
