"""The table in a lesson on reading: how often each inference is true in each company, beside what counting says."""

from html import escape

from hokm_tutor.course.inferences.clues import BY_LESSON, INFERENCES
from hokm_tutor.course.inferences.rates import COMPANIES, Rate, rates
from hokm_tutor.locales import HokmError, Message, isolate, key_for, say
from hokm_tutor.widgets.pages import Html
from hokm_tutor.widgets.worth import figures_table


def inference_table(lesson: str, lang: str) -> Html:
    if lesson not in BY_LESSON:
        raise HokmError("exercises.no_part", lesson=lesson, key="inferences")
    heads = [Message(key_for("inferences.column.*", name, ("clue", *COMPANIES))) for name in ("clue", *COMPANIES)]
    rows, lines = [], []
    for name in BY_LESSON[lesson]:
        rule = Message(key_for("inferences.rule.*", name, INFERENCES)).text(lang)
        found = [rates()[name].get(company) for company in COMPANIES]
        rows.append(f"<tr><td>{escape(rule)}</td>{''.join(_cell(rate, lang) for rate in found)}</tr>")
        lines.append([rule, *(say(rate.true, lang, ".0%") if rate else "–" for rate in found)])
    return figures_table(heads, rows, lines, Message("inferences.table.method"), lang)


def _cell(rate: Rate | None, lang: str) -> str:
    if rate is None:
        return "<td>–</td>"
    true = isolate(f"{say(rate.true, lang, '.0%')} ±{say(max(round(100 * rate.margin), 1), lang)}", lang)
    counted = Message("inferences.table.counted", counted=rate.counted).html(lang)
    return f'<td class="hokm-rate{" hokm-telling" * rate.is_telling}">{escape(true)}<small>{counted}</small></td>'
