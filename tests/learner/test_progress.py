import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hokm_tutor.learner.class_code import class_code, join_class
from hokm_tutor.learner.progress import Progress


def test_solved_drills_survive_a_restart(tmp_path):
    Progress(tmp_path).record("cutting/one", right=True)
    Progress(tmp_path).record("cutting/one", right=False)
    Progress(tmp_path).record("cutting/two", right=False)
    assert Progress(tmp_path).solved() == {"cutting/one"}


def test_tabs_writing_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(lambda n: Progress(tmp_path).record(f"drill/{n}", right=True), range(40)))
    assert len(Progress(tmp_path).solved()) == 40


def test_a_write_that_breaks_off_leaves_the_old_file_whole(tmp_path, monkeypatch):
    progress = Progress(tmp_path)
    progress.record("kept", right=True)

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    progress.record("lost", right=True)
    assert progress.solved() == {"kept"}
    assert "No space left" in progress.notices()[0].text()


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"version": 1, "ans',
        b"[]",
        b"\xff\xfe\x00",
        b'{"format": "hokm-tutor progress", "version": 1}',
        b"[" * 100_000,
    ],
    ids=["empty", "cut short", "a list", "binary", "wrong shape", "nested"],
)
def test_a_damaged_file_is_set_aside_with_a_message(tmp_path, content):
    for number in (1, 2):
        (tmp_path / "progress.json").write_bytes(content)
        progress, aside = Progress(tmp_path), tmp_path / f"progress-damaged-{number}.json"
        assert progress.solved() == set()
        assert aside.read_bytes() == content and aside.name in progress.notices()[0].text()
    progress.record("fresh", right=True)
    assert (progress.solved(), progress.notices()) == ({"fresh"}, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_still_reads(tmp_path, encoding):
    progress = Progress(tmp_path)
    progress.record("kept", right=True)
    progress.path.write_text(progress.path.read_text() + "\r\n", encoding=encoding)
    assert progress.solved() == {"kept"}


def test_a_newer_file_is_left_untouched(tmp_path):
    progress, newer = Progress(tmp_path), json.dumps({"format": "hokm-tutor progress", "version": 99})
    progress.path.write_text(newer)
    progress.record("drill", right=True)
    assert progress.path.read_text() == newer and "newer" in progress.notices()[0].text()


def test_a_folder_that_cannot_be_made_does_not_stop_play(tmp_path):
    (tmp_path / "file").touch()
    progress = Progress(Path(tmp_path, "file", "home"))
    progress.record("drill", right=True)
    assert "cannot be kept" in progress.notices()[0].text()


def test_a_setting_that_was_refused_holds_until_one_is_written(tmp_path):
    (tmp_path / "file").touch()
    progress = Progress(tmp_path / "file" / "home")
    progress.remember("pace", "slow")
    join_class(progress, "7b")
    assert progress.setting("pace") == "slow"
    (tmp_path / "file").unlink()
    join_class(progress, "7b")
    progress.remember("pace", "fast")
    Progress(progress.home).remember("pace", "brisk")
    assert (progress.setting("pace"), class_code(Progress(progress.home))) == ("brisk", "7b")


def test_killed_writers_leave_no_litter(tmp_path):
    die_in_mid_write = f"""
import os, pathlib
from hokm_tutor.learner.progress import Progress
os.fsync = lambda _: os._exit(9)
Progress(pathlib.Path({str(tmp_path)!r})).record("lost", right=True)"""
    for _ in range(2):
        assert subprocess.run([sys.executable, "-c", die_in_mid_write]).returncode == 9
    Progress(tmp_path).record("kept", right=True)
    assert [path.name for path in tmp_path.iterdir() if path.suffix != ".lock"] == ["progress.json"]
