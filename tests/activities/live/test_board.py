import csv
import io
import json
from urllib.parse import unquote

import pytest
import segno

from hokm_tutor.course.classroom import markbook
from hokm_tutor.course.lessons.reading import read_outline
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import my_progress
from tests.activities.live.school_day import SchoolDay
from tests.widgets.visitor import Visitor

CUTTING = list(read_outline("cutting"))
ODD_NAMES = ['<img src=x onerror="go()">', "=1+1", "../../x", "نیلوفر", "{name}"]


def test_a_family_sees_the_way_in_and_the_way_to_play_and_no_results():
    day = SchoolDay()
    people, _, results = day.board()
    code = segno.make_qr(day.gathering.address, error="m").svg_data_uri(light="#fff", omitsize=True)
    assert unquote(code) in unquote(people.view.html.replace("&#x27;", "'"))
    assert f"http://192.0.2.7:8800/ | {day.gathering.roster.word}" in people.text and "Nobody yet" in people.text
    assert 'href="tables.ipynb"' in people.view.html and results.view.html == ""
    day.gathering.join("Dana", "phone")
    day.strip(1, "cutting")
    assert "Dana | Cutting" in people.text and "Stuck" not in people.text
    assert "Dana" not in people.view.html.partition("</section>")[0]  # the part that goes full screen


def test_it_shows_the_page_that_each_used_last_and_who_has_gone():
    day = SchoolDay("Dana", "Omid")
    people, *_ = day.board()
    lesson = day.strip(1, "cutting")
    day.wait()
    puzzles = day.strip(1, "puzzles")
    assert "Here now: 1 of 2 | Dana | Puzzles | Omid | away" in people.text
    lesson.visit.last_active = day.now + 1
    day.wait(361)
    assert "Dana | Cutting | quiet for 6 min" in people.text
    for screen in (lesson, puzzles):
        day.gathering.leave(screen.visit)
    day.wait()
    assert "Dana | away" in people.text


def test_stuck_is_three_wrong_in_a_row_or_standing_still_after_one():
    day = SchoolDay("Dana", "Omid", "Away")
    people, *_ = day.board()
    day.strip(1, "cutting"), day.strip(2, "cutting")
    day.answer(1, *CUTTING[:2], right=False)
    day.answer(3, *CUTTING[:3], right=False)
    assert "Stuck:" not in people.text and "Stuck means 3 wrong answers in a row" in people.text
    day.answer(1, CUTTING[1], right=False)
    day.answer(2, CUTTING[0], right=False)
    assert "Stuck: 1 | Dana | Cutting | 3 wrong in a row | Omid | Cutting | Away" in people.text
    day.answer(1, CUTTING[1])
    day.wait(240)
    assert "Stuck: 1 | Dana | Cutting | Omid | Cutting | stopped after a miss" in people.text
    day.wait(3600)
    assert "Stuck:" not in people.text


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_results_follow_the_answers_and_names_stay_text(lang):
    day = SchoolDay(*ODD_NAMES)
    people, work, results = day.board(lang)
    work.press("set")
    day.gathering.join(ODD_NAMES[0], "another phone")
    for number in day.gathering.roster.names:
        day.answer(number, CUTTING[0], right=number != 2)
    people.press("pupil:1")
    for part in (people, results):
        assert set(ODD_NAMES) <= set(part.markup.texts) and "<img src=x" not in part.view.html
    assert f"show={CUTTING[0].replace('/', '%2F')}" in results.view.html
    files = []
    results.view.send = lambda about, buffers: files.append(buffers[0])
    results.send(kind="save")
    rows = {row[0]: row[2:4] for row in csv.reader(io.StringIO(files[0].decode("utf-8-sig")))}
    assert (rows["'=1+1"], rows["نیلوفر"]) == (["1", "0"], ["1", "1"])


def test_the_records_are_gone_through_a_little_at_a_time_and_only_for_an_open_board(monkeypatch):
    monkeypatch.setattr(markbook, "_STEP_SECONDS", -1)
    day = SchoolDay("Dana", "Omid", "Noa")
    book = day.gathering.part(markbook.Markbook)
    day.wait()
    assert book.marks == {}
    day.open(0, "board", lambda _: None)
    day.gathering.tick(), day.gathering.tick()
    assert list(book.marks) == [1]
    day.gathering.remove(2)
    day.wait(0)
    assert list(book.marks) == [1, 3]
    day.gathering.progress(1).record(CUTTING[0], right=True)
    day.wait(0)
    assert not book.marks[1].answers
    day.wait(1)
    assert len(book.marks[1].answers) == 1


def test_a_press_reaches_only_the_knock_that_was_on_show():
    day = SchoolDay("Dana", "Omid")
    roster, (people, *_) = day.gathering.roster, day.board()
    day.gathering.join("dana", "tablet")
    day.wait()
    assert f"{roster.knocks['tablet'].mark} | Dana" in people.text
    for_dana = people.name("let_in")
    day.gathering.join("Omid", "tablet")
    day.wait()
    people.send(kind="press", name=for_dana)
    assert roster.whose("tablet") is None
    people.press("let_in")
    assert (roster.whose("tablet"), roster.whose("device of Omid")) == (2, None)
    day.gathering.join("Dana", "laptop")
    day.wait()
    assert "At the door" not in people.press("turn_away").text and roster.whose("laptop") is None


def test_letting_all_in_leaves_out_doubtful_knocks_and_later_ones():
    day = SchoolDay("A", "B", "Here", "Twice", "Late")
    roster, (people, *_) = day.gathering.roster, day.board()
    day.strip(3)
    for name, device in {"A": "a", "B": "b", "Here": "c", "Twice": "d", "twice": "e"}.items():
        day.gathering.join(name, device)
    day.wait()
    seen = people.name("all")
    day.gathering.join("Late", "f")
    day.wait()
    people.send(kind="press", name=seen)
    assert [roster.whose(device) for device in "abcdef"] == [1, 2, None, None, None, None]
    assert people.text.count("check first") == 3


def test_renaming_refuses_a_taken_name_and_removing_asks_first():
    day = SchoolDay("Dana", "Omid")
    roster, (people, _, results) = day.gathering.roster, day.board()
    day.answer(1, CUTTING[0])
    people.press("pupil:1").press("line", "omid")
    day.wait()
    assert 'role="alert"' in people.view.html.partition("<dialog")[2] and roster.names[1] == "Dana"
    assert "dialog" not in people.press("line", "Dana K").markup.tags
    assert "Dana K" in results.text and day.gathering.progress(1).read().name == "Dana K"
    people.press("pupil:1").press("remove").press("cancel")
    assert 1 in roster.names
    assert "Remove \u2068Dana K\u2069?" in people.press("pupil:1").press("remove").text
    people.press("really")
    assert list(roster.names) == [2] and "Dana" not in people.text + results.text
    day.wait()
    assert not (day.gathering.folder / "pupils/1").exists()


def test_the_door_and_the_word():
    day = SchoolDay()
    roster, (people, *_) = day.gathering.roster, day.board()
    close = people.name("close")
    for _ in range(2):  # a double click does not open it again
        people.send(kind="press", name=close)
    assert not roster.is_open and "The door is closed" in people.text
    words = {roster.word}
    for _ in range(2):
        assert people.press("new_word").markup.texts.count(roster.word) == 1
        words.add(roster.word)
    people.press("open")
    assert roster.is_open and len(words) > 1


def test_a_pupil_takes_their_record_home():
    day = SchoolDay(ODD_NAMES[2], "Omid")
    day.answer(1, *CUTTING[:2])
    day.answer(2, CUTTING[3])
    work, record = day.my_class(1)
    file = record.save()
    assert ODD_NAMES[2] in work.state["title"] and file["name"].startswith("hokm-x-2")
    assert json.loads(file["text"])["name"] == ODD_NAMES[2]
    Visitor(my_progress()).upload(file["text"].encode()).go_on()
    assert Progress().solved() == set(CUTTING[:2])
