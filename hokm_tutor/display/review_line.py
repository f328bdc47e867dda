"""The winning chance move by move, as a small picture for the page. It needs no matplotlib, which a browser lacks."""

from html import escape

from hokm_tutor.display.review_chart import AHEAD, BEHIND, FAINT, FELT, GRID, INK, colour_of, times_of
from hokm_tutor.game.recollection import trick_number
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import Message, language, say
from hokm_tutor.players.review import Review

_WIDTH, _HEIGHT = 400, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, 388, 34, 144
_CURSOR = "#ffd75e"


def review_svg(review: Review, at: int, lang: str = "en") -> str:
    """A line marks the place before move `at`. Time runs left to right in every language, as the table does."""
    times, even = times_of(review), 1 / review.round.rules.sides

    def x(time: float) -> str:
        return f"{_LEFT + (_RIGHT - _LEFT) * (time - times[0]) / (max(times[-1], 1) - times[0]):.1f}"

    def y(chance: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * chance, 1)

    line = " ".join(f"{x(time)},{y(chance)}" for time, chance in zip(times, review.chances, strict=True))
    area = f"{x(times[0])},{y(even)} {line} {x(times[-1])},{y(even)}"
    title = Message("review.chart.chance" if review.views[0].scored else "review.chart.most_tricks").text(lang)
    parts = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="{FELT}"/>',
        f'<text x="{_WIDTH / 2}" y="20" fill="{INK}" font-weight="bold" direction="{language(lang).direction}">',
        f"{escape(title)}</text>",
    ]
    for name, colour, top, bottom in (("ahead", AHEAD, 0, y(even)), ("behind", BEHIND, y(even), _HEIGHT)):
        parts.append(f'<clipPath id="{name}"><rect y="{top}" width="{_WIDTH}" height="{bottom - top}"/></clipPath>')
        parts.append(f'<polygon points="{area}" fill="{colour}" opacity=".35" clip-path="url(#{name})"/>')
    for chance in (0.0, even, 1.0):
        parts.append(f'<path d="M{_LEFT} {y(chance)}H{_RIGHT}" stroke="{GRID}"/>')
        parts.append(f'<text x="{_LEFT / 2}" y="{y(chance) + 4}">{say(chance, lang, ".0%")}</text>')
    for time, view in zip(times[:-1], review.views, strict=False):
        if view.phase is Phase.PLAY and not view.trick:
            parts.append(f'<text x="{x(time + 0.5)}" y="{_BOTTOM + 18}">{say(trick_number(view), lang)}</text>')
    parts.append(f'<path d="M{x(times[at])} {_TOP - 4}V{_BOTTOM + 4}" stroke="{_CURSOR}" stroke-width="1.5"/>')
    parts.append(f'<polyline points="{line}" fill="none" stroke="{INK}" stroke-width="2" stroke-linejoin="round"/>')
    for decision in review.key_decisions:
        place = f'cx="{x(times[decision.index])}" cy="{y(review.chances[decision.index])}"'
        parts.append(f'<circle {place} r="5" fill="{colour_of(decision)}" stroke="{FELT}"/>')
    style = f'font-family="system-ui, sans-serif" font-size="13" text-anchor="middle" fill="{FAINT}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" {style}>{"".join(parts)}</svg>'
