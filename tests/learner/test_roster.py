"""Who is in a live class, on which device, and what is kept of them."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import HokmError
from hokm_tutor.learner.live.gathering import Gathering
from hokm_tutor.learner.live.roster import MOST_PUPILS, Roster
from hokm_tutor.learner.live.store import ClassStore


@pytest.fixture
def gathering(tmp_path):
    made = Gathering(tmp_path)
    with closing(made.store):
        yield made


def test_a_taken_name_only_knocks_until_the_teacher_lets_it_in(gathering):
    roster = gathering.roster
    gathering.join("علي", "phone")
    gathering.join(" علی ", "tablet")  # another keyboard's letters
    assert (roster.whose("phone"), roster.whose("tablet"), len(roster.names)) == (1, None, 1)
    roster.let_in("tablet")
    assert (roster.whose("phone"), roster.whose("tablet"), roster.knocks) == (None, 1, {})


def test_the_class_is_kept_and_a_named_one_is_apart(gathering, tmp_path):
    gathering.join("Pupil", "phone")
    again, other = Gathering(tmp_path), Gathering(tmp_path, "../7 B")
    with closing(again.store), closing(other.store):
        assert (again.roster.whose("phone"), again.address) == (1, gathering.address)
        assert (other.roster.names, other.folder) == ({}, tmp_path / "classes" / "class-7b")
        assert other.roster.key != gathering.roster.key


def test_a_full_class_and_a_closed_door_refuse_with_the_cause(gathering):
    for number in range(MOST_PUPILS):
        gathering.roster.join(f"Pupil {number}", f"phone {number}")
    with pytest.raises(HokmError, match=f"room for {MOST_PUPILS}"):
        gathering.join("Late", "late")
    gathering.roster.set_door(False)
    with pytest.raises(HokmError, match="door is closed"):
        gathering.join("Pupil 1", "late")
    assert (gathering.roster.whose("phone 0"), gathering.roster.knocks) == (1, {})


def test_removing_leaves_no_trace_and_the_number_is_not_given_again(gathering):
    gathering.join("Unmistakable", "phone")
    gathering.progress(1).record("cutting/one", right=True)
    gathering.remove(1)
    gathering.join("Next", "phone")
    assert gathering.roster.whose("phone") == 2
    assert not [file for file in gathering.folder.rglob("*") if file.is_file() and b"Unmistakable" in file.read_bytes()]


def test_a_damaged_or_newer_file_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "class.sqlite"
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 2")
    with pytest.raises(HokmError, match="newer"):
        ClassStore(path)
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(HokmError, match="not a database"):
        ClassStore(path)
    assert path.read_bytes() == b"not a database" * 100


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from("jjloR"), st.sampled_from("ABC"), st.sampled_from("wxyz")), max_size=12))
def test_a_pupil_has_at_most_one_device_and_a_restart_changes_nothing(tmp_path_factory, steps):
    with closing(ClassStore(tmp_path_factory.mktemp("class") / "class.sqlite")) as store:
        roster = Roster(store)
        for step, name, device in steps:
            number = roster.whose(device)
            if step == "j" and number is None:
                roster.join(name, device)
            elif step == "l":
                roster.let_in(device)
            elif number:
                (roster.sign_out if step == "o" else roster.remove)(number)
        owners = [roster.whose(device) for device in "wxyz"]
        assert len({*owners} - {None}) == len(owners) - owners.count(None)
        assert (owners, roster.names) == ([Roster(store).whose(device) for device in "wxyz"], Roster(store).names)
