"""The start page's path through the course. Plain HTML, like the menu."""

from datetime import date
from html import escape
from itertools import groupby

from hokm_tutor.course.mastery.games import DAILY_DEAL
from hokm_tutor.course.mastery.mistakes import rounds_to_learn_from
from hokm_tutor.course.mastery.path import Station, has_begun, next_station, stations
from hokm_tutor.course.mastery.schedule import due_now
from hokm_tutor.learner.tab import this_tab
from hokm_tutor.locales import Message, check_language, key_for, say
from hokm_tutor.widgets.pages import Html, alerts, navigation, part_title, style

_OTHER_PAGES = {
    "match": ("match.ipynb", "♠"),
    "deal": (DAILY_DEAL, "♦"),
    "puzzles": ("puzzles.ipynb", "♣"),
    "trainer": ("trainer.ipynb", "♥"),
}


def lesson_list(*, lang: str = "en") -> Html:
    """Where to continue, what is due for review, and every lesson with its mastery.

    Returns HTML in the language `lang`.
    """
    check_language(lang)
    progress = this_tab().progress
    record = progress.read()
    path = stations(record)
    following = next_station(path)
    first = [_next_tile(following, lang, begun=has_begun(path))]
    if (due := len(due_now(record, date.today()))) or rounds_to_learn_from(record):
        summary = (
            Message("mastery.path.due", count=due).html(lang) if due else Message("mastery.path.rounds").html(lang)
        )
        first.append(_tile("review.ipynb", "♦", Message("mastery.page.review").html(lang), summary))
    if record.rounds:
        played = Message("mastery.path.played", count=len(record.rounds)).html(lang)
        first.append(_tile("progress.ipynb", "%", Message("mastery.page.progress").html(lang), played))
    parts = (
        f"<section><h3>{part_title(part).text(lang)}</h3>"
        f"<ol>{''.join(_row(one, lang, current=one is following) for one in members)}</ol></section>"
        for part, members in groupby(path, key=lambda one: one.listing.part)
    )
    others = (
        _tile(
            address,
            sign,
            Message(key_for("mastery.page.*", page, _OTHER_PAGES)).html(lang),
            Message(key_for("mastery.about.*", page, _OTHER_PAGES)).html(lang),
        )
        for page, (address, sign) in _OTHER_PAGES.items()
    )
    rows = [*alerts(progress, lang), "<div>", *first, '</div><div class="hokm-parts">', *parts, "</div><div>", *others]
    inside = "".join(rows) + "</div>"
    return navigation("lessons", lang, Message("mastery.path.label").html(lang), inside, style("lessons"))


def _next_tile(station: Station | None, lang: str, *, begun: bool) -> str:
    if station is None:
        go = f'<span class="hokm-go">{Message("mastery.path.play").html(lang)}</span>'
        return _tile(
            "match.ipynb",
            "✓",
            Message("mastery.page.match").html(lang),
            Message("mastery.path.finished").html(lang),
            go,
        )
    name, title, summary, *_ = station.listing
    foot = [
        f'<span class="hokm-go">{Message("mastery.path.continue" if begun else "mastery.path.begin").html(lang)}</span>'
    ]
    if station.solved:
        foot.append(
            f"<small>{Message('mastery.path.solved', done=station.solved, total=station.drills).html(lang)}</small>"
        )
    foot.append(
        f'<a class="hokm-test" href="test-out.ipynb?lesson={name}">{Message("mastery.path.test_out").html(lang)}</a>'
    )
    return _tile(
        f"{name}.ipynb", say(station.number, lang), escape(title.say(lang)), escape(summary.say(lang)), " ".join(foot)
    )


def _tile(address: str, badge: str, title: str, summary: str, foot: str = "") -> str:
    """Only the tile that leads on has a foot."""
    kind, foot = ("tile hokm-next", f'<span class="hokm-foot">{foot}</span>') if foot else ("tile", "")
    return (
        f'<div class="hokm-{kind}"><span class="hokm-badge" aria-hidden="true">{badge}</span> '
        f'<a href="{address}">{title}</a> <span class="hokm-summary">{summary}</span> {foot}</div>'
    )


def _row(station: Station, lang: str, *, current: bool) -> str:
    name, title, summary, *_ = station.listing
    state = "done" if station.done else "current" if current else "later"
    badge = f'<span role="img" aria-label="{Message("mastery.path.done").html(lang)}">✓</span>'
    meter = ""
    if station.mastery.score or station.mastery.misses:
        score = int(station.mastery.score * 100) / 100  # rounded down, so that 80% is always mastered
        kind = "mastered" if station.mastery.mastered else "weak" if station.mastery.weak else "growing"
        bar = f'<span class="hokm-bar"><span style="width:{score:.0%}"></span></span>'
        figure = Message("mastery.path.mastery", score=score).html(lang)
        meter = f' <span class="hokm-meter hokm-{kind}">{bar} <small>{figure}</small></span>'
    return (
        f'<li class="hokm-{state}"><b>{badge if station.done else say(station.number, lang)}</b> '
        f'<a href="{name}.ipynb" title="{escape(summary.say(lang))}">{escape(title.say(lang))}</a>{meter}</li>'
    )
