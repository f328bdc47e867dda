import pytest

from hokm_tutor import HokmError
from hokm_tutor.course.lessons import practice
from hokm_tutor.course.lessons.exercises import Words
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.locales import LANGUAGES

GOOD = '''version = 1

[[drills]]
id = "mine"
goal = "cut_low"
text = "Your A♥ can wait."
position = """
Trump: hearts
Hakem: East
South: ♥A 3  ♣6
East:  ♠K Q  ♥K
North: ♠4  ♣A 5
West:  ♠8  ♥8 6
Play:  K♠ 4♠ 8♠
"""
'''
POINTS = '[[practice]]\ngoal = "round_points"\nscores = '
CALL = '[[drills]]\nid = "call"\ngoal = "close_call"\nhand = "A♠ K♠ 4♥ 3♥ 2♥"\n'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        path = tmp_path / "friday.toml"
        path.write_bytes(text.encode(encoding))
        return read_lesson(str(path))

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_teachers_file_gives_computed_answers(read, encoding, line_end):
    (drill,) = read(GOOD.replace("\n", line_end), encoding).drills
    assert (drill.id, drill.question.answers) == ("friday/mine", ("3H",))


def test_a_close_call_takes_its_authors_answers_or_else_the_worth_of_the_cards(read):
    assert read(f"version = 1\n{CALL}").drills[0].question.answers == ("H", "S")
    assert read(f'version = 1\n{CALL}answers = "♠"').drills[0].question.answers == ("S",)


def test_a_text_in_one_language_stands_in_for_the_others(read):
    assert read(GOOD).drills[0].text.say("he") == "\u2068Your \u2066A♥\u2069 can wait.\u2069"
    assert Words({"he": "לב", "en": "hearts"}).say("fa") == "\u2068hearts\u2069"


def test_a_file_may_keep_to_the_words_of_a_shipped_lesson(read):
    assert read(GOOD).not_yet == ()
    assert "tak" in read('words_of = "cutting"\n' + GOOD).not_yet


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 1", "", "The key “version” is missing"),
        ("version = 1", "version = 2", "in format 2"),
        ("version = 1", "version = true", "must hold a whole number"),
        ("[[drills]]", "[[drills]", "not TOML.*line 3"),
        ("[[drills]]", "[[drils]]", "“drils” has no meaning"),
        ("[[drills]]", "[drills]", "“drills” must hold a list"),
        ('id = "mine"', "", "drills 1: The key “id” is missing"),
        ('id = "mine"', 'id = "a/b"', "letters, digits and hyphens"),
        ("cut_low", "cut_lo", "mine: The key “goal” cannot be “cut_lo”"),
        ("cut_low", "third_hand_high", "mine: The principle third_hand_high backs none"),
        ("cut_low", "trick_winner", "ends with a finished trick"),
        ("cut_low", "tak_of", "needs the key “suit”"),
        ("cut_low", "round_points", "a round that has been won"),
        ("text =", "hints = 1\ntext =", "mine: The key “hints” has no meaning"),
        ("text =", 'hint = "always"\ntext =', "Choose shown, offered or none"),
        ("text =", 'watch = "yes"\ntext =', "true or false"),
        ("text =", 'suit = "saras"\ntext =', "must hold a suit"),
        ("text =", "text.fr =", "text in en, fa or he"),
        ("♣6", "♣A", "mine: Line 5: .*A♣"),
        (" 8♠\n", "\n", "South's turn"),
        ("version = 1", "version = 1\n" + GOOD.removeprefix("version = 1"), "“mine” is used twice"),
        ("version = 1", 'version = 1\n[[practice]]\ngoal = "cut_low"\ncards = 14', "practice 1: .* from 2 to 13"),
        ("version = 1", f"version = 1\n{POINTS}[7, 0]", "practice 1: .*a list of counts of tricks"),
        ("version = 1", f"version = 1\n{POINTS}[[7, 7]]", "practice 1: .*a list of counts of tricks"),
        ("version = 1", f"version = 1\n{POINTS}[[8, 0]]", "practice 1: .*would have stopped sooner"),
        ("version = 1", f'version = 1\n{CALL}answers = "hearts saras"', "call: .*“no trump” is not allowed"),
        ("text =", 'answers = "3H"\ntext =', "mine: A drill has either “goal” or “answers”"),
        ("version = 1", "version = 1\nx = " + "[" * 5000, "not TOML"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(read, old, new, cause):
    with pytest.raises(HokmError, match=f"^friday.toml: .*{cause}") as refusal:
        read(GOOD.replace(old, new))
    assert all("friday.toml" in refusal.value.text(lang) for lang in LANGUAGES)


def test_a_huge_file_is_refused_unread(read):
    with pytest.raises(HokmError, match=r"^friday\.toml: .*1 MB"):
        read(GOOD + "#" * 1_000_000)


@pytest.mark.parametrize("name", ["cuting", "../pyproject", "", None])
def test_an_unknown_lesson_is_refused_with_the_known_ones(name):
    with pytest.raises(HokmError, match="following-suit, cutting"):
        read_lesson(name)


def test_a_recipe_that_cannot_be_dealt_says_so(read, monkeypatch):
    monkeypatch.setattr(practice, "MOST_DEALS", 20)
    lesson = read('version = 1\n[[practice]]\ngoal = "third_hand_high"\ncards = 2\nleader = "south"')
    with pytest.raises(HokmError, match="could not deal a fair drill for third_hand_high"):
        practice.practice_drill(lesson, 0, 1)
