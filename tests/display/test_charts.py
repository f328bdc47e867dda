import re
from fractions import Fraction
from math import comb

import pytest

from hokm_tutor import Round
from hokm_tutor.display.charts import CHARTS, draw, drawn_path, running_out, shares, trump_split
from tests.locales.whole import WHOLE


def labels(svg):
    """matplotlib names each text in a comment, the bars' values among them, in every version."""
    return re.findall("<!-- (.*?) -->", svg, re.DOTALL)


@pytest.mark.parametrize("lang", WHOLE)
@pytest.mark.parametrize("name", CHARTS)
def test_the_shipped_picture_is_what_the_code_draws(name, lang):
    fresh = labels(draw(CHARTS[name](), lang))
    assert len(fresh) > 4
    assert labels(drawn_path(name, lang).read_text(encoding="utf-8")) == fresh, "run tools/draw_charts.py"


def test_the_splits_are_exact():
    chances = [chance for _, chance in trump_split().bars]
    assert sum(chances) == 1
    assert chances[0] == Fraction(3 * comb(13, 3) ** 2 * comb(13, 2), comb(39, 8))
    assert all(sum(chance for _, chance in shares(held)) == 1 for held in range(14))


def test_dealt_hands_run_out_as_often_as_the_chart_says():
    dealt = (Round.deal(seed=seed).play("S").hands for seed in range(1500))
    lengths = ([sum(card.suit == suit for card in hand) for hand in hands] for hands in dealt for suit in "SHDC")
    shortest = [min(east, west) for south, east, _, west in lengths if south == 4]
    for lead, (_, chance) in enumerate(running_out().bars, 1):
        assert sum(length < lead for length in shortest) / len(shortest) == pytest.approx(chance, abs=0.04)


def test_the_alt_text_holds_every_bar():
    assert "3-3-2 (31%), 4-3-1 (26%)" in trump_split().alt_text("en")
    assert "۳۱٪" in trump_split().alt_text("fa")
