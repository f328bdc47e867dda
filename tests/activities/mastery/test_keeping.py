import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hokm_tutor.activities.mastery.mistake_retry import MistakeRetry
from hokm_tutor.course.mastery.skills import mastery
from hokm_tutor.learner.home import learner_home
from hokm_tutor.learner.learners import learners
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Answer, Record, read_record
from hokm_tutor.learner.record_file import MOST_BYTES
from hokm_tutor.widgets import lesson_list, menu, my_progress, play_match
from tests.widgets.visitor import Visitor

SAMPLE = (Path(__file__).parents[2] / "course" / "format-1" / "progress.json").read_bytes()
WITH_ROUNDS = (Path(__file__).parents[2] / "course" / "format-2" / "progress.json").read_bytes()


def changed(**parts):
    return json.dumps(json.loads(SAMPLE) | parts).encode()


def add(page, name):
    return page.press("add").type(name)


def export(page):
    return page.save()


def names():
    return [learner.read().name for learner in learners(learner_home())]


@pytest.fixture
def page():
    return Visitor(my_progress())


def test_a_file_of_format_1_still_reads_and_all_in_it_still_opens(page):
    page.upload(SAMPLE).press("merge")
    record = Progress().read()
    assert (record.name, len(record.answers), len(record.rounds)) == ("سارا", 7, 1)
    assert record.answers[0] == Answer("cutting/practice/0/1", False, False, 1_790_000_000, "")
    assert mastery(record.answers)["following-suit"].tested_out
    assert MistakeRetry(next(iter(record.mistakes)), Progress()).scene().felt.to_move
    assert "undo" in Visitor(play_match()).actions


@pytest.mark.parametrize("sample", [SAMPLE, WITH_ROUNDS], ids=["format 1", "format 2"])
def test_an_export_restores_everything_after_a_reset(page, sample):
    page.upload(sample).press("merge")
    before, file = Progress().read(), export(page)
    page.press("reset").press("cancel")
    assert Progress().read() == before
    page.press("reset").press("really")
    assert Progress().read() == Record(name=before.name)
    assert read_record((learner_home() / "progress-old-1.json").read_bytes()) == before
    assert "progress-old-1.json" in page.notes
    page.upload(file["text"].encode()).press("merge")
    assert Progress().read() == before


@pytest.mark.parametrize("sample", [SAMPLE, WITH_ROUNDS], ids=["format 1", "format 2"])
def test_a_reset_can_be_undone_on_the_spot(page, sample):
    page.upload(sample).press("merge")
    before = Progress().read()
    page.press("reset").press("really").press("unreset")
    assert Progress().read() == before


def test_importing_twice_adds_nothing_and_keeps_what_was_there(page):
    Progress().record("cutting/mine", right=True)
    Progress().remember("pace", "slow")
    assert "New answers: 7" in page.upload(SAMPLE).press("merge").notes
    once = Progress().read()
    assert "New answers: 0" in page.upload(SAMPLE).press("merge").notes
    assert Progress().read() == once and len(once.answers) == 8 and once.settings["pace"] == "slow"


def test_a_later_export_adds_just_its_new_rounds(page):
    assert "Rounds: 4" in page.upload(SAMPLE).press("merge").upload(WITH_ROUNDS).state["prompt"]
    assert "New rounds: 3" in page.press("merge").notes and "Rounds played: 4" in page.state["prompt"]
    assert "New rounds: 0" in page.upload(WITH_ROUNDS).press("merge").notes


def test_a_file_that_comes_in_parts_is_read_whole_even_after_one_that_broke_off(page):
    page.report("part", 0, buffers=[b"x" * 5000])
    page.report("part", 0, buffers=[SAMPLE[:100]]).report("part", 100, buffers=[SAMPLE[100:200]])
    page.report("open", 200, buffers=[SAMPLE[200:]]).press("merge")
    assert Progress().read() == read_record(SAMPLE)


ANSWERS = st.lists(st.builds(Answer, st.sampled_from("ab"), st.booleans(), st.just(False), st.integers(1, 3)))
MATCHES = st.dictionaries(st.sampled_from(["1", "1+1", "2"]), st.fixed_dictionaries({"text": st.text("xy")}))
RECORDS = st.builds(Record, answers=ANSWERS.map(tuple), matches=MATCHES)


@given(RECORDS, RECORDS)
def test_merging_loses_nothing_and_doubles_nothing(ours, theirs):
    both = ours.merged(theirs)
    for answer in (*ours.answers, *theirs.answers):
        assert both.answers.count(answer) == max(ours.answers.count(answer), theirs.answers.count(answer))
    assert all(match in both.matches.values() for match in (*ours.matches.values(), *theirs.matches.values()))
    assert both.merged(theirs) == both.merged(ours) == both


def test_somebody_elses_file_is_offered_as_a_new_learner(page):
    Progress().record("cutting/mine", right=True)
    page.upload(SAMPLE).go_on()
    assert names() == ["", "سارا"] and Progress(learner=1).solved() == {"cutting/mine"}
    page.set("learner", "Learner 1").upload(SAMPLE).go_on()
    assert [len(learner.tries()) for learner in learners(learner_home())] == [1, 7]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a Hokm Tutor progress file"),
        (b"Trump: hearts", "not a Hokm Tutor progress file"),
        (b'{"version": 1, "cells": []}', "not a Hokm Tutor progress file"),
        (b'{"nbformat": 4, "version": 7}', "not a Hokm Tutor progress file"),
        (b"[" * 100_000, "not a Hokm Tutor progress file"),
        (SAMPLE[:-40], "cut short"),
        (changed(version=3), "newer Hokm Tutor"),
        (changed(version=True), "“version”"),
        (changed(answers=[["a", True, False, 10**30, ""]]), "“answers”"),
        (changed(answers=[["a", 1, 0, 1_790_000_000, ""]]), "“answers”"),
        (changed(name="x" * 61), "“name”"),
        (changed(mistakes=[]), "“mistakes”"),
        (b" " * (MOST_BYTES + 1), "over 50 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(page, content, cause):
    Progress().record("cutting/mine", right=True)
    before = Progress().path.read_bytes()
    assert cause in page.upload(content).notes
    assert "merge" not in page.actions and Progress().path.read_bytes() == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_laid_out_and_saved_again_by_an_editor_reads_alike(encoding):
    text = json.dumps(json.loads(SAMPLE), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert read_record(text.encode(encoding)) == read_record(SAMPLE)


def test_an_import_that_cannot_be_stored_says_so(page, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    assert "No space left" in page.upload(SAMPLE).press("merge").notes


def test_a_newer_record_is_neither_reset_nor_exported_as_empty(page):
    Progress().home.mkdir(exist_ok=True)
    Progress().path.write_bytes(changed(version=3))
    assert "newer" in page.report("save").notes
    assert "newer" in page.press("reset").press("really").notes
    assert Progress().path.read_bytes() == changed(version=3)


def test_an_open_tab_never_credits_another_learner(page):
    earlier_tab = Progress()
    add(page, "Dana")
    earlier_tab.record("cutting/first", right=True)
    Progress().record("cutting/dana", right=True)
    assert Progress().solved() == {"cutting/dana"}
    page.set("learner", "Learner 1")
    assert Progress().solved() == {"cutting/first"}


@pytest.mark.parametrize("name", ["../../x", "<img src=x>", "علی‌رضا", "נועה", "CON", "{name}"])
def test_a_name_stays_text(page, name):
    add(page, name)
    assert names() == ["", name] and name in page.notes
    assert {path.name for path in learner_home().rglob("*.json")} == {"progress-2.json"}
    assert "<img" not in menu("start").markup + lesson_list().markup
    assert name.replace("<", "&lt;").replace(">", "&gt;") in menu("start").markup
    assert name not in export(page)["name"]


@pytest.mark.parametrize(
    ("typed", "cause"), [(" \u200f", "Type a name"), ("x" * 61, "at most 60"), ("علي", "already"), ("DANA ", "already")]
)
def test_a_blank_long_or_taken_name_is_refused(page, typed, cause):
    add(add(page, "Dana"), "علی")
    assert cause in add(page, typed).notes and len(names()) == 3


def test_renaming_keeps_the_answers(page):
    Progress().record("cutting/mine", right=True)
    before = Progress().read()
    page.press("rename").type(" Reza\u202e\n")
    named = Progress().read()
    assert named == replace(before, name="Reza", settings={"id": named.identity})
    page.press("rename").type("Rezā").press("reset").press("really")
    assert Progress().read().identity == named.identity


def test_an_export_finds_its_learner_under_a_new_name(page):
    file = export(add(page, "Dama"))["text"].encode()
    page.press("rename").type("Dana").set("learner", "Learner 1").upload(file).go_on()
    assert names() == ["", "Dana"] and "Dana" in page.state["tab"]["badges"]
    page.set("learner", "Learner 1").upload(file).press("merge")
    assert Progress(learner=1).read().identity is None


def test_a_folder_that_cannot_be_written_still_shows_and_exports(page, monkeypatch):
    def read_only(*_, **__):
        raise PermissionError(13, "Permission denied")

    add(page, "Dana")
    Progress(learner=1).record("cutting/mine", right=True)
    monkeypatch.setattr("filelock.FileLock.acquire", read_only)
    page = Visitor(my_progress()).set("learner", "Learner 1")
    assert "Answers given: 1" in page.state["prompt"]
    assert len(read_record(export(page)["text"]).answers) == 1
