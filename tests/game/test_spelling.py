import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hokm_tutor import HokmError, parse_cards
from hokm_tutor.game.cards import PACK, Call, Draw, Suit
from hokm_tutor.game.spelling import LONGEST_TEXT, parse_card, parse_move, parse_trump
from hokm_tutor.locales import LANGUAGES

SPELLINGS = {
    "AS": ["as", "As", "SA", "sa", "A♠", "♠A", "a ♠", "♠ A", "A♤", "A♠️", "🂡", "ＡＳ", "AS.", "Ace of Spades", "as pik"],
    "AH": ["tak del", "as del", "AS del", "as of hearts", "as ♥", "del as", "آس دل", "اس دل", "تكِ دل", "آس‌دل", "A❤️"],
    "AC": ["as gesh", "as shevid", "tak khaj", "تک خاج", "آس گشنيز", "טאקי-שבד", "אס תלתן", "טאק גש", "ACE OF CLUBS"],
    "KH": ["מלך לב", "מֶלֶךְ לֵב", "מלך הלב", "שאה דל", "shah-e del", "\u200fشاه\u200e دل\u202c", "ﺷﺎﻩ ﺩﻝ", "شـاه دل"],
    "QS": ["بی‌بی پیک", "بی بی پیک", "بيبي پيك", "بی‌بیِ پیک", "dame pik", "bi bi pik", "מלכה עלה", "דאמה פיק"],
    "JD": ["sarbaz khesht", "سرباز خشت", "נסיך יהלום", "סרבז חשט", "the jack of diamonds", "🃋"],
    "TD": ["10d", "Td", "d10", "10♦", "♦10", "۱۰ خشت", "١٠ خشت", "ده‌لو خشت", "۱۰خشت", "10diamonds", "עשר יהלום"],
    "2H": ["۲لو دل", "دولو دل", "دو لوی دل", "2-lu del", "dolu del", "2lu del", "two of hearts", "2️⃣♥️"],
    "AS KS QS": ["♠AKQ", "♠akq", "AKQ♠", "♠ A K Q", "♠A K Q", "♠ A, K, Q", "SAKQ", "AKQ...", "AKQ…", "spades: A K Q"],
    "AS KH": [
        "AS,KH",
        "as، kh",
        "AS\u00a0KH",
        "AS\u200bKH",
        "A♠K♥",
        "♠A♥K",
        "♠A K♥",
        "AS-KH",
        "AS, shah del",
        "as, king of hearts",
        "['AS', 'KH']",
        "AS\nKH",
    ],
    "AS KD": ["A ♠ K ♦", "♠ A ♦ K", "♠A ♥- ♦K ♣ —", "as, khesht shah", "♠A king of diamonds", "آس پیک و شاه خشت"],
    "AH KH": [
        "ace and king of hearts",
        "A, K of hearts",
        "آس و شاه دل",
        "אס לב ומלך לב",
        "as del shah del",
        "as shah del",
        "A K♥",
    ],
    "AH KH QH": [
        "as shah bibi del",
        "As, shah, bibi del",
        "as o shah va bibi del",
        "AS SHAH BIBI DEL",
        "del as shah bibi",
        "A K Q♥",
        "A, K, Q♥",
        "A KQ♥",
    ],
    "KH AH": ["shah as del", "del shah as"],
    "AS KS TH 9H": ["A K♠ 10 9♥", "as shah pik 10 9 del", "♠A K 10♥ 9♥"],
    "KH AS": ["shah del as", "shah del, AS"],
    "JS AD KC": ["J..A.K", "j.-.a.k", "J. . A. K", "spades J, ace of diamonds, ♣K"],
    "TS 9S 2C": ["109...2", "T9...2", "♠109 ♣2", "♠10 9 ♣2", "T9... 2C"],
    "": ["", " ", "...", "\u200f"],
}


@pytest.mark.parametrize(("text", "cards"), [(text, cards) for cards, texts in SPELLINGS.items() for text in texts])
def test_every_spelling_reads_alike(text, cards):
    assert str(parse_cards(text)) == cards


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AS joker", "“joker” is not a card"),
        ("cat", "“cat” is not a card"),
        ("THE CASE", "“CASE” is not a card"),
        ("SO", "“SO” is not a card"),
        ("1S", "“1S” is not a card"),
        ("11H", "“11H” is not a card"),
        ("A♠♥", "is not a card"),
        ("A♠K", "is not a card"),
        ("A1...", "is not a card"),
        ("AS K 2H", "“K” has no suit"),
        ("SA K", "“K” has no suit"),
        ("شاه", "“شاه” has no suit"),
        ("KS hearts", "“hearts” is a suit with no rank"),
        ("AK.Q.2", "three dots"),
        ("AS ace of spades", "A♠ is there twice"),
        ("2H 2H", "2♥ is there twice"),
        (["AS", "as"], "A♠ is there twice"),
        (["AS KS"], "is not a card"),
        (None, "is not a card"),
        ([7], "is not a card"),
        pytest.param("AS " * LONGEST_TEXT, "too long", id="long"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(HokmError, match=cause) as refusal:
        parse_cards(text)
    assert len({refusal.value.text(lang) for lang in LANGUAGES}) == len(LANGUAGES)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_whatever_the_kit_says_it_can_read(lang):
    for style in ("", "name"):
        assert parse_cards(" ".join(card.say(lang, style) for card in PACK)) == PACK
    for move in (*Suit, *Call, *Draw):
        assert parse_move(move.say(lang, "")) is move
        assert parse_move(move.value) is move


@pytest.mark.parametrize("text", ["H", "h", "♥", "♥️", "Hearts", "del", " دل ", "לב", "♥ hearts", "del (hearts)"])
def test_trump_is_named_in_any_way(text):
    assert parse_trump(text) is Suit.HEARTS


@pytest.mark.parametrize("text", ["", "AS", "vasat", "♥ spades", "hearts maybe", None])
def test_only_a_suit_or_saras_is_trump(text):
    with pytest.raises(HokmError, match="cannot be trump"):
        parse_trump(text)


def test_a_move_may_be_a_card():
    assert parse_move("as") is parse_card("♠A") is PACK[0]


PIECES = [*"AKQJTSHDCashd0129♠♥♦♣.,-: \n\u200f", "10", "as", "del", "of", "آس", "دل", "لو", "بی", "מלך", "לב", "ו"]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_distinct_cards_or_a_refusal(text):
    try:
        cards = parse_cards(text)
    except HokmError as refusal:
        assert all(refusal.text(lang) for lang in LANGUAGES)
    else:
        assert parse_cards(str(cards)) == cards


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["tak", "shah", "bibi", "10", "del", "pik", "khesht", ",", "va"]), max_size=7))
def test_as_is_read_wherever_tak_is(words):
    text = " ".join(words)
    try:
        cards = parse_cards(text)
    except HokmError:
        return
    assert parse_cards(text.replace("tak", "as")) == cards
