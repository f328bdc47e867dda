"""Charts of measured things: gains with their error bars, and exact figures beside a simulation's.

tools/draw_measured.py saves the lessons' own. A saved picture names the figures that it shows, so it serves for as long
as they stay the same, and a page opens without importing matplotlib.
"""

from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hokm_tutor.locales import ENGLISH, language

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PAPER, _INK, _GREEN, _GOLD, _GREY, _RED = "#fbf8f1", "#22302a", "#2f7d5b", "#d98e1f", "#a9b0aa", "#b8392f"
_VERDICT_COLOURS = {"helps": _GREEN, "unclear": _GREY, "hurts": _RED}
_WIDTH, _DPI, _COLOURS = 5.2, 190, 24


class Gain(NamedTuple):
    name: str
    value: float
    margin: float
    text: str
    verdict: str


class Gains(NamedTuple):
    title: str
    axis: str
    bars: Sequence[Gain]

    @property
    def height(self) -> float:
        return 1.0 + 0.5 * len(self.bars)

    def plot(self, axes: "Axes", right_to_left: bool) -> None:
        places, values = range(len(self.bars)), [bar.value for bar in self.bars]
        colours = [_VERDICT_COLOURS[bar.verdict] for bar in self.bars]
        axes.barh(places, values, height=0.32, color=colours)
        axes.errorbar(values, places, xerr=[bar.margin for bar in self.bars], fmt="none", ecolor=_INK, capsize=3)
        axes.vlines([0] * len(places), [at - 0.22 for at in places], [at + 0.22 for at in places], color=_INK, lw=1)
        # Each name stands over its bar, which leaves a phone's whole width to the bars.
        ends = ((1, "right"), (0, "left")) if right_to_left else ((0, "left"), (1, "right"))
        for at, bar in enumerate(self.bars):
            for (x, side), text, weight in zip(ends, (bar.name, bar.text), ("normal", "bold"), strict=True):
                axes.text(x, at - 0.29, text, ha=side, weight=weight, transform=axes.get_yaxis_transform())
        axes.set(yticks=[], ylim=(len(places) - 0.6, -0.75))
        axes.locator_params(axis="x", integer=True)


class PairedBars(NamedTuple):
    name: str
    exact: float
    dealt: float
    margin: float
    exact_text: str
    dealt_text: str


class Comparison(NamedTuple):
    title: str
    axis: str
    bars: Sequence[PairedBars]
    legend: tuple[str, str]

    @property
    def height(self) -> float:
        return 3.0

    def plot(self, axes: "Axes", right_to_left: bool) -> None:
        names, exact, dealt, margins, *_ = zip(*self.bars, strict=True)
        places = range(len(names))
        axes.bar([at - 0.2 for at in places], exact, 0.38, color=_GREEN, label=self.legend[0])
        axes.bar([at + 0.2 for at in places], dealt, 0.38, color=_GOLD, label=self.legend[1], yerr=margins, capsize=3)
        top = max(*exact, *dealt) or 1
        for at, bar in enumerate(self.bars):
            height = max(bar.exact, bar.dealt + bar.margin) + 0.03 * top
            axes.text(at, height, bar.exact_text, ha="center", weight="bold", color=_GREEN)
        axes.set(yticks=[], ylim=(0, 1.38 * top))
        axes.set_xticks(places, names, fontsize=10)
        axes.legend(ncols=2, frameon=False, loc="upper center", borderaxespad=0)


def saved_path(name: str, lang: str) -> Path:
    return Path(__file__).with_name("drawn") / f"{name}.{lang}.png"


def fingerprint(chart: Gains | Comparison) -> str:
    """Of all the words and figures that a reader can see."""
    words = [chart.title, chart.axis, *(part for bar in chart.bars for part in bar if isinstance(part, str))]
    return sha256("\n".join(words).encode()).hexdigest()


def draw(chart: Gains | Comparison, lang: str, *, right_to_left: bool) -> bytes:
    """A PNG in few colours, which keeps a saved notebook small."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from PIL import Image, PngImagePlugin

    with rc_context({"font.size": 11.5, "text.color": _INK, "axes.labelcolor": _INK}):
        figure = Figure(figsize=(_WIDTH, chart.height), dpi=_DPI, facecolor=_PAPER, layout="constrained")
        figure.set_layout_engine("constrained", w_pad=0.14, h_pad=0.1)
        axes = figure.add_subplot(facecolor=_PAPER)
        chart.plot(axes, right_to_left)
        axes.set_title(chart.title, fontsize=12, weight="bold")
        axes.set_xlabel(chart.axis)
        axes.tick_params(colors=_INK)
        axes.spines[["top", "left", "right"]].set_visible(False)
        if language(lang).digits != language(ENGLISH).digits and isinstance(chart, Gains):
            axes.xaxis.set_major_formatter(lambda value, _: "\u200e" + language(lang).numerals(f"{value:g}"))
        if right_to_left:
            axes.invert_xaxis()
        full, small, about = BytesIO(), BytesIO(), PngImagePlugin.PngInfo()
        figure.savefig(full, format="png")
    about.add_text("Comment", fingerprint(chart))
    picture = Image.open(full).convert("RGB").quantize(_COLOURS, Image.Quantize.FASTOCTREE)
    picture.save(small, "png", optimize=True, pnginfo=about)
    return small.getvalue()
