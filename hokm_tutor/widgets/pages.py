"""The ways between pages: the menu at the top of each, and the start page's list of lessons.

Both are plain HTML with relative links, so they cost no widget and still work in a saved notebook.
"""

from dataclasses import dataclass
from html import escape
from importlib.resources import files
from itertools import groupby
from urllib.parse import quote as quote_url

from hokm_tutor.course.lessons.reading import START, read_course, read_outline
from hokm_tutor.course.progress import Progress
from hokm_tutor.locales import LANGUAGES, RIGHT_TO_LEFT, Message, check_language, say

_TABLES = ("match", "replay")
# The pages that are not lessons. Each has its name in the catalogues, as lessons.menu.<page>.
IN_THE_BAR = ("match",)
UNDER_MORE = ("replay",)


@dataclass(frozen=True, repr=False)
class Html:
    markup: str
    text: str  # for where HTML cannot be shown

    def _repr_html_(self) -> str:
        return self.markup

    def __repr__(self) -> str:
        return self.text


def menu(page: str, *, lang: str = "en") -> Html:
    """Links to every page, and to this page in the other languages."""
    check_language(lang)

    def link(name: str, label: str, kind: str = "page") -> str:
        current = ' aria-current="page"' if name == page else ""
        return f'<a class="hokm-{kind}" href="{name}.ipynb"{current}>{label}</a>'

    def drop_down(name: str, links: list[str]) -> str:
        summary = f"<summary>{_words(f'menu.{name}', lang)}</summary>"
        return f'<details name="hokm-menu">{summary}<div>{" ".join(links)}</div></details>'

    lessons = []
    for part, listings in groupby(enumerate(read_course(), 1), key=lambda numbered: numbered[1].part):
        links = (link(one.name, f"<b>{say(n, lang)}</b> {escape(one.title.say(lang))}") for n, one in listings)
        lessons.append(f"<section><small>{_words(f'part.{part}', lang)}</small> {' '.join(links)}</section>")
    pages = [drop_down("lessons", lessons), *(link(name, _words(f"menu.{name}", lang)) for name in IN_THE_BAR)]
    pages.append(drop_down("more", [link(name, _words(f"menu.{name}", lang)) for name in UNDER_MORE]))
    languages = [
        f'<a lang="{code}" href="../{code}/{quote_url(page)}.ipynb">{name}</a>'
        for code, name in LANGUAGES.items()
        if code != lang
    ]
    parts = (
        link(START, _words("menu.home", lang), "home"),
        f'<div class="hokm-pages">{" ".join(pages)}</div>',
        f'<div class="hokm-languages">{" ".join(languages)}</div>',
    )
    label = _words("menu.label", lang)
    return Html(f"{_style('menu')}{_block('menu', lang, label, ' '.join(parts))}", label)


def onward(lesson: str, lang: str) -> Html:
    """Where to go from the end of a lesson."""
    course = read_course()
    names = [START, *(listing.name for listing in course)]
    links = {"match.ipynb": _words("onward.match", lang)}
    if lesson in names[:-1]:
        following = course[names.index(lesson)]
        ready = not any(listing.part == course[0].part for listing in course[names.index(lesson) :])
        first = {f"{following.name}.ipynb": _words("onward.next", lang, title=following.title)}
        links = first | links if ready else first
    markup = " ".join(f'<a href="{address}">{escape(label)}</a>' for address, label in links.items())
    label = next(iter(links.values()))
    return Html(_block("onward", lang, escape(label), markup), label)


def lesson_list(*, lang: str = "en") -> Html:
    """The lessons, with how much of each is solved, and then the match and the replay."""
    check_language(lang)
    progress = Progress()
    solved, tiles, next_found = progress.solved(), [], False
    for number, (name, title, summary, *_) in enumerate(read_course(), 1):
        ids = read_outline(name)
        done = len(solved.intersection(ids))
        state = "done" if done == len(ids) else "later" if next_found else "next"
        next_found |= state == "next"
        count = _words("list.solved", lang, done=done, total=len(ids))
        bar = f'<span class="hokm-bar"><span style="width:{done / len(ids):.0%}"></span></span> <small>{count}</small>'
        go = _words("list.continue" if done else "list.begin", lang) if state == "next" else ""
        badge = "✓" if state == "done" else say(number, lang)
        tiles.append(_tile(name, state, badge, title.say(lang), summary.say(lang), bar, go))
    for name, badge in zip(_TABLES, "♠♦", strict=True):
        leads = name == "match" and not next_found
        words = (_words(f"list.{name}", lang), _words(f"list.{name}_summary", lang))
        tiles.append(_tile(name, "next" if leads else "later", badge, *words, "", _words("list.play", lang) * leads))
    notices = "".join(f'<p role="alert">{escape(notice.text(lang))}</p>' for notice in progress.notices())
    label = _words("list.label", lang)
    return Html(f"{_style('lessons')}{notices}{_block('lessons', lang, label, ''.join(tiles))}", label)


def _tile(page: str, state: str, badge: str, title: str, summary: str, bar: str, go: str) -> str:
    go = go and f' <span class="hokm-go">{go}</span>'
    return (
        f'<div class="hokm-tile hokm-{state}"><span class="hokm-badge">{badge}</span> '
        f'<a href="{page}.ipynb">{escape(title)}</a> <span class="hokm-summary">{escape(summary)}</span> '
        f'<span class="hokm-foot">{bar}{go}</span></div>'
    )


def _block(kind: str, lang: str, label: str, inside: str) -> str:
    direction = "rtl" if lang in RIGHT_TO_LEFT else "ltr"
    return f'<nav class="hokm-{kind}" dir="{direction}" lang="{lang}" aria-label="{label}">{inside}</nav>'


def _words(key: str, lang: str, **values: object) -> str:
    return Message(f"lessons.{key}", **values).text(lang)


def _style(name: str) -> str:
    return f"<style>{(files(__package__) / 'front' / f'{name}.css').read_text(encoding='utf-8')}</style>"
