"""Undoing what keyboards, phones and editors do to text, so that equal words compare equal."""

import re
import unicodedata

_LOOKALIKES = {
    **dict.fromkeys("يىئ", "ی"),
    **dict.fromkeys("ةۀەھ", "ه"),
    **dict.fromkeys("أإ", "ا"),
    **dict.fromkeys("‐‑‒–—―−־", "-"),
    **dict.fromkeys("،؛、", ","),
    **dict.fromkeys("❤♡", "♥"),
    "ك": "ک",
    "٫": ".",
    "ـ": "",
    "♤": "♠",
    "♢": "♦",
    "♧": "♣",
    "🔟": "10",
    # Unicode's playing cards, which have a knight between the jack and the queen.
    **{
        chr(0x1F0A1 + 16 * row + column): f" {rank}{suit} "
        for row, suit in enumerate("♠♥♦♣")
        for column, rank in enumerate("A23456789TJ-QK")
        if rank != "-"
    },
}
_UNSEEN = frozenset({"Cf", "Mn", "Me"})  # direction marks, joiners, vowel signs, emoji selectors
_SAME_LETTER = str.maketrans("آךםןףץ", "اכמנפצ")
_BETWEEN_WORDS = re.compile(r"""[\s_'"‘’“”«»׳״*.-]+""")


def clean(text: str) -> str:
    """The text without its invisible marks, in plain letters, digits and suit symbols."""
    if text.isascii():
        return text
    # Letter by letter, since normalising a long run of combining marks takes quadratic time.
    return text.translate({ord(letter): _plain(letter) for letter in set(text)})


def _plain(letter: str) -> str:
    return "".join(
        _LOOKALIKES.get(part, str(unicodedata.decimal(part, part)))
        for part in unicodedata.normalize("NFKC", letter)
        if unicodedata.category(part) not in _UNSEEN
    )


def fold(words: str) -> str:
    """The form in which words are looked up: no case, spaces or punctuation."""
    return _BETWEEN_WORDS.sub("", clean(words)).casefold().translate(_SAME_LETTER)
