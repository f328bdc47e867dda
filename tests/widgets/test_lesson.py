"""The notebook API, and the notebooks that use it."""

import json
import re
from pathlib import Path

import pytest

from hokm_tutor import HokmError, Rules
from hokm_tutor.course.folders import exercises_folder, lessons_folder
from hokm_tutor.course.lessons.reading import read_course
from hokm_tutor.course.maxims.conventions import records
from hokm_tutor.course.maxims.findings import findings
from hokm_tutor.display.charts import running_out, trump_split
from hokm_tutor.locales import LANGUAGES, say
from hokm_tutor.serving.notebooks import notebook_names
from hokm_tutor.widgets import Lesson, menu
from tests.course.lessons.learner import LESSONS, lesson_named, untaught
from tests.locales.whole import WHOLE

NOTEBOOKS = sorted(path.stem for path in (lessons_folder() / "en").glob("*.ipynb"))


def cells(name, lang, kind=None):
    stored = json.loads((lessons_folder() / lang / f"{name}.ipynb").read_text(encoding="utf-8"))
    return ["".join(cell["source"]) for cell in stored["cells"] if kind in (None, cell["cell_type"])]


def prose(name, lang):
    return "\n".join(cells(name, lang, "markdown"))


def links(html):
    return re.findall(r'href="([^"?]+)', html.markup)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_code_cells_match_across_languages(name):
    def less_language(lang):
        return [re.sub(f'(, )?lang="{lang}"', "", code) for code in cells(name, lang, "code")]

    for lang in ("fa", "he"):
        assert less_language(lang) == less_language("en")
        assert f'lang="{lang}"' in cells(name, lang, "code")[0]
        assert len(cells(name, lang)) == len(cells(name, "en"))


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_the_shape_of_a_lesson(name):
    _, title, opening, *_ = cells(name, "en")
    assert (title.count("\n"), opening) == (0, "lesson.opening()")
    code = cells(name, "en", "code")
    parts = [f"lesson.{part}()" for part in ("opening", "example", "drills", "game", "onward")]
    assert [cell for cell in code if cell in parts] == parts
    long = [cell for cell in code if len([line for line in cell.splitlines() if line]) > 3]
    assert len(long) == (4 if name == "odds" else 0), "only where code is the subject: the derivations of the odds"
    for lang in WHOLE:
        assert len(re.findall("^- ", cells(name, lang, "markdown")[-1], re.MULTILINE)) == 3
        assert not re.search("[♠♥♦♣](?!</bdi>)", prose(name, lang)), "a bare card scrambles right-to-left text"
        assert (lessons_folder() / lang / f"{name}.ipynb").stat().st_size < 200_000


@pytest.mark.parametrize("name", LESSONS)
def test_the_prose_uses_no_word_before_it_is_taught(name):
    text = re.sub("<.*?>", "", prose(name, "en"))
    assert not untaught(text, lesson_named(name))
    teaches = next(listing.teaches for listing in read_course() if listing.name == name)
    assert all(word in text.lower() for word in teaches)


@pytest.mark.parametrize("lang", WHOLE)
def test_the_numbers_in_the_prose_are_the_codes(lang):
    def percentages(name):
        return re.findall(r"\d+[%٪]", prose(name, lang))

    def numbers(name):
        return {int(number) for number in re.findall(r"\d+", re.sub("<bdi.*?</bdi>", "", prose(name, lang)))}

    rules, out = Rules(), [float(chance) for _, chance in running_out().bars]
    assert percentages("cutting") == [say(1 - out[0], lang, ".0%"), say(out[2], lang, ".0%")]
    assert percentages("counting") == [say(float(trump_split().bars[0][1]), lang, ".0%")]
    meant, by_chance = records()["answer"].meant, records()["answer"].by_chance
    assert percentages("signalling") == [say(one, lang, ".0%") for one in (meant.share, by_chance.share, meant.checked)]
    assert numbers("cards-and-tricks") == {len(rules.pack), rules.hand_size, rules.tricks_to_win, 10, 2}
    israeli = Rules.preset("israeli")
    assert numbers("scoring") - {1} == {rules.target, rules.kot, rules.hakem_kot, israeli.hakem_kot}


@pytest.mark.parametrize("lang", WHOLE)
def test_what_a_lesson_says_of_the_trials_is_what_they_found(lang):
    def figures(name):
        (told,) = (line for line in prose(name, lang).splitlines() if "maxims.ipynb" in line)
        return sorted(int(number) for number in re.findall(r"\d+", told.replace(" אחד בכל ", " 1 בכל ")))

    found = findings()
    told = {"following-suit": "play_low", "cutting": "cut_low", "partner": "third_hand_high", "counting": "count"}
    for name, trial in (told | {"leading": "draw_trumps"}).items():
        assert (found[trial].verdict, figures(name)) == ("helps", [round(found[trial].gain), 100])
    assert found["lead_for_a_cut"].verdict == "unclear"
    assert found["run_out"].verdict == "unclear"
    assert found["force_a_trump"].verdict == "unclear"


@pytest.mark.parametrize("lang", WHOLE)
def test_every_link_leads_to_a_page(lang):
    pages = {f"{name}.ipynb" for name in NOTEBOOKS}
    pages |= {f"../{name.as_posix()}" for name in notebook_names(lessons_folder())}
    found = [link for name in LESSONS for link in links(Lesson(name, lang=lang).onward())]
    found += [link for name in NOTEBOOKS for link in re.findall(r"\]\(([\w-]+\.ipynb)", prose(name, lang))]
    in_menu = links(menu("cutting", lang=lang))
    assert [link for link in (*found, *in_menu) if link not in pages] == []
    assert {f"{name}.ipynb" for name in LESSONS} <= set(in_menu)
    assert {f"../{other}/cutting.ipynb" for other in LANGUAGES if other != lang} <= set(in_menu)


def test_each_lesson_leads_to_the_next_and_the_last_to_a_match():
    assert [Path(links(Lesson(name).onward())[0]).stem for name in LESSONS] == [*LESSONS[1:], "match"]


def test_a_page_name_stays_text_in_the_menu():
    assert "<script>" not in menu('"><script>').markup


def test_reprs_are_stable():
    lesson = Lesson("cutting", lang="fa")
    assert repr(lesson) == "Lesson('cutting', lang='fa')"
    shown = [lesson.opening(), lesson.example(), lesson.drills(), lesson.practice(), lesson.game(), lesson.onward()]
    assert not any("0x" in repr(part) for part in shown)


def test_a_seed_gives_every_learner_the_same_practice():
    hands = [Lesson("counting").practice(seed=seed).state["hand"] for seed in ("7b", "7b", "7c")]
    assert hands[0] == hands[1] != hands[2]


def test_a_chart_has_alt_text_in_the_lessons_language():
    assert re.search('<img alt="[^"]*הוקמים[^"]*31%', Lesson("counting", lang="he").chart("trump-split").markup)


def test_a_teachers_copy_opens_by_its_path(tmp_path):
    copy = tmp_path / "friday.toml"
    copy.write_bytes((exercises_folder() / "cutting.toml").read_bytes())
    assert Lesson(copy).drills().state["title"] == "Drill 1 of 11"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Lesson("cutting", lang="xx"), "no language “xx”"),
        (lambda: Lesson("missing.toml"), "missing.toml"),
        (lambda: Lesson("start").drills(), "has no “drills”"),
        (lambda: Lesson("cutting").chart("pie"), "no chart “pie”"),
    ],
)
def test_refusals_name_the_cause(call, cause):
    with pytest.raises(HokmError, match=cause):
        call()
