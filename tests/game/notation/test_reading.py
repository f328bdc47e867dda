import codecs
import re
from dataclasses import replace
from pathlib import Path

import pytest

from hokm_tutor import HokmError, Match, Round, Rules, read_game, write_game
from hokm_tutor.game.deal import dealt_to
from hokm_tutor.game.notation import LARGEST_FILE, read_file
from hokm_tutor.locales import LANGUAGES

# Files as format 1 wrote them. They are never written again: every later version must still read them.
FROZEN = Path(__file__).parent / "format-1"

ENGLISH = """\
Trump: hearts
Hakem: South
Leader: East        # optional
Tricks: 5 5
South: AS KS 2H
East:  ♠Q4 ♦9
North: 10♠ 3♣ 4♣
West:  J..A.K
Play:  QS TS JS AS
"""
PERSIAN = """\
حکم: دل
حاکم: جنوب
شروع‌کننده: شرق
دست‌ها: ۵ ۵
جنوب: آس پیک، شاه پیک، دولو دل
شرق: بی‌بی پیک، ۴ پیک، ۹ خشت
شمال: ۱۰ پیک، ۳ و ۴ گشنیز
غرب: سرباز پیک، تک خشت، شاه خاج
بازی: بی‌بی پیک، ده پیک، سرباز پیک، آس پیک
"""
HEBREW = """\
הוקם: לב
שליט: דרום
פותח: מזרח
ידיים: 5-5
דרום: אס עלה, מלך עלה, 2 לב
מזרח: מלכה עלה, 4 עלה, 9 יהלום
צפון: 10 עלה, 3 תלתן, 4 תלתן
מערב: נסיך עלה, אס יהלום, מלך תלתן
משחק: מלכה עלה, 10 עלה, נסיך עלה, אס עלה
"""
START = Round.from_hands(["AS KS 2H", "QS 4S 9D", "TS 3C 4C", "JS AD KC"], "H", leader=1, tricks=(5, 5))
ENDING = START.play("QS").play("TS").play("JS").play("AS")

FORMS = {
    "plain": lambda text: text,
    "UTF-8": str.encode,
    **{name: lambda text, name=name: text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "UTF-16 BE with its mark": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "a mark left in the text": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\x1a",
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines and rules": lambda text: "\n" + text.replace("\n", "\n \t\n-----\n"),
    "a code block": lambda text: f"```text\n{text}```",
    "any order": lambda text: "\n".join(reversed(text.splitlines())),
    "capitals": str.upper,
    "small letters": str.lower,
    "Arabic letters": lambda text: text.replace("ی", "ي").replace("ک", "ك"),
    "Arabic digits": lambda text: text.translate(str.maketrans("0123456789۴۵", "٠١٢٣٤٥٦٧٨٩٤٥")),
    "spaces for joiners": lambda text: text.replace("\u200c", " "),
    "direction marks": lambda text: "\u202b" + text.replace(" ", "\u200f \u2066").replace(":", "\u200e:"),
    "emoji": lambda text: text.replace("♠", "♠️").replace("♣", "♣️").replace("hearts", "❤️"),
    "hard spaces": lambda text: text.replace(" ", "\u00a0"),
    "tabs": lambda text: text.replace(": ", "\t"),
    "wide colons": lambda text: text.replace(":", " ："),
    "a code block with no line of its own": lambda text: f"```{text.strip()}```",
    "a numbered list": lambda text: "\n".join(f"{at}. {line}" for at, line in enumerate(text.splitlines(), 1)),
    "a full stop after the tricks": lambda text: re.sub(r"([5۵].[5۵])\n", r"\1.\n", text),
    "other names for keys": lambda text: text.replace("Leader", "On lead").replace("Tricks", "Tricks won"),
    "bold keys": lambda text: "*" + text.replace(":", ":*").replace("\n", "\n*"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_language_reads_alike_however_it_was_saved(form):
    for text in (ENGLISH, PERSIAN, HEBREW):
        record = read_game(FORMS[form](text))
        assert (record.title, record.game) == ("", ENDING)


@pytest.mark.parametrize(
    ("title", "text", "code_page"),
    [
        ("Café", ENGLISH.replace("♠Q4 ♦9", "QS 4S 9D").replace("10♠ 3♣ 4♣", "T...43"), "cp1252"),
        ("ערב שישי", HEBREW, "cp1255"),
        ("شب جمعه", PERSIAN.translate(str.maketrans("ی۰۱۳۴۵۹", "ي013459")), "cp1256"),
    ],
)
def test_notepads_ansi_is_read(title, text, code_page):
    record = read_game(f"{title}\n{text}".encode(code_page))
    assert (record.title, record.game) == (title, ENDING)


@pytest.mark.parametrize(("trump", "code_page"), [("לב", "cp1255"), ("دل", "cp1256")])
def test_one_word_in_a_code_page_is_read(trump, code_page):
    assert read_game(f"Trump: {trump}\nHakem: South\nSouth: AS\nNorth: KS\n".encode(code_page)).game.trump == "H"


@pytest.mark.parametrize("code_page", ["cp1255", "cp1256", "cp862", "cp720", "iso8859_6"])
def test_a_code_page_that_is_mistaken_gives_no_other_game_but_asks_for_utf8(code_page):
    hebrew = code_page in ("cp1255", "cp862")
    lines = ["פותח: צפון", "Leader: צפון", "פותח: North"] if hebrew else ["شروع: شمال", "Leader: شمال", "شروع: North"]
    for line in lines:
        try:
            game = read_game(line.encode(code_page) + b"\nTrump: H\nHakem: South\nSouth: AS\nNorth: KS").game
        except HokmError as refusal:
            assert all("UTF-8" in refusal.text(lang) for lang in LANGUAGES)
        else:
            assert game.turn == 1


def test_a_refusal_of_a_unicode_file_does_not_ask_for_utf8():
    with pytest.raises(HokmError, match=r"is not a card\.$"):
        read_game(PERSIAN.replace("دولو", "جوکر").encode())


def test_the_two_that_is_left_out_is_refused_with_the_setting_to_type():
    text = "Trump: H\nHakem: South\nSouth: 2C\nEast: 3C\nWest: 4C\n"
    with pytest.raises(HokmError, match=r"^Line 3: 2♣ is left out.*“Rules: removed=2D”"):
        read_game(text)
    assert read_game(text + "Rules: removed=2D").game.hands[0] == ("2C",)


def test_hands_and_play_may_run_over_lines():
    text = ENGLISH.replace("♠Q4 ♦9", "\n spades: Q 4\n ♥ -\n ♦ 9").replace("QS TS JS AS", "\n1. QS TS\nPlay: JS AS")
    assert read_game(text).game == ENDING


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("hearts", "stars", 1, "“stars” cannot be trump"),
        ("Hakem: South", "Hakem: Ali", 2, "“Ali” is not a seat"),
        ("Leader", "Leadr", 3, "“Leadr” is not a key"),
        ("Trump", "Leadr: East\nTrump", 1, "“Leadr” looks like a key. Write “Leader:”"),
        ("Trump", "Nroth: AS\nTrump", 1, "Write “North:”"),
        ("Trump", "Tricks 5 5\nTrump", 1, "Write “Tricks:”"),
        ("Leader: East", "what a deal", 3, "has no key"),
        ("Leader: East", "Trump: clubs", 3, "“Trump” is there twice: it is also on line 1"),
        ("5 5", "5 4", 4, "must add up to 10, not 9"),
        ("5 5", "10", 4, "2 whole numbers"),
        ("5 5", "-5 15", 4, "2 whole numbers"),
        ("5 5", "9 1", 4, "would have stopped sooner"),
        ("AS KS 2H", "AS KS", 5, "uneven"),
        ("3♣ 4♣", "3♣ 4♣ 5♣", 7, "uneven"),
        ("3♣ 4♣", "3♣ joker", 7, "“joker” is not a card"),
        ("3♣ 4♣", "3♣ 3♣", 7, "3♣ is there twice"),
        ("3♣ 4♣", "3♣ KS", 7, "K♠ is there twice: it is also on line 5"),
        ("TS JS AS", "\n3C", 10, "North must follow suit"),
        ("QS TS", "KS TS", 9, "East does not hold K♠"),
        ("JS AS", "JS AS\nKS 4S 3C KC\n2H", 11, "The round is over"),
        ("Play:", "Rules: texan\nPlay:", 9, "no preset “texan”"),
        ("Play:", "Rules: standard players=3\nPlay:", 7, "“North” is not a seat"),
        ("Play:", "Draws: keep\nPlay:", 9, "needs a “Pack:” line"),
        ("Play:", "Call: hearts\nPlay:", 9, "needs the whole deal"),
        ("Play:", "Board: 2\nPlay:", 9, "picks a deal from a PBN file"),
        ("Play:", "Seed: 7\nPlay:", 1, "belongs under a line such as “Round: 1”"),
        ("Play:", "Wager: 3\nFormat: 2\nPlay:", 10, "format 2.*Install a newer one"),
        ("Play:", "Format: one\nPlay:", 9, "not a format number"),
        ("Play:", "\x1b[2JPlay:", 9, "not plain text"),
        pytest.param("Play:", "Play:\n" * 101, 109, "more than 100 lines", id="endless"),
    ],
)
def test_a_refusal_gives_its_line_and_cause_in_each_language(old, new, line, cause):
    with pytest.raises(HokmError, match=f"^Line {line}: .*{cause}") as refusal:
        read_game(ENGLISH.replace(old, new))
    assert refusal.value.text("fa").startswith("خط ")
    assert refusal.value.text("he").startswith(f"שורה {line}: ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ENGLISH.replace("Trump: hearts", ""), "“Trump:” is missing"),
        (ENGLISH.replace("Hakem: South", ""), "“Hakem:” is missing"),
        (ENGLISH.replace("West:  J..A.K", ""), "West's cards are missing"),
        ("", "no game here"),
        ("Dear diary", "no game here"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (ENGLISH.encode("utf-16")[:-1], "not plain text"),
        (None, "not plain text"),
    ],
)
def test_what_is_no_game_is_refused(text, cause):
    with pytest.raises(HokmError, match=cause):
        read_game(text)


def test_the_limit_is_a_million_bytes(tmp_path, monkeypatch):
    largest = (ENGLISH + "#").encode().ljust(LARGEST_FILE, b"x")
    file = tmp_path / "large.hokm"
    file.write_bytes(largest)
    assert read_file(file).game == ENDING
    file.write_bytes(largest + b"x")
    monkeypatch.setattr(Path, "open", lambda *args, **kwargs: pytest.fail("the file was opened"))
    for read, source in [(read_file, file), (read_game, largest + b"x"), (read_game, largest.decode() + "x")]:
        with pytest.raises(HokmError) as refusal:
            read(source)
        assert refusal.value.message.key == "notation.too_large"


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(HokmError, match=r"no file .*gone\.hokm"):
        read_file(tmp_path / "gone.hokm")
    with pytest.raises(HokmError, match="cannot be opened"):
        read_file(tmp_path)


def typed_deal(dealt, call):
    seats = range(dealt.rules.players)
    hands = [f"{dealt.rules.seat_name(seat)}: {dealt_to(seat, dealt.pack, dealt.hakem, dealt.rules)}" for seat in seats]
    return "\n".join(["Rules: israeli", f"Hakem: {dealt.rules.seat_name(dealt.hakem)}", f"Call: {call}", *hands])


def test_hands_in_dealt_order_give_the_call_and_show_which_two_is_out():
    four = Round.deal(Rules.preset("israeli"), seed=1, hakem=3)
    assert read_game(typed_deal(four, "vasat")).game == four.play("vasat")
    assert read_game(typed_deal(four, "")).game == four
    three = Round.deal(replace(Rules.preset("israeli", 3), removed="2H"), seed=1, hakem=1)
    assert read_game(typed_deal(three, "first red")).game == three.play("red")


def test_the_callers_rules_hold_only_where_the_text_gives_none():
    house = replace(Rules.preset("israeli", 3), target=5)
    assert read_game(ENGLISH, rules=house).game.rules == replace(house, players=4)
    assert read_game("Seed: 1", rules=house).game.rules == house
    assert read_game(write_game(ENDING), rules=house).game == ENDING


def test_a_match_can_be_typed_from_its_hands():
    round_one = "Round: 1\nTrump: S\nHakem: South\nTricks: 6 6\nSouth: 2S\nNorth: AS\nPlay: 2S AS\n"
    match = read_game(round_one + "Round: 2\nTrump: H\nHakem: North\nTricks: 6 6\nSouth: 2S\nNorth: AS").game
    assert (match.scores, match.hakem, match.finding) == ((0, 1), 1, None)
    assert read_game(write_game(match)).game == match
    assert read_game("Rules: pagat\nSeed: 7").game == Match.new(Rules.preset("pagat"), 7)


def test_frozen_files_of_format_1():
    assert read_file(FROZEN / "ending.hokm").game == ENDING
    match, two, three = (read_file(FROZEN / f"{name}.hokm") for name in ("match", "two-players", "three-players"))
    assert (match.title, two.title, three.title) == ("Friday #3", "شبِ یلدا", "ערב שישי")
    match, two, three = match.game, two.game, three.game
    assert match.rules == replace(Rules.preset("israeli"), target=2)
    assert (match.seed, match.scores, match.finding.hakem) == (3, (1, 0), 2)
    assert (match.round.call, match.round.trump, match.round.exposed) == ("vasat", "D", ((0, "4D"),))
    assert (two.redeals, two.tricks, str(two.hands[0])) == (1, (1, 1), "QS JS 8S TH 6H 5H TD 9D 3D QC 7C")
    assert (three.rules.removed, three.call, three.tricks, three.winner) == ("2D", "hashtom", (5, 6, 6), 0)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("match", "Round:    2", "Round:    3", "Round 2 should come here"),
        ("match", "Round:    2", "Round:    2\nRules: pagat", "belongs above the first round"),
        ("match", "target=2", "target=1", "Line 34: The match is over"),
        ("match", "2♥ 3♦ 9♠ 8♣", "", "Line 34: Round 1 is not finished"),
        ("match", "Round:    2\nTrump:    diamonds", "Round:    2\nTrump:    clubs", "“Trump” does not agree"),
        ("match", "♠A 5 3 ", "♠A 5 ", "“South” does not agree"),
        ("match", "Pack:     6♠", "Pack:", "The pack lacks 6♠"),
        ("match", "vasat", "AS", "“AS” is not a call"),
        ("match", "israeli", "standard", "“vasat” is not allowed"),
        ("match", "Seed:     3", 'Seed: "\\ud800"', "cannot be read"),
        ("two-players", "pagat", "standard", "does not hold"),
        ("two-players", "سوزاندن", "دل", "“دل” is not a draw"),
    ],
)
def test_a_record_that_contradicts_itself_is_refused(name, old, new, cause):
    text = (FROZEN / f"{name}.hokm").read_text(encoding="utf-8")
    with pytest.raises(HokmError, match=cause) as refusal:
        read_game(text.replace(old, new))
    assert len({refusal.value.text(lang) for lang in LANGUAGES}) == len(LANGUAGES)
