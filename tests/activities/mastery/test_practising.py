"""The review, the test and the trainer, used as a learner would."""

from dataclasses import replace

import pytest

from hokm_tutor import Round, Rules, advise, bot
from hokm_tutor.course.lessons.reading import read_outline
from hokm_tutor.course.mastery.counting import LEVELS, trainer_level
from hokm_tutor.course.mastery.mistakes import MOST_ROUNDS, rounds_to_learn_from
from hokm_tutor.course.mastery.skills import mastery
from hokm_tutor.course.puzzles.collection import puzzles
from hokm_tutor.game.notation import read_game, write_game
from hokm_tutor.learner.kept_round import KeptRound
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.rounds import keep_round
from hokm_tutor.widgets import counting_trainer, daily_review, lesson_list, lesson_test, menu, play_match
from tests.course.mastery.learner import give, question_of, sit_test, sleep_a_night
from tests.widgets.visitor import Visitor

# At six tricks all, South must cut West's ace; the other way the round is lost whatever the cards.
THROWN_AWAY = """Trump: hearts
Hakem: South
Leader: East
Tricks: 5 6
South: 2H 3C
East:  AS 4C
North: 2S 2C
West:  3S 5D
Play:  AS 2S 3S 3C
"""


def play_out(played):
    while not played.over:
        played = played.play(bot("club").choose(played.view(played.turn)))
    return played


@pytest.mark.parametrize("lesson", ["cards-and-tricks", "cutting", "counting"])
def test_five_of_six_test_out_of_a_lesson(lesson, monkeypatch):
    page = sit_test("++-+++", lesson, monkeypatch)
    assert "marked as done" in page.notes
    assert mastery(Progress().read().answers)[lesson].mastered
    assert lesson_list().markup.count('class="hokm-done"') == 1


def test_a_second_miss_ends_the_test_and_the_next_go_has_new_drills(monkeypatch):
    page = sit_test("++++--", "cutting", monkeypatch, "fa")
    assert page.state["actions"][0]["link"] == "cutting.ipynb"
    assert not mastery(Progress().read().answers)["cutting"].tested_out
    sit_test("+", "cutting", monkeypatch)
    assert len({name for name, *_ in Progress().tries()}) == 7


def test_putting_a_miss_right_does_not_pass_the_test(monkeypatch):
    page = sit_test("++++", "cutting", monkeypatch)
    give(page, right=False)
    give(page.press("retry"), right=True)
    assert not mastery(Progress().read().answers)["cutting"].tested_out


def test_a_lesson_that_does_not_exist_gives_way_to_the_next_one(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "lesson=../x")
    assert Visitor(lesson_test()).state["form"][0]["chosen"] == 0


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_the_review_takes_turns_between_a_weak_skill_a_mistake_and_a_puzzle(lang):
    puzzle = puzzles()[0]
    Progress().record("cutting/one", right=False)
    Progress().record(puzzle.id, right=False)
    Progress().record("puzzle/GONE00", right=False)
    keep_round(Progress(), read_game(THROWN_AWAY).game, 0, match="a")
    assert "review.ipynb" in lesson_list(lang=lang).markup
    page = give(Visitor(daily_review(lang=lang)), right=True).press("onward")
    assert [card["code"] for card in page.state["hand"]] == ["2H", "3C"]
    assert page.choose("3C").state["notes"][0]["tone"] == "wrong"
    assert page.choose("2H").state["notes"][0]["tone"] == "right"
    page.press("onward")
    assert {card["code"] for card in page.state["hand"]} == set(puzzle.round.hands[0])
    page.press("reveal").press("onward")
    for _ in range(2):
        give(page, right=True).press("onward")
    assert page.actions == ["lessons", "match"]
    assert [right for _, right, _ in Progress().tries()[3:]] == [False, True, False, False, True, True]
    assert "review.ipynb" not in lesson_list(lang=lang).markup


def test_the_start_page_offers_no_review_with_nothing_due():
    Progress().record("cutting/one", right=True)
    assert "review.ipynb" not in lesson_list().markup and "Mastery 20%" in lesson_list().markup


def test_the_start_page_offers_to_continue_only_once_a_lesson_is_begun():
    assert "Continue" not in menu("start").markup + lesson_list().markup
    Progress().record(next(iter(read_outline("cutting"))), right=True)
    assert '<a href="cutting.ipynb">Continue: Cutting</a>' in menu("start").markup
    assert "Drills solved: 1 of" in lesson_list().markup


def test_a_round_well_played_leaves_no_mistake_and_a_damaged_one_is_passed_over():
    keep_round(Progress(), play_out(read_game(THROWN_AWAY.replace("3S 3C", "3S 2H")).game), 0, match="a")
    assert "no clear mistake" in Visitor(daily_review()).notes
    Progress().change(lambda record: replace(record, rounds={"2": KeptRound("nonsense")}))
    assert "no clear mistake" not in Visitor(daily_review()).notes
    assert (rounds_to_learn_from(Progress().read()), Progress().read().mistakes) == ([], {})


def test_the_search_can_be_put_off_and_two_tabs_find_a_mistake_once():
    keep_round(Progress(), read_game(THROWN_AWAY).game, 0, match="a")
    put_off, *tabs = daily_review(), daily_review(), daily_review()
    put_off._receive(None, {"serial": 0, "kind": "press", "value": "later"}, [])
    assert rounds_to_learn_from(Progress().read()) and "more" in Visitor(put_off).actions
    for tab in tabs:
        Visitor(tab)
    assert len(Progress().tries()) == 1


def test_a_bad_call_comes_back_as_the_call():
    rules, hand = Rules(), ["AH", "KH", "QH", "JH", "2C"]
    dealt = Round.from_pack([*hand, *(card for card in rules.pack if card not in hand)], rules=rules)
    assert "C" in advise(dealt.view(0)).mistakes
    Progress().change(lambda record: replace(record, rounds={"1": KeptRound(write_game(dealt.play("C")))}))
    page = Visitor(daily_review())
    assert len(page.state["hand"]) == 5
    assert page.choose("H").state["notes"][0]["tone"] == "right"


@pytest.mark.parametrize("players", [2, 3])
def test_a_kept_position_shows_all_that_the_learner_knew_at_other_tables(players):
    state = Round.deal(Rules.preset("pagat", players), seed=players)
    while len(state.finished_tricks) < 2:
        before, state = state, state.play(bot("beginner").choose(state.view(state.turn)))
        if before.turn == 0:
            assert list(read_game(write_game(state)).game.replay())[-2].view(0) == before.view(0)


def test_a_match_keeps_its_finished_rounds_unasked():
    page = Visitor(play_match(seed=1)).go_to("next_round")
    (kept,) = Progress().read().rounds.values()
    assert read_game(kept.text).game == page.activity.game().rounds[0]
    page.press("undo")
    assert not Progress().read().rounds
    page.go_to("next_round")
    assert len(Progress().read().rounds) == 1


def test_mistakes_come_only_from_the_latest_rounds():
    for number in range(MOST_ROUNDS + 2):
        keep_round(Progress(), read_game(THROWN_AWAY).game, 0, match="a", number=number)
    assert rounds_to_learn_from(Progress().read()) == [f"a/{number}" for number in range(MOST_ROUNDS + 1, 1, -1)]


def test_a_mistake_made_in_another_seat_comes_back_in_that_seat():
    turned = THROWN_AWAY.replace("South: 2H 3C", "North: 2H 3C").replace("North: 2S", "South: 2S")
    turned = turned.replace("East:  AS", "West:  AS").replace("West:  3S", "East:  3S").replace("r: East", "r: West")
    keep_round(Progress(), read_game(turned).game, 2, match="a")
    page = Visitor(daily_review())
    assert [card["code"] for card in page.state["hand"]] == ["2H", "3C"]
    assert page.choose("2H").state["notes"][0]["tone"] == "right"


def train(page, *, right):
    """One round. Returns the kinds of picker that it showed."""
    kinds = []
    while "new_round" not in page.actions:
        page.go_until(lambda _: page.state["ask"])
        assert not page.state["may_count"] and page.state["last"] is None and not page.state["trick"]
        kinds.append(page.state["ask"]["kind"])
        assert give(page, right=right).state["notes"][0]["tone"] == ("right" if right else "wrong")
    page.press("new_round")
    return kinds


def test_the_trainer_gets_harder_and_easier_with_the_learner():
    page, kinds = Visitor(counting_trainer(lang="he")), set()
    for level in LEVELS:
        assert trainer_level(Progress().read().answers) == level
        kinds.update(train(page, right=True))
    assert kinds == {"number", "card", "seat", "cards"}
    assert mastery(Progress().read().answers)["tak-and-voids"].mastered
    train(page, right=False)
    assert Visitor(counting_trainer()).state["title"] == "Level 4 of 5"


def test_the_trainers_answers_agree_with_the_hidden_hands():
    page = Visitor(counting_trainer())
    while "new_round" not in page.actions:
        page.go_until(lambda _: page.state["ask"])
        question, state = question_of(page), page.activity._line.now
        suit, first = question.prompt.values.get("suit"), question.answers[0]
        held = [[card for card in hand if card.suit == (suit or state.trump)] for hand in state.hands]
        if question.ask.kind == "number":
            assert first == sum(map(len, held[1:]))
        elif question.ask.kind == "card":
            assert first == max(card for hand in held for card in hand)
        else:
            assert not any(held[seat] for seat in question.answers)
        give(page, right=True)


def test_the_pace_is_kept_and_the_round_can_be_paused():
    Visitor(counting_trainer()).set("pace", "Slow")
    page = Visitor(counting_trainer()).report("press", "start")
    assert (page.state["pause"], page.state["paced"]) == (1500, True)
    assert page.report("step").report("press", "pause").state["pause"] is None and len(page.state["trick"]) == 1


def test_the_count_of_right_answers_includes_the_one_just_given(monkeypatch):
    page = sit_test("++++", "cutting", monkeypatch)
    assert "so far: 4" in page.state["title"]
    assert "so far: 5" in give(page, right=True).state["title"]


def test_misses_in_a_passed_test_the_trainer_and_the_review_come_back_the_next_day(monkeypatch):
    def review(results):
        page, titles = Visitor(daily_review()), []
        for result in results:
            titles.append(page.state["title"].rpartition(" · ")[2])
            give(page, right=result == "+").press("onward")
        assert page.actions == ["lessons", "match"]
        return titles

    sit_test("++-+++", "cutting", monkeypatch)
    trainer = Visitor(counting_trainer())
    for _ in range(2):
        train(trainer, right=True)
    give(trainer, right=False)
    assert review("") == []
    sleep_a_night()
    assert review("++++-+") == ["Counting cards", "Cutting"] * 3
    sleep_a_night()
    assert review("++++++") == ["Counting cards", "The tak and voids"] * 3  # the miss, then what is fading
