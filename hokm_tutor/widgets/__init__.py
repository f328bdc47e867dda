"""What a notebook shows: the lessons, and the card table that they are played on."""

from hokm_tutor.widgets.checking import check
from hokm_tutor.widgets.classroom import class_code_box, class_results, hand_in, projector, worksheets
from hokm_tutor.widgets.games import play_match, replay
from hokm_tutor.widgets.lesson import Lesson
from hokm_tutor.widgets.mastery import counting_trainer, daily_review, lesson_test, my_progress, my_rounds
from hokm_tutor.widgets.measuring import Lab
from hokm_tutor.widgets.pages import menu
from hokm_tutor.widgets.path import lesson_list
from hokm_tutor.widgets.picker import pick
from hokm_tutor.widgets.puzzles import edit_puzzle, solve_puzzles
from hokm_tutor.widgets.reference import crib, glossary
from hokm_tutor.widgets.track import Track
from hokm_tutor.widgets.workshop import Workshop

__all__ = [
    "Lab",
    "Lesson",
    "Track",
    "Workshop",
    "check",
    "class_code_box",
    "class_results",
    "counting_trainer",
    "crib",
    "daily_review",
    "edit_puzzle",
    "glossary",
    "hand_in",
    "lesson_list",
    "lesson_test",
    "menu",
    "my_progress",
    "my_rounds",
    "pick",
    "play_match",
    "projector",
    "replay",
    "solve_puzzles",
    "worksheets",
]
