import os

import pytest

from hokm_tutor import HokmError, puzzles
from hokm_tutor.course.classroom import work as set_work
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.puzzles.collection import find_puzzle, own_folder, read_text
from hokm_tutor.learner.live.gathering import Visit
from hokm_tutor.widgets import menu, solve_puzzles
from tests.activities.live.school_day import SchoolDay, Screen
from tests.course.lessons.test_own import MANUAL, write
from tests.course.puzzles.samples import THROW_IN


def follow(day, number, link):
    return Screen(*day.open(number, "puzzles", lambda _: solve_puzzles(), link.partition("?")[2]))


def test_set_work_reaches_every_pupil_is_counted_and_is_kept():
    day, drills = SchoolDay("Dana", "Omid"), [drill.id for drill in read_lesson("cutting").drills]
    _, panel, results = day.board()
    start, lesson = day.strip(1), day.strip(1, "cutting")
    assert start.state["notes"] == []
    panel.set("source", "Cutting").press("set")
    assert "is set already" in panel.press("set").notes
    panel.set("source", "Counting cards").press("set")
    assert start.links == ["cutting.ipynb"] and lesson.state["notes"] == []
    day.answer(1, *drills[:-1])
    day.answer(1, drills[-1], right=False)
    assert f"{len(drills) - 1} of {len(drills)} done" in start.notes and "finished by 1" not in results.text
    day.answer(1, drills[-1])
    day.answer(2, "counting/tested-out")
    assert lesson.links == ["counting.ipynb"]
    assert f"Cutting | finished by 1 of 2 | Dana | ✓ done | Omid | 0/{len(drills)}" in results.text
    assert "Counting cards | finished by 1 of 2" in results.text

    day.restart()
    day.gathering.join("Late", "phone")
    assert day.strip(3).links == ["cutting.ipynb"]
    mine, _ = day.my_class(1)
    assert [note["tone"] for note in mine.state["notes"]] == ["right", "plain"]
    day.board()[2].press("work:counting")
    assert mine.links == ["cutting.ipynb"] and "all the work" in mine.state["prompt"]


def test_a_row_of_puzzles_goes_on_from_where_the_pupil_left_it():
    day = SchoolDay("Dana")
    _, panel, results = day.board()
    panel.set("source", "Puzzles").set("count", "3").press("set").press("set")
    first, second = (work.codes for work in day.gathering.part(set_work.SetWork).all.values())
    assert len({*first, *second}) == 6 and {find_puzzle(code).level for code in first} == {1}
    (link,) = day.strip(1).links
    page = follow(day, 1, link)
    assert first[0] in page.state["title"] and first[1] in page.press("skip").state["title"]
    day.answer(1, f"puzzle/{first[0]}", right=False)
    assert first[1] in follow(day, 1, link).state["title"]
    day.answer(1, *(f"puzzle/{code}" for code in first[1:]))
    assert "Puzzles, level 1 | finished by 1 of 1" in results.text and first[0] in follow(day, 1, link).state["title"]


@pytest.mark.parametrize(("typed", "cause"), [("", "from 1 to 30"), ("x " * 31, "has 31"), ("{code} NOSUCH", "NOSUCH")])
def test_bad_codes_set_nothing(typed, cause):
    day = SchoolDay("Dana")
    panel = day.board()[1].set("source", "Puzzles by their codes").type(typed.format(code=puzzles()[0].code))
    assert cause in panel.notes and day.strip(1).state["notes"] == []


def test_too_much_work_is_refused(monkeypatch):
    monkeypatch.setattr(set_work, "MOST_WORK", 1)
    panel = SchoolDay().board()[1]
    assert "At most 1 pieces" in panel.press("set").set("source", "Cutting").press("set").notes


def test_a_pupil_gets_the_teachers_own_lesson_only_while_it_is_set():
    path, day = write(), SchoolDay("Dana")
    write(MANUAL.replace("Friday's cuts", "Next week's test"), "test.toml")
    _, panel, results = day.board()

    def lessons():
        with Visit(day.gathering, 1, "start").current():
            with pytest.raises(HokmError, match="test"):
                read_lesson("test")
            return [name for name in ("friday", "test") if f'"{name}.ipynb"' in menu("start").markup]

    assert lessons() == []
    panel.set("source", "Friday's cuts").press("set")
    assert lessons() == ["friday"] and "Friday's cuts · 0 of 1 done" in day.strip(1).notes
    day.answer(1, "friday/a-small-trump")
    assert "finished by 1 of 1" in results.text
    path.write_text("not a lesson")
    os.utime(path, (1, 1))
    day.wait()
    assert "has a fault" in results.text and day.strip(1).state["notes"] == []
    results.press("work:friday")
    assert lessons() == []


def test_a_pupil_gets_the_teachers_own_puzzles_only_once_they_are_set():
    (folder := own_folder() / "friday").mkdir(parents=True)
    (folder / "1.hokm").write_text(THROW_IN)
    (folder / "2.hokm").write_text("South: nonsense")
    day, (puzzle,) = SchoolDay("Dana"), read_text(THROW_IN)
    assert puzzle.code not in follow(day, 1, f"?code={puzzle.code}").state["title"]
    panel = day.board()[1].set("source", "My puzzles in “friday”").press("set")
    assert "“Puzzles: friday” is set" in panel.notes and "2.hokm" in panel.notes
    (folder / "1.hokm").unlink()
    day.restart()
    page = follow(day, 1, day.strip(1).links[0])
    assert puzzle.code in page.state["title"] and page.choose(puzzle.answers[0]).state["notes"][0]["tone"] == "right"
