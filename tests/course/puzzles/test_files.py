import pytest

from hokm_tutor import HokmError, puzzles, read_game
from hokm_tutor.course.puzzles import collection
from hokm_tutor.course.puzzles.collection import read_folder
from hokm_tutor.course.puzzles.files import write_copy
from hokm_tutor.course.puzzles.puzzle import make_puzzle
from tests.course.puzzles.samples import THROW_IN, ending, hidden_puzzle, odds_puzzle, open_puzzle, read_puzzles


def test_a_code_never_changes():
    assert [puzzle().id for puzzle in (open_puzzle, hidden_puzzle, odds_puzzle)] == [
        "puzzle/C94Q5H",
        "puzzle/SXTW4C",
        "puzzle/F8ETSE",
    ]


@pytest.mark.parametrize("puzzle", [open_puzzle, hidden_puzzle, odds_puzzle])
def test_a_file_gives_back_its_puzzle_and_is_a_game_too(puzzle):
    puzzle = puzzle()
    assert list(read_puzzles(write_copy(puzzle))) == [puzzle]
    assert read_game(write_copy(puzzle)).game == puzzle.round


@pytest.mark.parametrize(
    "text",
    [
        THROW_IN.replace("\n", "\r\n").encode("utf-16"),
        "[20:15, 25/12/2026] Reza: " + THROW_IN.replace("\n", "\n> "),
        THROW_IN.upper().replace(":", " = "),
        THROW_IN.replace("Puzzle format: 1\n", ""),
        "\n".join(reversed(THROW_IN.splitlines())),
        THROW_IN.replace("win", "win  # seven tricks") + "Answers: KD\nLevel: 9\nCode: AAAAAA\n",
        "Solution: JC\nTheme: throw-in\n" + THROW_IN,
        "[20:15, 25/12/2026] Reza: " + THROW_IN,
        "".join(f"> {line}\n" for line in THROW_IN.splitlines()),
    ],
)
def test_a_file_reads_alike_however_it_was_saved_and_its_answers_are_proven_afresh(text):
    assert list(read_puzzles(text)) == [open_puzzle()]


def test_a_refused_file_in_a_code_page_asks_for_utf8():
    with pytest.raises(HokmError, match="save the file as UTF-8"):
        list(read_puzzles(b"Kind: " + "פתוחה".encode("cp1255")))


def test_a_title_is_kept():
    assert next(read_puzzles("שיעור 3\n" + THROW_IN)).title == "שיעור 3"


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "title", ["Second", "Puzzle 2: the ace of spades", "2", "Keep the A♦ for last", "معمای دوم", "Title: Second"]
)
def test_each_puzzle_of_a_file_has_the_title_above_it(title, gap):
    ends_in_a_list = write_copy(odds_puzzle()).replace(" 4♦\n", "\n4♦\n")
    assert ends_in_a_list.endswith("\n4♦\n")
    first, second = read_puzzles(f"First\n{ends_in_a_list}{gap}{title}\n{gap}{THROW_IN}")
    assert (first.code, first.title) == (odds_puzzle().code, "First")
    assert (second.code, second.title) == (open_puzzle().code, title.removeprefix("Title: "))


def test_a_title_line_at_the_foot_of_a_puzzle_stays_with_it():
    assert [one.title for one in read_puzzles(f"{THROW_IN}Title: One\n{THROW_IN}Title: Two")] == ["One", "Two"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (THROW_IN.replace("format: 1", "format: 2"), "Line 1: .*newer"),
        (THROW_IN.replace("open", "shut"), "Line 2: “shut” is not known here. Choose open, hidden or odds."),
        (THROW_IN.replace("Kind", "Knid"), "needs a “Kind:” line"),
        (THROW_IN + "Aim: kot", "Line 11: .*Aim"),
        (THROW_IN.replace("6S", "KD"), "Line 8: .*K♦"),
        (THROW_IN.replace("Tricks: 5 5", ""), "needs the tricks"),
        (THROW_IN.replace("win", "kot"), "settled the aim “Make the kot”"),
        (THROW_IN.replace("5 5", "4 6"), "no solution"),
        (THROW_IN.replace("5 5", "6 4"), "no real choice"),
        (THROW_IN.replace("open", "hidden"), "no line is sure"),
        (THROW_IN + THROW_IN.replace("5 5", "4 6"), "Line 11: There is no solution"),
        (THROW_IN + THROW_IN.replace("6S", "KD"), "Line 18: "),
        (THROW_IN + "Play: JC\n3S 8X\n" + THROW_IN, "Line 12: .*8X"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(HokmError, match=cause):
        list(read_puzzles(text))


def test_a_sure_line_is_no_puzzle_of_odds():
    position = ending("AH 2S / 3S 2H / 4C 5C", "D", (6, 4, 5))
    with pytest.raises(HokmError, match="With A♥ the aim is certain"):
        make_puzzle(position, "odds", "win")


def test_too_many_layouts_are_refused():
    start = next(puzzle for puzzle in puzzles() if puzzle.kind == "hidden" and puzzle.players == 4).round.start
    with pytest.raises(HokmError, match="too large"):
        make_puzzle(start, "odds", "win")


def test_a_folder_loads_in_order_and_names_each_bad_file(tmp_path):
    contents = {
        "10.hokm": THROW_IN,
        "2.HOKM": write_copy(odds_puzzle()),
        "3.txt": "hello",
        "._2.hokm": "\0",
        "a.pdf": "",
    }
    for name, text in contents.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "4.hokm").write_bytes(bytes(range(256)))
    loaded = read_folder(tmp_path)
    assert loaded.puzzles == (odds_puzzle(), open_puzzle())
    assert [str(fault).partition(" was left out")[0] for fault in loaded.faults] == ["3.txt", "4.hokm"]


def test_a_set_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(collection, "MOST_IN_A_SET", 2)
    for number, puzzle in enumerate((open_puzzle, hidden_puzzle, odds_puzzle)):
        (tmp_path / f"{number}.hokm").write_text(write_copy(puzzle()), encoding="utf-8")
        assert len(read_folder(tmp_path).faults) == (number == 2)
    loaded = read_folder(tmp_path)
    assert (len(loaded.puzzles), "from 2.hokm on" in str(loaded.faults[0])) == (2, True)
