import warnings
from xml.etree import ElementTree

import pytest
from matplotlib.text import Text

from hokm_tutor import Round, Rules
from hokm_tutor.display.review_chart import review_figure, review_svg
from hokm_tutor.locales import Message
from hokm_tutor.players import coach_weighing, review
from tools.check_coach import played_round


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(coach_weighing, "MOST_DEALS", 2)
    monkeypatch.setattr(review, "OUTLOOK_DEALS", 2)


@pytest.mark.parametrize(("players", "lang"), [(4, "en"), (3, "fa"), (2, "he")])
def test_the_chart_shows_the_review(players, lang):
    found = review.review_round(played_round(Rules(players=players), 0))
    figure = review_figure(found, lang)
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # a missing letter, or a layout that collapses
        figure.draw_without_rendering()
    chance, tricks, causes = figure.axes
    assert tuple(chance.lines[0].get_ydata()) == found.chances
    assert len(chance.texts) == len(found.key_decisions)
    assert len(tricks.texts) == sum(found.round.tricks)
    assert [line.get_ydata()[-1] for line in causes.lines] == pytest.approx([sum(found.skill), sum(found.luck)])
    texts = [text for text in figure.findobj(Text) if text.get_text() and text.get_visible()]
    assert Message("review.chart.chance").text(lang) in [text.get_text() for text in texts]
    assert all(figure.bbox.contains(*corner) for text in texts for corner in text.get_window_extent().corners())


def test_the_svg_repeats_and_needs_no_font():
    found = review.review_round(Round.deal(seed=1).play("S"))
    picture = review_svg(found, "fa")
    assert picture == review_svg(found, "fa")
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert "<text" not in picture
