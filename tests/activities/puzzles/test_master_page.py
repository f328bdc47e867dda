import re

import pytest

from hokm_tutor.course.masters.files import master_deal, master_grades
from hokm_tutor.course.masters.lessons import LESSONS, idea_name, ideas_of
from hokm_tutor.course.mastery.schedule import review_queue
from hokm_tutor.course.mastery.skills import day_of, mastery
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import solve_puzzles
from tests.course.masters.lines import all_deals, turns_of
from tests.widgets.visitor import Visitor


@pytest.fixture
def deal():
    """Its one key decision comes after a few cards of the learner's own."""
    return next(one for one in all_deals() if len(one.keys) == 1 and min(one.keys) > 12)


def opened(deal, lang="en"):
    return Visitor(solve_puzzles(code=deal.code, lang=lang))


def now(visitor):
    return visitor.activity._masters.play._now


def play_until(visitor, at=52):
    """The line's cards, as far as the learner's turn after so many."""
    while not now(visitor).round.over and (now(visitor).at < at or "next_trick" in visitor.actions):
        if "next_trick" in visitor.actions:
            visitor.press("next_trick")
        else:
            visitor.choose(now(visitor).next_card())
    return visitor


def slip(deal):
    ((at, key),) = deal.keys.items()
    return play_until(opened(deal), at).choose(key.usual)


def test_the_line_solves_a_deal_and_ends_in_its_lesson(deal):
    visitor, (key,) = play_until(opened(deal)), deal.keys.values()
    assert Progress().tries() == [(f"master:{deal.code}", True, False)]
    assert visitor.notes.startswith("Solved: you found the key card.")
    assert re.search(r"estimate \S+ is worth \d\.\d\d\s±\s0\.\d\d points more", visitor.notes)
    links = [note["action"]["link"] for note in visitor.state["notes"] if note["action"]]
    assert f"{LESSONS[key.idea]}.ipynb" in links
    assert [stop["solved"] for stop in visitor.state["stops"] if stop["current"]] == [True]
    assert deal.code not in visitor.press("another").state["title"]


def test_two_ideas_are_taught_one_after_the_other():
    deal = next(one for one in all_deals() if len(ideas_of(one)) == 2)
    visitor, names = play_until(opened(deal)), [f"{idea_name(idea)}. " for idea in ideas_of(deal)]
    assert [name in visitor.notes for name in names] == [True, False]
    assert [name in visitor.go_on().notes for name in names[1:]] == [True]
    assert deal.code not in visitor.go_on().state["title"]


def test_no_turn_looks_unlike_another_and_no_hidden_card_is_sent(deal):
    visitor, looks = opened(deal), set()
    for turn in list(turns_of(deal))[1:]:
        state = play_until(visitor, turn.at).state
        looks.add((visitor.notes, *visitor.actions, any(card["tone"] for card in state["hand"]), state["title"]))
        assert not [card for card in turn.view.unseen if f'"{card}"' in visitor.sent[-1]]
    assert len(looks) == 1


def test_a_wrong_card_is_a_miss_and_is_punished_and_may_be_taken_back(deal):
    visitor = slip(deal)
    assert "is a mistake. By the coach’s estimate" in visitor.notes
    assert "The hidden cards have moved" in visitor.notes
    assert "another" not in play_until(visitor).actions
    assert "luck" not in visitor.notes
    assert visitor.press(f"watch:{min(deal.keys)}").state["title"].startswith("An imagined deal")
    play_until(visitor.press("leave").press("retry"))
    assert now(visitor).round.history == deal.line.history
    assert visitor.notes.startswith("That is the line.")
    assert Progress().tries() == [(f"master:{deal.code}", False, False)]


def test_a_miss_makes_no_skill_weak_and_nothing_due(deal):
    slip(deal)
    record = Progress().read()
    assert [(one.answers, one.weak) for one in mastery(record.answers, others=True).values() if one.answers] == [
        (1, False)
    ]
    assert review_queue(record, day_of(record.answers[0])) == []


def sound_cards(*, early):
    for deal in all_deals():
        for turn in turns_of(deal):
            for card in turn.judge().answers:
                leaves = not turn.after(card).script and turn.standing(card) == "good"
                if leaves and turn.leads_away(card) == early:
                    yield deal, turn, card


def test_a_good_card_that_leads_away_from_a_key_decision_is_put_back_at_no_cost():
    deal, turn, card = next(sound_cards(early=True))
    visitor = play_until(opened(deal), turn.at).choose(card)
    assert (now(visitor).at, f"{card.label} is just as good" in visitor.notes) == (turn.at, True)
    play_until(visitor)
    assert Progress().tries() == [(f"master:{deal.code}", True, False)]


def test_after_the_last_key_decision_a_good_card_is_really_played():
    deal, turn, card = next(sound_cards(early=False))
    visitor = play_until(play_until(opened(deal), turn.at).choose(card))
    assert now(visitor).round.history[turn.at].card == card
    assert "a sound line of your own" in visitor.notes
    assert Progress().tries() == [(f"master:{deal.code}", True, False)]


def test_a_reload_keeps_the_place_the_hint_and_the_miss(deal):
    first = play_until(opened(deal).press("hint"), min(deal.keys))
    again = play_until(opened(deal), min(deal.keys))
    assert now(again).round == now(first).round
    again.choose(deal.keys[min(deal.keys)].usual)
    last = opened(deal)
    assert "is a mistake" in last.notes
    play_until(last.press("retry"))
    assert Progress().tries() == [(f"master:{deal.code}", False, True)]


@pytest.mark.parametrize("place", ["", "MAAAA AS", "{code} ZZ", "{code} AS AS AS", "{code} " + "2C " * 60])
def test_a_damaged_place_still_opens_a_deal(deal, place):
    Progress().remember("master", place.format(code=deal.code))
    assert Visitor(solve_puzzles()).set("set", "Master deals").state["title"].startswith("Master deal M")


def test_the_answer_marks_each_card_and_counts_as_a_miss(deal):
    visitor = play_until(opened(deal).press("reveal"), at := min(deal.keys))
    assert [card["code"] for card in visitor.state["hand"] if card["tone"]] == [deal.card(at)]
    assert Progress().tries() == [(f"master:{deal.code}", False, False)]


def test_the_page_moves_between_puzzles_and_master_deals():
    visitor = Visitor(solve_puzzles()).set("set", "Master deals")
    assert (visitor.state["title"].endswith("grade 1"), len(visitor.state["stops"])) == (True, 12)
    title = visitor.set("grade", "4").press("go:3").state["title"]
    assert title.endswith("grade 4")
    assert Visitor(solve_puzzles()).state["title"] == title
    assert visitor.set("set", "All puzzles").state["title"].startswith("Puzzle ")
    assert Visitor(solve_puzzles()).state["title"].startswith("Puzzle ")
    code = [*master_grades()][-1]
    assert visitor.type(f" {code.lower()} ").state["title"] == f"Master deal {code} · grade 5"


def test_a_solved_grade_leads_on_to_the_next():
    for code, grade in master_grades().items():
        if grade == 1:
            Progress().record(f"master:{code}", right=True)
    visitor = Visitor(solve_puzzles()).set("set", "Master deals")
    assert now(visitor).deal.grade == 2
    assert now(visitor.set("grade", "1")).deal is master_deal(next(iter(master_grades())))
