"""A class's results as a heat map in HTML and as a sheet for Excel. Whatever a pupil typed stays text in both."""

import csv
from html import escape
from io import StringIO
from urllib.parse import urlencode

from hokm_tutor.course.classroom.problems import lesson_title
from hokm_tutor.course.classroom.results import ClassResults, Pupil, is_begun
from hokm_tutor.course.mastery.skills import MASTERED, Mastery
from hokm_tutor.display.markup import section, words
from hokm_tutor.locales import Message, say

_STYLE = """
.hokm-report .hokm-map { overflow-x: auto; }
.hokm-report table { border-collapse: separate; border-spacing: 3px; }
.hokm-report th { padding: .2em .5em; font-weight: 600; }
.hokm-report thead th { min-width: 4.5em; font-size: .85em; text-align: center; vertical-align: bottom; }
.hokm-report :is(tbody, tfoot) th { min-width: 5em; text-align: start; }
.hokm-report th bdi { display: inline-block; max-width: min(16em, 35vw); overflow-wrap: break-word; }
.hokm-report td { padding: .2em .6em; border-radius: .3em; background: #8882; text-align: center; white-space: nowrap; }
.hokm-report td small { margin-inline-start: .5em; }
.hokm-report tr:has(> :nth-child(9)) td { padding: .1em .3em; line-height: 1.15; }
.hokm-report tr:has(> :nth-child(9)) td small { display: block; margin: 0; }
.hokm-report thead tr:has(> :nth-child(9)) th { min-width: 0; padding: 0 .2em; font-size: .68em; }
.hokm-report thead tr:has(> :nth-child(9)) th + th { width: 6em; }
.hokm-report tr > th:first-child { position: sticky; inset-inline-start: 0; background: var(--jp-layout-color0, #fff); }
.hokm-report td[style] { color: #111; print-color-adjust: exact; }
.hokm-report:lang(fa) ol { list-style-type: persian; }
.hokm-report code[dir] { display: block; font-size: .8em; text-align: left; overflow-wrap: anywhere; user-select: all; }
"""


def report_html(results: ClassResults, lang: str, *, linked: bool = True) -> str:
    """`linked` leads to the projector's page, so it is only for a page of the course."""
    parts = [f"<h3>{words('classroom.results.pupils', lang, number=len(results.pupils))}</h3>"]
    parts += (f'<p class="hokm-notice">{escape(notice.text(lang))}</p>' for notice in results.notices)
    if results.pupils:
        parts += (_heat_map(results, lang), f"<p>{words('classroom.results.legend', lang, mastered=MASTERED)}</p>")
    if results.missed:
        parts += (f"<h3>{words('classroom.results.missed', lang)}</h3>", _missed(results, lang, linked))
    return section("".join(parts), lang, _STYLE)


def report_page(results: ClassResults, lang: str) -> str:
    """The same as a file that any browser opens."""
    return (
        f'<!doctype html><html lang="{lang}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f"<title>{words('classroom.results.title', lang)}</title>"
        f'<body style="margin:min(2em,3vw);font-family:system-ui,sans-serif">'
        f"{report_html(results, lang, linked=False)}</html>"
    )


def results_csv(results: ClassResults, lang: str, *, separator: str = ",") -> bytes:
    """With the mark by which Excel knows UTF-8. Scores are whole percentages, which no locale reads as a date."""
    sheet, skills = StringIO(), results.skills
    writer = csv.writer(sheet, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    heads = [Message(f"classroom.results.{name}") for name in ("pupil", "code", "answers", "right")]
    writer.writerow(say(head, lang) for head in (*heads, *map(lesson_title, skills)))
    for pupil in results.pupils:
        scores = (round(100 * pupil.skills[name].score) if is_begun(pupil.skills[name]) else "" for name in skills)
        writer.writerow([_as_text(pupil.name), _as_text(pupil.code or ""), pupil.answers, pupil.right, *scores])
    return sheet.getvalue().encode("utf-8-sig")


def _as_text(typed: str) -> str:
    """A spreadsheet may take whatever does not begin with a letter for a formula, a number or a date."""
    return typed if not typed or typed[0].isalpha() else f"'{typed}"


def _heat_map(results: ClassResults, lang: str) -> str:
    skills = results.skills
    heads = "".join(f'<th scope="col">{escape(say(lesson_title(name), lang))}</th>' for name in skills)
    rows = "".join(_row(pupil, skills, lang) for pupil in results.pupils)
    means = "".join(f"<td><b>{say(results.mean(name), lang, '.0%')}</b></td>" for name in skills)
    return (
        f'<div class="hokm-map" tabindex="0"><table><thead><tr><th scope="col">{words("classroom.results.pupil", lang)}'
        f'</th>{heads}</tr></thead><tbody>{rows}</tbody><tfoot><tr><th scope="row">'
        f"{words('classroom.results.mean', lang)}</th>{means}</tr></tfoot></table></div>"
    )


def _row(pupil: Pupil, skills: tuple[str, ...], lang: str) -> str:
    cells = "".join(_cell(pupil.skills[name], lang) for name in skills)
    return f'<tr><th scope="row"><bdi>{escape(pupil.name)}</bdi></th>{cells}</tr>'


def _cell(skill: Mastery, lang: str) -> str:
    if not is_begun(skill):
        return "<td>–</td>"
    # Orange and blue-green are told apart by colour-blind eyes too.
    colour = f"hsl(24 95% {62 + 40 * skill.score:.0f}%)" if skill.weak else f"hsl(168 55% {96 - 48 * skill.score:.0f}%)"
    tally = words("classroom.results.tally", lang, right=skill.answers - skill.misses, answers=skill.answers)
    return f'<td style="background:{colour}"><b>{say(skill.score, lang, ".0%")}</b> <small>{tally}</small></td>'


def _missed(results: ClassResults, lang: str, linked: bool) -> str:
    def link(ids: list[str], label: str, kind: str = "") -> str:
        return f'<a class="{kind}" href="projector.ipynb?{urlencode({"show": ",".join(ids)})}">{label}</a>'

    items = []
    for name, title, missed, tried in results.missed:
        label, count = escape(title.text(lang)), words("classroom.results.count", lang, missed=missed, tried=tried)
        items.append(f"<li>{link([name], label) if linked else label}: {count}</li>")
    ids = [one.id for one in results.missed]
    if linked:
        onward = link(ids, words("classroom.results.project", lang), "hokm-button")
    else:
        onward = f'{words("classroom.results.paste", lang)} <code dir="ltr">{escape(" ".join(ids))}</code>'
    return f"<ol>{''.join(items)}</ol><p>{onward}</p>"
