"""A live class when something goes wrong, and with a teacher's own cells."""

import json
import subprocess
import sys
from contextlib import closing

import pytest

from hokm_tutor.cli import main
from hokm_tutor.course.lessons.reading import read_course
from hokm_tutor.learner.home import learner_home, own_lessons_folder
from hokm_tutor.learner.live.gathering import Gathering
from tools.class_client import ClassServer
from tools.class_load import lesson_with_a_kill
from tools.class_together import misplaced, together_with_a_kill

TAKING_TURNS = """
import asyncio
from hokm_tutor.serving.live import turns
turns.MOST_SECONDS = 0.2

def endless():
    while True: pass

async def room():
    taking, done = turns.Turns(lambda: None), []
    work = [taking.take(haste, lambda haste=haste: done.append(haste.name)) for haste in reversed(turns.Haste)]
    cut = taking.take(turns.Haste.CLICK, endless)
    serving = asyncio.create_task(taking.serve())
    await asyncio.gather(*work)
    print(*done, type(cut.exception()).__name__)

asyncio.run(room())
"""


def test_a_click_goes_first_and_endless_work_is_cut_short():
    ran = subprocess.run([sys.executable, "-c", TAKING_TURNS], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["CLICK", "STEP", "IDLE", "TimeoutError"]


@pytest.mark.slow
def test_a_kill_loses_no_confirmed_answer(tmp_path):
    pupils, _ = lesson_with_a_kill(tmp_path, 4, 0.1, lessons=("cutting",), drills=8)
    gathering = Gathering(tmp_path)
    with closing(gathering.store):
        assert [pupil.has_all(gathering) and len(pupil.answers) >= 7 for pupil in pupils] == [True] * 4
        pupils[0].answers.pop(0)
        assert not pupils[0].has_all(gathering)


@pytest.mark.slow
def test_votes_are_counted_and_a_kill_loses_no_confirmed_card(tmp_path):
    *_, played = together_with_a_kill(tmp_path, 4, cards=6, think=0)
    assert (len(played), misplaced(tmp_path, played)) == (6, [])
    assert misplaced(tmp_path, [played[0]._replace(name=played[1].name)])


@pytest.mark.slow
def test_a_teachers_own_lesson_is_served_once_it_is_set_with_all_that_its_cells_show():
    assert main(["lesson", "mine"]) == 0
    path = own_lessons_folder() / "mine.ipynb"
    notebook = json.loads(path.read_bytes())
    cells = ["print('<b>', 6 * 7)", "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()", "1 / 0", "[7 * 7]"]
    notebook["cells"] += [{"cell_type": "code", "source": source} for source in cells]
    path.write_text(json.dumps(notebook))
    with ClassServer(learner_home()) as server:
        pupil, work = server.pupil("Pupil"), server.teacher().open("board").table(lambda state: state.get("form"))
        assert pupil.fetch("mine").status == 404
        work.send("change", ["source", len(read_course())])
        work.send("press", "set")
        page = pupil.open("mine", lang="he")
        assert page.table(lambda state: state["felt"]).traits["kit"]["lang"] == "he"
        for shown in ("&lt;b&gt; 42", 'src="data:image/png;base64,iVBOR', 'class="trouble" role="alert"', "<pre>[49]"):
            assert shown in page.html
        assert "ZeroDivisionError" in server.output
