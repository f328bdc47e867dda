"""Naras, bam and the redeal at the table."""

from dataclasses import replace
from itertools import count

import pytest

from hokm_tutor import Match, Round, Rules, read_game, write_game
from hokm_tutor.activities.games.commentary import conventions
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets.games import play_match
from tests.game.test_bam import finish, with_winners
from tests.widgets.visitor import Visitor

TABLE = Rules(naras=True, bam=True, low_redeal=True)


def resume(match):
    MyTable(match.rules).remember(Progress())
    kept = {"text": write_game(match), "level": "club", "people": "0", "place": "playing"}
    Progress().keep_match("known", kept, replacing=None)
    return Visitor(play_match())


def low_hakem(seat):
    matches = (Match.new(TABLE, seed) for seed in count())
    return next(match for match in matches if match.hakem == seat and "redeal" in match.legal_moves())


def hand(learner):
    return [card["code"] for card in learner.state["hand"]]


def test_my_table_sets_all_three_and_offers_three_players_no_bam():
    learner = Visitor(play_match()).press("my_table")
    for name in ("naras", "bam", "low_redeal"):
        learner.change(name, 1)
    assert MyTable.recall(Progress()).rules == TABLE
    assert "bam" not in [setting["name"] for setting in learner.change("players", 1).state["form"]]


def test_a_redeal_outlasts_a_reload_and_can_be_taken_back():
    learner = resume(low_hakem(0))
    old = hand(learner)
    assert "may ask for a redeal" in learner.notes
    new = hand(learner.choose("redeal"))
    assert new != old and "these are your new cards" in learner.notes
    reloaded = Visitor(play_match())
    assert hand(reloaded) == new and hand(reloaded.press("undo")) == old


def test_a_bots_redeal_is_told_and_shows_none_of_its_cards():
    match = low_hakem(1).play("redeal")
    learner = resume(match)
    assert "East held nothing above a 10" in learner.notes
    known = {*learner.activity.playing.now.view(0).out, *hand(learner)}
    assert not [
        card for card in match.round.start.hands[1] if card not in known and f'"{card}"' in "".join(learner.sent)
    ]


@pytest.mark.parametrize(
    ("call", "order", "reminder"),
    [("naras", "23456789TJQKA", "2 is highest, A lowest"), ("tak-naras", "A23456789TJQK", "A is highest, K lowest")],
)
def test_the_hand_is_in_the_calls_order_and_the_felt_says_what_that_is(call, order, reminder):
    learner = resume(low_hakem(0)).choose(call)
    assert hand(learner) == sorted(hand(learner), key=lambda card: ("SHCD".index(card[1]), order.index(card[0])))
    assert learner.state["trump"]["order"] == reminder and "there is no trump" in learner.notes


@pytest.mark.parametrize(("winners", "told", "points"), [(13, "That is a bam", 7), (12, "the kot stands", 2)])
def test_the_fight_over_a_bam_is_told_scored_and_kept(winners, told, points):
    end = finish(with_winners(winners, rules=TABLE))
    eleven = list(end.replay())[44]
    learner = resume(Match.from_rounds([eleven], seed=1))
    assert "Play on for a bam" in learner.notes
    learner.go_until(lambda it: it.activity.playing.now.over)
    (kept,) = Progress().read().rounds.values()
    played = read_game(kept.text).game
    assert isinstance(played, Round) and told in learner.notes and kept.points == (played.points, 0) == (points, 0)


def test_a_pair_keeps_its_convention_through_a_change_of_preset_and_the_table_is_told():
    tables = [MyTable()]

    def choose(name, value):
        next(setting for setting in tables[-1].form(tables.append) if setting.name == name).change(value)

    choose("ew_signal", "short-suit")
    choose("preset", "israeli")
    tables[-1].remember(Progress())
    table = MyTable.recall(Progress())
    assert table.rules == replace(Rules.preset("israeli"), ew_signal="short-suit")
    assert {setting.name: setting.chosen for setting in table.form(print)}["preset"] == "israeli"
    (note,) = conventions(table.rules)
    assert note.message.text("en").endswith("East and West: Following with 7 or higher shows a short suit.")
    assert not conventions(Rules()) and not conventions(replace(table.rules, players=3))
