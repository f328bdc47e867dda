import json

import pytest

from hokm_tutor import HokmError, Rules
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.live.shared_table import SharedTable
from hokm_tutor.activities.live.table_notes import table_notes
from hokm_tutor.activities.live.table_pace import AWAY_SECONDS, IDLE_SECONDS
from hokm_tutor.activities.live.tables import MOST_TABLES
from hokm_tutor.game.notation import read_game
from hokm_tutor.learner.live.gathering import Visit
from tests.activities.live.evening import Evening


def plates(phone):
    return [(seat["name"], seat["caption"]) for seat in phone.state["seats"]]


def test_a_family_opens_a_table_chooses_partners_and_starts():
    evening = Evening("Sara", "<b>Dan</b>")
    (sara, dan), host = evening.phones, evening.open()
    host.press("open_table")
    assert host.actions == ["rules", "leave_table"] and evening.gathering.address in host.notes
    evening.wait()
    assert "Table 1: Host. Four, in pairs. Standard rules." in sara.notes
    sara.press("join:1"), dan.press("join:1")
    assert "North: Sara, your partner" in host.notes and evening.gathering.address not in sara.notes
    assert sara.state["notes"][2]["action"]["label"] == "Be <b>Dan</b>'s partner"
    sara.press("sit:3")
    dan.press("rules").set("preset", "Israeli rules").press("done")
    assert "Israeli rules" in host.notes and MyTable.recall(dan.visit.progress).rules == Rules.preset("israeli")
    sara.press("start")
    assert plates(sara) == [("Host", "South"), ("<b>Dan</b>", "East"), ("North", "bot"), ("You", "West")]
    assert evening.table().rules == Rules.preset("israeli")


def test_at_a_full_table_partners_can_change_and_the_seat_of_one_who_has_gone_can_be_freed():
    evening = Evening("A", "B", "C", "D")
    a, b, c, d = evening.phones
    a.press("open_table")
    evening.wait()
    b.press("join:1"), c.press("join:1"), d.press("join:1")
    assert "D, your partner" in a.press("sit:1").notes and "C, your partner" in b.notes
    evening.tables.free_seat(a.number, 3)
    assert len(evening.table().people) == 4
    evening.drop(d)
    evening.wait(AWAY_SECONDS)
    assert "West: free" in a.press("free:3").notes


def test_partners_see_a_signal_once_the_round_is_over():
    evening = Evening("A", "B", "C", "D")
    a, b, c, _ = evening.sit_down(Rules(), seed="s0")
    while not evening.table().finished:
        assert "threw" not in a.notes + b.notes
        evening.step()
    told = "Trick 7: B threw 7♠ on partner's tak, asking for spades, and held A♠. Not followed: A could have led"
    assert told in a.notes and told in b.notes and "cannot show whether" in a.notes and told not in c.notes


def test_seats_and_tables_that_cannot_be_had_are_refused():
    evening = Evening("A", "B", "C", "D")
    (a, b, c, d), tables = evening.phones, evening.tables
    a.press("open_table")
    with pytest.raises(HokmError, match="takes two people"):
        tables.start(a.number)
    evening.wait()
    b.press("join:1"), c.press("join:1")
    assert "3 people sit here" in a.press("rules").set("players", "Two").notes
    a.set("players", "Three, each alone")
    with pytest.raises(HokmError, match="no free seat"):
        tables.join(d.number, evening.table().key)
    with pytest.raises(HokmError, match="a table already"):
        tables.open(a.number, MyTable())
    for number in range(100, 99 + MOST_TABLES):
        tables.open(number, MyTable())
    with pytest.raises(HokmError, match=f"room for {MOST_TABLES} tables"):
        tables.open(d.number, MyTable())
    evening.wait()
    assert f"room for {MOST_TABLES} tables" in d.state["prompt"] and d.buttons == []
    evening.open().press("close:2").press("really_close")
    assert d.press("open_table").state["title"] == "Table 2"


def test_nobody_plays_for_another_or_leads_before_the_trick_has_been_seen():
    evening = Evening("A", "B", "C")
    phones = evening.sit_down(Rules(players=3))
    evening.play_until(lambda: evening.table().rounds[0].trick)
    before = evening.table()
    waiter = next(phone for phone in phones if not phone.choices)
    assert "not your turn" in waiter.choose(waiter.state["hand"][0]["code"]).notes
    assert all("not your turn" not in phone.notes for phone in phones if phone is not waiter)
    evening.gathering.changed()  # news from another table
    evening.wait(0)
    assert "not your turn" in waiter.notes
    with pytest.raises(HokmError, match="not your turn"):
        evening.tables.play(waiter.number, before.rounds[0].legal_moves()[0])
    assert evening.table() == before
    evening.play_until(lambda: evening.table().rounds[0].finished_tricks)
    evening.wait(1)
    assert all(len(phone.state["trick"]) == 3 and not phone.choices for phone in phones)
    evening.wait(1)
    assert sum(bool(phone.choices) for phone in phones) == 1


def test_a_hint_and_a_question_to_the_coach_stay_on_the_screen_that_asked():
    evening = Evening("Sara", "Dan")
    sara, dan = evening.sit_down(Rules())
    evening.play_until(lambda: len(sara.choices) > 1)
    before, table = dan.state, evening.table()
    sara.press("hint").press("why_not").choose(sara.choices[0])
    evening.gathering.changed()
    evening.wait(0)
    assert (dan.state, evening.table()) == (before, table)
    assert "why_not" not in sara.press("leave").choose(sara.choices[0]).buttons and evening.table() != table


def test_each_leaves_a_round_and_a_match_in_their_own_time():
    evening = Evening("Sara", "Dan")
    sara, dan = evening.sit_down(Rules(target=4))
    evening.finish_round()
    dan.report("press", "review")
    sara.press("next_round")
    evening.play_until(lambda: evening.table().awaited == [2])
    assert sara.state["title"] == "Table 1, round 2" and "still looking at the last round" in sara.state["prompt"]
    assert dan.state["title"] == "Review of North's play" and "Your table is waiting" in dan.notes
    assert dan.report("press", "to_table").state["title"] == "Table 1, round 1" and "others are ready" in dan.notes
    while not evening.table().is_over:
        sara.press("next_round"), dan.press("next_round")
        evening.finish_round()
    ended = evening.table()
    for phone, seat in ((sara, 0), (dan, 2)):
        assert [(read_game(one.text).game, one.seat) for one in evening.kept(phone)] == [
            (r, seat) for r in ended.rounds
        ]
    sara.press("again")
    evening.wait()
    assert "Waiting for Dan before the next match" in sara.notes and "the match" in dan.notes
    dan.press("again")
    evening.wait()
    assert "Dan, your partner" in sara.notes
    sara.press("start")
    assert evening.table().seed != ended.seed and sara.state["scores"] == ["0", "0"] and "deal" in dan.actions


def test_the_table_waits_for_one_who_drops_out_and_a_bot_stands_in_until_they_return():
    evening = Evening("Sara", "Dan")
    sara, dan = evening.sit_down(Rules())
    evening.drop(dan)
    evening.wait(AWAY_SECONDS - 1)  # a reload
    assert "stand_in:2" not in sara.buttons
    evening.tables.stand_in(sara.number, 2)
    assert not evening.table().stand_ins
    dan = evening.rejoin(dan)
    evening.play_until(lambda: len(evening.table().rounds[0].finished_tricks) == 2 and dan.choices)
    evening.drop(dan)
    before = evening.table().rounds
    evening.wait(AWAY_SECONDS)
    assert evening.table().rounds == before and "Dan has dropped out" in sara.notes
    sara.press("stand_in:2")
    assert ("Bot for Dan", "North") in plates(sara)
    evening.play_until(lambda: len(evening.table().rounds[0].finished_tricks) == 4)
    dan = evening.rejoin(dan)
    assert ("Dan", "North") in plates(sara)
    evening.finish_round()
    assert "a bot made for you in this round: 2" in dan.notes
    assert [one.seat for one in evening.kept(dan)] == [None] and [one.seat for one in evening.kept(sara)] == [0]


def test_a_bot_may_stand_in_for_a_page_left_open_but_never_plays_to_an_empty_room():
    evening = Evening("Sara", "Dan")
    sara, dan = evening.sit_down(Rules())
    evening.play_until(lambda: dan.choices)
    evening.wait(IDLE_SECONDS - 1)
    assert "stand_in:2" not in sara.buttons
    evening.wait(1)
    sara.press("stand_in:2")
    assert not dan.choices
    evening.drop(sara)
    before = evening.table().rounds
    evening.wait(), evening.wait()
    assert evening.table().rounds == before and dan.press("come_back").choices


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_killed_server_carries_on_from_every_card(players):
    evening = Evening("Sara", "Dan")
    evening.sit_down(Rules.preset("israeli", players))
    while evening.table().finished < 1:
        evening.step()
        assert SharedTable.read(evening.gathering.store.get("table", "1")) == evening.table()
    before, hands = evening.table(), [phone.state["hand"] for phone in evening.phones]
    evening.restart()  # before the round has reached their records
    assert evening.table().rounds == before.rounds and [phone.state["hand"] for phone in evening.phones] == hands
    evening.restart()
    assert [len(evening.kept(phone)) for phone in evening.phones] == [1, 1]


def test_a_table_as_the_first_release_stored_it_opens():
    stored = """{"number": 2, "level": "club", "seats": [4, null, 7, null], "deals": 0, "seed": "kept",
        "places": [1, 0, 1, 0], "filed": 0, "is_stopped": false, "left": [], "stand_ins": [2], "bot_moves": [],
        "rules": "standard", "moves": "H KS"}"""
    table = SharedTable.read(json.loads(stored))
    assert (table.people, table.stand_ins, table.rounds[0].trump) == ({0: 4, 2: 7}, {2}, "H")
    assert str(table.rounds[0].trick) == "KS"


def test_a_card_that_cannot_be_stored_is_not_shown():
    evening = Evening("Sara", "Dan")
    sara, dan = evening.sit_down(Rules())
    evening.play_until(lambda: sara.choices and evening.table().rounds[0].history)
    before = evening.table()
    evening.gathering.store._run("PRAGMA query_only = ON")
    assert "cannot be used" in sara.choose(sara.choices[0]).notes and evening.table() == before
    evening.gathering.store._run("PRAGMA query_only = OFF")
    evening.play_until(lambda: not (evening.table().awaited or sara.state["held"]))
    before = evening.table()
    evening.gathering.store._run("PRAGMA query_only = ON")
    evening.wait()
    assert "cannot be used" in dan.notes and evening.table() == before


def test_a_bot_takes_the_seat_of_one_who_leaves_or_is_removed():
    evening = Evening("Sara", "Dan", "Mina")
    sara, dan, mina = evening.sit_down(Rules())
    evening.finish_round()
    mina.press("leave_table").press("really_leave")
    assert "open_table" in mina.actions
    evening.drop(dan)
    evening.gathering.remove(dan.number)
    evening.wait()
    assert [caption for _, caption in plates(sara)] == ["South", "bot", "bot", "bot"]
    assert dan.number not in evening.gathering.store.get("table", "1")["seats"]
    sara.press("next_round")
    evening.finish_round()
    assert not [file for file in evening.home.rglob("*") if file.is_file() and b"Dan" in file.read_bytes()]
    assert not evening.gathering.progress(dan.number).home.exists() and len(evening.kept(mina)) == 1
    sara.press("leave_table").press("really_leave")
    assert evening.gathering.store.all("table") == {}


def test_other_pages_tell_of_a_free_seat_and_of_a_table_that_waits():
    evening = Evening("Sara", "Dan")
    sara, dan = evening.phones

    def strip():
        evening.wait()
        return [(str(note.message), note.action.link) for note in table_notes(Visit(evening.gathering, 2, "cutting"))]

    assert strip() == []
    sara.press("open_table")
    assert strip() == [("A table has a free seat.", "tables.ipynb")] and table_notes(dan.visit) == ()
    dan.press("join:1").press("start")
    assert strip() == [("Your table is waiting.", "tables.ipynb")]
    evening.drop(sara)
    assert strip() == []
