"""How the heat map and the standings are laid out from right to left."""

import re
from itertools import pairwise

import pytest

from hokm_tutor.course.classroom.results import gather
from hokm_tutor.course.classroom.tournament import Terms, yardsticks
from hokm_tutor.course.lessons.reading import read_course, read_lesson
from hokm_tutor.display.class_report import report_page
from hokm_tutor.display.standings import standings_html
from hokm_tutor.learner.record import Answer, Record

LINES = """(element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  return [...range.getClientRects()].map((line) => line.toJSON());
}"""


def results_of(name):
    drills = [drill.id for listing in read_course() for drill in read_lesson(listing.name).drills[:2]]
    answers = tuple(Answer(drill, at % 2 == 0, False, 1_790_000_000 + at) for at, drill in enumerate(drills))
    return gather([("pupil.json", Record(name=name, answers=answers).text().encode())])


@pytest.mark.parametrize("lang", ["fa", "he"])
@pytest.mark.parametrize("width", [390, 1800])
def test_headings_stand_apart_and_names_stay_whole(same_tab, lang, width):
    page = same_tab(viewport={"width": width, "height": 900})
    page.set_content(report_page(results_of("میرزاابوالقاسمی"), lang))
    heads = [head.evaluate(LINES) for head in page.locator("thead th").all()]
    for first, second in pairwise(heads):
        assert min(line["left"] for line in first) - max(line["right"] for line in second) > 6
    assert len(page.locator("tbody bdi").evaluate(LINES)) == 1
    assert len({line["left"] for line in page.locator("code").evaluate(LINES)}) == 1
    assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("lang", ["en", "fa", "he"])
def test_the_whole_course_fits_the_width_of_a_page(same_tab, lang):
    page = same_tab(viewport={"width": 960, "height": 900})
    page.set_content(report_page(results_of("Sara"), lang))
    assert page.locator("tbody td").count() == len(read_course())
    assert page.locator(".hokm-map").evaluate("map => map.scrollWidth - map.clientWidth") == 0


def test_persian_has_its_own_digits_and_no_tally_that_reads_as_a_decimal(same_tab):
    page = same_tab()
    page.set_content(report_page(results_of("سارا"), "fa"))
    assert page.locator("ol").evaluate("list => getComputedStyle(list).listStyleType") == "persian"
    assert not re.search(r"\d/\d", page.locator("table").inner_text())


@pytest.mark.parametrize("lang", ["en", "he"])
def test_a_bar_grows_from_the_side_of_its_name(same_tab, lang):
    page, terms = same_tab(), Terms("club", 10, 0)
    page.set_content(standings_html(list(yardsticks(terms)), terms, lang))
    track, bar = (
        page.locator(part).first.evaluate("it => it.getBoundingClientRect().toJSON()") for part in ("svg", "rect")
    )
    side = "right" if lang == "he" else "left"
    assert 0 < bar["width"] < track["width"] and bar[side] == pytest.approx(track[side], abs=1)
