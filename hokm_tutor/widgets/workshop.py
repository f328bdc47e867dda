"""Writing a bot in a notebook: a cell that is a player, a trial of it, and a tournament."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial, wraps
from html import escape
from pathlib import Path
from tempfile import TemporaryFile
from typing import Concatenate, ParamSpec

from IPython.core.getipython import get_ipython

from hokm_tutor.course.classroom.seating import seated_history
from hokm_tutor.course.classroom.tournament import Entrant, Terms, folder_bots, play_all, yardsticks
from hokm_tutor.display.checking import earlier_tricks
from hokm_tutor.display.markup import section
from hokm_tutor.display.pictures import cards_picture
from hokm_tutor.display.standings import standings_html, standings_text
from hokm_tutor.game.cards import Card
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.spelling import parse_cards, parse_trump
from hokm_tutor.learner.class_code import class_code, deal_seed
from hokm_tutor.learner.record import file_stem
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.locales import HokmError, Message, check_language
from hokm_tutor.players.runner import Job, has_processes, run_jobs
from hokm_tutor.players.script import Script
from hokm_tutor.widgets.pages import Html

_MOST_PRINTED = 5000  # bytes
_Given = ParamSpec("_Given")
# JupyterLab shows the cell itself, just above, and marks it as dirty from an edit until its next run.
_CODE_STYLE = """
.hokm-report pre.hokm-code { padding: .8em; overflow-x: auto; border-radius: .5em; background: #8882; text-align: left;
  white-space: pre; font-size: .9em; }
.jp-CodeCell:has(.cm-editor) .hokm-code { display: none; }
.jp-CodeCell.jp-mod-dirty .hokm-download { display: none; }
.jp-CodeCell.jp-mod-dirty .hokm-report .hokm-edited { display: block; }
"""


def _refusing_in_a_line(
    method: "Callable[Concatenate[Workshop, _Given], Html]",
) -> "Callable[Concatenate[Workshop, _Given], Html]":
    """A notebook shows a refusal as a line in its own language. A program gets the error."""

    @wraps(method)
    def shown(workshop: "Workshop", /, *args: _Given.args, **kwargs: _Given.kwargs) -> Html:
        try:
            return method(workshop, *args, **kwargs)
        except HokmError as error:
            if get_ipython() is None:
                raise
            return workshop._notice(error.message)

    return shown


class Workshop:
    """Makes `%%player NAME`, at the top of a cell, take that cell as the player's whole file.

    Each method returns what one cell shows, in the language `lang`.
    """

    def __init__(self, *, lang: str = "en") -> None:
        self._lang = check_language(lang)
        self._player: dict[str, bytes] = {}
        if shell := get_ipython():
            shell.register_magic_function(self.player, "cell", "player")

    def __repr__(self) -> str:
        return f"Workshop(lang={self._lang!r})"

    def player(self, name: str, code: str) -> Html:
        """Keep the `code`, and offer it as a file of this `name`. It does not run until it plays."""
        file = file_stem(name, "_")[:60] or "player"
        # A comment stands for the cell's first line, so that a fault's line number is the one in the cell.
        source = f"# {file}\n{code}".encode()
        self._player = {f"{file}.py": source}
        address = f"data:text/x-python;base64,{b64encode(source).decode()}"
        label = Message("classroom.bots.download", file=f"{file}.py").html(self._lang)
        link = f'<p class="hokm-download"><a class="hokm-button" download="{file}.py" href="{address}">{label}</a></p>'
        edited = f'<p class="hokm-notice hokm-edited" hidden>{Message("classroom.bots.edited").html(self._lang)}</p>'
        listing = f'<pre class="hokm-code" dir="ltr">{escape(code.rstrip())}</pre>'
        return Html(section(listing + link + edited, self._lang, _CODE_STYLE), f"{file}.py")

    @_refusing_in_a_line
    def check(self, hand: str, *, trump: str, trick: str = "", earlier: str = "", expect: str) -> Html:
        """Whether the player, with this `hand` and `trump` and this `trick` so far, plays a card of `expect`.

        `earlier` has the tricks before this one, each in order of play: `"AS 2S 5S 9S, KS 3S 4H TS"`. The player is
        South, seat 0, and who played each card follows from who took each trick.
        """
        cards, table, wanted, called = parse_cards(hand), parse_cards(trick), parse_cards(expect), parse_trump(trump)
        history = seated_history(cards, parse_cards(earlier), table, called)
        name, code = next(iter(self._own().items()))
        hakem = history[0].seat if history else 0
        given = 0, list(map(str, cards)), str(called), hakem, [(seat, str(card)) for seat, card in history]
        job = _play_once(Script(name, code, Terms().seconds), given)
        if job.fault:
            return self._notice(job.fault)
        played, as_python = job.results[0]
        right, shown = played in wanted, Card(played) if played in cards else as_python
        situation = Message("classroom.bots.follows" if table else "classroom.bots.leads", trick=table)
        key = "classroom.bots.passed" if right else "classroom.bots.failed"
        verdict = Message(key, trump=called, situation=situation, played=shown, wanted=wanted)
        tricks = [history[at : at + 4] for at in range(0, len(history) - len(table), 4)]
        told = [*earlier_tricks(tricks, Rules()), verdict]
        markup = cards_picture(cards, lang=self._lang) + "".join(f"<p>{line.html(self._lang)}</p>" for line in told)
        return Html(section(markup, self._lang), "\n".join(line.text(self._lang) for line in told))

    @_refusing_in_a_line
    def trial(self, against: str = "beginner", *, deals: int = 50) -> Html:
        """The player `against` "random", "beginner" or "club", over so many `deals`."""
        own, terms = self._own(), self._terms(against, deals)
        return self._shown(list(play_all(own, terms)), terms)

    @_refusing_in_a_line
    def tournament(self, folder: str | Path | None = None, *, deals: int = 200) -> Html:
        """Every .py file under the `folder`, or else just the player, over so many `deals`.

        This RUNS that code, with all your rights.
        """
        if not has_processes():
            return self._notice(Message("classroom.bots.in_browser"))
        bots = self._own() if folder is None else folder_bots(Path(folder).expanduser())
        terms = self._terms("club", deals)
        return self._shown([*play_all(bots, terms), *yardsticks(terms)], terms)

    def _notice(self, message: Message) -> Html:
        text = message.text(self._lang)
        return Html(section(f'<p class="hokm-notice">{escape(text)}</p>', self._lang), text)

    def _own(self) -> dict[str, bytes]:
        if not self._player:
            raise HokmError("classroom.bots.no_player")
        return self._player

    def _terms(self, against: str, deals: int) -> Terms:
        code = class_code(this_tab().progress)
        return Terms(against, deals, deal_seed(code) if code else 0)

    def _shown(self, entries: list[Entrant], terms: Terms) -> Html:
        return Html(standings_html(entries, terms, self._lang), standings_text(entries, terms, self._lang))


def _play_once(script: Script, given: tuple[object, ...]) -> Job:
    """What the player prints is shown, since that is how a pupil finds a fault."""
    with TemporaryFile() as printed:
        *_, job = run_jobs([Job(partial(script.play_each, [given]), [script], printed.fileno())])
        printed.seek(0)
        print(printed.read(_MOST_PRINTED).decode(errors="replace"), end="")
    return job
