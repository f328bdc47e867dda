"""A line that looks like a fact of the game is read, or refused with its number. It is never dropped."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import HokmError, Round, Rules, read_game, write_game
from hokm_tutor.locales import LANGUAGES

GAME = "Trump: hearts\nHakem: South\nSouth: AS 2H\nEast: QS 4S\nNorth: TS 3C\nWest: JS AD\n"
HANDS = ["AS 2H", "QS 4S", "TS 3C", "JS AD"]
PLAIN = Round.from_hands(HANDS, "H")
SAID = {
    ("Tricks", "6-5", "6 5.", "(6, 5)", "6 to 5", "۶ به ۵"): Round.from_hands(HANDS, "H", tricks=(6, 5)),
    ("Leader", "East", "east.", "E", "מזרח"): Round.from_hands(HANDS, "H", leader=1),
    ("Rules", "israeli", "Israeli."): Round.from_hands(HANDS, "H", rules=Rules.preset("israeli")),
    ("Play", "AS QS", "A♠, Q♠"): PLAIN.play("AS").play("QS"),
}
FACTS = [
    *("Leadr: East", "First to play: East", "Dealer: North", "Turn = West", "Friday. Leader: East", "نوبت: شرق"),
    *("East leads", "East to play and win", "East is on lead.", "نوبت شرق است", "מזרח פותח", "Lead East"),
    *("Score: 6-5", "Tricks so far: NS 6, EW 5", "Tricks won 6-5", "6-5", "תוצאה: 6-5", "Trikcs 6 5"),
    *("Our rules: kot is 3", "Variant: israeli", "Israeli rules", "pagat, target=5"),
    *("Opening lead: ♠A", "Played so far: AS QS", "AS QS", "Nroth AS KS", "South's hand: A♠ K♠"),
]
TITLES = [
    *("Deal #3", "Note: tricky\nSecond line", "Hokm: Friday night", "Round 3", "Leaders", "Deal: a hard one"),
    *("Board: 7", "Lesson: hearts", "Puzzle 3: East", "Date: 25/12/2026", "Time: 20:15", "Class: 7b", "Level: 2"),
    *("South to lead", "South to play and win", "Win 2 of 3 tricks", "The queen of hearts", "Hearts", "Cutting"),
    *("Puzzle: the ace of spades", "North saves the day", "Hearts are trump", "Page 3 of 4", "East meets West"),
    "Puzzle format: 1\nKind:     open\nAim:      kot\nCode:     2H3S4D\nLevel:    2\nThemes:   kot\nAnswers:  AS 2H",
    *("By: Reza", "شب یلدا: دست آخر", "ערב שישי: היד האחרונה"),
]
WRAPPINGS = [
    *("", "> ", ">> ", "• ", "> • ", "[20:15, 25/12/2026] Reza: ", "[25/12/2026, 20:15:03] Reza K.: "),
    *("12/25/26, 8:15\u202fPM - +98 912 000 0000: ", "[۲۰:۱۵، ۱۴۰۵/۱۰/۴] رضا: ", "[25.12.2026 20:15] דנה: > "),
    "Reza, [25/12/2026 20:15]\n",
]


@pytest.mark.parametrize(
    ("line", "same"),
    [("Tricks won: 6-5", "Tricks: 6 5"), ("On lead: East", "Leader: East"), ("House rules: israeli", "Rules: israeli")],
)
def test_a_key_has_its_everyday_names(line, same):
    assert read_game(f"{line}\n{GAME}") == read_game(GAME + same)


@pytest.mark.parametrize(("said", "game"), SAID.items())
def test_a_value_is_read_as_people_write_it(said, game):
    key, *values = said
    assert {read_game(f"{key}: {value}\n{GAME}").game == game for value in values} == {True}


@pytest.mark.parametrize("fact", FACTS)
def test_a_fact_with_no_key_is_refused_wherever_it_stands(fact):
    for text in (f"Friday\n{fact}\nAt home\n{GAME}", GAME.replace("Hakem", f"{fact}\nHakem")):
        with pytest.raises(HokmError, match=r"^Line 2: ") as refusal:
            read_game(text)
        assert len({refusal.value.text(lang) for lang in LANGUAGES}) == len(LANGUAGES)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_saved_title_may_look_like_anything(lang):
    for title in (*FACTS, *(f"{wrapping}Leader: East" for wrapping in WRAPPINGS), "```", "Tricks won: 6-5."):
        record = read_game(write_game(PLAIN, title=title, lang=lang))
        assert (record.title, record.game) == (title, PLAIN)


@pytest.mark.parametrize("title", TITLES)
def test_other_text_above_the_first_key_is_the_title(title):
    record = read_game(f"# a note\n{title}\n\n{GAME}")
    assert (record.title, record.game) == (title, PLAIN)


def test_a_stamp_may_name_no_sender_or_one_called_like_a_seat():
    for stamp in ("[20:15] ", "[20:15] N: "):
        assert read_game("".join(stamp + line for line in GAME.splitlines(keepends=True))).game == PLAIN


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(), st.integers(2, 4), st.sampled_from(list(LANGUAGES)), st.randoms(use_true_random=True))
def test_a_game_pasted_from_a_chat_is_the_same_game(seed, players, lang, chance):
    game = Round.deal(Rules.preset("israeli", players), seed=seed)
    for _ in range(chance.randrange(25)):
        game = game.play(chance.choice(game.legal_moves()))
    text = write_game(game, title="Friday", lang=lang)
    assert read_game("\n".join(chance.choice(WRAPPINGS) + line for line in text.splitlines())) == read_game(text)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(list(SAID)), st.data())
def test_however_its_label_is_spoilt_a_fact_is_read_or_refused(said, data):
    key, value = said[:2]
    at = data.draw(st.integers(0, len(key) - 1))
    misspelt = key[:at] + data.draw(st.text("aeiorst", max_size=2)) + key[at + 1 :]
    label = data.draw(st.sampled_from([misspelt, f"Our {key}", f"{key} now"]) | st.text("abxyzשלوم", min_size=2))
    line = data.draw(st.sampled_from(WRAPPINGS[:-1])) + label + data.draw(st.sampled_from([": ", " = ", "\t"])) + value
    try:
        assert read_game(f"{line}\n{GAME}").game == SAID[said]
    except HokmError as refusal:
        assert str(refusal).startswith("Line 1: ")
