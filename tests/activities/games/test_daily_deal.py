from datetime import date

import pytest

from hokm_tutor import Rules, bot
from hokm_tutor.activities.games.daily_deal import DailyDeal, deal_of
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.room import Room
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import my_rounds, play_match
from hokm_tutor.widgets.table import table_for
from tests.widgets.visitor import Visitor

DAY = date(2026, 3, 21)


def sit_down(day=DAY, lang="en"):
    room = Room(Progress())
    room.enter(DailyDeal(room, day))
    return Visitor(table_for(room, lang=lang))


def hand(page):
    return [card["code"] for card in page.state["hand"]]


def test_a_date_has_its_own_cards_whatever_the_learners_table():
    MyTable(Rules.preset("israeli", 3), "beginner").remember(Progress())
    assert set(hand(sit_down())) == {"8S", "3S", "KD", "QD", "2C"}
    assert hand(sit_down(date(2026, 3, 22))) != hand(sit_down())


def test_the_match_pages_address_asks_for_it(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "deal=today")
    assert "Deal of the day" in Visitor(play_match()).state["title"] and not Progress().matches()


@pytest.mark.parametrize("lang", ["fa", "he"])
def test_the_first_try_has_no_help_and_outlasts_a_reload_but_not_the_day(lang):
    page = sit_down(lang=lang).go_to("next_trick").go_to("next_trick")
    assert not {"hint", "undo"} & {action["name"] for action in page.state["actions"]}
    assert hand(sit_down()) == hand(page)
    assert len(hand(sit_down(date(2026, 3, 22)))) == 5


def test_the_bots_results_follow_the_first_try_and_only_that_try_counts():
    page = sit_down()
    assert "Expert" not in page.notes
    other_tab = sit_down().choose("C")
    first, notes = page.go_to("again").activity.game(), page.notes
    club = deal_of(DAY)
    while not club.over:
        club = club.play(bot("club").choose(club.view(club.turn)))
    assert f"Club player: {'lost' if club.winner else 'won'}, by 7 tricks to {min(club.tricks)}." in notes
    assert page.press("watch:club").activity.scene().felt.open_hands[0] == club.start.hands[0]

    kept = Progress().read().rounds
    assert page.press("leave").press("again").choose("D").go_to("review:0").activity.game() != first
    other_tab.go_to("again")
    assert Progress().read().rounds == kept and len(kept) == 1 and sit_down().notes == notes
    assert "the deal of the day" in Visitor(my_rounds()).press("games").notes
