import re
from dataclasses import replace

import pytest

from hokm_tutor import Rules, read_game
from hokm_tutor.activities.games.my_table import PEOPLE, MyTable
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets.games import play_match, replay
from tests.widgets.visitor import Visitor


def sit_down(rules=None, *, people=(0,), level="club", seed=3, lang="en"):
    MyTable(rules or Rules.preset(), level, people).remember(Progress())
    return Visitor(play_match(seed=seed, lang=lang))


def table_of(visitor):
    return {part: visitor.state[part] for part in ("hand", "trick", "tricks", "scores", "trump", "title")}


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("preset", "lang"), [("standard", "en"), ("israeli", "he"), ("pagat", "fa")])
def test_a_matchs_result_outlasts_a_reload_and_the_next_matchs_start(preset, players, lang):
    learner = sit_down(replace(Rules.preset(preset, players), target=2), lang=lang).go_to("new_match")
    assert learner.activity.game().over
    reloaded = Visitor(play_match(lang=lang))
    assert table_of(reloaded) == table_of(learner) and reloaded.notes == learner.notes
    assert "review:0" in reloaded.actions and read_game(reloaded.save()["text"]).game.over
    assert table_of(reloaded.press("new_match").press("my_table").press("resume:3")) == table_of(learner)


def test_only_the_latest_finished_match_is_kept():
    learner = sit_down(Rules(target=1))
    for _ in range(3):
        learner.go_to("new_match").press("new_match")
    assert [read_game(kept["text"]).game.over for kept in Progress().matches().values()] == [True, False]


@pytest.mark.parametrize("way", ["ace", "two-to-nine", "highest"])
def test_the_hakem_is_found_card_by_card(way):
    learner = sit_down(Rules(first_hakem=way), seed=8)
    finding = learner.activity.game().finding
    assert len(learner.sent) == len(finding.cards) + 1
    assert not any('"hakem": true' in state for state in learner.sent[:-1])
    winner = next(card for card in learner.state["trick"] if card["wins"])
    assert (finding.hakem, winner["code"]) in finding.cards and learner.state["hand"] == []


def test_a_finished_trick_stays_with_its_winner_marked():
    learner = sit_down().go_to("next_trick")
    assert [card["wins"] for card in learner.state["trick"]].count(True) == 1
    assert len(learner.state["trick"]) == 4 and learner.state["pause"] is None


def test_an_illegal_card_is_explained_and_changes_nothing():
    learner = sit_down().go_until(lambda it: any(card["dim"] for card in it.state["hand"]))
    before = table_of(learner)
    learner.choose(next(card["code"] for card in before["hand"] if card["dim"]))
    assert "you must play it" in learner.notes and table_of(learner) == before


def test_undo_takes_back_the_learners_last_card():
    learner = sit_down().go_to("hint")
    before = table_of(learner)
    assert table_of(learner.go_on().press("undo")) == before


@pytest.mark.parametrize("level", ["beginner", "club", "expert"])
def test_a_hint_marks_a_legal_card_and_names_it(level):
    learner = sit_down(level=level).go_to("hint").press("hint")
    [card] = [card for card in learner.state["hand"] if card["tone"] == "hint"]
    assert not card["dim"] and card["code"][0].replace("T", "10") in learner.notes


@pytest.mark.parametrize("until", ["hint", "next_trick", "next_round"])
def test_an_unfinished_match_survives_a_restart(until):
    learner = sit_down().go_to("next_round").go_on().go_to("next_trick").go_to(until)
    assert table_of(Visitor(play_match())) == table_of(learner)


def test_two_tabs_that_part_ways_keep_both_matches():
    one = sit_down().go_to("undo").go_to("hint")
    other = Visitor(play_match())
    one.go_on()
    other.go_to("next_round")
    assert len(Progress().matches()) == 2
    third = Visitor(play_match())
    assert table_of(third) == table_of(other)
    resume = next(note["action"]["name"] for note in third.press("my_table").state["notes"] if note["action"])
    assert table_of(third.press(resume)) == table_of(one)


def test_a_stored_match_that_cannot_be_read_is_reported_and_kept():
    Progress().keep_match("torn", {"text": "Trump: spoons"}, replacing=None)
    assert "could not be read" in Visitor(play_match()).notes
    assert "torn" in Progress().matches()


@pytest.mark.parametrize("rules", [Rules.preset(), Rules.preset("israeli", 3), Rules.preset(players=2)])
def test_no_hidden_card_is_sent_to_the_page(rules):
    learner = sit_down(rules).press("deal").report("counting")
    while "next_round" not in learner.actions:
        learner.sent.clear()
        view = learner.go_on().activity.game().rounds[0].view(0)
        known = {*view.hand, *view.out, *(card for _, card in view.exposed), view.offered}
        assert set(re.findall(r'"([2-9TJQKA][SHDC])"', "".join(learner.sent))) <= known
        assert set(re.findall(r"(?:10|[2-9JQKA])[♠♥♦♣]", learner.notes)) <= {card.label for card in known if card}


@pytest.mark.parametrize(("players", "people"), [(n, people) for n, ways in PEOPLE.items() for people in ways[1:]])
def test_people_sharing_a_screen_see_only_their_own_cards(players, people):
    learner, looked = sit_down(Rules.preset(players=players), people=people).press("deal"), set()
    while "next_round" not in learner.actions:
        played = learner.activity.game().round
        if learner.state["covered"]:
            assert learner.state["hand"] == [] and not (learner.state["stock"] or {}).get("offered")
        else:
            assert {card["code"] for card in learner.state["hand"]} == set(played.hands[played.turn])
            looked.add(played.turn)
        learner.go_on()
    assert looked == set(people)


def test_my_table_is_remembered_and_starts_the_next_match():
    learner = sit_down().press("my_table").set("players", "Three, each alone").set("preset", "Israeli rules")
    learner.set("target", "5").set("level", "Beginner").set("removed", "2♦")
    rules = replace(Rules.preset("israeli", 3), target=5, removed="2D")
    assert MyTable.recall(Progress()) == MyTable(rules, "beginner")
    assert learner.press("new_match").activity.game().rules == rules


def test_settings_that_cannot_go_together_are_refused_in_the_panel():
    learner = sit_down(Rules.preset("pagat", 2)).press("my_table").set("other_discards", "3")
    assert "cannot go together" in learner.notes
    assert MyTable.recall(Progress()).rules == Rules.preset("pagat", 2)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_setting_is_in_the_panel_in_every_language(players):
    for lang in ("en", "fa", "he"):
        form = sit_down(Rules.preset(players=players), lang=lang).press("my_table").state["form"]
        assert all(len(set(setting["options"])) == len(setting["options"]) > 1 for setting in form)


def test_a_table_that_cannot_be_stored_is_still_played_at(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("HOKM_TUTOR_HOME", str(tmp_path / "file" / "home"))
    family = Visitor(play_match()).press("my_table").change("players", 0).change("people", 1)
    assert "cannot be kept" in family.notes
    family.press("new_match").press("deal")
    assert (len(family.state["seats"]), family.activity.playing.people) == (2, (0, 1))


def test_giving_up_asks_first():
    learner = sit_down().go_to("undo")
    before = Progress().matches()
    assert "Give up this match?" in learner.press("my_table").press("give_up").state["prompt"]
    learner.go_on()
    assert Progress().matches() == before
    learner.press("give_up").press("really")
    assert "3" not in Progress().matches()


@pytest.mark.parametrize("people", [(0,), (0, 1, 2, 3)])
def test_a_reload_finds_the_same_place_before_anybody_has_moved(people):
    def reloaded():
        return table_of(Visitor(play_match())) == table_of(learner)

    learner = sit_down(people=people).go_to("next_round").press("next_round")
    assert reloaded()
    learner.press("my_table").press("new_match")
    assert reloaded()
    learner.press("deal")
    assert reloaded()


def test_matches_that_were_never_begun_do_not_pile_up():
    learner = Visitor(play_match()).press("my_table").press("new_match").press("deal").press("my_table")
    learner.set("players", "Three, each alone")
    assert len(Visitor(play_match()).state["seats"]) == 3 and len(Progress().matches()) == 1


def test_a_write_that_failed_does_not_split_the_match_in_two(monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    learner = sit_down().go_to("undo")
    with monkeypatch.context() as full:
        full.setattr("os.fsync", disk_full)
        assert "No space left" in learner.go_to("hint").go_on().notes
    learner.go_to("hint").go_on()
    assert list(Progress().matches()) == ["3"]


def test_a_saved_match_opens_at_the_last_round_played():
    learner = sit_down().go_to("next_round").go_on().go_to("next_round")
    viewer = Visitor(replay(learner.save()["text"]))
    [rounds] = [setting for setting in viewer.state["form"] if setting["name"] == "round"]
    assert (rounds["options"], rounds["chosen"]) == (["1", "2"], 1)
