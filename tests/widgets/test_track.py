"""Hokm in Python. nbval runs its notebooks as shipped; here they are run with the model solutions put in."""

import ast
import json
import re
import sys
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from math import comb
from typing import NamedTuple

import pytest
from matplotlib import pyplot

from hokm_tutor import HokmError, Rules, solve
from hokm_tutor.course.coding.listing import listing
from hokm_tutor.course.coding.registry import tasks
from hokm_tutor.course.coding.track import NOTEBOOKS, PARTS, TWINS
from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.locales import Message
from hokm_tutor.widgets import Lesson, Track, check, menu
from hokm_tutor.widgets.checking import Checked
from hokm_tutor.widgets.picker import Picker
from tests.locales.whole import WHOLE

STUB = re.compile(r"^def (\w+)\((.*)\):\n    pass$", re.MULTILINE)
every_notebook = pytest.mark.parametrize("name", NOTEBOOKS)
every_language = pytest.mark.parametrize("lang", WHOLE)


class Run(NamedTuple):
    names: dict
    shown: list
    printed: str
    plots: list


def cells(name, kind, lang="en"):
    notebook = json.loads((lessons_folder() / lang / f"{name}.ipynb").read_bytes())
    return [cell | {"source": "".join(cell["source"])} for cell in notebook["cells"] if cell["cell_type"] == kind]


def stubs(name, tag):
    tagged = (cell for cell in cells(name, "code") if tag in cell["metadata"].get("tags", ()))
    return [found[1] for cell in tagged for found in STUB.finditer(cell["source"])]


def run_cell(source, names):
    """Like a notebook, it displays the value of a last expression."""
    *statements, last = ast.parse(source).body
    if isinstance(last, ast.Expr):
        last = ast.parse(f"display({ast.unparse(last)})").body[0]
    exec(compile(ast.Module([*statements, last], []), "<cell>", "exec"), names)


@cache
def solved(name):
    pyplot.switch_backend("agg")
    shown = []
    names = {"display": lambda *things: shown.extend(things)}
    with redirect_stdout(StringIO()) as printed:
        for cell in cells(name, "code"):
            run_cell(STUB.sub(lambda stub: listing(tasks()[stub[1]].solution), cell["source"]), names)
    plots = [pyplot.figure(number).gca() for number in pyplot.get_fignums()]
    pyplot.close("all")
    return Run(names, shown, printed.getvalue(), plots)


def figures(text):
    return [float(number) for number in re.findall(r"\d+\.?\d*", text)]


def test_the_notebooks_set_every_exercise_once_and_ask_back_only_for_earlier_ones():
    so_far = []
    for part, name in zip(PARTS, NOTEBOOKS, strict=True):
        own = stubs(name, "exercise")
        assert 3 <= len(own) <= 5 and set(own) == {task.name for task in tasks().values() if task.part == part}
        assert set(stubs(name, "brought")) <= set(so_far)
        so_far += own
    assert len(so_far) == len(tasks()) >= 30


@every_notebook
@every_language
def test_as_shipped_each_exercise_is_explained_and_not_tried_yet(name, lang):
    prose = " ".join(cell["source"] for cell in cells(name, "markdown", lang))
    assert [one for one in stubs(name, "exercise") if f"`{one}`" not in prose] == []
    for cell in cells(name, "code", lang):
        assert len(cell["source"].splitlines()) <= 22
        said = "".join(line for output in cell["outputs"] for line in output.get("data", {}).get("text/plain", ()))
        for function, parameters in STUB.findall(cell["source"]):
            assert parameters == ", ".join(tasks()[function].parameters)
            assert Message("checking.untried", name=function).text(lang) in said


@every_notebook
def test_it_begins_with_a_card_to_play_that_can_be_right_or_wrong(name):
    assert "pick(" in cells(name, "code")[1]["source"] and "\n" not in cells(name, "markdown")[0]["source"]
    names, shown, *_ = solved(name)
    (picker,) = (one for one in shown if isinstance(one, Picker))
    verdicts = set()
    for card in names.get("position", names.get("ending")).legal_moves():
        picker.choose(card)
        verdicts.add(picker.right)
    assert verdicts >= {True, False}


@every_notebook
def test_with_the_model_solutions_every_check_passes_and_no_cell_waits(name):
    checks = [one for one in solved(name).shown if isinstance(one, Checked)]
    assert len(checks) == len(stubs(name, "exercise") + stubs(name, "brought"))
    assert [one for one in checks if not one] == []
    assert Message("track.waiting", names="").text()[:20] not in solved(name).printed


@every_notebook
def test_each_later_cell_calls_every_function_that_it_waits_for(name, monkeypatch):
    def learners(*_):
        raise InterruptedError

    names = solved(name).names
    monkeypatch.setattr(Track, "ready", lambda *_: True)
    waiting = [(cell, re.search(r"track\.ready\((.*)\)", cell["source"])) for cell in cells(name, "code")]
    needs = [(cell, function) for cell, found in waiting if found for function in found[1].split(", ")]
    assert needs
    for cell, function in needs:
        with monkeypatch.context() as patch, pytest.raises(InterruptedError):
            patch.setitem(names, function, learners)
            patch.setitem(names, "display", lambda *_: None)
            exec(cell["source"], dict(names))


def test_the_learners_round_and_search_agree_with_the_engine():
    cutting, search = solved("python-cutting").names, solved("python-search")
    assert cutting["referee"].over and cutting["tricks"] == list(cutting["referee"].tricks)
    assert search.printed.splitlines()[1:] == [str(solve(search.names["ending"]))] * 2


def test_the_simulation_is_plotted_and_meets_the_exact_answer():
    names, _, _, (bars, curve) = solved("python-chance")
    assert sum(bar.get_height() for bar in bars.patches) == len(names["deals"])
    assert list(curve.lines[0].get_ydata()) == [exact for *_, exact in names["rows"]]
    assert len(names["rows"]) == 8 and sum(abs(share - exact) > bar for _, share, bar, exact in names["rows"]) <= 1


def numbers_from_the_code(name):
    names, _, printed, _ = solved(name)
    rules, ranks = Rules(), [card.rank for card in Rules().pack]
    match name.removeprefix("python-"):
        case "cards":
            return [min(ranks), max(ranks)]
        case "following":
            return [*figures(re.search(r"range\(\d+", cells(name, "code")[-2]["source"])[0]), round(float(printed)), 13]
        case "cutting":
            return [rules.tricks_to_win] * 2 + [rules.points((7, 1), 0), rules.kot, rules.hakem_kot]
        case "counting":
            return [rules.hand_size]
        case "signalling":
            return [*figures(printed), len(names["results"])]
        case "chance":
            voids = [round(100 * (2 * comb(26, out) - comb(13, out)) / comb(39, out)) for out in (13 - 6, 13 - 2)]
            assert voids == [round(100 * names["either_void_chance"](names["hand"], suit)) for suit in "SD"]
            return [3 * rules.hand_size, len(names["deals"]), rules.hand_size, *voids]
        case "search":
            return figures(printed.splitlines()[0])
        case "player":
            itself, no_error, share, error = figures(printed)
            assert no_error == 0 and share - 2 * error > itself, "the prose says that the idea helps"
            return [itself, round(share), round(error)]


@every_notebook
@every_language
def test_the_numbers_in_the_prose_are_the_codes(name, lang):
    prose = re.sub("`.*?`", "", " ".join(cell["source"] for cell in cells(name, "markdown", lang)))
    assert sorted(map(int, re.findall(r"\d+", prose))) == sorted(numbers_from_the_code(name))


@every_language
def test_the_menu_has_one_way_in_and_each_notebook_leads_to_the_next(lang):
    def links(shown):
        return re.findall(r'href="([\w-]+)\.ipynb">([^<]*)', shown.markup)

    def title(name):
        return cells(name, "markdown", lang)[0]["source"].splitlines()[0].removeprefix("# ")

    assert [page for page, _ in links(menu("start", lang=lang)) if page in NOTEBOOKS] == [NOTEBOOKS[0]]
    for name, following in zip(NOTEBOOKS, (*NOTEBOOKS[1:], "bots"), strict=True):
        assert cells(name, "code", lang)[-1]["source"] == "track.onward()"
        label = Message("lessons.onward.next", title=title(following)).text(lang)
        ((page, said),) = links(Track(name, lang=lang).onward())
        assert (page, said.split()) == (following, re.sub("[\u2068\u2069]", "", label).split())
    for lesson, twin in TWINS.items():
        assert links(Lesson(lesson, lang=lang).onward())[-1][0] == twin
        assert any(f"]({lesson}.ipynb)" in cell["source"] for cell in cells(twin, "markdown", lang))


def test_a_cell_waits_for_a_wrong_function_and_names_only_that(capsys):
    def trick_winner(trick, trump):
        return 0

    right = tasks()["legal_cards"].solution
    assert Track("python-cutting").ready(right) and not capsys.readouterr().out
    assert not Track("python-cutting").ready(right, trick_winner, None)
    assert capsys.readouterr().out.strip().endswith("checks: `trick_winner, None`")


def test_without_matplotlib_a_plot_gives_way_to_a_line(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert not Track("python-chance").can_plot()
    assert "no matplotlib" in capsys.readouterr().out


def test_a_failing_history_is_drawn_trick_by_trick():
    def voids(history):
        return [] if len(history) > 4 else tasks()["voids"].solution(history)

    markup = check(voids).markup
    assert markup.count('class="hokm-row"') == len(re.findall(r"Trick \d, led by", markup)) == 2


def test_an_unknown_notebook_is_refused():
    with pytest.raises(HokmError, match=r"no notebook “cutting”.*python-cutting"):
        Track("cutting")
