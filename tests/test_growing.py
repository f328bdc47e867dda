"""A throwaway lesson and a throwaway language, added to a copy of the project with no line of code changed.

Each check runs in a Python of its own that imports the copy.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

from hokm_tutor import Match, Round, parse_cards
from hokm_tutor.cli import main
from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.course.lessons.reading import read_course
from hokm_tutor.course.mastery.skills import skill_of
from hokm_tutor.game.notation import read_game, write_game
from hokm_tutor.game.rules import Rules
from hokm_tutor.learner.record import Answer
from hokm_tutor.locales import LANGUAGES, Message, catalogue, say
from hokm_tutor.serving.copies import copy_notebooks
from hokm_tutor.serving.lab_files import extension_options
from hokm_tutor.serving.notebooks import read_notebook
from hokm_tutor.serving.saving import keep_stills
from hokm_tutor.widgets import Lesson, crib, glossary, lesson_list, menu

ROOT = Path(__file__).parent.parent
LISTING = """
[[lessons]]
name = "bluffing"
part = "tables"
topics = ["false-card"]
title = "Bluffing"
summary = "A card that tells a lie."
"""
# Its code sorts before English, it runs right to left, and it has digits and plurals of its own.
LANGUAGE = {
    "language": """
        name = "تجريبي"
        direction = "rtl"
        digits = "٠١٢٣٤٥٦٧٨٩٫٪"
        plurals = { one = '(.*[^1])?1', few = '(.*[^1])?[2-4]' }
        ranks.K = ["ملك"]
        moves.H = ["قلوب"]
        keys.trump = ["الطرنيب"]
    """,
    "game": 'move = { H = "كبة", keep = "احتفظ بها" }',
    "lessons": 'menu = { lessons = "الدروس" }\nwords = "{words}"',
    "mastery": 'path.due = { one = "واحد {count}", few = "قليل {count}", other = "كثير {count}" }',
    "reference": 'word.king = "ملك"',
    "serving": 'page.loading = "لحظة"',
    "texts": '"Cutting" = "القطع"',
}


def grow(folder):
    for name in ("hokm_tutor", "exercises", "lessons"):
        shutil.copytree(ROOT / name, folder / name)
    with (folder / "exercises/course.toml").open("a", encoding="utf-8") as course:
        course.write(LISTING)
    shutil.copy(folder / "exercises/cutting.toml", folder / "exercises/bluffing.toml")
    cutting = (folder / "lessons/en/cutting.ipynb").read_bytes()
    (folder / "lessons/en/bluffing.ipynb").write_bytes(cutting.replace(b'\\"cutting\\"', b'\\"bluffing\\"'))
    for lang, areas in (("ar-XX", LANGUAGE), ("zh-XX", {"language": 'name = "中文"', "game": 'seat.south = "南"'})):
        (folder / "hokm_tutor/locales" / lang).mkdir()
        for area, text in areas.items():
            (folder / "hokm_tutor/locales" / lang / f"{area}.toml").write_text(text, encoding="utf-8")
    (folder / "lessons/ar-XX").mkdir()
    start = (folder / "lessons/fa/start.ipynb").read_bytes()
    (folder / "lessons/ar-XX/start.ipynb").write_bytes(start.replace(b'\\"fa\\"', b'\\"ar-XX\\"'))
    return folder


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    return grow(tmp_path_factory.mktemp("grown"))


def python_in(project, code):
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(project), str(ROOT)]), "PYTHONUTF8": "1"}
    return subprocess.run(
        [sys.executable, "-c", code], cwd=project, env=environment, capture_output=True, encoding="utf-8"
    )


def run_cells(notebook):
    """What each code cell would save, as HTML, beside what it has saved."""
    names = {}
    for cell in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
        *before, last = "".join(cell["source"]).splitlines()
        exec("\n".join(before), names)
        shown = eval(last, names)
        data = shown._repr_mimebundle_()[0] if hasattr(shown, "model_id") else {"text/html": shown._repr_html_()}
        keep_stills([{"outputs": [{"data": data}]}])
        yield data["text/html"], "".join(cell["outputs"][0]["data"]["text/html"])


def the_lesson_joins_the_course():
    for lang in LANGUAGES:
        assert 'href="bluffing.ipynb"' in menu("start", lang=lang).markup
        assert "A card that tells a lie." in lesson_list(lang=lang).markup
        first, *_ = read_notebook(lessons_folder(), Path(lang, "bluffing.ipynb"))["cells"]
        assert f'Lesson("bluffing", lang="{lang}")' in "".join(first["source"])
    assert 'href="bluffing.ipynb"' in Lesson(read_course()[-2].name).onward().markup
    assert Lesson("bluffing").drills().state["hand"]
    for answer in (Answer.now("bluffing/game", right=True), Answer.now("puzzle/A", right=True, topic="false-card")):
        assert skill_of(answer) == "bluffing"


def no_other_notebook_changes():
    for page in ("start", read_course()[-2].name, "progress", "review", "test-out", "projector", "teach", "glossary"):
        for now, saved in run_cells(read_notebook(lessons_folder(), Path("en", f"{page}.ipynb"))):
            assert now == saved, page


def english_stands_in_for_keys_and_areas():
    assert Message("lessons.menu.lessons").text("ar-XX") == "الدروس"
    for key in ("lessons.menu.more", "table.not_running"):
        assert Message(key).text("ar-XX") == f"\u2068{Message(key).text()}\u2069"
    assert catalogue("ar-XX", "serving")["page"] == {**catalogue("en", "serving")["page"], "loading": "لحظة"}
    assert [listing.title.say("ar-XX") for listing in read_course()[1:3]] == ["\u2068Following suit\u2069", "القطع"]


def numbers_follow_the_language():
    assert say(0.25, "ar-XX", ".0%") == "٢٥٪"
    due = [Message("mastery.path.due", count=count).text("ar-XX") for count in (21, 3, 13)]
    assert due == ["واحد ٢١", "قليل ٣", "كثير ١٣"]
    borrowed = Message("mastery.path.due", count=1).text("zh-XX")
    assert borrowed == Message("mastery.path.due", count=1).text() != Message("mastery.path.due", count=2).text()


def games_are_written_and_read_in_every_language():
    assert parse_cards("ملك قلوب") == parse_cards("ملك كبة") == parse_cards("KH")
    ending = Round.from_hands(["AS", "AD", "3S", "QS"], "hearts", tricks=(6, 6))
    assert re.search("الطرنيب: +كبة\nHakem:", write_game(ending, lang="ar-XX"))
    assert "Trump:" in write_game(ending) and "حکم:" in write_game(ending, lang="fa")
    match = Match.new(Rules(players=2), seed=1)
    for _ in range(20):
        match = match.play(match.round.legal_moves()[0])
    assert "احتفظ" in write_game(match, lang="ar-XX")
    for lang in LANGUAGES:
        assert [read_game(write_game(game, lang=lang)).game for game in (ending, match)] == [ending, match]


def the_pages_know_the_language():
    assert '<a lang="ar-XX" href="../ar-XX/crib.ipynb">تجريبي</a>' in menu("crib").markup
    assert 'dir="rtl" lang="ar-XX"' in crib(lang="ar-XX").markup
    assert re.findall('<bdi lang="ar-XX">(.*?)<', glossary().markup) == ["ملك"]
    for page in ("start", "cutting", "puzzles", "glossary"):
        shown = [now for now, _ in run_cells(read_notebook(lessons_folder(), Path("ar-XX", f"{page}.ipynb")))]
        assert all('dir="rtl"' in markup or markup.startswith("<img") for markup in shown), page


def lab_gets_every_notebook():
    copies = copy_notebooks(lessons_folder(), Path("copies"))
    options = extension_options(copies.every)
    assert {"ar-XX/start.ipynb", "ar-XX/match.ipynb", "zh-XX/start.ipynb"} <= set(options["notebooks"])
    assert "ar-XX" in options["rightToLeft"] and options["words"]["ar-XX"]["loading"] == "لحظة"
    own, borrowed = (json.loads(Path("copies/ar-XX", name).read_bytes()) for name in ("start.ipynb", "match.ipynb"))
    assert '<div dir=\\"ltr\\" lang=\\"en\\">' in json.dumps(borrowed) and 'lang=\\"en\\"' not in json.dumps(own)


def a_worksheet_is_in_english_where_the_font_lacks_the_script():
    from pypdf import PdfReader

    def sheet(lang):
        main(["worksheet", "--lesson", "cutting", "--count", "2", "--lang", lang, "--out", f"{lang}.pdf"])
        return PdfReader(BytesIO(Path(f"{lang}.pdf").read_bytes())).pages[0].extract_text()

    assert sheet("zh-XX") == sheet("en")
    assert "١" in sheet("ar-XX")


@pytest.mark.parametrize(
    "checks",
    [
        pytest.param([the_lesson_joins_the_course, no_other_notebook_changes], id="a lesson"),
        pytest.param(
            [
                english_stands_in_for_keys_and_areas,
                numbers_follow_the_language,
                games_are_written_and_read_in_every_language,
                the_pages_know_the_language,
                lab_gets_every_notebook,
                a_worksheet_is_in_english_where_the_font_lacks_the_script,
            ],
            id="a language",
        ),
    ],
)
def test_data_alone_adds(grown, checks):
    calls = "; ".join(f"test_growing.{check.__name__}()" for check in checks)
    done = python_in(grown, f"from tests import test_growing; {calls}")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ('name = "Q"\nmoves.S = ["del"]', "“del” has two meanings"),
        ('name = "Q"\ndigits = "012"', "qq/language.toml: .*digits"),
        ('name = "Q"\nplural = {}', "qq/language.toml: .*'plural'"),
        ("name = Q", "language.toml: .*line 1"),
    ],
)
def test_a_fault_in_a_language_is_named(grown, settings, cause):
    folder = grown / "hokm_tutor/locales/qq"
    folder.mkdir()
    (folder / "language.toml").write_text(settings, encoding="utf-8")
    done = python_in(grown, "import hokm_tutor.game.words")
    shutil.rmtree(folder)
    assert re.search(cause, done.stderr.splitlines()[-1])


def test_an_english_notebook_that_stands_in_has_the_code_of_a_translated_one(tmp_path):
    def code(notebook):
        return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]

    for file in shutil.copytree(lessons_folder() / "en", tmp_path / "en").glob("*.ipynb"):
        name = Path("fa", file.name)
        assert code(read_notebook(tmp_path, name)) == code(read_notebook(lessons_folder(), name)), name
