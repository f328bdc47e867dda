"""`check`, which tries a learner's function against the engine."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from IPython.utils.capture import capture_output

from hokm_tutor.course.coding.listing import listing
from hokm_tutor.course.coding.registry import hint_for, tasks
from hokm_tutor.course.coding.standing import keep_help, keep_result
from hokm_tutor.course.coding.task import Task
from hokm_tutor.course.coding.trying import try_function
from hokm_tutor.display.checking import checkup_html, checkup_text, code, framed, sentence
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.locales import Message, check_language, quote
from hokm_tutor.widgets.pages import Html


@dataclass(frozen=True, repr=False)
class Checked(Html):
    """It draws itself, and is true only if the function passed."""

    _lang: str
    _task: Task | None = None
    _passed: bool = False

    def __bool__(self) -> bool:
        return self._passed

    def hint(self) -> Html:
        """A nudge towards the answer."""
        if not self._task:
            return self
        _note_help(self._task)
        return _said(hint_for(self._task), self._lang)

    def solution(self) -> Html:
        """One right answer, as Python to read or to paste."""
        if not self._task:
            return self
        _note_help(self._task)
        source = listing(self._task.solution)
        return Html(framed(sentence(Message("checking.solution"), self._lang) + code(source), self._lang), source)


def check(function: Callable[..., Any], *, lang: str = "en") -> Checked:
    """Try your `function` against the engine, on the exercise that has its name.

    Returns a result in the language `lang`, which draws the smallest position that fails, and is true only if none
    does. Its `.hint()` and `.solution()` give help. Nothing that the function does wrong is raised. Your progress keeps
    the first failure and the first pass.

        def trumps_out(hand, played, trump):
            return 13 - sum(card.suit == trump for card in hand + played)

        check(trumps_out)
    """
    check_language(lang)
    name = str(getattr(function, "__name__", ""))
    if not callable(function) or name not in tasks():
        refusal = _said(_why_no_task(function, name), lang)
        return Checked(refusal.markup, refusal.text, lang)
    task = tasks()[name]
    with capture_output(stdout=False, stderr=False):  # or `display` would draw once for each case
        checkup = try_function(function, task)
    passed = checkup.state == "passed"
    if checkup.state != "untried" and not (tab := this_tab()).is_page:
        keep_result(tab.progress, task, passed=passed)
        checkup = replace(checkup, notes=(*checkup.notes, *tab.progress.notices()))
    return Checked(checkup_html(checkup, task, lang), checkup_text(checkup, task, lang), lang, task, passed)


def _note_help(task: Task) -> None:
    if not (tab := this_tab()).is_page:
        keep_help(tab.progress, task)


def _why_no_task(function: object, name: str) -> Message:
    if not callable(function):
        return Message("checking.not_a_function", word=quote(repr(function)))
    if close := get_close_matches(name, tasks(), 1):
        return Message("checking.misspelt", name=quote(name), close=close[0])
    return Message("checking.unknown", name=quote(name or type(function).__name__), known=", ".join(sorted(tasks())))


def _said(message: Message, lang: str) -> Html:
    return Html(framed(sentence(message, lang), lang), message.text(lang))
