"""What players call the cards and moves, in English, in Persian (in either alphabet) and in Hebrew."""

from collections.abc import Mapping
from typing import TypeVar

from hokm_tutor.game.cards import Call, Draw, Move, Suit
from hokm_tutor.game.folding import fold

_Meaning = TypeVar("_Meaning")


def lookup(spellings: Mapping[_Meaning, str]) -> dict[str, _Meaning]:
    """Turn each meaning's spellings, separated by spaces, into a table from the folded word to its meaning."""
    return {fold(word): meaning for meaning, words in spellings.items() for word in words.split()}


SUIT_NAMES = lookup(
    {
        Suit.SPADES: "spade spades pik peek پیک עלה עלים פיק",
        Suit.HEARTS: "heart hearts del دل לב לבבות דל",
        Suit.DIAMONDS: "diamond diamonds khesht خشت יהלום יהלומים חשט חשת",
        Suit.CLUBS: "club clubs geshniz gishniz gesh shevid khaj گشنیز گیشنیز گش شوید خاج תלתן תלתנים גש גשניז שבד",
    }
)
SUIT_SIGNS = {sign: suit for suit in Suit for sign in (suit.lower(), suit.symbol)}

RANK_NAMES = lookup(
    {
        "A": "ace tak آس تک אס טאק טאקי",
        "K": "king shah شاه מלך שאה",
        "Q": "queen bibi dame بی‌بی מלכה גבירה ביבי דאמה",
        "J": "jack knave sarbaz سرباز נסיך חייל סרבז סרווז",
        "T": "ten dah dahlu ده עשר עשרה",
        "9": "nine noh nohlu نه תשע תשעה",
        "8": "eight hasht hashtlu هشت שמונה",
        "7": "seven haft haftlu هفت שבע שבעה",
        "6": "six shesh sheshlu شش شیش שש שישה",
        "5": "five panj panjlu پنج חמש חמישה",
        "4": "four chahar chaharlu چهار چار ארבע ארבעה",
        "3": "three se selu سه שלוש שלושה",
        "2": "two deuce do dolu دو שתיים שניים",
    }
)
RANK_SIGNS = {"10": "T", **{rank.lower(): rank for rank in "AKQJT98765432"}}

_ENGLISH = "spade heart diamond club ace king queen jack knave ten nine eight seven six five four three two deuce"
PERSIAN_IN_LATIN = frozenset(
    word for word in (*SUIT_NAMES, *RANK_NAMES) if word.isascii() and word.removesuffix("s") not in _ENGLISH.split()
)

# Words that join the others: "ace of spades", "shah-e del", "2-lu", "دولوی خشت", "מלך הלב".
FILLERS = frozenset(lookup({None: "of the and lu lou e ye o va لو ی و של ה ו"}))

MOVE_NAMES: dict[str, Move] = {
    **SUIT_NAMES,
    **SUIT_SIGNS,
    **lookup(
        {
            Call.SARAS: "saras sars no-trump no-trumps nt سرس بی‌حکم بدون-حکم סרס סאראס בלי-הוקם ללא-הוקם",
            Call.VASAT: "vasat وسط וסט",
            Call.HASHTOM: "hashtom هشتم השטום האשטום",
            Call.RED: "red first-red قرمز اولین-قرمز אדום אדום-ראשון",
            Call.BLACK: "black first-black سیاه مشکی اولین-سیاه اولین-مشکی שחור שחור-ראשון",
        }
    ),
    **lookup({Draw.KEEP: "keep نگه نگه‌داشتن לשמור שמירה", Draw.BURN: "burn سوخت سوزاندن לשרוף שריפה"}),
}
