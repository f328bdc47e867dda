"""Whatever a scene or a saved file holds is what the person now at the screen may know."""

import json
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import Rules, read_game
from hokm_tutor.activities.games.my_table import PEOPLE, MyTable
from hokm_tutor.learner.progress import Progress
from hokm_tutor.widgets import Lesson, play_match
from tests.widgets.visitor import Visitor


def cards_in(state):
    text = json.dumps(state | {"counting": None}, ensure_ascii=False)  # the count names unseen cards as unseen
    signs = re.findall(r"(10|[2-9JQKA])([♠♥♦♣])", text)
    named = {rank.replace("10", "T") + "SHDC"["♠♥♦♣".index(sign)] for rank, sign in signs}
    return named | set(re.findall(r'"([2-9TJQKA][SHDC])"', text))


def known_to(seat, played):
    """To nobody in particular, if `seat` is None."""
    known = {*played.gone, *(card for _, card in (*played.history, *played.exposed))}
    if seat is None:
        return known
    view = played.view(seat)
    return known | {*view.hand, *view.set_aside, view.offered}


def check_the_file(file, finished):
    assert (file is not None) == bool(finished)
    if file:
        saved = read_game(file["text"]).game
        assert [played for played in saved.rounds if played.moves] == finished
        assert saved.over or ("Seed:" not in file["text"] and file["text"].count("Pack:") == len(finished))


@pytest.mark.slow
@pytest.mark.parametrize(("players", "people"), [(n, people) for n, ways in PEOPLE.items() for people in ways])
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6), preset=st.sampled_from(["standard", "israeli", "pagat"]))
def test_random_matches_show_each_person_only_their_own(players, people, seed, preset):
    MyTable(replace(Rules.preset(preset, players), target=2), "beginner", people).remember(Progress())
    chance, screen = random.Random(seed), Visitor(play_match(seed=seed)).press("deal")
    alone = people[0] if len(people) == 1 else None
    holder = alone
    while True:
        match = screen.activity.game()
        played = match.last_round if {"next_round", "new_match"} & set(screen.actions) else match.round
        if played.over or played.turn != holder:
            holder = alone  # the screen is put down, and anybody may pick it up
        assert cards_in(screen.state) <= known_to(holder, played)
        assert screen.state["covered"] == (holder is None)
        if played.over or chance.random() < 0.03:
            check_the_file(screen.save(), [one for one in match.rounds if one.over])
        if match.over:
            return
        if screen.state["pause"] is not None:
            screen.report("step")
        elif chance.random() < 0.02:
            screen, holder = Visitor(play_match()), alone
        elif chance.random() < 0.03 and "undo" in screen.actions:
            screen.report("press", "undo")
        elif main := next((action["name"] for action in screen.state["actions"] if action["main"]), None):
            holder = played.turn if main == "show" else holder
            screen.report("press", main)
        else:
            screen.report("choose", chance.choice(played.legal_moves()))


def test_a_lesson_does_not_save_the_hands_that_it_hides():
    lesson = Lesson("cutting")
    assert [Visitor(table).save() for table in (lesson.opening(), lesson.drills(), lesson.game())] == [None] * 3
    assert Visitor(lesson.example()).save()
