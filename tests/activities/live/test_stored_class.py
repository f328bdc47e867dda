"""A class as the first release with classes stored it. The sample never changes."""

import sqlite3
from contextlib import closing
from pathlib import Path

from hokm_tutor.activities.live.tables import Tables
from hokm_tutor.course.classroom.work import SetWork
from hokm_tutor.learner.live.gathering import Gathering


def test_format_1_opens_whole(tmp_path):
    (folder := tmp_path / "classes" / "class").mkdir(parents=True)
    with closing(sqlite3.connect(folder / "class.sqlite")) as database:
        database.executescript((Path(__file__).parent / "format-1" / "class.sql").read_text("utf-8"))
    gathering = Gathering(tmp_path)
    with closing(gathering.store):
        roster, table = gathering.roster, gathering.part(Tables).table_of(2)
        assert (roster.names, roster.whose("device of Pupil one")) == ({1: "Pupil one", 2: "شاگرد دو"}, 1)
        assert (roster.word, roster.key) == ("samplew", "the-key-of-a-sample")
        links = [work.link for work in gathering.part(SetWork).all.values()]
        assert links == ["cutting.ipynb", "puzzles.ipynb?code=23XBQ6,24DPZX"]
        assert (table.people, table.rounds[0].trick) == ({0: 1, 2: 2}, ("JS", "3S"))
        assert str(table.rounds[0].view(0).hand) == "KS KH 7H 5H 3H AD TD 8D 7D AC QC 7C"
