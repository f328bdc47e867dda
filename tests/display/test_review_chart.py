import warnings
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.text import Text

from hokm_tutor import Rules
from hokm_tutor.display.review_chart import review_figure
from hokm_tutor.display.review_line import review_svg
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
    steps = (found.skill, found.partner, found.luck) if players == 4 else (found.skill, found.luck)
    assert [line.get_ydata()[-1] for line in causes.lines] == pytest.approx(list(map(sum, steps)))
    texts = [text for text in figure.findobj(Text) if text.get_text() and text.get_visible()]
    assert Message("review.chart.chance").text(lang) in [text.get_text() for text in texts]
    assert all(figure.bbox.contains(*corner) for text in texts for corner in text.get_window_extent().corners())


def test_the_pages_line_follows_the_chance_and_marks_the_place():
    found = review.review_round(played_round(Rules(), 0))
    picture = ElementTree.fromstring(review_svg(found, 9, "fa"))
    points = [point.split(",") for point in picture.find("{*}polyline").get("points").split()]
    assert np.corrcoef([float(y) for _, y in points], found.chances)[0, 1] == pytest.approx(-1, abs=1e-4)
    assert picture.findall("{*}path")[-1].get("d").startswith(f"M{points[9][0]} ")
