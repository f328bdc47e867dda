"""The tables for puzzles."""

from pathlib import Path

from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.puzzles.choosing import WISHES, PuzzlePage
from hokm_tutor.activities.puzzles.editor import Editor
from hokm_tutor.course.puzzles.collection import own_folder
from hokm_tutor.learner.query import page_query
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.widgets.table import Table, table_for


def solve_puzzles(
    *,
    lang: str = "en",
    theme: str | None = None,
    kind: str | None = None,
    level: int | None = None,
    code: str | None = None,
    folder: str | Path | None = None,
) -> Table:
    """The next puzzle at the learner's level, or as chosen here or in the page's address.

    Choose by `theme` (such as "finesse"), `kind` ("open", "hidden" or "odds"), `level` (1 to 5) or `code`. A `folder`
    of puzzle files is a set. Returns a widget in the language `lang`.
    """
    progress = this_tab().progress
    players = MyTable.recall(progress).rules.players
    page = PuzzlePage(progress, folder=Path(folder).expanduser() if folder else None, players=players)
    given = {"theme": theme, "kind": kind, "level": level, "code": code}
    if wishes := {name: str(wish) for name, wish in given.items() if wish is not None}:
        page.begin(wishes)
    else:
        query = page_query()
        page.begin({name: query[name] for name in WISHES if name in query}, forgiving=True)
    return table_for(page, lang=lang)


def edit_puzzle(text: str | bytes | None = None, *, lang: str = "en", folder: str | Path | None = None) -> Table:
    """The puzzle editor, empty or with a position given as `text`.

    It saves to `folder`, or among the learner's own files. Returns a widget in the language `lang`.
    """
    editor = Editor(MyTable.recall(this_tab().progress).rules, Path(folder).expanduser() if folder else own_folder())
    if text is not None:
        editor.open(text)
    return table_for(editor, lang=lang)
