import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

import hokm_tutor
from hokm_tutor.game.cards import Card, Suit
from hokm_tutor.locales import HokmError, Message, say

PACKAGE = Path(hokm_tutor.__file__).parent
LETTERS = {"fa": "[\u0600-\u06ff]", "he": "[\u05d0-\u05ea]"}


def flatten(table, prefix):
    """Each sentence by its key. The forms of a plural count as one sentence, as languages need different ones."""
    if isinstance(table, str) or ("other" in table and table.keys() <= {"zero", "one", "two", "other"}):
        return {prefix: table if isinstance(table, str) else " ".join(table.values())}
    return {key: text for name, entry in table.items() for key, text in flatten(entry, f"{prefix}.{name}").items()}


def sentences(lang):
    files = sorted(file for file in (PACKAGE / "locales" / lang).glob("*.toml") if file.stem != "language")
    return {k: v for file in files for k, v in flatten(tomllib.loads(file.read_text("utf-8")), file.stem).items()}


def values_in(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("lang", LETTERS)
def test_a_catalogue_has_every_sentence_with_the_same_values(lang):
    english, other = sentences("en"), sentences(lang)
    assert english.keys() == other.keys()
    assert [key for key in english if values_in(english[key]) != values_in(other[key])] == []


@pytest.mark.parametrize("lang", LETTERS)
def test_no_sentence_is_left_in_english(lang):
    def untranslated(text):
        return len(re.findall("[a-z]{3,}", re.sub("{.*?}", "", text))) > 1 and not re.search(LETTERS[lang], text)

    assert [key for key, text in sentences(lang).items() if untranslated(text)] == []


def test_persian_uses_persian_letter_forms():
    assert [key for key, text in sentences("fa").items() if re.search("[يك]", text)] == []


def calls_a_top_card_sar(text):
    """“Is sar” and “becomes sar”. With “از” before it in the clause, it is only the everyday “beats”."""
    return re.search(
        r"(?:^|[.،:؛؟])(?:(?!\bاز\b)[^.،:؛؟])*\bسر (?:است|نیست|بود|باشد|ش[ود]|کردن|می\u200c(?:شو|مان))", text
    )


def test_persian_calls_the_top_card_left_in_a_suit_tak():
    assert calls_a_top_card_sar("از آس بیایید: شاه سر می\u200cشود.")
    assert not calls_a_top_card_sar("سر این میز حکم از همه سر است.")
    root = Path(__file__).parents[2]
    files = [*PACKAGE.glob("locales/fa/*.toml"), *root.glob("exercises/*.toml"), *root.glob("lessons/fa/*.ipynb")]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines() if "سر " in line]
    assert len(lines) > 100
    assert list(filter(calls_a_top_card_sar, lines)) == []
    english, persian = sentences("en"), sentences("fa")
    about_it = [key for key, text in english.items() if re.search(r"(?<![{`'-])\btaks?\b(?!-)", text)]
    assert len(about_it) > 10
    assert [key for key in about_it if "تک" not in persian[key]] == []


def test_hebrew_never_makes_a_named_player_the_subject():
    """A verb would have to be masculine or feminine, and a shared table shows real names."""
    named = r"(table|games)\..*\.seat|table\.count\.void|games\.draw\.other_.*|together\.(wait|reply|signal)\..*"
    texts = {key: text for key, text in sentences("he").items() if re.fullmatch(named, key)}
    subject = r"(?<!של )(?<!אצל )(?<!אל )(?<!עם )(?<!לטובת )\{(seats?|names?)\}"
    assert len(texts) > 20
    assert [key for key, text in texts.items() if re.search(subject, text)] == []


def test_values_are_said_in_the_language():
    cards = [Card("TS"), Card("AH")]
    assert say(cards, "en", "or") == "10♠ or A♥"
    assert say(cards, "he") == "\u206610♠\u2069 ו־\u2066A♥\u2069"
    assert say([Suit.SPADES, Suit.HEARTS], "he") == "עלה ולב"
    assert say(["Dana", "נועה"], "he") == "\u2068Dana\u2069 ו\u2068נועה\u2069"
    assert say(["נועה", "Dana"], "he") == "\u2068נועה\u2069 ו־\u2068Dana\u2069"
    assert (say(0.25, "fa", ".0%"), say(Card("QD"), "fa", "name")) == ("۲۵٪", "بی‌بی خشت")


def test_typed_text_stays_text():
    assert Message("game.not_a_card", word="{word}<b>").text() == "“{word}<b>” is not a card."


def test_an_unknown_language_is_refused():
    with pytest.raises(HokmError, match=r"en, .*fa.* he"):
        Message("game.round_over").text("../en")


def test_rounding_never_makes_a_share_into_none_or_all():
    assert [say(share, "en", ".0%") for share in (0, 0.004, 0.006, 0.996, 1)] == ["0%", "<1%", "1%", ">99%", "100%"]
    assert (say(0.9999, "en", ".1%"), say(0.001, "fa", ".0%")) == (">99.9%", "\u2066<۱٪\u2069")
