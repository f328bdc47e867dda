import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from hokm_tutor.serving.copies import copy_notebooks


@pytest.fixture
def shipped(tmp_path):
    (tmp_path / "shipped/fa").mkdir(parents=True)
    ship(tmp_path / "shipped", "حکم\nاول")
    return tmp_path / "shipped"


@pytest.fixture
def mine(tmp_path, shipped):
    copy_notebooks(shipped, tmp_path / "mine")
    return tmp_path / "mine/fa/start.ipynb"


def ship(shipped, prose):
    nbformat.write(new_notebook(cells=[new_markdown_cell(prose), new_code_cell("1")]), shipped / "fa/start.ipynb")


def start_again(shipped, mine):
    return copy_notebooks(shipped, mine.parent.parent)


def run_and_save(mine):
    notebook = nbformat.read(mine, 4)
    notebook.cells[1].update(execution_count=7, outputs=[new_output("stream", text="1")])
    nbformat.write(notebook, mine)


def test_a_copy_is_a_valid_notebook_with_the_same_cells(shipped, mine):
    copy = nbformat.read(mine, 4)
    nbformat.validate(copy)
    assert copy.cells == nbformat.read(shipped / "fa/start.ipynb", 4).cells
    assert [file.name for file in mine.parent.iterdir()] == ["start.ipynb"]


def test_nothing_is_written_when_nothing_is_new(shipped, mine):
    run_and_save(mine)
    before = mine.read_bytes()
    copies = start_again(shipped, mine)
    assert (mine.read_bytes(), copies.written, copies.behind) == (before, [], [])


def test_a_copy_that_was_only_run_is_renewed(shipped, mine):
    run_and_save(mine)
    ship(shipped, "new")
    start_again(shipped, mine)
    assert nbformat.read(mine, 4).cells[0].source == "new"


@pytest.mark.parametrize(
    "edit",
    [
        lambda cells: cells[0].update(source="my notes"),
        lambda cells: cells.append(new_code_cell("2")),
        lambda cells: cells.pop(),
        lambda cells: cells.reverse(),
    ],
)
def test_an_edited_copy_stays_and_the_learner_hears_of_a_newer_one(shipped, mine, edit):
    notebook = nbformat.read(mine, 4)
    edit(notebook.cells)
    nbformat.write(notebook, mine)
    before = mine.read_bytes()
    assert start_again(shipped, mine).behind == []
    ship(shipped, "new")
    assert [name.as_posix() for name in start_again(shipped, mine).behind] == ["fa/start.ipynb"]
    assert mine.read_bytes() == before


@pytest.mark.parametrize("content", [b"", b"{half", b"\xff\xfe\xfd", b"[]", json.dumps(new_notebook()).encode()])
def test_a_damaged_or_foreign_file_stays(shipped, mine, content):
    mine.write_bytes(content)
    start_again(shipped, mine)
    assert mine.read_bytes() == content


def test_a_deleted_copy_comes_back(shipped, mine):
    before = mine.read_bytes()
    mine.unlink()
    start_again(shipped, mine)
    assert mine.read_bytes() == before
