"""Each figure that a notebook quotes, in each language, against the code that found it."""

import json
import re
from fractions import Fraction
from functools import cache
from math import comb
from pathlib import Path

import pytest

from hokm_tutor import Round, Rules
from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.course.maxims.findings import findings
from hokm_tutor.course.maxims.trials import TRIALS
from hokm_tutor.display.measured import fingerprint, saved_path
from tests.course.lessons.learner import lesson_named
from tests.locales.whole import WHOLE
from tools.draw_measured import NOTEBOOKS, run_notebook

each_language = pytest.mark.parametrize("lang", WHOLE)
ran = cache(run_notebook)
LATIN = str.maketrans("۰۱۲۳۴۵۶۷۸۹٫", "0123456789.", ",٬")


def numbers_in(text):
    text = re.sub(r"(10|[2-9])[♠♥♦♣]", "", text.translate(LATIN))
    return " ".join(["", *re.findall(r"\d+(?:\.\d+)?", text), ""])


def quoted(notebook, lang):
    """The numbers in a notebook's prose, in order, without the ever-present 100."""
    cells = json.loads((lessons_folder() / lang / f"{notebook}.ipynb").read_text(encoding="utf-8"))["cells"]
    prose = " ".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    return re.sub(" 100(?= )", "", numbers_in(prose))


def gains(*names):
    return f" {' '.join(f'{findings()[name].gain:.0f}' for name in names)} "


def with_margin(name):
    return f"{abs(findings()[name].gain):.1f} {findings()[name].margin:.1f}"


@each_language
def test_the_lessons_quote_the_lab(lang):
    assert gains("call_longest", "hearts") in quoted("the-call", lang)
    assert gains("keep_the_better", "discard_low") in quoted("two-players", lang)
    assert gains("vasat", "hashtom", "red", "saras") in quoted("house-rules", lang)


@each_language
def test_the_lab_quotes_its_run(lang):
    prose, found = quoted("maxims", lang), findings()
    sizes = [found[name].deals for name, trial in TRIALS.items() if trial.maxim and trial.rules.players == 4]
    changed = f"{100 * found['answer'].changed / found['answer'].deals:.0f}"
    plain = "count", "cut_low", "call_longest", "play_low", "spare_partner", "third_hand_high"
    finer = " ".join(f"{found[name].gain:.1f}" for name in ("keep_the_tak", "draw_trumps"))
    assert f" {min(sizes)} {max(sizes)}{gains(*plain)}{finer} {changed} {with_margin('answer')} " in prose
    assert f" {with_margin('hearts')} {with_margin('hearts_for_two')}{gains('keep_the_better')}" in prose


def test_the_manual_lists_the_run():
    manual = (Path(__file__).parents[3] / "docs" / "maxims.md").read_text(encoding="utf-8")
    listed = re.findall(r"\| ([\d,]+) \| (\S+ ± \S+) \|", manual)
    assert listed == [(f"{one.deals:,}", one.say("en", "").replace("\xa0", " ")) for one in findings().values()]


def test_the_labs_verdicts_are_those_that_it_tells():
    doubted = {name: found.verdict for name, found in findings().items() if found.verdict != "helps"}
    assert doubted == dict.fromkeys(
        ("lead_for_a_cut", "run_out", "force_a_trump", "call_higher", "cut_high", "answer"), "unclear"
    )
    assert max(findings(), key=lambda name: findings()[name].gain) == "keep_the_better"


def test_the_odds_notebook_derives_the_exact_figures():
    names = ran("odds", "en")[0]
    longest = {length: chance * 2_598_960 for length, chance in names["longest"].items()}
    assert longest == {2: 1_634_568, 3: 847_704, 4: 111_540, 5: 5_148}
    assert names["hands"].most_common(4) == [
        ((2, 2, 1), 949_104),
        ((2, 1, 1, 1), 685_464),
        ((3, 1, 1), 580_008),
        ((3, 2), 267_696),
    ]
    percents = [f"{float(100 * chance):.2f}" for players in (4, 2) for chance in names["first_ace"](players).values()]
    assert percents == ["28.03", "25.93", "23.95", "22.09", "51.98", "48.02"]
    assert round(names["trumps"], 2) == Fraction("7.15")


def test_the_simulation_bears_out_each_exact_figure():
    bars = [bar for figure in ran("odds", "en")[1] for bar in figure.chart.bars]
    assert len(bars) == 16
    assert all(0 < abs(bar.exact - bar.dealt) < 1.5 * bar.margin for bar in bars)


@each_language
def test_the_odds_lesson_quotes_its_code(lang):
    names, prose = ran("odds", lang)[0], quoted("odds", lang).split()
    four, two, trumps = names["first_ace"](4), names["first_ace"](2), names["trumps"]
    counts = comb(52, 5), comb(13, 2), names["hands"][2, 2, 1], len(names["packs"]), comb(52, 4)
    figures = [
        *map(str, counts),
        *(f"{float(100 * chance):.1f}" for chance in (names["longest"][2], names["shapes"][2, 2, 1])),
        *(f"{float(100 * chance):.2f}" for chance in (four[1], four[4], two[1], two[2])),
        *(f"{float(mean):.2f}" for mean in (names["held"], trumps, 13 - trumps)),
    ]
    assert [figure for figure in figures if figure not in prose] == []


def test_a_draw_without_discards_overfills_the_hands():
    turns = Round.deal(Rules(players=2), seed=0).view(0).stock_size // 2
    assert f" {5 + turns - turns // 2} {5 + turns // 2} 13 " in quoted("odds", "en")


@each_language
def test_the_odds_exercises_quote_the_risk_of_a_cut(lang):
    lesson = lesson_named("odds")
    assert f" {lesson.opening.question.why('AD').values['risk']} " in numbers_in(lesson.opening.after.say(lang))
    view = lesson.game.round.view(0)
    assert (len(view.hand), len(view.unseen_in("D")), len(view.unseen_in(view.trump))) == (4, 3, 2)
    assert f" {100 * (2 * comb(8, 3) - comb(4, 3)) / comb(12, 3):.0f} " in numbers_in(lesson.game.text.say(lang))


@each_language
@pytest.mark.parametrize("notebook", NOTEBOOKS)
def test_every_saved_picture_shows_todays_figures(notebook, lang):
    """If one does not, run tools/draw_measured.py."""
    figures = ran(notebook, lang)[1]
    assert len(figures) >= 3
    for figure in figures:
        assert fingerprint(figure.chart).encode() in saved_path(figure.name, lang).read_bytes(), figure.name
