"""Pages to look things up in: the glossary, and the crib that prints on one sheet."""

import re

from hokm_tutor.display.live import live
from hokm_tutor.game.cards import USUAL, Suit
from hokm_tutor.game.rules import Rules
from hokm_tutor.locales import (
    ENGLISH,
    LANGUAGES,
    Message,
    check_language,
    has_sentence,
    key_for,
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
        "bam": "bam",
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
        "naras": "naras",
        "tak_naras": "tak-naras",
        "vasat": "vasat",
        "hashtom": "hashtom",
        "redeal": "pakhsh-e dobare",
    },
}
_SAID = {word: said for group in SPOKEN.values() for word, said in group.items()}
_CRIB = {
    "deal": ("seats", "hakem", "call"),
    "play": ("follow", "free", "takes"),
    "score": ("round", "kot", "stays", "match"),
    "well": ("call", "low", "cut", "third", "count", "answer"),
    "three": ("deal", "win"),
    "two": ("deal", "draw"),
    "house": ("naras", "bam", "redeal"),
}
_CRIB_LINES = [f"{section}.{line}" for section, lines in _CRIB.items() for line in lines]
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
    """Each word of the game in every language, with how it is said and what it means.

    Returns HTML in the language `lang`.
    """
    check_language(lang)
    groups = (
        f"<h2>{Message(key_for('reference.group.*', group, SPOKEN)).html(lang)}</h2>"
        f"<dl>{''.join(_entry(word, lang) for word in words)}</dl>"
        for group, words in SPOKEN.items()
    )
    warning = f'<p class="hokm-warning">{Message("reference.crib.dast").html(lang)}</p>'
    return _page("glossary", lang, warning + "".join(groups), Message("reference.glossary").html(lang))


def crib(*, lang: str = "en") -> Html:
    """The standard rules, the maxims, a few house rules and the words. Printing the page prints this alone.

    Returns HTML in the language `lang`.
    """
    check_language(lang)
    rules = Rules()
    values = {name: getattr(rules, name) for name in ("kot", "hakem_kot", "target", "removed")}
    sections = []
    for section, lines in _CRIB.items():
        keys = (key_for("reference.*", f"{section}.{line}", _CRIB_LINES) for line in lines)
        items = "".join(f"<li>{Message(key, tricks=rules.tricks_to_win, **values).html(lang)}</li>" for key in keys)
        heading = Message(key_for("reference.heading.*", section, _CRIB))
        sections.append(f"<section><h2>{heading.html(lang)}</h2><ul>{items}</ul></section>")
    ranks = "".join(f"<span>{rank.replace('T', '10')}</span>" for rank in USUAL.ranks)
    title = Message("reference.crib.title").html(lang)
    inside = (
        f"<h1>{title}</h1>"
        f"<figure><div>{ranks}</div><figcaption>{Message('reference.crib.ranks').html(lang)}</figcaption></figure>"
        f'<div class="hokm-columns">{"".join(sections)}</div>'
        f"<h2>{Message('reference.heading.words').html(lang)}</h2>"
        f"<dl>{''.join(_short_entry(word, lang) for word in _CRIB_WORDS)}</dl>"
        f"<footer>{Message('reference.crib.dast').html(lang)} {Message('reference.crib.note').html(lang)}</footer>"
    )
    button = f'<button type="button" onclick="print()">{Message("reference.crib.print").html(lang)}</button>'
    return _page("crib", lang, button + inside, title)


def _name(word: str) -> Message:
    return Message(key_for("reference.word.*", word, _SAID))


def _entry(word: str, lang: str) -> str:
    name, meaning = _name(word), Message(key_for("reference.meaning.*", word, _SAID))
    languages = (code for code in LANGUAGES if code != lang and has_sentence(code, name.key))
    others = " · ".join(f'<bdi lang="{code}">{name.html(code)}</bdi>' for code in languages)
    translations = live(f'<dd class="hokm-others">{others}</dd>')  # a new language must change no other's notebook
    return (
        f'<div><dt>{name.html(lang)} <bdi class="hokm-said" lang="fa-Latn">{_SAID[word]}</bdi></dt>'
        f"<dd>{meaning.html(lang)}</dd>{translations}</div>"
    )


def _short_entry(word: str, lang: str) -> str:
    """The first name only. A Persian reader knows how it is said, and is given the English."""
    name, english = (re.split("[,،]", _name(word).html(code))[0] for code in (lang, ENGLISH))
    sign = Suit[word.upper()].symbol if word.upper() in Suit.__members__ else ""
    said = english if language(lang).crib_in_english else _SAID[word].partition(",")[0]
    return f'<div><dt>{sign} {name}</dt> <dd><bdi class="hokm-said">{said}</bdi></dd></div>'


def _page(kind: str, lang: str, inside: str, label: str) -> Html:
    direction = language(lang).direction
    inside = re.sub("[♥♦]", r'<bdi class="hokm-card hokm-red">\g<0></bdi>', inside)
    return Html(f'{style(kind)}<div class="hokm-{kind}" dir="{direction}" lang="{lang}">{inside}</div>', label)
