"""The winning chance given away over time, as plain SVG: the static site has no matplotlib."""

from collections.abc import Iterator
from html import escape
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from hokm_tutor.locales import Message, language, say
from hokm_tutor.table.fields import GrowthChart

WIDTH, HEIGHT = 380, 318
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 298, 30, 228
_LINE = 13  # the height of a line of text
_LEGEND_TOP, _LEGEND_ROW, _LEGEND_COLUMNS = 279, 19, 3
_COLOURS = ("#cc79a7", "#56b4e9", "#4cbf9b", "#f0a830", "#b5a6e6")  # after Okabe and Ito, for colour-blind readers
_INK, _FAINT, _PAPER = "#1b1b24", "#5d5d68", "#fffdf7"
_SHADE = f'fill="{_INK}" fill-opacity=".14"'
_MOST_GRID_LINES = 6


class _Scale(NamedTuple):
    rounds: int
    top: float

    def x(self, rounds: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * rounds / self.rounds, 1)

    def y(self, loss: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * min(max(loss / self.top, 0), 1), 1)


def growth_svg(chart: GrowthChart, lang: str) -> str:
    """Time runs from left to right in every language, as the tricks do in a review."""
    scale = _scale(chart)
    parts = (
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{_PAPER}"/>',
        _text(WIDTH / 2, 17, Message("growth.chart.title").text(lang), lang, "middle", 'font-weight="600"'),
        *_grid(scale, lang),
        *_losses(chart, scale),
        *_marks(chart, scale, lang),
        *_time(chart, scale, lang),
        *_legend(chart, lang),
    )
    frame = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" lang="{lang}"'
    font = 'font-family="system-ui, Segoe UI, Roboto, Noto Sans, Tahoma, sans-serif" font-size="12"'
    return f'<svg {frame} {font} fill="{_INK}">{"".join(parts)}</svg>'


def _scale(chart: GrowthChart) -> _Scale:
    """The first few averages swing widely. Once there are many more, they may run off the top."""
    rounds = chart.points[-1].rounds
    settled = [sum(point.losses) + point.margin for point in chart.points if point.rounds * 5 > rounds]
    return _Scale(rounds, 1.05 * max(settled + [loss for _, loss in chart.marks]))


def _grid(scale: _Scale, lang: str) -> Iterator[str]:
    steps = (digit * 10**power / 100 for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if scale.top / step < _MOST_GRID_LINES)
    for loss in (step * line for line in range(int(scale.top / step) + 1)):
        yield f'<path d="M{_LEFT} {scale.y(loss)}H{_RIGHT}" stroke="{_INK}" stroke-opacity=".15"/>'
        yield _text(_LEFT - 4, scale.y(loss) + 4, say(loss, lang, ".0%"), lang, "end", f'fill="{_FAINT}"')


def _losses(chart: GrowthChart, scale: _Scale) -> Iterator[str]:
    """The kinds are stacked up to the total, which has its margin around it."""
    edges = [0, *(point.rounds for point in chart.points)]

    def line(losses: list[float]) -> list[str]:
        """Level from one average to the next, so that a single round has a width too."""
        spans = zip(pairwise(edges), losses, strict=True)
        return [f"{scale.x(edge)},{scale.y(loss)}" for span, loss in spans for edge in span]

    def between(low: list[float], high: list[float], paint: str) -> str:
        return f'<polygon points="{" ".join(line(high) + line(low)[::-1])}" {paint}/>'

    stacks = [list(accumulate(point.losses, initial=0.0)) for point in chart.points]
    levels = [list(level) for level in zip(*stacks, strict=True)]
    for (low, high), colour in zip(pairwise(levels), _COLOURS, strict=True):
        yield between(low, high, f'fill="{colour}"')
    low, high = ([sum(point.losses) + side * point.margin for point in chart.points] for side in (-1, 1))
    yield between(low, high, _SHADE)
    yield f'<polyline points="{" ".join(line(levels[-1]))}" fill="none" stroke="{_INK}" stroke-width="1.8"/>'


def _marks(chart: GrowthChart, scale: _Scale, lang: str) -> Iterator[str]:
    """From the lowest up. A name moves up where it would touch the one below."""
    below = float(_BOTTOM + _LINE)
    for name, loss in sorted(chart.marks, key=lambda mark: mark[1]):
        below = min(scale.y(loss), below - _LINE)
        path = f"M{_LEFT} {scale.y(loss)}H{_RIGHT}L{_RIGHT + 7} {below}"
        yield f'<path d="{path}" fill="none" stroke="{_INK}" stroke-dasharray="4 3"/>'
        yield _text(_RIGHT + 9, below + 4, name.text(lang), lang, "start")


def _time(chart: GrowthChart, scale: _Scale, lang: str) -> Iterator[str]:
    ends = zip((_LEFT, _RIGHT), (1, scale.rounds), chart.days, ("start", "end"), strict=True)
    for x, number, day, anchor in list(ends)[: scale.rounds]:
        yield _text(x, _BOTTOM + 15, Message("games.title.match", number=number).text(lang), lang, anchor)
        yield _text(x, _BOTTOM + 15 + _LINE, day.text(lang), lang, anchor, f'fill="{_FAINT}" font-size="11"')


def _legend(chart: GrowthChart, lang: str) -> Iterator[str]:
    """Each kind with its latest average."""
    entries = [
        (Message("growth.chart.kind", kind=kind, loss=loss), f'fill="{colour}"')
        for kind, loss, colour in zip(chart.kinds, chart.points[-1].losses, _COLOURS, strict=True)
    ]
    from_right, width = language(lang).direction == "rtl", (WIDTH - 16) / _LEGEND_COLUMNS
    for place, (label, paint) in enumerate([*entries, (Message("growth.chart.margin"), _SHADE)]):
        row, column = divmod(place, _LEGEND_COLUMNS)
        box, words, y = 10 + column * width, 25 + column * width, _LEGEND_TOP + row * _LEGEND_ROW
        if from_right:
            box, words = WIDTH - box - 11, WIDTH - words
        yield f'<rect x="{box:.1f}" y="{y}" width="11" height="11" rx="2" {paint}/>'
        yield _text(words, y + 10, label.text(lang), lang, "end" if from_right else "start")


def _text(x: float, y: float, words: str, lang: str, anchor: str, more: str = "") -> str:
    """The `anchor` "start" is the left in every language."""
    shown = f"\u2067{words}\u2069" if language(lang).direction == "rtl" else words
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(shown)}</text>'
