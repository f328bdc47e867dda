"""What a notebook shows: the lessons, and the card table that they are played on."""

from hokm_tutor.widgets.games import play_match, replay
from hokm_tutor.widgets.lesson import Lesson
from hokm_tutor.widgets.pages import lesson_list, menu
from hokm_tutor.widgets.puzzles import edit_puzzle, solve_puzzles

__all__ = ["Lesson", "edit_puzzle", "lesson_list", "menu", "play_match", "replay", "solve_puzzles"]
