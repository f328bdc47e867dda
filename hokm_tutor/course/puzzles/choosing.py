"""The puzzle page: one puzzle at a time, with the filters that choose the next."""

from dataclasses import replace
from pathlib import Path

from hokm_tutor.course.puzzles.aims import KINDS
from hokm_tutor.course.puzzles.collection import daily_puzzle, find_puzzle, learners_level, own_sets, puzzles
from hokm_tutor.course.puzzles.difficulty import LEVELS
from hokm_tutor.course.puzzles.exploring import button
from hokm_tutor.course.puzzles.files import PuzzleSet, read_folder
from hokm_tutor.course.puzzles.puzzle import Puzzle
from hokm_tutor.course.puzzles.solving import PuzzleTable
from hokm_tutor.course.puzzles.themes import THEMES, theme_name
from hokm_tutor.course.scene import Choice, Note, Scene, Session, Setting, TextField
from hokm_tutor.game.notation.decoding import text_lines
from hokm_tutor.game.round import Round
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import HokmError, Message, quote

FILTERS: dict[str, tuple[object, ...]] = {"theme": tuple(THEMES), "kind": KINDS, "level": LEVELS, "players": (4, 3, 2)}
WISHES = ("set", *FILTERS, "code")  # what a link may ask for
_SETS = ("collection", "daily", "missed")


class PuzzlePage(Session):
    def __init__(self, progress: Progress, *, folder: Path | None = None) -> None:
        self._progress = progress
        self._sets: list[str | Path] = list(dict.fromkeys([*_SETS, *([folder] if folder else []), *own_sets()]))
        self._set = folder or _SETS[0]
        self._filters: dict[str, object] = {}
        self._loaded: dict[Path, PuzzleSet] = {}
        self._seen: list[str] = []  # at this sitting, the latest last
        self._table: PuzzleTable | None = None
        self._level = LEVELS[0]
        self._refused: tuple[Note, ...] = ()

    def begin(self, wishes: dict[str, str], *, forgiving: bool = False) -> None:
        """Open the first puzzle, by a `code`, a `set` or any filters. A forgiving page shows a refusal and goes on."""
        for name, wish in wishes.items():
            try:
                self._grant(name, wish)
            except HokmError as error:
                if not forgiving:
                    raise
                self._refused += (Note(error.message, "wrong"),)
        if self._table is None:
            self._move_on()

    def scene(self) -> Scene:
        if self._table:
            scene = self._table.scene()
            if not self._table.is_aside:
                way_on = button("another" if self._table.finished else "skip", main=self._table.finished)
                ways = (way_on, *scene.actions) if self._table.finished else (*scene.actions, way_on)
                scene = replace(scene, actions=ways)
        else:
            nothing = "none_missed" if self._set == "missed" and not self._filters else "none"
            view = Round.deal(seed=0).view(0)
            scene = Scene(view=view, felt=False, counting="off", prompt=Message(f"puzzles.set.{nothing}"))
        faults = self._loaded[self._set].faults if isinstance(self._set, Path) and self._set in self._loaded else ()
        notes = (*self._refused, *scene.notes, *(Note(fault, "wrong") for fault in faults))
        return replace(scene, notes=notes, form=self._form(), entry=TextField(Message("puzzles.form.code")))

    def choose(self, choice: Choice) -> None:
        if self._table is None:
            raise HokmError("table.not_your_turn")
        self._table.choose(choice)
        self._refused = ()

    def step(self) -> None:
        if self._table:
            self._table.step()

    def press(self, name: str) -> None:
        self._refused = ()
        if name.startswith("set:"):
            _, setting, option = name.split(":")
            self._change(setting, int(option))
        elif name in ("another", "skip"):
            self._set = _SETS[0] if self._set == "daily" else self._set
            self._move_on()
        elif self._table:
            self._table.press(name)

    def submit(self, line: str) -> None:
        self._grant("code", " ".join(text_lines(line)))
        self._refused = ()

    def game(self) -> Round | None:
        return self._table.game() if self._table else None

    def _grant(self, name: str, wish: str) -> None:
        if name == "code":
            self._show(find_puzzle(wish, among=self._candidates() if isinstance(self._set, Path) else ()))
            return
        options = self._sets if name == "set" else FILTERS[name]
        named = {option.name if isinstance(option, Path) else str(option): option for option in reversed(options)}
        if wish not in named:
            raise HokmError("puzzles.refusal.unknown_word", word=quote(wish), known=tuple(reversed(named)))
        if name == "set":
            self._set = next(option for option in self._sets if option is named[wish])
        else:
            self._filters[name] = named[wish]

    def _change(self, setting: str, option: int) -> None:
        if setting == "set":
            self._set, self._filters = self._sets[option], {}
            self._loaded.clear()  # the folder may have changed
        else:
            self._set = _SETS[0] if self._set == "daily" else self._set
            self._filters.pop(setting, None)
            if option:
                self._filters[setting] = FILTERS[setting][option - 1]
        self._move_on()

    def _move_on(self) -> None:
        """Take a puzzle not yet seen at this sitting: unsolved first, then at the learner's level or in set order."""
        tries, fitting = self._progress.tries(), list(filter(self._fits, self._candidates()))
        tried = {name for name, right, _ in tries if right or self._set == "collection"}
        self._level = level = learners_level(tries)
        theme = self._filters.get("theme")

        def order(puzzle: Puzzle) -> tuple[int, ...]:
            seen = self._seen.index(puzzle.id) if puzzle.id in self._seen else -1
            if self._set != "collection":
                return seen, puzzle.id in tried
            return seen, puzzle.id in tried, abs(puzzle.level - level), theme not in (None, puzzle.themes[0])

        self._table = None
        if fitting:
            self._show(min(fitting, key=order))

    def _show(self, puzzle: Puzzle) -> None:
        self._table = PuzzleTable(puzzle, self._progress)
        self._seen = [*(name for name in self._seen if name != puzzle.id), puzzle.id]
        self._level = learners_level(self._progress.tries())

    def _candidates(self) -> tuple[Puzzle, ...]:
        if isinstance(self._set, Path):
            if self._set not in self._loaded:
                self._loaded[self._set] = _read_set(self._set)
            return self._loaded[self._set].puzzles
        if self._set == "missed":
            latest = {name: right for name, right, _ in self._progress.tries()}
            return tuple(puzzle for puzzle in puzzles() if latest.get(puzzle.id) is False)
        return (daily_puzzle(),) if self._set == "daily" else puzzles()

    def _fits(self, puzzle: Puzzle) -> bool:
        has = {"theme": puzzle.themes, "kind": [puzzle.kind], "level": [puzzle.level], "players": [puzzle.players]}
        return all(wanted in has[name] for name, wanted in self._filters.items())

    def _form(self) -> tuple[Setting, ...]:
        sets = [
            Message("puzzles.set.folder", name=quote(at.name)) if isinstance(at, Path) else Message(f"puzzles.set.{at}")
            for at in self._sets
        ]
        anything = Message("puzzles.form.any")
        labels: dict[str, tuple[object, ...]] = {
            "theme": (anything, *map(theme_name, THEMES)),
            "kind": (anything, *(Message(f"puzzles.kind.{kind}") for kind in KINDS)),
            "level": (Message("puzzles.form.mine", level=self._level) if self._set == _SETS[0] else anything, *LEVELS),
            "players": (anything, *FILTERS["players"]),
        }
        chosen = {name: 1 + FILTERS[name].index(wanted) for name, wanted in self._filters.items()}
        return (
            Setting("set", Message("puzzles.form.set"), tuple(sets), self._sets.index(self._set)),
            *(Setting(name, Message(f"puzzles.form.{name}"), labels[name], chosen.get(name, 0)) for name in FILTERS),
        )


def _read_set(folder: Path) -> PuzzleSet:
    try:
        return read_folder(folder)
    except HokmError as error:
        return PuzzleSet((), (error.message,))
