"""A tournament's standings, with error bars."""

from collections.abc import Iterator, Sequence
from html import escape

from hokm_tutor.course.classroom.tournament import OPPONENTS, Entrant, Terms, standings
from hokm_tutor.display.markup import section
from hokm_tutor.locales import Message, isolate, key_for, say

_STYLE = """
.hokm-standings { display: grid; grid-template-columns: auto auto minmax(6em, 1fr); gap: .4em 1em;
  align-items: center; max-width: 48em; }
.hokm-standings > span { overflow-wrap: anywhere; }
.hokm-standings small { display: block; opacity: .75; }
.hokm-standings svg { width: 100%; height: 1.7em; border-radius: .3em; background: #8882; }
[dir=rtl] > .hokm-standings svg { transform: scaleX(-1); }
"""


def standings_html(entries: Sequence[Entrant], terms: Terms, lang: str) -> str:
    rows = "".join(
        f"<span>{escape(name)}<small>{escape(remark)}</small></span><b>{score}</b>{_bar(entry)}"
        for entry, name, score, remark in _rows(entries, lang)
    )
    parts = [f'<p class="hokm-notice">{escape(forfeit)}</p>' for forfeit in _forfeits(entries, lang)]
    if rows:
        heading, legend = escape(_heading(terms, lang)), Message("classroom.bots.legend").html(lang)
        parts.insert(0, f'<p>{heading}</p><div class="hokm-standings">{rows}</div><p><small>{legend}</small></p>')
    return section("".join(parts), lang, _STYLE)


def standings_text(entries: Sequence[Entrant], terms: Terms, lang: str) -> str:
    rows = [f"{score:>14}  {name}  {remark}".rstrip() for _, name, score, remark in _rows(entries, lang)]
    return "\n".join([*([_heading(terms, lang), *rows] if rows else []), *_forfeits(entries, lang)])


def _heading(terms: Terms, lang: str) -> str:
    return Message("classroom.bots.heading", against=_built_in(terms.against), deals=terms.deals).text(lang)


def _built_in(name: str) -> Message:
    return Message(key_for("classroom.bots.*", name, OPPONENTS))


def _rows(entries: Sequence[Entrant], lang: str) -> Iterator[tuple[Entrant, str, str, str]]:
    ranked = [entry for entry in standings(entries) if not entry.forfeit]
    for entry in ranked:
        mean, error = entry.won
        name = _built_in(entry.name) if entry.built_in else entry.name
        score = say(mean, lang, ".1%") + ("" if error is None else f" ± {say(error, lang, '.1%')}")
        level = entry is not ranked[0] and entry.is_level_with(ranked[0])
        yield entry, say(name, lang), isolate(score, lang), Message("classroom.bots.level").text(lang) * level


def _forfeits(entries: Sequence[Entrant], lang: str) -> list[str]:
    causes = (entry for entry in standings(entries) if entry.forfeit)
    return [Message("classroom.bots.forfeit", name=one.name, cause=one.forfeit).text(lang) for one in causes]


def _bar(entry: Entrant) -> str:
    mean, error, colour = entry.won.mean, entry.won.error or 0, "#8889" if entry.built_in else "#3fae7c"
    low, high = max(mean - error, 0), min(mean + error, 1)

    def line(left: float, right: float, top: int, bottom: int, more: str = 'stroke-width="2"') -> str:
        return f'<line x1="{left:.1%}" x2="{right:.1%}" y1="{top}%" y2="{bottom}%" stroke="currentColor" {more}/>'

    return (
        f'<svg aria-hidden="true"><rect width="{mean:.1%}" height="100%" fill="{colour}"/>'
        + line(0.5, 0.5, 0, 100, 'stroke-dasharray="3 3"')
        + f"{line(low, high, 50, 50)}{line(low, low, 25, 75)}{line(high, high, 25, 75)}</svg>"
    )
