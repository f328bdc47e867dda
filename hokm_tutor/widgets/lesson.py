"""A lesson's parts, one for each cell of its notebook."""

import warnings
from base64 import b64encode
from html import escape
from pathlib import Path
from typing import TypeVar

from hokm_tutor.activities.lessons.attempt import Opening
from hokm_tutor.activities.lessons.drills import Drills
from hokm_tutor.activities.lessons.example import Example
from hokm_tutor.activities.lessons.short_game import ShortGamePlay
from hokm_tutor.course.lessons.proofreading import doubts
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.display.charts import CHARTS, drawn_path
from hokm_tutor.learner.class_code import class_code, drill_seed
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.locales import ENGLISH, HokmError, check_language, quote
from hokm_tutor.widgets.inferences import inference_table
from hokm_tutor.widgets.pages import Html, onward
from hokm_tutor.widgets.signal_worth import signals_table
from hokm_tutor.widgets.table import Table, table_for
from hokm_tutor.widgets.worth import worth_table

_Part = TypeVar("_Part")


class Lesson:
    """A lesson's parts, in the language `lang`: `Lesson("cutting", lang="fa")`.

    `name` is a shipped lesson, or the path of your own exercise file. Each method returns what one cell shows.
    """

    def __init__(self, name: str | Path, *, lang: str = "en") -> None:
        self._name, self._lang = name, check_language(lang)
        self._exercises = read_lesson(name)
        # Pupils open a lesson by its name, and must not hear what the coach would play.
        for doubt in doubts(self._exercises) if str(name) != self._exercises.name else ():
            warnings.warn(doubt.text(lang), stacklevel=2)

    def __repr__(self) -> str:
        return f"Lesson({str(self._name)!r}, lang={self._lang!r})"

    def opening(self) -> Table:
        """One card to play, before any theory."""
        drill = self._part("opening", self._exercises.opening)
        return table_for(Opening(drill, self._exercises, this_tab().progress), lang=self._lang)

    def example(self) -> Table:
        """The worked example, with all hands open."""
        self._part("example", self._exercises.example)
        return table_for(Example(self._exercises), lang=self._lang)

    def drills(self, *, seed: int | str | None = None) -> Table:
        """The drills, from the first unsolved one. They lead on to practice, fixed by the `seed` or class code."""
        self._part("drills", self._exercises.drills)
        return table_for(Drills(self._exercises, this_tab().progress, seed=_or_class(seed)), lang=self._lang)

    def practice(self, *, seed: int | str | None = None) -> Table:
        """Endless drills. The same `seed`, a number or any word, gives the same ones on every computer."""
        self._part("practice", self._exercises.practice)
        return table_for(
            Drills(self._exercises, this_tab().progress, seed=_or_class(seed), practice=True), lang=self._lang
        )

    def game(self) -> Table:
        """The short game that the lesson's idea decides."""
        game = self._part("game", self._exercises.game)
        return table_for(ShortGamePlay(game, self._exercises, this_tab().progress), lang=self._lang)

    def chart(self, name: str) -> Html:
        """The chart of this `name`, "trump-split" or "running-out", with its alt text."""
        if not isinstance(name, str) or name not in CHARTS:
            raise HokmError("exercises.unknown_chart", word=quote(name), known=tuple(CHARTS))
        alt = CHARTS[name]().alt_text(self._lang)
        drawn = drawn_path(name, self._lang)
        source = b64encode((drawn if drawn.exists() else drawn_path(name, ENGLISH)).read_bytes()).decode()
        style = "display:block;width:500px;max-width:100%;margin:0 auto;border-radius:12px"
        return Html(f'<img alt="{escape(alt)}" style="{style}" src="data:image/svg+xml;base64,{source}">', alt)

    def inferences(self) -> Html:
        """The table of how often the lesson's inferences are true. Only the two lessons on reading have one."""
        return inference_table(self._exercises.name, self._lang)

    def worth(self) -> Html:
        """The table of what the lesson's advice won in trials. Signalling and the strong lessons have one."""
        if self._exercises.name == "signalling":
            return signals_table(self._lang)
        return worth_table(self._exercises.name, self._lang)

    def onward(self) -> Html:
        """The link to the next lesson."""
        return onward(self._exercises.name, self._lang)

    def _part(self, key: str, part: _Part | None) -> _Part:
        if not part:
            raise HokmError("exercises.no_part", lesson=self._exercises.name, key=key)
        return part


def _or_class(seed: int | str | None) -> int | str:
    return drill_seed(class_code(this_tab().progress)) if seed is None else seed
