"""The plot, the list of games and the review in idle time, used as a learner would."""

import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from hokm_tutor import Rules, puzzles, read_game, write_game
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.mastery.improvement import REMEDIES
from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.learner.kept_round import KeptRound
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import read_record
from hokm_tutor.learner.rounds import keep_round
from hokm_tutor.players.review import review_round
from hokm_tutor.widgets import daily_review, lesson_list, my_progress, my_rounds, play_match
from tests.activities.mastery.test_practising import THROWN_AWAY
from tests.widgets.visitor import Visitor

COURSE = Path(__file__).parents[2] / "course"
LOST = read_game(THROWN_AWAY).game


def bring(version):
    Progress().insist(read_record((COURSE / f"format-{version}" / "progress.json").read_bytes()).merged)


def store(*rounds):
    """Reviewed rounds, each in a match of its own."""
    kept = KeptRound(write_game(LOST), at=1_790_000_000, players=4, points=(0, 1))
    named = {f"{number}/1": kept._replace(losses=losses) for number, losses in enumerate(rounds)}
    Progress().insist(lambda record: replace(record, rounds=named))


def links(page):
    return [action["link"] for action in page.state["actions"] if action["link"]]


def test_a_round_is_counted_at_once_and_plotted_with_the_reviews_number_after_a_rest():
    keep_round(Progress(), LOST, 0, match="a")
    assert "Rounds played: 1" in Visitor(my_progress()).state["prompt"]
    assert "progress.ipynb" in lesson_list().markup
    page = Visitor(my_rounds())
    assert page.state["chart"] is None and "Still to do: 1" in page.notes
    assert page.state["prompt"].startswith("In a moment")
    loss = -sum(review_round(LOST).skill)
    assert loss > 0.1 and f"in percentage points: {100 * loss:.0f}." in page.rest().state["prompt"]
    assert "Still to do" not in page.notes and not page.state["idle"]
    assert Progress().read().rounds["a/1"].losses == {"cuts": pytest.approx(loss)}


def test_idle_work_changes_nothing_at_the_table_and_makes_no_click_stale():
    keep_round(Progress(), LOST, 0, match="a")
    page = Visitor(play_match(seed=3)).go_to("hint")
    before = page.state
    assert before["pause"] is None and page.rest().state == before
    assert not Progress().read().rounds["a/1"].awaits_review


def test_a_mistake_found_in_idle_time_waits_for_the_daily_review_which_need_not_search(monkeypatch):
    keep_round(Progress(), LOST, 0, match="a")
    Visitor(my_rounds()).rest()
    assert Progress().tries() == [] and "review.ipynb" in lesson_list().markup
    monkeypatch.delattr("hokm_tutor.course.mastery.reviewing.own_choices")
    assert [card["code"] for card in Visitor(daily_review()).state["hand"]] == ["2H", "3C"]


def test_a_review_that_cannot_be_stored_is_made_once(monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    keep_round(Progress(), LOST, 0, match="a")
    monkeypatch.setattr("os.fsync", disk_full)
    page = Visitor(my_rounds()).rest(50)
    assert "No space left" in page.notes and not page.state["idle"]


def test_a_review_under_way_does_not_bring_back_a_round_after_a_reset():
    keep_round(Progress(), LOST, 0, match="a")
    page = Visitor(my_rounds()).rest(1)
    Progress().reset()
    page.rest()
    assert Progress().read().rounds == {}


def test_the_plot_follows_a_change_of_learner():
    store({"leads": 0.2})
    plot, learners = Visitor(my_rounds()), Visitor(my_progress())
    learners.press("add").type("Dana")
    assert plot.state["chart"] is None
    learners.set("learner", "Learner 1")
    assert plot.state["chart"]


@pytest.mark.parametrize("kind", REMEDIES)
def test_the_biggest_leak_links_to_a_lesson_and_to_practice_that_exist(kind):
    store(*[{"leads": 0.01} | {kind: 0.2 + number / 100} for number in range(6)])
    page, (lesson, theme) = Visitor(my_rounds()), REMEDIES[kind]
    assert "Your biggest leak is" in page.notes and "22.5 a round" in page.notes
    assert links(page)[0] == f"{lesson}.ipynb"
    assert all((lessons_folder() / "en" / link.partition("?")[0]).exists() for link in links(page))
    assert theme is None or sum(theme in puzzle.themes for puzzle in puzzles()) >= 10


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
@pytest.mark.parametrize("count", [1, 3, 500])
def test_the_plot_stays_in_its_frame_and_names_the_bots(lang, count):
    store(*[{"leads": number % 3, "throws": 0.02} for number in range(count)])
    svg = ElementTree.fromstring(Visitor(my_rounds(lang=lang)).state["chart"]["svg"])
    width, height = map(float, svg.get("viewBox").split()[2:])
    corners = [corner.split(",") for shape in svg for corner in shape.get("points", "").split()]
    assert corners and all(0 <= float(x) <= width and 0 <= float(y) <= height for x, y in corners)
    assert {"en": "Expert", "fa": "استاد", "he": "מומחה"}[lang] in "".join(svg.itertext())


def test_each_size_of_table_has_its_own_plot():
    store({"leads": 0.2})
    for_two = KeptRound("", at=1_790_000_001, players=2, points=(1, 0), losses={"calls": 0.07})
    Progress().insist(lambda record: replace(record, rounds={**record.rounds, "two/1": for_two}))
    page = Visitor(my_rounds())
    assert "points: 7." in page.state["prompt"] and "points: 20." in page.set("players", "4").state["prompt"]


def test_a_match_in_hand_is_listed_reopened_and_saved_without_its_hidden_cards():
    player = Visitor(play_match(seed=987654)).go_to("next_round").go_on().go_to("next_round").go_on().go_to("hint")
    match = player.activity.game()
    page = Visitor(my_rounds()).press("games")
    assert f"Rounds: 2. Your points: {match.scores[0]}, against {match.scores[1]}" in page.notes
    saved = page.press("open:0").save()["text"]
    assert read_game(saved).game.rounds[:2] == match.rounds[:2] and saved.count("Round:") == 2
    assert "987654" not in saved + "".join(page.sent) + "".join(Progress().read().rounds)
    assert len(page.state["form"][0]["options"]) == 2 and "own_deal" not in page.actions
    assert page.change("round", 0).press("last").state["tricks"] != page.press("restart").state["tricks"]
    assert "open:0" in str(page.press("leave").state["notes"])


def test_every_finished_match_stays_listed_a_few_at_a_time():
    MyTable(Rules(target=1)).remember(Progress())
    player = Visitor(play_match())
    for _ in range(2):
        player.go_to("new_match").press("new_match")
    assert len(Visitor(my_rounds()).press("games").state["notes"]) == 2
    store(*[{}] * 8)
    page = Visitor(my_rounds()).press("games")
    assert [len(page.state["notes"]), len(page.press("older").state["notes"])] == [6, 2]


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_the_matches_of_format_2_open(lang):
    bring(2)
    page = Visitor(my_rounds(lang=lang)).press("games")
    for number in range(2):
        assert read_game(page.press(f"open:{number}").save()["text"]).game
        page.press("leave")


def test_the_round_of_format_1_is_listed_and_plotted():
    bring(1)
    page = Visitor(my_rounds()).rest()
    assert "in your one round" in page.state["prompt"] and "Earlier" in page.press("games").notes


def test_the_finished_rounds_of_a_match_from_format_1_are_kept_when_it_is_resumed():
    match = Visitor(play_match(seed=3)).go_to("next_round").go_on().go_to("undo").activity.game()
    stored = {"text": write_game(match), "level": "club", "people": "0", "place": "playing"}
    Progress().insist(lambda record: replace(record, rounds={}, matches={"3": stored}))
    for _ in range(2):
        Visitor(play_match()).go_on()
    assert [read_game(kept.text).game for kept in Progress().read().rounds.values()] == [match.rounds[0]]


@pytest.mark.parametrize(
    "text", ["nonsense", re.sub("Play:.*", "Play: AS", THROWN_AWAY)], ids=["damaged", "unfinished"]
)
def test_a_round_that_is_not_a_finished_one_does_not_open(text):
    Progress().insist(lambda record: replace(record, rounds={"a/1": KeptRound(text)}))
    page = Visitor(my_rounds()).rest().press("games").press("open:0")
    assert page.state["refused"] and not page.state["felt"]


def test_a_round_at_a_shared_screen_is_listed_but_credited_to_nobody():
    MyTable(people=(0, 2)).remember(Progress())
    Visitor(play_match(seed=3)).go_to("next_round")
    page = Visitor(my_rounds())
    assert not page.state["idle"] and page.state["chart"] is None and "Points:" in page.press("games").notes
