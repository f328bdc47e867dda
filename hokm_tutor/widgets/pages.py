"""The ways between pages: the menu at the top of each, and the links at the end of a lesson.

Both are plain HTML with relative links, so they cost no widget.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from urllib.parse import quote as quote_url
from urllib.parse import urlencode

from hokm_tutor.course.coding.track import NOTEBOOKS, TWINS
from hokm_tutor.course.lessons.own import own_titles
from hokm_tutor.course.lessons.reading import START, read_course
from hokm_tutor.course.mastery.path import has_begun, next_station, stations
from hokm_tutor.display.live import live
from hokm_tutor.learner.class_code import class_code
from hokm_tutor.learner.learners import learners, shown_name
from hokm_tutor.learner.live.gathering import this_visit
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.query import page_query
from hokm_tutor.learner.tab import IN_CLASS, JOIN, LEARNER, this_tab
from hokm_tutor.locales import LANGUAGES, Message, check_language, key_for, language, say
from hokm_tutor.widgets.page_code import styles

# The pages that are not lessons. Each has its name in the catalogues, as lessons.menu.<page>.
IN_THE_BAR = ("match", "puzzles", "review")
UNDER_MORE = (
    *("trainer", "maxims", NOTEBOOKS[0], "test-out", "glossary", "crib"),
    *("replay", "editor", "progress", "class", "teach"),
)
IN_A_CLASS = ("board", "tables")
# On Escape, and once Tab has taken the focus out. A click elsewhere must not close it: the page would move under it.
_CLOSE = (
    "if (event.key == 'Escape') this.open = false, this.firstChild.focus();"
    "if (event.key == 'Tab') setTimeout(() => this.contains(document.activeElement) || (this.open = false))"
)


@dataclass(frozen=True, repr=False)
class Html:
    markup: str
    text: str  # for where HTML cannot be shown

    def _repr_html_(self) -> str:
        return self.markup

    def __repr__(self) -> str:
        return self.text


def menu(page: str, *, lang: str = "en") -> Html:
    """Links to every page of the course, and to this `page`, such as "cutting", in the other languages.

    Returns HTML in the language `lang`. The links are relative, so they work beside the course's notebooks.
    """
    check_language(lang)

    def link(name: str, label: str, kind: str = "page") -> str:
        current = ' aria-current="page"' if name == page else ""
        return f'<a class="hokm-{kind}" href="{name}.ipynb"{current}>{label}</a>'

    def page_link(name: str) -> str:
        return link(name, Message(key_for("lessons.menu.*", name, (*IN_THE_BAR, *UNDER_MORE, *IN_A_CLASS))).text(lang))

    def drop_down(title: Message, links: list[str]) -> str:
        summary = f"<summary>{title.text(lang)}</summary>"
        return f'<details name="hokm-menu" onkeydown="{_CLOSE}">{summary}<div>{" ".join(links)}</div></details>'

    lessons = []
    for part, listings in groupby(enumerate(read_course(), 1), key=lambda numbered: numbered[1].part):
        links = (link(one.name, f"<b>{say(n, lang)}</b> {escape(one.title.say(lang))}") for n, one in listings)
        lessons.append(f"<section><small>{part_title(part).text(lang)}</small> {' '.join(links)}</section>")
    if own := [link(name, f"<bdi>{escape(title.say(lang))}</bdi>") for name, title in own_titles().items()]:
        lessons.insert(0, f"<section><small>{Message('own.heading').text(lang)}</small> {' '.join(own)}</section>")
    in_the_bar, under_more = _other_pages()
    pages = [drop_down(Message("lessons.menu.lessons"), lessons), *map(page_link, in_the_bar)]
    pages.append(drop_down(Message("lessons.menu.more"), [*map(page_link, under_more)]))
    query = urlencode({name: value for name, value in page_query().items() if name not in (LEARNER, IN_CLASS, JOIN)})
    languages = [
        f'<a lang="{code}" href="../{code}/{quote_url(page)}.ipynb{escape(query and f"?{query}")}">{name}</a>'
        for code, name in LANGUAGES.items()
        if code != lang
    ]
    progress = this_tab().progress
    pages.append(f'<span class="hokm-badges">{badges(progress, lang)}</span>')
    parts = (
        link(START, Message("lessons.menu.home").text(lang), "home"),
        f'<div class="hokm-pages">{" ".join(pages)}</div>',
        f'<div class="hokm-languages">{" ".join(languages)}</div>',
        *(_resume(progress, lang) if page == START else []),
        *alerts(progress, lang),
    )
    return navigation("menu", lang, Message("lessons.menu.label").text(lang), " ".join(parts), style("menu"))


def _other_pages() -> tuple[Sequence[str], Sequence[str]]:
    """In the bar, and under "More". A live class runs nobody's code, and there a pupil's name leads to their class."""
    if (visit := this_visit()) is None:
        return IN_THE_BAR, UNDER_MORE
    left_out = (NOTEBOOKS[0], "class", *(() if visit.is_teacher else ("teach", "board")))
    in_the_bar, under_more = ((*IN_A_CLASS, *IN_THE_BAR), UNDER_MORE)
    return [name for name in in_the_bar if name not in left_out], [name for name in under_more if name not in left_out]


def badges(progress: Progress, lang: str) -> str:
    """Whose answers the page keeps, where several share the computer, and their class."""
    if visit := this_visit():
        name = f"<bdi>{escape(say(visit.gathering.name(visit.number), lang))}</bdi>"
        other = f'<a class="hokm-other" href="/class/leave?lang={lang}">{Message("live.not_you").html(lang)}</a>'
        return "" if visit.is_teacher else f'<a class="hokm-learner" href="class.ipynb">{name}</a> {other}'
    labels = {}
    if len(learners(progress.home)) > 1:
        labels["progress"] = f"<bdi>{escape(say(shown_name(progress), lang))}</bdi>"
    if code := class_code(progress):
        labels["class"] = escape(Message("classroom.code.badge", code=code).text(lang))
    return " ".join(f'<a class="hokm-learner" href="{page}.ipynb">{label}</a>' for page, label in labels.items())


def onward(lesson: str, lang: str) -> Html:
    """Where to go from the end of a lesson."""
    course = read_course()
    names = [START, *(listing.name for listing in course)]
    links = {"match.ipynb": Message("lessons.onward.match").text(lang)}
    if lesson in names[:-1]:
        following = course[names.index(lesson)]
        ready = not any(listing.part == course[0].part for listing in course[names.index(lesson) :])
        first = {f"{following.name}.ipynb": Message("lessons.onward.next", title=following.title).text(lang)}
        links = first | links if ready else first
    for theme in (theme for listing in course if listing.name == lesson for theme in listing.puzzles):
        name = Message(
            key_for("puzzles.theme.*", theme, {theme for listing in read_course() for theme in listing.puzzles})
        )
        links[f"puzzles.ipynb?theme={theme}"] = Message("lessons.onward.puzzles", theme=name).text(lang)
    markup = " ".join(f'<a href="{address}">{escape(label)}</a>' for address, label in links.items())
    if lesson in TWINS:
        markup += f' <a class="hokm-twin" href="{TWINS[lesson]}.ipynb">{Message("track.twin").html(lang)}</a>'
    return navigation("onward", lang, escape(next(iter(links.values()))), markup)


def _resume(progress: Progress, lang: str) -> list[str]:
    """Somebody who comes back should not have to scroll past the first trick to go on."""
    path = stations(progress.read())
    if not (has_begun(path) and (station := next_station(path))):
        return []
    label = escape(Message("mastery.path.resume", lesson=station.listing.title).text(lang))
    return [f'<div class="hokm-resume"><a href="{station.listing.name}.ipynb">{label}</a></div>']


def alerts(progress: Progress, lang: str) -> list[str]:
    return [f'<p role="alert">{escape(notice.text(lang))}</p>' for notice in progress.notices()]


def part_title(part: str) -> Message:
    return Message(key_for("lessons.part.*", part, {listing.part for listing in read_course()}))


def navigation(kind: str, lang: str, label: str, inside: str, styled: str = "") -> Html:
    """Links that a running notebook shows. A saved one says how to get them."""
    direction = language(lang).direction
    links = f'<nav class="hokm-{kind}" dir="{direction}" lang="{lang}" aria-label="{label}">{inside}</nav>'
    note = Message(key_for("lessons.not_running.*", kind, ("menu", "lessons", "onward"))).text(lang)
    still = f'<div class="hokm-still" dir="{direction}"><p>{escape(note)}</p></div>'
    return Html(live(styled + links, saved_as=still), note)


def style(name: str) -> str:
    return f"<style>{styles(f'{name}.css')}</style>"
