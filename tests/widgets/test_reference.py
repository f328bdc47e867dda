import pytest

from hokm_tutor.locales import catalogue
from hokm_tutor.widgets import crib, glossary
from hokm_tutor.widgets.reference import SPOKEN


def test_every_word_in_the_catalogue_is_in_the_glossary():
    words = catalogue("en", "reference")
    assert {word for group in SPOKEN.values() for word in group} == set(words["word"]) == set(words["meaning"])


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_the_glossary_gives_a_word_in_every_script_and_both_pages_warn_about_dast(lang):
    assert all(word in glossary(lang=lang).markup for word in ("diamonds", "khesht", "خشت", "יהלום"))
    warning = catalogue(lang, "reference")["crib"]["dast"]
    assert warning in glossary(lang=lang).markup and warning in crib(lang=lang).markup


def test_the_cribs_figures_are_the_standard_rules():
    assert "a kot: 2 points, or 3 against the hakem" in crib().markup and "Take out the 2♣" in crib().markup
