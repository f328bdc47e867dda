"""A review as a chart: the winning chance card by card, and below it the choices and luck apart."""

from itertools import accumulate
from typing import TYPE_CHECKING

from hokm_tutor.game.trick import winning_play
from hokm_tutor.locales import RIGHT_TO_LEFT, Message, check_language, say
from hokm_tutor.players.decisions import Decision
from hokm_tutor.players.review import Review

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# The chart lies on its own felt, so it reads the same on a light page and on a dark one.
FELT, INK, FAINT, GRID = "#12332a", "#f6f1e3", "#b4c7bd", "#35584c"
AHEAD, BEHIND, _SKILL, _LUCK = "#5fd3a0", "#f2876f", "#ffc857", "#7cc4f5"
_PARTNER = "#e3a6f5"
_TEXT = 12  # points: 11.5 pixels when the chart is 360 wide
_SIZE = (5.2, 4.9)


def review_figure(review: Review, lang: str = "en") -> "Figure":
    """The key decisions are numbered, the costliest first. Time runs left to right in every language."""
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine

    check_language(lang)
    figure = Figure(figsize=_SIZE, facecolor=FELT, layout=ConstrainedLayoutEngine(rect=(0.02, 0.025, 0.945, 0.95)))
    top, tricks, bottom = figure.subplots(3, sharex=True, height_ratios=(9, 1, 4))
    times = times_of(review)
    for axes in (top, tricks, bottom):
        axes.set(facecolor=FELT, xticks=[], yticks=[], xlim=(times[0] - 0.1, max(times[-1], 1) + 0.1))
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelsize=_TEXT, labelcolor=FAINT, pad=6)
        axes.grid(axis="y", color=GRID, linewidth=0.8)
        axes.set_axisbelow(True)
    _draw_chance(top, review, times, lang)
    _draw_tricks(tricks, review, lang)
    _draw_causes(bottom, review, times, lang)
    return figure


def colour_of(decision: Decision) -> str:
    return AHEAD if decision.trap else BEHIND if decision.better else _LUCK


def times_of(review: Review) -> list[float]:
    """When each chance held, in tricks from the first lead. The call and the draw are squeezed in before it."""
    cards = len(review.views[-1].history)
    opening = len(review.round.moves) - cards
    width = min(0.7 * opening, 3)
    before = [width * (move / opening - 1) for move in range(opening)]
    return before + [card / review.round.rules.players for card in range(cards + 1)]


def _draw_chance(axes: "Axes", review: Review, times: list[float], lang: str) -> None:
    chances, even = review.chances, 1 / review.round.rules.sides
    for colour, ahead in (("#2a6b50", True), ("#7c3b33", False)):
        where = [(chance >= even) == ahead for chance in chances]
        axes.fill_between(times, chances, even, where=where, interpolate=True, color=colour, linewidth=0)
    axes.plot(times, chances, color=INK, linewidth=2.2, solid_joinstyle="round", clip_on=False)
    axes.set_yticks((0, even, 1), [say(float(chance), lang, ".0%") for chance in (0, even, 1)])
    axes.set_ylim(-0.03, 1.03)
    title = Message("review.chart.chance" if review.views[0].scored else "review.chart.most_tricks").text(lang)
    axes.set_title(
        title, loc="right" if lang in RIGHT_TO_LEFT else "left", color=INK, size=_TEXT + 1, weight="bold", pad=10
    )
    _number_decisions(axes, review, times, lang)


def _number_decisions(axes: "Axes", review: Review, times: list[float], lang: str) -> None:
    crowded, last, side = (times[-1] - times[0]) / 14, None, 1
    for number, decision in sorted(enumerate(review.key_decisions, 1), key=lambda pair: pair[1].index):
        time, chance, colour = times[decision.index], review.chances[decision.index], colour_of(decision)
        # Neighbours go on opposite sides of the line.
        side = -side if last is not None and time - last < crowded else -1 if chance > 0.75 else 1
        last = time
        axes.plot(time, chance, "o", color=colour, markersize=7, markeredgecolor=FELT, clip_on=False)
        axes.annotate(
            say(number, lang),
            (time, chance),
            (0, 24 * side),
            textcoords="offset points",
            bbox={"boxstyle": "circle,pad=0.25", "facecolor": colour, "linewidth": 0},
            arrowprops={"arrowstyle": "-", "color": colour, "shrinkA": 0},
            color=FELT,
            size=_TEXT,
            weight="bold",
            ha="center",
            va="center",
        ).set_in_layout(False)


def _draw_tricks(axes: "Axes", review: Review, lang: str) -> None:
    played, rules = review.views[-1], review.round.rules
    earlier = rules.hand_size - played.hand_sizes[played.turn] - len(played.finished_tricks)
    size = 15 if len(played.finished_tricks) > 13 or rules.players == 2 else 19
    for at, plays in enumerate(played.finished_tricks):
        ours = rules.side(winning_play(plays, played.trump).seat) == rules.side(review.seat)
        fill, ink = (INK, FELT) if ours else (FELT, FAINT)
        axes.plot(at + 0.5, 0, "o", markersize=size, color=fill, markeredgecolor=GRID, clip_on=False)
        axes.text(
            at + 0.5, 0, say(earlier + at + 1, lang), color=ink, size=size * 0.6, ha="center", va="center_baseline"
        )
    axes.set_xlabel(Message("review.chart.tricks").text(lang), color=FAINT, size=_TEXT - 1)


def _draw_causes(axes: "Axes", review: Review, times: list[float], lang: str) -> None:
    skill, partner, luck = review.totals
    causes = [
        ("review.chart.skill", review.skill, skill, _SKILL, "-"),
        ("review.chart.luck", review.luck, luck, _LUCK, "--"),
    ]
    if review.partner_decisions is not None:
        causes.insert(1, ("review.chart.partner", review.partner, partner, _PARTNER, ":"))
    for key, steps, total, colour, dashes in causes:
        label = Message(key, total=total).text(lang)
        axes.plot(
            times, list(accumulate(steps, initial=0.0)), color=colour, linewidth=2.2, linestyle=dashes, label=label
        )
    low, high = axes.get_ylim()
    axes.set_ylim(min(low, -0.1), max(high, 0.1))
    axes.set_yticks((0,), (say(0, lang),))
    axes.legend(
        loc="lower center",
        bbox_to_anchor=(0.5, 1),
        ncols=2,
        frameon=False,
        labelcolor="linecolor",
        prop={"size": _TEXT, "weight": "bold"},
        handlelength=1.4,
        markerfirst=lang not in RIGHT_TO_LEFT,
        reverse=lang in RIGHT_TO_LEFT,
    )
