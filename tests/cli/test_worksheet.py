import re
import sys
from contextlib import contextmanager

import pytest
from pypdf import PdfReader

from hokm_tutor import puzzles
from hokm_tutor.cli import main
from hokm_tutor.course.classroom.problems import find_problem, own_drills
from hokm_tutor.course.lessons.practice import practice_drill
from hokm_tutor.course.lessons.reading import read_course, read_lesson
from hokm_tutor.display.paper import MARGIN, Paper
from hokm_tutor.display.worksheet import worksheet
from hokm_tutor.locales import Message


@pytest.fixture
def make(tmp_path):
    def sheet_and_key(*flags, name="sheet"):
        assert main(["worksheet", "--out", str(tmp_path / f"{name}.pdf"), *flags]) == 0
        return tmp_path / f"{name}.pdf", tmp_path / f"{name}-key.pdf"

    return sheet_and_key


@pytest.fixture
def on_page(monkeypatch):
    """Where on the page a point lands, since a problem is moved and scaled into its place."""
    placings, transform = [], Paper.transform

    @contextmanager
    def placing(page, how):
        placings.append(how)
        with transform(page, how):
            yield
        placings.pop()

    def place(left, top):
        for how in reversed(placings):
            left, top = left * how.a + how.e, top * how.d + how.f
        return left, top

    monkeypatch.setattr(Paper, "transform", placing)
    return place


@pytest.fixture
def drawn(monkeypatch, on_page):
    """Each card put on a page, with where its top left corner went."""
    cards, fan = [], Paper.fan

    def noting(page, row, left, top, step):
        cards.extend((card, *on_page(left + at * step, top)) for at, card in enumerate(row) if not page.measuring)
        fan(page, row, left, top, step)

    monkeypatch.setattr(Paper, "fan", noting)
    return cards


@pytest.fixture
def written(monkeypatch, on_page):
    """Each run of text put on a page, with where its top left corner went."""
    runs, cell = [], Paper.cell

    def noting(page, width, height, text):
        if plain := re.sub("[\u2066-\u2069]", "", text).strip():
            runs.append((plain, *on_page(page.x, page.y)))
        cell(page, width, height, text)

    monkeypatch.setattr(Paper, "cell", noting)
    return runs


def print_one(name, lang):
    problem = find_problem(name).pose()
    worksheet([problem], Message("classroom.source.puzzles"), lang=lang)
    return problem


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_paper_has_the_classs_drills_and_only_the_key_has_the_reasons(make, drawn):
    sheet, key = make("--lesson", "cutting", "--class-code", "7 B", "--count", "3")
    questions = [practice_drill(read_lesson("cutting"), "7b", number).question for number in (1, 2, 3)]
    seen = [card for question in questions for card in (*question.view.trick, *question.view.hand)]
    assert sorted(card for card, *_ in drawn) == sorted(seen)
    for question in questions:
        reason = question.why(question.answers[-1]).text()
        assert question.prompt.text() in text_of(sheet)
        assert reason in text_of(key) and reason not in text_of(sheet)


@pytest.mark.parametrize(
    ("flags", "warned"),
    [
        (["--lesson", "cutting", "--count", "14"], False),
        (["--lesson", "puzzles", "--theme", "drawing-trumps", "--level", "2", "--count", "60"], True),
    ],
)
def test_the_count_is_met_or_the_shortfall_is_told(make, monkeypatch, capsys, flags, warned):
    sheets = []
    for part in ("worksheet", "answer_key"):
        monkeypatch.setattr(f"hokm_tutor.display.worksheet.{part}", lambda posed, *_, **__: sheets.append(posed) or b"")
    make(*flags)
    count = len({problem.title.text() for problem in sheets[0]})
    told = f"You asked for 60 problems, but there are no more than the {count} on the sheet.\n"
    assert (count == int(flags[-1]), capsys.readouterr().err) == ((False, told) if warned else (True, ""))


def test_the_same_code_makes_the_same_file(make):
    files = [make("--lesson", "cutting", "--count", "1", "--class-code", code)[0].read_bytes() for code in "aab"]
    assert files[0] == files[1] != files[2]


@pytest.mark.parametrize(
    ("lang", "paper", "size", "letters"), [("fa", "A4", (595, 842), "[ا-ی]"), ("he", "letter", (612, 792), "[א-ת]")]
)
def test_puzzles_in_each_script_carry_their_font_and_no_colour(make, lang, paper, size, letters):
    for path in make("--lesson", "puzzles", "--count", "2", "--lang", lang, "--paper", paper):
        page = PdfReader(path).pages[0]
        assert (round(page.mediabox.width), round(page.mediabox.height)) == size
        assert len(re.findall(letters, text_of(path))) > 100
        assert all("/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts(page))
        inks = [operands for operands, operator in page.get_contents().operations if operator in (b"rg", b"RG")]
        assert all(red == green == blue for red, green, blue in inks)


def fonts(page):
    return [font.get_object() for font in page["/Resources"]["/Font"].values()]


def test_a_theme_and_a_level_choose_the_puzzles(make):
    _, key = make("--lesson", "puzzles", "--theme", "drawing-trumps", "--level", "2", "--count", "2")
    text = text_of(key)
    chosen = [puzzle for puzzle in puzzles() if puzzle.code in text]
    assert len(chosen) == 2 and all(one.level == 2 and "drawing-trumps" in one.themes for one in chosen)


def test_every_kind_of_drill_fits_the_page_and_shows_no_hidden_card(drawn):
    kinds = {}
    for lesson in (read_lesson(listing.name) for listing in read_course()):
        for drill, listed in zip(lesson.drills, own_drills(lesson), strict=True):
            question = drill.question
            kind = (question.ask and question.ask.kind, question.all_open, drill.watch, question.view.phase)
            kinds.setdefault((*kind, question.view.rules.players), listed)
    problems = [listed.pose() for listed in kinds.values()]
    worksheet(problems, Message("classroom.source.puzzles"), paper="letter")
    assert all(MARGIN < left < 191 and MARGIN < top < 250 for _, left, top in drawn)
    cards = [card for card, *_ in drawn]
    for problem in problems:
        view, turned_up = problem.view, problem.staging.turned_up
        shown = [*view.trick, *(card for hand in problem.round.hands for card in hand if problem.all_open)]
        shown += [card for _, card in turned_up] if turned_up is not None else () if problem.all_open else view.hand
        if problem.ask and problem.ask.kind.startswith("card") and not set(problem.ask.options) <= set(view.hand):
            shown += problem.ask.options
        assert sorted(cards[: len(shown)]) == sorted(shown)
        del cards[: len(shown)]


def test_long_words_and_rows_of_cards_are_wrapped():
    page = Paper("a4", "he", "")
    page.add_page()
    lines = page._wrap(page._pen(f"שלום {'x' * 90} \u2068{'10♠ ' * 30}\u2069 😀中", 9, False), 40)
    assert all(page.get_string_width(line) <= 40.5 for line in lines)
    assert all("\u2068" in line for line in lines if "♠" in line)


@pytest.mark.parametrize("word", ["ببَرید", "کُت", "نُه", "معلّم", "مُعَلِّم"])
def test_a_vowel_sign_does_not_break_the_joining_of_its_word(word):
    page = Paper("a4", "fa", "")
    page.add_page()
    signed, bare = (page._pen(text, 9, False) for text in (word, re.sub("[\u064b-\u0652]", "", word)))
    assert page.get_string_width(signed) == pytest.approx(page.get_string_width(bare))


@pytest.mark.parametrize(
    ("lang", "code", "from_the_left"),
    [
        ("en", "ז 2", ["Class:", "2", "ז"]),
        ("en", "هفتم ۲", ["Class:", "۲", "هفتم"]),
        ("he", "Room 7 (ב)", ["Room 7 (", "ב", ")", "כיתה:"]),
        ("fa", "هفتم 2", ["2", "هفتم", "کلاس:"]),
    ],
)
def test_a_class_code_in_mixed_scripts_keeps_its_order(written, lang, code, from_the_left):
    page = Paper("a4", lang, "")
    page.add_page()
    page.paragraph(Message("classroom.code.badge", code=code), MARGIN, MARGIN, page.epw)
    assert [text for text, *_ in sorted(written, key=lambda run: run[1])] == from_the_left


@pytest.mark.parametrize(("lang", "south"), [("en", "South"), ("he", "דרום")])
def test_earlier_tricks_run_in_reading_order(written, lang, south):
    tricks = print_one("counting/top-trump", lang).view.finished_tricks
    lefts = {text: left for text, left, _ in written}
    row = [lefts[south], *(lefts[card.label] for plays in tricks for seat, card in plays if seat == 0)]
    assert len(row) > 2 and row == sorted(row, reverse=lang == "he")


def test_the_last_trick_of_an_ending_is_not_numbered_as_the_first(written):
    view = print_one("scoring/plain-win", "en").view
    assert len(view.finished_tricks) == 1 and str(sum(view.tricks)) in [text for text, *_ in written]


def test_cards_to_choose_from_are_parted_from_the_hand_by_the_instruction(written, drawn):
    print_one("counting/top-trump", "en")
    hand, options = sorted({top for *_, top in drawn})
    assert hand < next(top for text, _, top in written if text.startswith("Circle")) < options


def test_a_hidden_puzzle_for_three_names_the_card_left_out(written):
    puzzle = next(one for one in puzzles() if one.players == 3 and one.kind == "hidden")
    (removed,) = print_one(puzzle.code, "en").view.gone
    assert any(removed.label in text for text, *_ in written)


def test_a_row_of_cards_does_not_run_into_the_next_sentence(written):
    puzzle = next(one for one in puzzles() if one.players == 2 and one.kind == "hidden")
    print_one(puzzle.code, "en")
    assert any(text.startswith("Only South and North play") for text, *_ in written)


def test_no_tricks_is_a_word_in_persian_where_a_zero_is_a_dot(written):
    assert 0 in print_one("counting/top-trump", "fa").view.tricks
    assert any("صفر" in text for text, *_ in written)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--lesson", "bridge"], "cutting"),
        (["--lesson", "cutting", "--class-code", " "], "a letter or a digit"),
        (["--lesson", "cutting", "--count", "61"], "from 1 to 60"),
        (["--lesson", "cutting", "--level", "2"], "only with --lesson puzzles"),
        (["--lesson", "puzzles", "--theme", "luck"], "finesse"),
        (["--lesson", "cutting", "--out", "notes.txt"], "end in .pdf"),
        (["--lesson", "cutting", "--count", "1", "--out", "file/a.pdf"], "cannot be written"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(tmp_path, monkeypatch, capsys, flags, cause):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    (tmp_path / "work" / "file").touch()
    assert main(["worksheet", "--out", "a.pdf", *flags]) == 2
    assert cause in capsys.readouterr().err
    assert [path.name for path in (tmp_path / "work").iterdir()] == ["file"]


def test_where_letters_cannot_be_shaped_it_says_why_and_writes_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "uharfbuzz", None)
    assert main(["worksheet", "--lesson", "cutting", "--out", str(tmp_path / "sheet.pdf")]) == 2
    assert "Windows on ARM" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("lesson", ["counting", "puzzles"])
def test_a_usual_sheet_fits_both_sides_of_one_leaf(lesson, tmp_path):
    assert main(["worksheet", "--lesson", lesson, "--out", str(tmp_path / "sheet.pdf")]) == 0
    assert len(PdfReader(tmp_path / "sheet.pdf").pages) == 2
