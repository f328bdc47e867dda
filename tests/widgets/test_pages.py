"""The menu, the lesson list and the links onward. No notebook saves them, so nbval does not compare them."""

import json
import re
from html import escape
from itertools import pairwise

import pytest

from hokm_tutor.course.folders import lessons_folder
from hokm_tutor.course.lessons.reading import read_course
from hokm_tutor.locales import LANGUAGES, RIGHT_TO_LEFT, Message, catalogue, say
from hokm_tutor.serving.saving import keep_stills
from hokm_tutor.widgets import glossary, lesson_list, menu, pages, path
from hokm_tutor.widgets.pages import IN_THE_BAR, UNDER_MORE, onward, style
from tests.locales.whole import WHOLE

pytestmark = pytest.mark.parametrize("lang", WHOLE)


def links(shown):
    found = re.findall(r'<a [^>]*?href="(.*?)".*?>(.*?)</a>', shown.markup)
    return [(address, re.sub("<.*?>", "", label)) for address, label in found]


def words(key, lang, **values):
    return Message(key, **values).text(lang)


def as_saved(shown):
    data = {"text/html": shown.markup, "text/plain": repr(shown)}
    keep_stills([{"outputs": [{"data": data}]}])
    return data


def saved_outputs(notebook):
    cells = json.loads(notebook.read_bytes())["cells"]
    outputs = (output.get("data", {}) for cell in cells for output in cell.get("outputs", ()))
    return [{kind: "".join(lines) for kind, lines in data.items()} for data in outputs]


def test_the_menu_names_every_lesson_page_and_language(lang):
    shown = menu("cutting", lang=lang)
    assert links(shown) == [
        ("start.ipynb", words("lessons.menu.home", lang)),
        *(
            (f"{one.name}.ipynb", f"{say(n, lang)} {escape(one.title.say(lang))}")
            for n, one in enumerate(read_course(), 1)
        ),
        *((f"{page}.ipynb", words(f"lessons.menu.{page}", lang)) for page in (*IN_THE_BAR, *UNDER_MORE)),
        *((f"../{other}/cutting.ipynb", name) for other, name in LANGUAGES.items() if other != lang),
    ]
    assert re.findall(r'href="([^"]*)" aria-current="page"', shown.markup) == ["cutting.ipynb"]
    parts = dict.fromkeys(one.part for one in read_course())
    assert re.findall("<small>(.*?)</small>", shown.markup) == [words(f"lessons.part.{part}", lang) for part in parts]


def test_every_notebook_asks_for_its_own_menu(lang):
    for notebook in (lessons_folder() / lang).glob("*.ipynb"):
        source = "".join(json.loads(notebook.read_bytes())["cells"][0]["source"])
        assert source.replace(f', lang="{lang}"', "").endswith(f'menu("{notebook.stem}")'), notebook


def test_a_new_learners_list_begins_at_the_first_lesson(lang):
    shown, lessons = (
        lesson_list(lang=lang),
        [(f"{one.name}.ipynb", escape(one.title.say(lang))) for one in read_course()],
    )
    assert links(shown) == [
        lessons[0],
        (f"test-out.ipynb?lesson={read_course()[0].name}", words("mastery.path.test_out", lang)),
        *lessons,
        ("match.ipynb", words("mastery.page.match", lang)),
        ("match.ipynb?deal=today", words("mastery.page.deal", lang)),
        *((f"{page}.ipynb", words(f"mastery.page.{page}", lang)) for page in ("puzzles", "trainer")),
    ]
    assert re.findall('<li class="hokm-(.*?)"', shown.markup) == ["current", *["later"] * (len(lessons) - 1)]
    assert words("mastery.path.begin", lang) in shown.markup
    assert all(escape(one.summary.say(lang)) in shown.markup for one in read_course())


def test_a_lesson_leads_to_the_next_to_its_puzzles_and_once_the_rules_are_taught_to_a_match(lang):
    course = read_course()
    for lesson, following in pairwise([*course, None]):
        expected = {}
        if following:
            expected[f"{following.name}.ipynb"] = words("lessons.onward.next", lang, title=following.title)
        if not following or following.part != course[0].part:
            expected["match.ipynb"] = words("lessons.onward.match", lang)
        for theme in lesson.puzzles:
            label = words("lessons.onward.puzzles", lang, theme=Message(f"puzzles.theme.{theme}"))
            expected[f"puzzles.ipynb?theme={theme}"] = label
        if lesson.name in ("following-suit", "cutting", "counting", "signalling"):
            expected[f"python-{lesson.name.removesuffix('-suit')}.ipynb"] = words("track.twin", lang)
        assert links(onward(lesson.name, lang)) == [(address, escape(label)) for address, label in expected.items()]


def test_each_comes_with_its_style_and_direction(lang):
    frame = f'dir="{"rtl" if lang in RIGHT_TO_LEFT else "ltr"}" lang="{lang}"'
    assert f'{style("menu")}<nav class="hokm-menu" {frame}' in menu("start", lang=lang).markup
    assert f'{style("lessons")}<nav class="hokm-lessons" {frame}' in lesson_list(lang=lang).markup
    assert f'<nav class="hokm-onward" {frame}' in onward("cutting", lang).markup


def test_the_glossary_gives_every_word_in_the_other_languages(lang):
    markup = glossary(lang=lang).markup
    for other in set(WHOLE) - {lang}:
        given = re.findall(f'<bdi lang="{other}">(.*?)</bdi>', markup)
        assert sorted(given) == sorted(map(escape, catalogue(other, "reference")["word"].values()))


def test_another_menu_and_style_are_saved_as_the_notebooks_already_are(lang, monkeypatch):
    monkeypatch.setattr(pages, "UNDER_MORE", UNDER_MORE[::-1])
    for module in (pages, path):
        monkeypatch.setattr(module, "style", lambda name: "<style>nav {\n color: teal }</style>")
    assert "teal" in menu("start", lang=lang).markup
    for notebook in (lessons_folder() / lang).glob("*.ipynb"):
        outputs = saved_outputs(notebook)
        assert outputs[0] == as_saved(menu(notebook.stem, lang=lang)), notebook
        assert not any("<nav" in output.get("text/html", "") for output in outputs), notebook
    assert as_saved(lesson_list(lang=lang)) in saved_outputs(lessons_folder() / lang / "start.ipynb")
    assert "Run All Cells" in as_saved(onward("cutting", lang))["text/html"]
