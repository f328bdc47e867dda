"""A teacher's own lessons, from the starter to the class's results."""

import io
import json
from pathlib import Path

import nbformat
import pytest
from pypdf import PdfReader

from hokm_tutor import HokmError
from hokm_tutor.cli import main
from hokm_tutor.course.classroom.results import gather, hand_in
from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.learner.home import own_lessons_folder
from hokm_tutor.learner.progress import Progress
from hokm_tutor.serving.browser_python import _tutor_files
from hokm_tutor.serving.notebooks import notebook_names, read_notebook
from hokm_tutor.widgets import Lesson, menu, projector, worksheets
from tests.widgets.visitor import Visitor

MANUAL = (Path(__file__).parents[3] / "docs/own-lessons.md").read_text("utf-8").split("```toml\n")[1].split("```")[0]


def write(text=MANUAL, name="friday.toml"):
    own_lessons_folder().mkdir(parents=True, exist_ok=True)
    (path := own_lessons_folder() / name).write_text(text, encoding="utf-8")
    return path


def sources(name, lang="en"):
    return [cell["source"] for cell in read_notebook(lessons_folder(), Path(lang, f"{name}.ipynb"))["cells"]]


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_the_starter_is_a_sound_lesson_and_is_never_overwritten(lang, tmp_path, capsys):
    command = ["lesson", "friday", "--lang", lang, "--lessons", str(tmp_path / "new")]
    assert main(command) == 0
    exercises, notebook = tmp_path / "new/friday.toml", tmp_path / "new/friday.ipynb"
    nbformat.validate(nbformat.read(notebook, 4))
    exercises.write_bytes(edited := exercises.read_bytes() + b"# mine\n")
    assert main(command) == 0
    assert (exercises.read_bytes(), capsys.readouterr().err) == (edited, "")
    assert sources("friday", "he")[-1] == 'Lesson("friday", lang="he").drills()'


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_a_teacher_who_rewrote_only_the_drills_hears_of_the_starters_heading(lang, capsys):
    assert main(["lesson", "friday", "--lang", lang]) == 0
    notebook = write().with_suffix(".ipynb")
    assert main(["lesson", "friday"]) == 0
    assert "friday.ipynb still has the starter's heading" in capsys.readouterr().err
    notebook.write_bytes(notebook.read_bytes().replace(b'"# ', b'"# Friday: '))
    assert main(["lesson", "friday"]) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", ["cutting", "Teach", "puzzle", "../x", "جمعه", "a b"])
def test_a_name_that_is_taken_or_unfit_for_an_address_is_refused(name, capsys):
    assert main(["lesson", name]) == 2
    assert name in capsys.readouterr().err and not own_lessons_folder().exists()


def test_the_teachers_answers_mark_the_drill_and_reach_the_results():
    write()
    pupil = Visitor(Lesson("friday").drills()).choose("KH")
    assert pupil.state["notes"][0]["tone"] == "wrong"
    pupil.go_to("retry").press("retry").choose("4H")
    assert pupil.state["notes"][0]["tone"] == "right" and "you keep the king" in pupil.notes
    name, text = hand_in(Progress().read(), None)
    results = gather([(name, text.encode())])
    assert (results.skills, results.pupils[0].answers) == (("friday",), 1)
    assert results.missed[0].title.text() == "Friday's cuts · drill 1"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('answers = "AS"', "does not hold"),
        ('answers = ""', "name no card"),
        ('answers = "KH 4H 3H"', "nothing to learn"),
        ('answers = "3H"\ngoal = "cut_low"', "either"),
        ("", "needs either the key “goal” or the key “answers”"),
        ('answer = "3H"', "needs either the key “goal” or the key “answers”"),
    ],
)
def test_answers_that_make_no_drill_are_refused(line, cause):
    with pytest.raises(HokmError, match=f"friday.toml: a-small-trump: .*{cause}"):
        read_lesson(write(MANUAL.replace('answers = "3H 4H"', line)))


def test_the_teacher_and_not_the_pupil_hears_the_coachs_doubt(capsys, recwarn):
    path = write(MANUAL.replace("♥K 4 3", "♥K 4  ♣3").replace('"3H 4H"', '"3C"'))
    assert main(["lesson", "friday"]) == 0
    assert "finds 3♣ clearly worse" in capsys.readouterr().err
    assert "clearly worse" in Visitor(worksheets()).notes
    assert Visitor(Lesson("friday").drills()).choose("3C").state["notes"][0]["tone"] == "right"
    assert not [warning for warning in recwarn if "clearly worse" in str(warning.message)]
    with pytest.warns(UserWarning, match="clearly worse"):
        Lesson(path)


def test_a_lesson_is_in_the_menu_on_the_projector_and_in_a_site():
    path = write(MANUAL.replace("Friday's cuts", "<b>Friday"))
    assert 'href="friday.ipynb"><bdi>&lt;b&gt;Friday' in menu("start").markup
    assert Visitor(projector()).set("source", "<b>Friday").state["title"] == "<b>Friday · drill 1"
    assert Path("fa/friday.ipynb") in notebook_names(lessons_folder()) and "<b>" not in sources("friday")[1]
    assert path in _tutor_files().values()


def test_a_broken_file_is_named_and_the_others_still_load():
    write()
    write(MANUAL.replace("♥J 9", "♥J <i>"), "torn.toml")
    write(name="cutting.toml")
    write(name="lost.toml")
    write("{", "lost.ipynb")
    notes = Visitor(worksheets()).notes
    assert all(name in notes for name in ("torn.toml", "cutting.toml", "lost.ipynb")) and "friday" not in notes
    assert "torn.toml" in sources("torn")[1] and "<i>" not in sources("torn")[1]
    assert len(read_lesson("cutting").drills) > 1 and "drills()" in sources("friday")[-1]


def test_a_notebooks_saved_outputs_do_not_reach_the_pupils():
    write()
    shown = nbformat.v4.new_output("stream", text="The answer is 3H")
    write(
        nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1", outputs=[shown])])),
        "friday.ipynb",
    )
    assert "3H" not in json.dumps(read_notebook(lessons_folder(), Path("en/friday.ipynb")))


def test_the_teach_page_gives_a_sheet_and_its_key_and_says_when_it_is_short():
    write()
    teacher, files = Visitor(worksheets()).set("lesson", "Friday's cuts"), []
    teacher.table.send = lambda file, buffers: files.append((file["name"], PdfReader(io.BytesIO(buffers[0]))))
    assert "8" in teacher.report("save").notes
    teacher.set("part", "The answers").report("save")
    assert [(name, "Answer:" in pdf.pages[0].extract_text()) for name, pdf in files] == [
        ("friday.pdf", False),
        ("friday-key.pdf", True),
    ]
