"""The keys of a `.hokm` text. Each language's `language.toml` has their spellings."""

from enum import Enum, auto

from hokm_tutor.game.words import meanings
from hokm_tutor.locales import ENGLISH, LANGUAGES, language

VERSION = 1


class Key(Enum):
    """Each is written in one language, and read in any spelling of them all."""

    TITLE = auto()
    FORMAT = auto()
    RULES = auto()
    SEED = auto()
    ROUND = auto()
    TRUMP = auto()
    HAKEM = auto()
    LEADER = auto()
    TRICKS = auto()
    SOUTH = auto()
    EAST = auto()
    NORTH = auto()
    WEST = auto()
    UNSEEN = auto()
    PACK = auto()
    CALL = auto()
    DISCARDS = auto()
    DRAWS = auto()
    PLAY = auto()
    DEAL = auto()
    BOARD = auto()

    def spellings(self, lang: str) -> list[str]:
        return language(lang).keys.get(self.name.lower()) or language(ENGLISH).keys[self.name.lower()]

    def say(self, lang: str, style: str = "") -> str:
        return self.spellings(lang)[0]


KEYS = meanings((spelling, key) for key in Key for lang in LANGUAGES for spelling in key.spellings(lang))
SEAT_KEYS = {
    2: (Key.SOUTH, Key.NORTH),
    3: (Key.SOUTH, Key.EAST, Key.WEST),
    4: (Key.SOUTH, Key.EAST, Key.NORTH, Key.WEST),
}
