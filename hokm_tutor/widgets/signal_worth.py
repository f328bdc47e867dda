"""The table in the signalling lesson: how often each convention is true, and what it wins weighed or obeyed."""

from html import escape

from hokm_tutor.course.maxims.conventions import records
from hokm_tutor.course.maxims.findings import Finding
from hokm_tutor.game.rules import CONVENTIONS
from hokm_tutor.locales import Message, key_for, say
from hokm_tutor.widgets.pages import Html
from hokm_tutor.widgets.worth import figures_table

_COLUMNS = ("signal", "true", "weighed", "obeyed")


def signals_table(lang: str) -> Html:
    rows, lines = [], []
    for name, record in records().items():
        told = Message(key_for("house.convention.*", name, CONVENTIONS)).text(lang)
        true, gains = say(record.meant.share, lang, ".0%"), (record.weighed, record.obeyed)
        anyway = Message("signals.by_chance", share=record.by_chance.share).html(lang)
        cells = "".join(_cell(found, lang) for found in gains)
        rows.append(f'<tr><td>{escape(told)}</td><td class="hokm-rate">{true}<small>{anyway}</small></td>{cells}</tr>')
        lines.append([told, true, *(say(found, lang) for found in gains)])
    heads = [Message(key_for("signals.column.*", name, _COLUMNS)) for name in _COLUMNS]
    return figures_table(heads, rows, lines, Message("signals.method", rounds=records()["answer"].weighed.deals), lang)


def _cell(found: Finding, lang: str) -> str:
    """These gains are small, and need two places. The error goes below, so that four columns fit a phone."""
    gain = f'<bdi dir="ltr">{"−" if found.gain < 0 else "+"}{say(abs(found.gain), lang, ".2f")}</bdi>'
    error = f'<small><bdi dir="ltr">±{say(found.margin, lang, ".2f")}</bdi></small>'
    return f'<td class="hokm-rate">{gain if found.verdict == "unclear" else f"<b>{gain}</b>"}{error}</td>'
