"""What the notebooks of Hokm in Python share, besides `pick` and `check`."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

from IPython.display import display
from IPython.utils.capture import capture_output

from hokm_tutor.course.coding.registry import tasks
from hokm_tutor.course.coding.track import NEXT, NOTEBOOKS
from hokm_tutor.course.coding.trying import try_function
from hokm_tutor.display.checking import framed, sentence
from hokm_tutor.locales import HokmError, Message, check_language, key_for, quote
from hokm_tutor.widgets.pages import Html, navigation


class Track:
    """The notebook of Hokm in Python that has this `name`, such as "python-cutting", in the language `lang`."""

    def __init__(self, name: str, *, lang: str = "en") -> None:
        if name not in NOTEBOOKS:
            raise HokmError("track.unknown", word=quote(name), known=NOTEBOOKS)
        self._name, self._lang = name, check_language(lang)

    def __repr__(self) -> str:
        return f"Track({self._name!r}, lang={self._lang!r})"

    def ready(self, *functions: Callable[..., Any]) -> bool:
        """Whether all the `functions` pass their checks. If not, it shows which are missing. It records nothing."""
        with capture_output(stdout=False, stderr=False):
            waiting = [getattr(one, "__name__", repr(one)) for one in functions if not _passes(one)]
        if waiting:
            self._say(Message("track.waiting", names=", ".join(waiting)))
        return not waiting

    def can_plot(self) -> bool:
        """Whether matplotlib is here. On the static site it is not, and this says so."""
        if not (found := find_spec("matplotlib")):
            self._say(Message("track.no_plots"))
        return bool(found)

    def onward(self) -> Html:
        """The link to the next notebook."""
        following = NEXT[self._name]
        title = Message(key_for("track.next.*", following, NEXT.values()))
        label = Message("lessons.onward.next", title=title).html(self._lang)
        return navigation("onward", self._lang, label, f'<a href="{following}.ipynb">{label}</a>')

    def _say(self, message: Message) -> None:
        display(Html(framed(sentence(message, self._lang), self._lang), message.text(self._lang)))  # type: ignore[no-untyped-call]


def _passes(function: Callable[..., Any]) -> bool:
    task = tasks().get(getattr(function, "__name__", ""))
    return task is not None and try_function(function, task).state == "passed"
