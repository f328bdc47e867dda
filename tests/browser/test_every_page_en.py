"""Every page in English. One file a language, so that the languages can be tested side by side."""

import pytest

from tests.browser.pupil import PAGES, visit

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", PAGES)
def test_the_page_opens_and_its_first_drill_is_solved(course, same_tab, name):
    visit(course, same_tab(reduced_motion="reduce", viewport={"width": 1280, "height": 800}), name, "en")
