"""A class's results as a heat map in HTML and as a sheet for Excel. Whatever a pupil typed stays text in both."""

import csv
from html import escape
from io import StringIO
from urllib.parse import urlencode

from hokm_tutor.course.classroom.problems import lesson_title
from hokm_tutor.course.classroom.results import ClassResults, Pupil, is_begun
from hokm_tutor.course.coding.standing import coding_titles
from hokm_tutor.course.mastery.skills import Mastery
from hokm_tutor.display.markup import section
from hokm_tutor.locales import Message, say

_ENOUGH = 0.6  # of first tries right
_TELLING_TRIES = 5  # fewer have a paler colour
_STYLE = """
.hokm-report .hokm-map { overflow-x: auto; }
.hokm-report table { border-collapse: separate; border-spacing: 3px; }
.hokm-report th { padding: .2em .5em; font-weight: 600; }
.hokm-report thead th { min-width: 4.5em; font-size: .85em; text-align: center; vertical-align: bottom; }
.hokm-report :is(tbody, tfoot) th { min-width: 5em; text-align: start; }
.hokm-report th bdi { display: inline-block; max-width: min(16em, 35vw); overflow-wrap: break-word; }
.hokm-report td { padding: .2em .6em; border-radius: .3em; background: #8882; text-align: center; white-space: nowrap; }
.hokm-report tr:has(> :nth-child(9)) td { padding-inline: .3em; font-size: .9em; }
.hokm-report thead tr:has(> :nth-child(9)) th { min-width: 0; padding: 0 .2em; font-size: .68em; }
.hokm-report thead tr:has(> :nth-child(9)) th + th { width: 6em; }
.hokm-report table:has(tr > :nth-child(15)) { border-spacing: 2px; }
.hokm-report tr:has(> :nth-child(15)) td { padding-inline: .15em; font-size: .72em; white-space: normal; }
.hokm-report tr:has(> :nth-child(15)) b { font-weight: 500; }
.hokm-report thead tr:has(> :nth-child(15)) th + th { width: auto; font-size: .8em; }
.hokm-report thead tr:has(> :nth-child(15)) span {
  display: inline-block; writing-mode: vertical-rl; rotate: 180deg;
  max-height: 12em; line-height: 1.1; text-align: left;
}
.hokm-report tr > th:first-child { position: sticky; inset-inline-start: 0; background: var(--jp-layout-color0, #fff); }
.hokm-report td[style] { color: #111; print-color-adjust: exact; }
.hokm-report:lang(fa) ol { list-style-type: persian; }
.hokm-report .hokm-ids { display: block; font-size: .8em; text-align: left; overflow-wrap: anywhere; user-select: all; }
"""


def report_html(results: ClassResults, lang: str, *, linked: bool = True) -> str:
    """`linked` leads to the projector's page, so it is only for a page of the course."""
    parts = [f"<h3>{Message('classroom.results.pupils', number=len(results.pupils)).html(lang)}</h3>"]
    parts += (f'<p class="hokm-notice">{escape(notice.text(lang))}</p>' for notice in results.notices)
    if results.pupils:
        parts += (_heat_map(results, lang), f"<p>{Message('classroom.results.legend', enough=_ENOUGH).html(lang)}</p>")
    if coding_titles().keys() & results.skills:
        parts.append(f"<p>{Message('checking.legend').html(lang)}</p>")
    if results.missed:
        parts += (f"<h3>{Message('classroom.results.missed').html(lang)}</h3>", _missed(results, lang, linked))
    return section("".join(parts), lang, _STYLE)


def report_page(results: ClassResults, lang: str) -> str:
    """The same as a file that any browser opens."""
    return (
        f'<!doctype html><html lang="{lang}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f"<title>{Message('classroom.results.title').html(lang)}</title>"
        f'<body style="margin:min(2em,3vw);font-family:system-ui,sans-serif">'
        f"{report_html(results, lang, linked=False)}</html>"
    )


def results_csv(results: ClassResults, lang: str, *, separator: str = ",") -> bytes:
    """With the mark by which Excel knows UTF-8. Scores are whole percentages, which no locale reads as a date."""
    sheet, skills = StringIO(), results.skills
    writer = csv.writer(sheet, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    heads = [
        Message(key)
        for key in (
            "classroom.results.pupil",
            "classroom.results.code",
            "classroom.results.answers",
            "classroom.results.right",
        )
    ]
    titles = [lesson_title(name) for name in skills]
    counts = [Message("classroom.results.of_skill", skill=title, what=what) for title in titles for what in heads[2:]]
    score = Message("classroom.results.score")
    scored = [Message("classroom.results.of_skill", skill=title, what=score) for title in titles]
    writer.writerow(_as_text(say(head, lang)) for head in (*heads, *scored, *counts))
    for pupil in results.pupils:
        own = [pupil.skill(name) for name in skills]
        scores = (round(100 * skill.score) if is_begun(skill) else "" for skill in own)
        tallies = (count for skill in own for count in (skill.answers, skill.right))
        writer.writerow(
            [_as_text(pupil.name), _as_text(pupil.code or ""), pupil.answers, pupil.right, *scores, *tallies]
        )
    return sheet.getvalue().encode("utf-8-sig")


def share_text(share: float | None, lang: str) -> str:
    return "–" if share is None else say(share, lang, ".0%")


def _as_text(typed: str) -> str:
    """A spreadsheet may take whatever does not begin with a letter for a formula, a number or a date."""
    return typed if not typed or typed.lstrip("\u2068")[:1].isalpha() else f"'{typed}"


def _heat_map(results: ClassResults, lang: str) -> str:
    skills = results.skills
    heads = "".join(f'<th scope="col"><span>{escape(say(lesson_title(name), lang))}</span></th>' for name in skills)
    rows = "".join(_row(pupil, skills, lang) for pupil in results.pupils)
    means = "".join(f"<td>{share_text(results.share_right(name), lang)}</td>" for name in skills)
    return (
        f'<div class="hokm-map" tabindex="0"><table><thead><tr>'
        f'<th scope="col">{Message("classroom.results.pupil").html(lang)}</th>{heads}'
        f'</tr></thead><tbody>{rows}</tbody><tfoot><tr><th scope="row">'
        f"{Message('classroom.results.mean').html(lang)}</th>{means}</tr></tfoot></table></div>"
    )


def _row(pupil: Pupil, skills: tuple[str, ...], lang: str) -> str:
    cells = "".join(_cell(pupil.skill(name), lang) for name in skills)
    return f'<tr><th scope="row"><bdi>{escape(pupil.name)}</bdi></th>{cells}</tr>'


def _cell(skill: Mastery, lang: str) -> str:
    if not is_begun(skill):
        return "<td>–</td>"
    star = " ★" if skill.mastered else ""
    if not skill.answers:  # only tested out of
        return f"<td>{star}</td>"
    # Orange and blue-green are told apart by colour-blind eyes too.
    share, weight = skill.right / skill.answers, min(skill.answers / _TELLING_TRIES, 1)
    hue, depth = ("24 95%", 34 - 25 * share) if share < _ENOUGH else ("168 55%", 75 * share - 30)
    tally = Message("classroom.results.tally", right=skill.right, answers=skill.answers).html(lang)
    return f'<td style="background:hsl({hue} {95 - depth * weight:.0f}%)"><b>{tally}</b>{star}</td>'


def _missed(results: ClassResults, lang: str, linked: bool) -> str:
    def link(ids: list[str], label: str, kind: str = "") -> str:
        address = f"projector.ipynb?{urlencode({'show': ','.join(ids)})}"
        # The results last only as long as their page.
        return f'<a class="{kind}" href="{address}" target="_blank" data-keep-page>{label}</a>'

    items = []
    for name, title, missed, tried in results.missed:
        label, count = (
            escape(title.text(lang)),
            Message("classroom.results.count", missed=missed, tried=tried).html(lang),
        )
        items.append(f"<li>{link([name], label) if linked else label}: {count}</li>")
    ids = [one.id for one in results.missed]
    if linked:
        onward = link(ids, Message("classroom.results.project").html(lang), "hokm-button")
    else:
        listed = f'<code class="hokm-ids" dir="ltr">{escape(" ".join(ids))}</code>'
        onward = f"{Message('classroom.results.paste').html(lang)} {listed}"
    return f"<ol>{''.join(items)}</ol><p>{onward}</p>"
