import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hokm_tutor import HokmError, Round, read_game
from hokm_tutor.learner.kept_round import KeptRound, both_rounds
from hokm_tutor.learner.learners import add_learner
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Record, read_record
from hokm_tutor.learner.rounds import keep_round

COURSE = Path(__file__).parents[1] / "course"
FORMAT_1 = (COURSE / "format-1" / "progress.json").read_bytes()
FORMAT_2 = (COURSE / "format-2" / "progress.json").read_bytes()
LAST_TRICK = Round.from_hands(["AS", "2S", "3S", "4S"], "H", tricks=(6, 6))
WON = LAST_TRICK.play("AS").play("2S").play("3S").play("4S")


def test_a_round_is_kept_for_any_seat_and_only_once(tmp_path):
    for _ in range(2):
        keep_round(Progress(tmp_path), WON, 3, match="table", number=2)
    [(name, kept)] = Progress(tmp_path).read().rounds.items()
    assert (name, kept.seat, kept.players, kept.points, kept.losses) == ("table/2", 3, 4, (1, 0), None)
    assert read_game(kept.text).game == WON


def test_an_unfinished_round_is_refused(tmp_path):
    with pytest.raises(HokmError, match="not finished"):
        keep_round(Progress(tmp_path), LAST_TRICK.play("AS"), 0, match="table")


def test_an_answer_leaves_the_file_of_rounds_alone_and_another_tabs_round_is_seen(tmp_path):
    one, other, file = Progress(tmp_path), Progress(tmp_path), tmp_path / "progress-rounds.json"
    keep_round(one, WON, 0, match="a")
    keep_round(other, WON, 0, match="b")
    written = file.stat().st_ino
    one.record("cutting/one", right=True)
    assert file.stat().st_ino == written and list(one.read().rounds) == ["a/1", "b/1"]


@pytest.mark.parametrize("sample", [FORMAT_1, FORMAT_2], ids=["format 1", "format 2"])
def test_a_whole_record_in_the_folder_opens_whole_before_and_after_its_rounds_move(tmp_path, sample):
    (tmp_path / "progress.json").write_bytes(sample)
    before, stored = Progress(tmp_path).read(), json.loads(sample)
    assert before == read_record(sample) and list(before.rounds) == list(stored["rounds"])
    Progress(tmp_path).remember("pace", "slow")
    assert Progress(tmp_path).read() == replace(before, settings={**before.settings, "pace": "slow"})
    assert json.loads((tmp_path / "progress.json").read_bytes())["rounds"] == {}


def test_the_samples_rounds_say_what_they_said():
    assert read_record(FORMAT_1).rounds == {"1/2": KeptRound(json.loads(FORMAT_1)["rounds"]["1/2"])}
    assert json.loads(read_record(FORMAT_2).text()) == json.loads(FORMAT_2)


def test_damaged_rounds_are_set_aside_and_cost_no_answer(tmp_path):
    Progress(tmp_path).record("kept", right=True)
    (tmp_path / "progress-rounds.json").write_text("{")
    progress = Progress(tmp_path)
    assert progress.solved() == {"kept"} and "progress-rounds-damaged-1.json" in progress.notices()[0].text()


def test_a_new_learner_does_not_get_the_rounds_of_a_removed_one(tmp_path):
    keep_round(dana := add_learner(tmp_path, "Dana"), WON, 0, match="a")
    dana.path.unlink()
    assert add_learner(tmp_path, "Noam").read().rounds == {}


def test_a_record_is_full_once_its_export_would_be_too_large_to_import(tmp_path, monkeypatch):
    monkeypatch.setattr("hokm_tutor.learner.progress.MOST_BYTES", 3000)
    progress = Progress(tmp_path)
    for number in range(20):
        keep_round(progress, WON, 0, match="a", number=number)
        progress.record("drill", right=True)
    assert "is full" in progress.notices()[0].text() and 2500 < len(progress.read().text()) <= 3000


def test_answers_that_were_changed_are_written_afresh(tmp_path):
    progress = Progress(tmp_path)
    for name in "abc":
        progress.record(name, right=True)
    progress.insist(lambda record: replace(record, answers=record.answers[1:]))
    assert Progress(tmp_path).solved() == {"b", "c"}


@pytest.mark.parametrize(
    "fault",
    [
        {"seat": 4},
        {"seat": True},
        {"at": 10**30},
        {"players": 5},
        {"points": [1, "0"]},
        {"losses": {"leads": float("nan")}},
        {"losses": {"leads": -1}},
        {"mistakes": [[1]]},
        {"colour": "red"},
    ],
    ids=str,
)
def test_a_round_with_a_bad_value_is_refused(fault):
    stored = json.loads(Record(rounds={"a/1": KeptRound("", players=4)}).text())
    stored["rounds"]["a/1"] |= fault
    with pytest.raises(HokmError, match="“rounds”"):
        read_record(json.dumps(stored))


KEPT = st.builds(KeptRound, st.sampled_from("xyz"), at=st.integers(0, 2), losses=st.none() | st.just({}))
ROUNDS = st.dictionaries(st.sampled_from(["a/1", "a/1+1", "a/2"]), KEPT).map(lambda rounds: both_rounds({}, rounds))


@given(ROUNDS, ROUNDS)
def test_merging_keeps_each_round_once_with_its_review(ours, theirs):
    def played(rounds, reviewed=False):
        return [(name[:3], one.as_played) for name, one in rounds.items() if one.losses is not None or not reviewed]

    both = both_rounds(ours, theirs)
    for reviewed in (False, True):
        assert Counter(played(both, reviewed)) == Counter({*played(ours, reviewed), *played(theirs, reviewed)})
    assert both_rounds(both, theirs) == both_rounds(both, ours) == both
    assert [one.at for one in both.values()] == sorted(one.at for one in both.values())
