"""The lessons' charts: exact chances, drawn by matplotlib.

A lesson shows a picture that was drawn beforehand (tools/draw_charts.py), because importing matplotlib would take
longer than all the rest of opening it.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from io import StringIO
from itertools import product
from math import comb, prod
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.locales import RIGHT_TO_LEFT, Message, key_for, say

HAND = 13
TRUMPS_HELD = 5
SUIT_HELD = 4
_COMMON_SPLITS = 5
_PAPER, _INK, _BAR, _STRESSED = "#fbf8f1", "#22302a", "#2f7d5b", "#d98e1f"


class Chart(NamedTuple):
    title: Message
    axis: Message
    bars: tuple[tuple[Message, Fraction], ...]
    stressed: int  # the bar that the lesson talks about

    def alt_text(self, lang: str) -> str:
        bars = [Message("charts.bar", label=label, chance=float(chance)) for label, chance in self.bars]
        return Message("charts.alt", title=self.title, axis=self.axis, bars=bars).text(lang)


def shares(held: int) -> Iterator[tuple[tuple[int, ...], Fraction]]:
    """Each way in which East, North and West can share the rest of a suit, with its chance after a fresh deal."""
    rest = HAND - held
    for counts in product(range(rest + 1), repeat=3):
        if sum(counts) == rest:
            yield counts, Fraction(prod(comb(HAND, count) for count in counts), comb(3 * HAND, rest))


def trump_split() -> Chart:
    splits: Counter[tuple[int, ...]] = Counter()
    for counts, chance in shares(TRUMPS_HELD):
        splits[tuple(sorted(counts, reverse=True))] += chance  # type: ignore[assignment]
    common = splits.most_common(_COMMON_SPLITS)
    bars = [(Message("charts.split.label", most=a, middle=b, fewest=c), Fraction(p)) for (a, b, c), p in common]
    bars.append((Message("charts.split.other"), 1 - sum((chance for _, chance in bars), Fraction())))
    even = min(range(len(common)), key=lambda at: common[at][0])
    title = Message("charts.split.title", held=TRUMPS_HELD, rest=HAND - TRUMPS_HELD)
    return Chart(title, Message("charts.split.axis"), tuple(bars), even)


def running_out() -> Chart:
    bars = tuple(
        (
            Message(key_for("charts.out.lead*", lead, range(1, SUIT_HELD + 1))),
            sum((chance for (east, _, west), chance in shares(SUIT_HELD) if min(east, west) < lead), Fraction()),
        )
        for lead in range(1, SUIT_HELD + 1)
    )
    return Chart(Message("charts.out.title", held=SUIT_HELD), Message("charts.out.axis"), bars, 2)


CHARTS: dict[str, Callable[[], Chart]] = {"trump-split": trump_split, "running-out": running_out}


def drawn_path(name: str, lang: str) -> Path:
    return Path(__file__).with_name("drawn") / f"{name}.{lang}.svg"


def draw(chart: Chart, lang: str) -> str:
    """The chart as SVG, with its letters as outlines so that it needs no font."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"svg.hashsalt": "hokm", "font.size": 11.5, "text.color": _INK, "axes.labelcolor": _INK}):
        figure = Figure(figsize=(5.2, 3.3), facecolor=_PAPER, layout="constrained")
        axes = figure.add_subplot(facecolor=_PAPER)
        chances = [float(chance) for _, chance in chart.bars]
        colours = [_STRESSED if at == chart.stressed else _BAR for at in range(len(chances))]
        bars = axes.bar([label.text(lang) for label, _ in chart.bars], chances, color=colours, width=0.68)
        axes.bar_label(bars, [say(chance, lang, ".0%") for chance in chances], padding=3, weight="bold")
        axes.set_title(chart.title.text(lang).replace(". ", ".\n"), fontsize=12.5, weight="bold", pad=8)
        axes.set_xlabel(chart.axis.text(lang), labelpad=8)
        axes.set(yticks=[], ylim=(0, max(chances) * 1.16))
        axes.tick_params(length=0, colors=_INK, pad=6)
        axes.spines[["top", "left", "right"]].set_visible(False)
        if lang in RIGHT_TO_LEFT:
            axes.invert_xaxis()
        picture = StringIO()
        figure.savefig(picture, format="svg", metadata={"Date": None, "Creator": None, "Format": None, "Type": None})
    return picture.getvalue()
