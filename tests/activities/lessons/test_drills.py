import pytest

from hokm_tutor import HokmError, parse_cards
from hokm_tutor.activities.lessons.attempt import Attempt, Opening
from hokm_tutor.activities.lessons.drills import Drills
from hokm_tutor.activities.lessons.short_game import ShortGamePlay
from hokm_tutor.learner.progress import Progress
from hokm_tutor.table.commands import Choose
from hokm_tutor.widgets import Lesson
from tests.course.lessons.learner import Learner, all_drills, lesson_named, tones
from tests.widgets.visitor import Visitor


def attempt(drill_id):
    name = drill_id.partition("/")[0]
    drill = next(drill for drill in all_drills(name) if drill.id == drill_id)
    return Learner(Attempt(drill, lesson_named(name), Progress()))


def row(name="cutting", **options):
    return Learner(Drills(lesson_named(name), Progress(), **options))


def solve(learner):
    return learner.choose(learner.activity.attempt.drill.question.answers[0])


def test_feedback_warns_of_the_cut_and_the_play_out_bears_it_out():
    learner = attempt("tak-and-voids/the-king-is-cut")
    scene = learner.choose("KC")
    assert "East has no clubs and may cut your K♣." in learner.said()
    assert "East has no clubs and cuts your K♣ with 5♥." in learner.said()
    assert scene.felt.held and dict(scene.felt.view.finished_tricks[-1])[1] == "5H"


def test_a_wasted_card_is_missed_later():
    learner = attempt("following-suit/under-the-ace")
    learner.choose("KD")
    assert "Had you kept K♦, it would beat this Q♦." in learner.said()
    assert "Tricks for your side so far: 0. A better card would have made it 1." in learner.said()


@pytest.mark.parametrize(("thrown", "suit"), [("3D", "D"), ("5C", "C")])
def test_partner_leads_the_suit_that_was_asked_for(thrown, suit):
    scene = attempt("signalling/opening").choose(thrown)
    seat, lead = scene.felt.view.finished_tricks[1][0]
    assert (seat, lead.suit) == (2, suit)


def test_equal_cards_are_all_accepted():
    assert [tones(attempt("cutting/partners-ace").choose(card))[0] for card in ("3C", "4C")] == ["right", "right"]


def test_the_winner_is_not_given_away_before_the_answer():
    learner = attempt("cutting/two-beats-ace")
    scene = learner.scene
    assert (len(scene.felt.view.trick), scene.felt.held, scene.felt.view.tricks) == (4, False, (0, 0))
    scene = learner.choose(1)
    assert (scene.felt.held, scene.felt.view.tricks) == (True, (0, 1))


def test_other_hands_stay_hidden_until_a_wrong_card_is_played():
    learner = attempt("cutting/keep-the-ace")
    assert not learner.scene.felt.open_hands
    assert set(learner.choose("AH").felt.open_hands) == {1, 2, 3}
    learner.press("retry")
    assert not learner.scene.felt.open_hands


def test_a_counting_drill_waits_to_be_started_and_hides_the_count():
    learner = attempt("counting/less-your-own")
    scene = learner.scene
    assert (scene.wait, scene.felt.ask, scene.felt.view.history, scene.felt.look.counting) == (None, None, (), "off")
    with pytest.raises(HokmError):
        Choose(6).run(scene)
    assert learner.watch().felt.ask.kind == "number"
    learner.choose(8)
    assert "Take away your own trumps too: 6♦ and 5♦." in learner.said()
    learner.choose(7)
    assert "Did you count 2♦?" in learner.said()
    learner.press("watch_again")
    assert len(learner.scene.felt.view.history) == 1


def test_the_last_drills_offer_a_hint_only_after_a_miss():
    learner = attempt("following-suit/only-one-card")
    assert not learner.scene.panel.action("hint")
    learner.choose(parse_cards("AS"))
    learner.press("hint")
    assert (tones(learner.scene)[-1], learner.scene.felt.marks) == ("hint", {})
    learner.press("hint")
    assert learner.scene.felt.marks == {"2C": "hint"}


@pytest.mark.parametrize(
    ("drill", "choice", "cause"),
    [
        ("following-suit/opening", "AH", "The trick began with spades"),
        ("following-suit/opening", "2C", "does not hold"),
        ("following-suit/opening", 3, "has no suit"),
        ("following-suit/off-suit-ace", 7, "not one of the choices"),
        ("following-suit/must-follow", parse_cards("2C"), "not one of the choices"),
        ("following-suit/must-follow", (), "at least one"),
        ("following-suit/must-follow", 2, "not one of the choices"),
    ],
)
def test_a_choice_that_is_not_on_offer_is_refused_and_not_marked(drill, choice, cause):
    learner = attempt(drill)
    before = learner.scene
    with pytest.raises(HokmError, match=cause):
        Choose(choice).run(before)
    assert (learner.scene, Progress().tries()) == (before, [])


def test_the_row_resumes_at_the_first_unsolved_drill():
    learner = row()
    solve(learner)
    learner.press("go:2")
    solve(learner)
    stops = row().scene.panel.stops
    assert [(stop.solved, stop.current) for stop in stops[:3]] == [(True, False), (False, True), (True, False)]


def test_the_row_goes_back_for_skipped_drills_and_then_on_to_practice():
    learner = row()
    learner.press("go:1")
    for _ in range(10):
        solve(learner)
        learner.press("next")
    assert str(learner.scene.panel.title) == "Drill 1 of 11"
    assert "Every drill is solved!" in str(solve(learner).panel.notes[-1].message)
    learner.press("next")
    assert str(learner.scene.panel.title) == "Practice 1"
    solve(learner)
    assert str(row().scene.panel.title) == "Practice 2"
    assert str(row(seed="another class").scene.panel.title) == "Practice 1"


def test_the_opening_can_be_played_again():
    lesson = lesson_named("start")
    learner = Learner(Opening(lesson.opening, lesson, Progress()))
    before = learner.scene
    assert before.felt.look.bare and before.felt.to_move
    learner.choose("KH")
    learner.press("restart")
    assert learner.scene == before


@pytest.mark.parametrize(("name", "links"), [("start", ["cards-and-tricks.ipynb"]), ("cutting", [])])
def test_only_the_start_page_s_trick_leads_on_to_the_first_lesson(name, links):
    lesson = lesson_named(name)
    learner = Learner(Opening(lesson.opening, lesson, Progress()))
    assert not any(action.link for action in learner.scene.panel.actions)
    learner.choose(lesson.opening.question.answers[0])
    assert [action.link for action in learner.scene.panel.actions if action.main] == links


def test_a_damaged_progress_file_is_reported_at_the_table():
    progress = Progress()
    progress.path.write_text("{")
    assert "damaged" in Visitor(Lesson("cutting").drills()).notes


def test_the_game_undoes_to_the_learners_last_choice_and_names_the_slip():
    lesson = lesson_named("cutting")
    learner = Learner(ShortGamePlay(lesson.game, lesson, Progress()))
    start = learner.scene
    assert not start.panel.action("undo")
    learner.choose("3H")
    learner.press("undo")
    assert learner.scene == start
    scene = learner.choose("3H")
    while not scene.felt.view.over:
        scene = learner.choose(scene.felt.view.legal_cards[-1])
    assert "Look again at your 3♥. Partner's A♠" in str(scene.panel.notes[-1].message)
