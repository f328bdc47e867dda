import csv
import io
import json
import shutil
from base64 import b64decode
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from hokm_tutor.cli import main
from hokm_tutor.course.classroom import results
from hokm_tutor.course.classroom.results import folder_files, gather
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.mastery.skills import mastery
from hokm_tutor.learner.class_code import class_code, join_class
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Answer, Record, read_record
from hokm_tutor.widgets import class_results, hand_in, menu, my_progress, projector
from tests.widgets.visitor import Visitor
from tools.benchmark_progress import many_rounds

FROZEN = Path(__file__).parent / "format-1"  # as pupils' files were first written: never edit these


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts, self.links = set(), [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name == "href"]

    def handle_data(self, data):
        self.texts.append(data)


def file_of(name, *rights, code="7b", drills=None):
    drills = drills or [drill.id for drill in read_lesson("cutting").drills]
    answers = tuple(Answer(drills[at], right, False, 1_790_000_000 + at) for at, right in enumerate(rights))
    return Record(name=name, answers=answers, settings={"class": code}).text().encode()


def drop(report, files):
    report._receive(None, {"kind": "last", "files": [[name, None] for name in files]}, list(files.values()))
    return report.report


def rows(sheet, **options):
    assert sheet.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(sheet.decode("utf-8-sig")), **options))


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FROZEN, tmp_path / "7b")


def test_the_first_format_is_read_for_ever(folder, capsys):
    for _ in range(2):  # the report of the first run is no pupil's file
        assert main(["results", str(folder)]) == 0
        assert capsys.readouterr().err == ""
    scores = [f"{skill}: Mastery score (0–100)" for skill in ("Following suit", "Cutting")]
    counts = [f"{skill}: {what}" for skill in ("Following suit", "Cutting") for what in ("First tries", "Right")]
    assert rows((folder / "class-results.csv").read_bytes()) == [
        ["Pupil", "Class code", "First tries", "Right", *scores, *counts],
        ["Dana", "'7B", "4", "2", "20", "13", "1", "1", "3", "1"],
        ["נועם", "'7B", "3", "3", "36", "20", "2", "2", "1", "1"],
        ["مریم", "'7B", "3", "2", "", "33", "0", "0", "3", "2"],
    ]
    assert {"Dana", "مریم", "2/3", "57%"} <= set(Page((folder / "class-results.html").read_text("utf-8")).texts)


def test_a_missed_puzzle_is_not_counted_as_right():
    missed = Answer("puzzle/000000", False, False, 1_790_000_000, "overcutting")
    results = gather([("dana.json", Record(name="Dana", answers=(missed,)).text().encode())])
    assert (results.pupils[0].answers, results.pupils[0].right, results.share_right("cutting")) == (1, 0, 0)


def test_a_second_pupil_at_one_computer_starts_afresh_in_the_same_class():
    join_class(Progress(), "7b")
    Progress().record("cutting/a", right=True)
    page = Visitor(hand_in()).type("Dama")
    assert not page.state["entry"]
    page.press("rename").type("Dana").press("switch").type("Yael")
    assert (Progress().read().name, Progress().tries(), class_code(Progress())) == ("Yael", [], "7b")
    page.press("switch").type("dana")
    assert (Progress().read().name, len(Progress().tries())) == ("Dana", 1)


def test_a_pupils_file_gives_the_teacher_the_pupils_own_scores():
    progress = Progress()
    for drill, right in [("cutting/a", False), ("cutting/a", True), ("cutting/b", True)]:
        progress.record(drill, right=right)
    progress.remember("table", "private")
    pupil = Visitor(hand_in())
    assert not pupil.state["download"]
    file = pupil.type("../نیما").save()
    assert file["name"] == "hokm-نیما.json" and "private" not in file["text"]
    (read,) = gather([("any", file["text"].encode())]).pupils
    assert (read.name, read.skills) == ("../نیما", mastery(progress.read().answers))


def test_answers_under_no_name_are_not_taken_over_by_the_next_pupil():
    Progress().record("cutting/a", right=True)
    page = Visitor(hand_in())
    assert "under no name: 1" in page.state["prompt"]
    page.press("switch").type("Yael")
    assert (Progress().read().name, Progress().tries(), len(Progress(learner=1).tries())) == ("Yael", [], 1)


@pytest.mark.parametrize("more_answers", [0, 1])
def test_a_pupil_who_corrects_their_name_is_one_pupil(more_answers):
    Progress().record("cutting/a", right=True)
    page = Visitor(hand_in()).type("Dama")
    first = page.save()
    for _ in range(more_answers):
        Progress().record("cutting/b", right=False)
    files = [(file["name"], file["text"].encode()) for file in (first, page.press("rename").type("Dana Levi").save())]
    for order in (files, files[::-1]):
        assert [(one.name, one.answers) for one in gather(order).pupils] == [("Dana Levi", 1 + more_answers)]


def test_pupils_whose_folders_were_copied_from_one_stay_two():
    def paper(name, drill):
        answers = (Answer(drill, True, False, 1_790_000_000),)
        return name, Record(name=name, answers=answers, settings={"id": "same"}).text().encode()

    assert len(gather([paper("Dana", "cutting/a"), paper("Omid", "cutting/b")]).pupils) == 2


@pytest.mark.parametrize("name", ["محمّد", "נֹעַם", "علی‌رضا"])
def test_a_name_is_whole_in_its_files_name(name):
    assert Visitor(hand_in()).type(name).save()["name"] == f"hokm-{name}.json"


def test_a_damaged_record_is_told_of_to_its_own_pupil_alone():
    page = Visitor(hand_in()).type("Dana").press("switch").type("נועה")
    Progress().record("cutting/a", right=True)
    page.press("switch").type("Dana")
    path = Progress(learner=2).path
    path.write_bytes(path.read_bytes()[:-30])
    assert "damaged" not in Visitor(my_progress()).notes + menu("start").markup + Visitor(hand_in()).notes
    assert "damaged" in Visitor(hand_in()).press("switch").type("נועה").notes
    assert (Progress().learner, Progress().read().name) == (2, "נועה")


def test_bad_files_are_named_and_the_rest_count(folder, capsys):
    dana = (folder / "dana.json").read_bytes()
    bad = {
        "dana (1).json": (dana, "repeats dana.json"),
        "early.json": (json.dumps(json.loads(dana) | {"answers": []}).encode(), "earlier copy of dana.json"),
        "cut.json": (dana[:90], "cut short"),
        "rows.json": (dana.replace(b"true", b'"yes"'), "damaged"),
        "newer.json": (dana.replace(b'"version":1', b'"version":3'), "a newer Hokm"),
        "inner/photo.png": (b"\x89PNG\r\n\x1a\n\xff", "not a Hokm Tutor"),
        "deep.json": (b"[" * 100_000, "not a Hokm Tutor"),
        "empty.json": (b"", "not a Hokm Tutor"),
        "film.mp4": (bytes(2_000_001), "over 2 MB"),
    }
    (folder / "inner").mkdir()
    for name, (content, _) in bad.items():
        (folder / name).write_bytes(content)
    assert main(["results", str(folder)]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Pupils: 3\n") and len(err.splitlines()) == len(bad)
    for name, (_, cause) in bad.items():
        assert any(line.startswith(name) and cause in line for line in err.splitlines()), name


def test_a_full_export_counts_however_many_rounds_it_holds(tmp_path):
    small = file_of("Dana", True, False)
    (tmp_path / "dana.json").write_text(replace(read_record(small), rounds=many_rounds(2000)).text())
    assert (tmp_path / "dana.json").stat().st_size > results.LARGEST_RESULT
    assert gather(folder_files(tmp_path)) == gather([("dana.json", small)])


def test_a_hand_in_has_no_rounds_and_stays_in_format_1():
    _, text = results.hand_in(Record(name="Dana", rounds=many_rounds(2)), "7b")
    assert (json.loads(text)["version"], json.loads(text)["rounds"]) == (1, {})


def test_namesakes_and_other_classes_are_counted_and_named():
    files = {"a": file_of("Dana", True), "b": file_of("dana", False), "c": file_of("Omid", True, code="8a")}
    found = gather(files.items())
    assert [pupil.name for pupil in found.pupils] == ["Dana", "dana (2)", "Omid"]
    assert [notice.values["file"] for notice in found.notices] == ["b", "c"]


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_names_stay_text(lang):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "007", "<img src=x onerror=f()>", 'a,"b";=1', "{name}"]
    files = {f"<script>{at}": file_of(name, True, code="=7b") for at, name in enumerate(names)} | {"<i>": b""}
    report = drop(class_results(lang=lang), files)
    page, sheet = Page(report["html"]), rows(b64decode(report["csv"]))[1:]
    assert set(names) <= set(page.texts) and not page.tags & {"img", "script", "i"}
    assert {row[0] for row in sheet} == {name if name[0] == "a" else f"'{name}" for name in names}
    assert {row[1] for row in sheet} == {"'=7b"}


def test_the_most_missed_go_to_the_projector(monkeypatch):
    drills = ["cutting/game", "../secret.toml/x", read_lesson("cutting").drills[1].id, "cutting/practice/7b/3"]
    files = {name: file_of(name, False, False, name != "a", False, drills=drills) for name in "abc"}
    assert [(one.id, one.missed, one.tried) for one in gather(files.items()).missed] == [
        (drills[3], 3, 3),
        (drills[2], 1, 3),
    ]
    monkeypatch.setenv("QUERY_STRING", urlsplit(Page(drop(class_results(), files)["html"]).links[-1]).query)
    teacher = Visitor(projector())
    assert teacher.state["title"] == "Cutting · practice 3"
    assert teacher.press("skip").state["title"] == "Cutting · drill 2"


def test_drops_add_up_until_cleared():
    report = class_results(FROZEN)
    assert "Pupils: 4" in drop(report, {"a": file_of("Omid", True)})["html"]
    report._receive(None, {"kind": "clear"}, [])
    assert (report.report["html"], report.report["csv"]) == ("", None)


def test_semicolons_and_another_folder(tmp_path):
    assert main(["results", str(FROZEN), "--out", str(tmp_path / "new"), "--semicolons", "--lang", "he"]) == 0
    assert rows((tmp_path / "new" / "class-results.csv").read_bytes(), delimiter=";")[1][:3] == ["Dana", "'7B", "4"]


@pytest.mark.parametrize(("name", "cause"), [("missing", "cannot be read"), ("empty", "No pupil’s file")])
def test_a_folder_without_results_is_refused(tmp_path, capsys, name, cause):
    (tmp_path / "empty").mkdir()
    assert main(["results", str(tmp_path / name)]) == 2
    assert cause in capsys.readouterr().err


def test_too_many_files_are_refused_unread(monkeypatch):
    monkeypatch.setattr(results, "MOST_FILES", 2)
    with pytest.raises(ValueError, match="more than 2 files"):
        folder_files(FROZEN)


def test_a_lesson_outside_the_course_counts_under_its_name():
    drills = ["friday/a", "friday/b", "start/opening", "=<b>/x"]
    files = {name: file_of(name, True, name == "Dana", True, True, drills=drills) for name in ("Dana", "Omid", "Yael")}
    found = gather(files.items())
    assert found.skills == ("=<b>", "friday") and found.share_right("friday") == 4 / 6
    report = drop(class_results(), files)
    heads, dana, *_ = rows(b64decode(report["csv"]))
    assert (heads[4][:5], dana[2:4]) == ("'=<b>", ["3", "3"]) and "=<b>" in Page(report["html"]).texts
