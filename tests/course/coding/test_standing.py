"""Coding results in a learner's progress and in a class's results."""

import csv
from datetime import date, timedelta

from hokm_tutor.activities.mastery.keeping import ProgressPanel
from hokm_tutor.course.classroom.results import gather, hand_in
from hokm_tutor.course.coding.registry import tasks
from hokm_tutor.course.coding.standing import keep_help, keep_result
from hokm_tutor.course.mastery.schedule import review_queue
from hokm_tutor.display.class_report import report_html, results_csv
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.tab import Tab


def pupil(home, **tries):
    progress = Progress(home)
    for name, results in tries.items():
        for result in results:
            if result == "hint":
                keep_help(progress, tasks()[name])
            else:
                keep_result(progress, tasks()[name], passed=result)
    return progress


def test_a_pass_after_a_failure_reaches_the_heat_map_and_the_sheet(tmp_path):
    dana = pupil(tmp_path / "a", legal_cards=[False, True], trick_winner=[False])
    reza = pupil(tmp_path / "b", legal_cards=["hint", True])
    results = gather(
        (f"{name}.json", hand_in(one.read().named(name), None)[1].encode())
        for name, one in {"Dana": dana, "Reza": reza}.items()
    )
    assert results.skills == ("python:following", "python:cutting") and not results.missed
    page = report_html(results, "en")
    assert "Python: following suit" in page and "In a Python column" in page
    rows = list(csv.reader(results_csv(results, "en").decode("utf-8-sig").splitlines()))
    share = 100 / sum(task.part == "following" for task in tasks().values())
    assert rows[1][2:] == ["2", "1", str(round(share)), "0", "1", "1", "1", "0"]
    assert rows[2][2:] == ["1", "1", str(round(share / 2)), "", "1", "1", "0", "0"]


def test_the_review_deals_nothing_for_code(tmp_path):
    record = pupil(tmp_path, legal_cards=[False], trick_winner=[False], trumps_out=[False, True]).read()
    assert len(record.answers) == 4
    assert review_queue(record, date.today() + timedelta(1)) == []


def test_the_progress_page_counts_the_exercises_passed(tmp_path):
    assert ProgressPanel(Tab(Progress(tmp_path))).scene().panel.notes == ()
    progress = pupil(tmp_path, legal_cards=[False, True], trick_winner=[False])
    [note] = ProgressPanel(Tab(progress)).scene().panel.notes
    assert note[0].text().endswith(f"1 of {len(tasks())}.")
