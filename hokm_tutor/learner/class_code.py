"""The word that gives a whole class the same drills and deals."""

import unicodedata
from collections.abc import Mapping
from hashlib import sha256

from hokm_tutor.game.folding import fold
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import HokmError, quote

LONGEST_CODE = 40
_LONGEST_TYPED = 400
SETTING = "class"
_MOST_MATCHES = 10_000


def fold_code(typed: str) -> str:
    """Just the letters and digits, in the one form that every keyboard's spelling of them has."""
    if len(typed) > _LONGEST_TYPED:
        raise HokmError("classroom.code.too_long", most=LONGEST_CODE)
    # Decomposed first, so that an accent or a hamza drops off however it was typed.
    code = "".join(filter(str.isalnum, fold(unicodedata.normalize("NFKD", typed))))
    if not code:
        raise HokmError("classroom.code.empty", word=quote(typed))
    if len(code) > LONGEST_CODE:
        raise HokmError("classroom.code.too_long", most=LONGEST_CODE)
    return code


def tidy_code(typed: str) -> str:
    """The code as people should see it: folding spoils the spelling of a Hebrew word."""
    fold_code(typed)
    return " ".join("".join(letter for letter in word if _is_shown(letter)) for word in typed.split())


def _is_shown(letter: str) -> bool:
    return letter.isprintable() or letter == "\u200c"  # Persian's half space


def join_class(progress: Progress, typed: str | None) -> None:
    """`None` leaves the class."""
    code = "" if typed is None else tidy_code(typed)
    progress.tab_class = code or None
    if code != progress.read().settings.get(SETTING, ""):
        progress.remember(SETTING, code)


def class_code(progress: Progress) -> str | None:
    return progress.tab_class or code_in(progress.read().settings)


def code_in(settings: Mapping[str, str]) -> str | None:
    try:
        return tidy_code(settings.get(SETTING, ""))
    except HokmError:
        return None


def drill_seed(code: str | None) -> int | str:
    return 0 if code is None else fold_code(code)


def deal_seed(code: str, number: int = 1) -> int:
    """The seed of a class's first match, or of a later one."""
    return int.from_bytes(sha256(f"{fold_code(code)}/{number}".encode()).digest()) % 10**12


class ClassMatches:
    """Everyone in a class gets the same first match, then the same second one. Outside a class there are none."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._code = progress, class_code(progress)
        self._setting = f"class-matches:{drill_seed(self._code)}"
        begun = progress.setting(self._setting) or ""
        self._begun = int(begun) if begun.isdecimal() and len(begun) < len(str(_MOST_MATCHES)) else 0

    @property
    def next_seed(self) -> int | None:
        return None if self._code is None else deal_seed(self._code, self._begun + 1)

    def begin(self, seed: int | str) -> None:
        if seed == self.next_seed:
            self._progress.remember(self._setting, str(self._begun + 1))

    def among(self, names: list[str]) -> list[str]:
        """The kept matches that a pupil may be put back into: in a class, only its own."""
        if self._code is None:
            return names
        ours = {str(deal_seed(self._code, number + 1)) for number in range(self._begun + 1)}
        return [name for name in names if name.partition("+")[0] in ours]
