"""The tables that work from a learner's record."""

from hokm_tutor.activities.mastery.daily import DailyReview
from hokm_tutor.activities.mastery.improvement import Improvement
from hokm_tutor.activities.mastery.keeping import ProgressPanel
from hokm_tutor.activities.mastery.testing_out import LessonTest
from hokm_tutor.activities.mastery.trainer import CountingTrainer
from hokm_tutor.learner.query import page_query
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.widgets.table import Table, tab_table, table_for


def daily_review(*, lang: str = "en") -> Table:
    """What is due today: weak or fading skills, missed puzzles, and mistakes from matches.

    Returns a widget in the language `lang`.
    """
    return table_for(DailyReview(this_tab().progress), lang=lang)


def lesson_test(*, lang: str = "en") -> Table:
    """A short test that marks a lesson as done. The page's address may name it, as in `?lesson=cutting`.

    Returns a widget in the language `lang`.
    """
    return table_for(LessonTest(this_tab().progress, page_query().get("lesson")), lang=lang)


def counting_trainer(*, lang: str = "en") -> Table:
    """A round that plays itself and stops to ask about trumps, taks and voids.

    Returns a widget in the language `lang`.
    """
    return table_for(CountingTrainer(this_tab().progress), lang=lang)


def my_rounds(*, lang: str = "en") -> Table:
    """The winning chance given away per round over time, the biggest leak, and every finished round and match.

    Returns a widget in the language `lang`.
    """
    return tab_table(Improvement(this_tab()), lang=lang)


def my_progress(*, lang: str = "en") -> Table:
    """Choose or add a learner, and export, import or reset their progress.

    Returns a widget in the language `lang`.
    """
    return tab_table(ProgressPanel(this_tab()), lang=lang)
