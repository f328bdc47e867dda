"""The keys of a `.hokm` text. They are part of the format, so they stand here and not in a catalogue."""

from enum import Enum

from hokm_tutor.game.folding import fold
from hokm_tutor.locales import LANGUAGES

VERSION = 1


class Key(Enum):
    """Each is written in English, Persian or Hebrew, and read in those and any further spellings."""

    TITLE = "Title", "عنوان", "כותרת"
    FORMAT = "Format", "قالب", "פורמט"
    RULES = "Rules", "قانون‌ها", "חוקים", "قوانین", "قانون", "قواعد", "כללים", "house rules", "חוקי הבית"
    SEED = "Seed", "بذر", "זרע"
    ROUND = "Round", "دور", "משחק", "راند", "סיבוב"
    TRUMP = "Trump", "حکم", "הוקם", "trumps", "hokm", "הוק", "ההוקם", "trump suit", "خال حکم"
    HAKEM = "Hakem", "حاکم", "שליט", "caller", "השליט", "קובע ההוקם", "קובע ההוק"
    LEADER = "Leader", "شروع‌کننده", "פותח", "lead", "شروع", "آغازگر", "הפותח", "מוביל", "on lead", "to lead"
    TRICKS = "Tricks", "دست‌ها", "ידיים", "دست", "ידים", "tricks won", "tricks taken", "دست‌های برده", "לקיחות"
    SOUTH = "South", "جنوب", "דרום", "S"
    EAST = "East", "شرق", "מזרח", "E"
    NORTH = "North", "شمال", "צפון", "N"
    WEST = "West", "غرب", "מערב", "W"
    PACK = "Pack", "دسته", "חפיסה", "deck"
    CALL = "Call", "اعلام", "הכרזה"
    DISCARDS = "Discards", "دورریخته‌ها", "זריקות"
    DRAWS = "Draws", "برداشت‌ها", "משיכות"
    PLAY = "Play", "بازی", "מהלכים", "حرکت‌ها", "מהלך", "מהלך המשחק"
    DEAL = "Deal", "پخش", "חלוקה", "PBN"
    BOARD = "Board", "برد", "לוח"

    def say(self, lang: str, style: str = "") -> str:
        return str(self.value[list(LANGUAGES).index(lang)])


KEYS = {fold(spelling): key for key in Key for spelling in key.value}
SEAT_KEYS = {
    2: (Key.SOUTH, Key.NORTH),
    3: (Key.SOUTH, Key.EAST, Key.WEST),
    4: (Key.SOUTH, Key.EAST, Key.NORTH, Key.WEST),
}
