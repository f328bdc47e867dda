"""What the notebooks that measure things show: the maxims' gains, and exact odds beside a simulation."""

from base64 import b64encode
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from statistics import fmean

from hokm_tutor.activities.lessons.call_panel import CallPanel
from hokm_tutor.activities.lessons.experiment import Experiment
from hokm_tutor.course.lessons.chances import Shape
from hokm_tutor.course.maxims.findings import SURE, findings
from hokm_tutor.course.maxims.trials import TRIALS
from hokm_tutor.display.measured import Comparison, Gain, Gains, PairedBars, draw, fingerprint, saved_path
from hokm_tutor.locales import (
    ENGLISH,
    RIGHT_TO_LEFT,
    HokmError,
    Message,
    check_language,
    isolate,
    key_for,
    language,
    quote,
    say,
)
from hokm_tutor.widgets.page_code import styles
from hokm_tutor.widgets.table import Table, table_for

_GROUPS = {
    "four": [name for name, trial in TRIALS.items() if trial.maxim and trial.rules.players == 4],
    "two": [name for name, trial in TRIALS.items() if trial.maxim and trial.rules.players == 2],
    "calls": [name for name, trial in TRIALS.items() if not trial.maxim],
}
_COLUMNS = ("maxim", "without", "deals", "changed", "helped", "hurt", "gain")
_COMPARISONS = ("longest", "shapes", "trumps", "ace")
_SIDES: dict[Hashable, Message] = {"hakem": Message("maxims.side.hakem"), "others": Message("maxims.side.others")}


@dataclass(frozen=True, repr=False)
class Figure:
    """A chart, and its numbers as a table."""

    name: str
    lang: str
    chart: Gains | Comparison
    alt: str
    table: str

    def __repr__(self) -> str:
        return self.alt

    def draw(self) -> bytes:
        return draw(self.chart, self.lang, right_to_left=self.lang in RIGHT_TO_LEFT)

    def _repr_html_(self) -> str:
        paths, caption = (saved_path(self.name, lang) for lang in (self.lang, ENGLISH)), ""
        picture = next((path.read_bytes() for path in paths if path.exists()), b"")
        if fingerprint(self.chart).encode() not in picture:
            try:
                picture = self.draw()
            except ImportError:
                caption = f"<p>{Message('maxims.saved').text(self.lang)}</p>"
        style = styles("figure.css")
        image = f'<img alt="{escape(self.alt)}" width="500" src="data:image/png;base64,{b64encode(picture).decode()}">'
        direction = language(self.lang).direction
        return f'<style>{style}</style><div class="hokm-figure" dir="{direction}">{image}{caption}{self.table}</div>'


class Lab:
    """The measuring tools of the lessons, in the language `lang`. Each method returns what one cell shows."""

    def __init__(self, *, lang: str = "en") -> None:
        self._lang = check_language(lang)

    def __repr__(self) -> str:
        return f"Lab(lang={self._lang!r})"

    def calls(self, *, seed: int | str = 0) -> Table:
        """Pick any five cards, and see each suit's winning chance, on deals that the `seed` fixes."""
        return table_for(CallPanel(seed), lang=self._lang)

    def experiment(self, *, seed: int | str = 0) -> Table:
        """Repeat any of the trials, on deals that the `seed` fixes."""
        return table_for(Experiment(seed), lang=self._lang)

    def gains(self, group: str) -> Figure:
        """What the big run found for a `group`: "four" players, "two", or "calls"."""
        _check_chart(group, _GROUPS)
        found = sorted(((name, findings()[name]) for name in _GROUPS[group]), key=lambda trial: -trial[1].gain)
        lang, named = self._lang, {name: Message(key_for("maxims.name.*", name, TRIALS)) for name, _ in found}
        bars = [Gain(named[name].text(lang), one.gain, one.margin, say(one, lang), one.verdict) for name, one in found]
        title = Message(key_for("maxims.gain.*", group, _GROUPS)).text(lang)
        chart = Gains(title, Message("maxims.gain.axis").text(lang), bars)
        table = self._table(
            [Message(key_for("maxims.column.*", column, _COLUMNS)) for column in _COLUMNS],
            (
                (
                    named[name],
                    Message(key_for("maxims.without.*", name, TRIALS)),
                    one.deals,
                    one.changed,
                    one.helped,
                    one.hurt,
                    one,
                )
                for name, one in found
            ),
        )
        rows = [Message("maxims.gain.row", name=named[name], gain=one) for name, one in found]
        folded = f"<details><summary>{Message('maxims.gain.details').text(self._lang)}</summary>{table}</details>"
        alt = Message("maxims.alt", title=title, rows=rows).text(lang)
        return Figure(f"gains-{group}", lang, chart, alt, folded)

    def shares(self, name: str, exact: Mapping[Hashable, Fraction], outcomes: Sequence[Hashable]) -> Figure:
        """The `exact` chance of each outcome, beside how often it comes among a simulation's `outcomes`.

        `name` gives the chart its words: "shapes", "longest", "trumps" or "ace".
        """
        return self._compare(name, exact, {key: [one == key for one in outcomes] for key in exact}, ".1%")

    def means(self, name: str, exact: Mapping[Hashable, Fraction], counts: Mapping[Hashable, Sequence[int]]) -> Figure:
        """The `exact` average under each key, beside that of a simulation's `counts`. `name` is as for `shares`."""
        return self._compare(name, exact, counts, ".2f")

    def _compare(
        self, name: str, exact: Mapping[Hashable, Fraction], samples: Mapping[Hashable, Sequence[int]], style: str
    ) -> Figure:
        _check_chart(name, _COMPARISONS)
        if not exact or exact.keys() != samples.keys() or not all(samples.values()):
            raise HokmError("maxims.unequal")
        lang, bars, rows = self._lang, [], []
        for key, value in exact.items():
            mean = fmean(samples[key])
            margin = SURE * (max(0, fmean([one * one for one in samples[key]]) - mean**2) / len(samples[key])) ** 0.5
            dealt = isolate(f"{say(mean, lang, style)} ± {say(margin, lang, style)}", lang)
            bars.append(PairedBars(self._label(key), float(value), mean, margin, say(float(value), lang, style), dealt))
            rows.append([bars[-1].name, self._fraction(Fraction(value)), bars[-1].exact_text, dealt])
        legend = Message("maxims.column.exact").text(self._lang), Message("maxims.column.dealt").text(self._lang)
        chart = Comparison(
            Message(key_for("maxims.compare.*.title", name, _COMPARISONS)).text(self._lang),
            Message(key_for("maxims.compare.*.axis", name, _COMPARISONS)).text(self._lang),
            bars,
            legend,
        )
        table = self._table([chart.axis, Message("maxims.column.fraction"), *legend], rows)
        told = [
            Message("maxims.compare.row", name=bar.name, exact=bar.exact_text, dealt=bar.dealt_text) for bar in bars
        ]
        return Figure(
            f"odds-{name}", lang, chart, Message("maxims.alt", title=chart.title, rows=told).text(self._lang), table
        )

    def _label(self, key: Hashable) -> str:
        if isinstance(key, tuple):
            return say(Shape(key), self._lang)
        return say(_SIDES.get(key, key), self._lang)

    def _fraction(self, value: Fraction) -> str:
        return isolate(f"{say(value.numerator, self._lang)}/{say(value.denominator, self._lang)}", self._lang)

    def _table(self, heads: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
        def row(tag: str, cells: Iterable[object]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(say(cell, self._lang))}</{tag}>' for cell in cells)}</tr>"

        body = "".join(row("td", cells) for cells in rows)
        return f'<div class="hokm-numbers"><table><thead>{row("th", heads)}</thead><tbody>{body}</tbody></table></div>'


def _check_chart(name: str, known: Iterable[str]) -> None:
    if not isinstance(name, str) or name not in known:
        raise HokmError("exercises.unknown_chart", word=quote(name), known=sorted(known))
