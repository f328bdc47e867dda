"""Pages to look things up in: the glossary, and the crib that prints on one sheet."""

import re
from html import escape

from hokm_tutor.display.live import live
from hokm_tutor.game.cards import RANKS, Suit
from hokm_tutor.game.rules import Rules
from hokm_tutor.locales import (
    ENGLISH,
    LANGUAGES,
    RIGHT_TO_LEFT,
    Message,
    catalogue,
    check_language,
    has_sentence,
    language,
)
from hokm_tutor.widgets.pages import Html, style

# How each word is said at a Persian table.
SPOKEN = {
    "game": {
        "trump": "hokm",
        "hakem": "hakem",
        "partner": "yar",
        "trick": "dast",
        "round": "dor",
        "match": "bazi",
        "kot": "kot",
        "hakem_kot": "hakem-kot, dombe",
    },
    "cards": {
        "suit": "khal",
        "spades": "pik",
        "hearts": "del",
        "diamonds": "khesht",
        "clubs": "geshniz, khaj",
        "ace": "tak, as",
        "king": "shah",
        "queen": "bibi, dame",
        "jack": "sarbaz",
        "honours": "sar",
        "two": "do-lu",
    },
    "play": {
        "shuffle": "bor zadan",
        "deal": "pakhsh kardan",
        "cut": "boridan",
        "throw": "rad kardan",
        "stock": "bank",
        "saras": "saras",
        "vasat": "vasat",
        "hashtom": "hashtom",
    },
}
_SAID = {word: said for group in SPOKEN.values() for word, said in group.items()}
_CRIB_SECTIONS = ("deal", "play", "score", "well", "three", "two")
_CRIB_WORDS = (
    "spades",
    "hearts",
    "diamonds",
    "clubs",
    "ace",
    "king",
    "queen",
    "jack",
    "trump",
    "partner",
    "trick",
    "cut",
)


def glossary(*, lang: str = "en") -> Html:
    """Each word of the game in every language, with how it is said and what it means."""
    check_language(lang)
    groups = (
        f"<h2>{_words(f'group.{group}', lang)}</h2><dl>{''.join(_entry(word, lang) for word in words)}</dl>"
        for group, words in SPOKEN.items()
    )
    warning = f'<p class="hokm-warning">{_words("crib.dast", lang)}</p>'
    return _page("glossary", lang, warning + "".join(groups), _words("glossary", lang))


def crib(*, lang: str = "en") -> Html:
    """The standard rules, the maxims and the words. Printing the page prints this alone."""
    check_language(lang)
    rules = Rules()
    values = {name: getattr(rules, name) for name in ("kot", "hakem_kot", "target", "removed")}
    sections = []
    for section in _CRIB_SECTIONS:
        lines = (
            _words(f"{section}.{line}", lang, tricks=rules.tricks_to_win, **values)
            for line in catalogue(lang, "reference")[section]
        )
        items = "".join(f"<li>{line}</li>" for line in lines)
        sections.append(f"<section><h2>{_words(f'heading.{section}', lang)}</h2><ul>{items}</ul></section>")
    ranks = "".join(f"<span>{rank.replace('T', '10')}</span>" for rank in reversed(RANKS))
    title = _words("crib.title", lang)
    inside = (
        f"<h1>{title}</h1>"
        f"<figure><div>{ranks}</div><figcaption>{_words('crib.ranks', lang)}</figcaption></figure>"
        f'<div class="hokm-columns">{"".join(sections)}</div>'
        f"<h2>{_words('heading.words', lang)}</h2><dl>{''.join(_short_entry(word, lang) for word in _CRIB_WORDS)}</dl>"
        f"<footer>{_words('crib.dast', lang)} {_words('crib.note', lang)}</footer>"
    )
    button = f'<button type="button" onclick="print()">{_words("crib.print", lang)}</button>'
    return _page("crib", lang, button + inside, title)


def _entry(word: str, lang: str) -> str:
    languages = (code for code in LANGUAGES if code != lang and has_sentence(code, f"reference.word.{word}"))
    others = " · ".join(f'<bdi lang="{code}">{_words(f"word.{word}", code)}</bdi>' for code in languages)
    translations = live(f'<dd class="hokm-others">{others}</dd>')  # a new language must change no other's notebook
    return (
        f'<div><dt>{_words(f"word.{word}", lang)} <bdi class="hokm-said" lang="fa-Latn">{_SAID[word]}</bdi></dt>'
        f"<dd>{_words(f'meaning.{word}', lang)}</dd>{translations}</div>"
    )


def _short_entry(word: str, lang: str) -> str:
    """The first name only. A Persian reader knows how it is said, and is given the English."""
    name, english = (re.split("[,،]", _words(f"word.{word}", code))[0] for code in (lang, ENGLISH))
    sign = _reddened(Suit[word.upper()].symbol) if word.upper() in Suit.__members__ else ""
    said = english if language(lang).crib_in_english else _SAID[word].partition(",")[0]
    return f'<div><dt>{sign} {name}</dt> <dd><bdi class="hokm-said">{said}</bdi></dd></div>'


def _page(kind: str, lang: str, inside: str, label: str) -> Html:
    direction = "rtl" if lang in RIGHT_TO_LEFT else "ltr"
    return Html(f'{style(kind)}<div class="hokm-{kind}" dir="{direction}" lang="{lang}">{inside}</div>', label)


def _words(key: str, lang: str, **values: object) -> str:
    return _reddened(escape(Message(f"reference.{key}", **values).text(lang)))


def _reddened(text: str) -> str:
    return re.sub("[♥♦]", r'<bdi class="hokm-card hokm-red">\g<0></bdi>', text)
