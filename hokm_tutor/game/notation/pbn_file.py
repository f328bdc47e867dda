"""From the lines of a PBN file to the tags of each game in it."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from hokm_tutor.game.folding import clean
from hokm_tutor.game.notation.entries import KeyedLine, TextLine, entry, refusal
from hokm_tutor.game.notation.facts import is_value, stated_fact
from hokm_tutor.game.notation.keys import Key
from hokm_tutor.locales import quote

Tags: TypeAlias = dict[str, list[TextLine]]  # each tag's value; under Play, its rows too

OUR_TAGS = {"trump": Key.TRUMP, "hakem": Key.HAKEM, "leader": Key.LEADER, "rules": Key.RULES}
_OF_THE_BOARD = ("event", "board", "dealer", "deal")
_READ = frozenset({*_OF_THE_BOARD, "declarer", "contract", "play", *OUR_TAGS})
_ADDED = (Key.TRUMP, Key.HAKEM, Key.LEADER, Key.PLAY, Key.TRICKS, Key.RULES, Key.BOARD)  # lines that a user may add

_TAG = re.compile(r'\[\s*(\w+)\s*["“”„]((?:[^"“”\\]|\\.)*+)["“”]\s*\]\s*')
_PART = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{;]|[^"{;]+')
_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+")
_IN_A_ROW = re.compile(r"-+|\*|[SHDC♠♥♦♣](?:10|[2-9TJQKA])|(?:10|[2-9TJQKA])[SHDC♠♥♦♣]", re.IGNORECASE)


def read_games(lines: Sequence[str]) -> tuple[list[Tags], list[KeyedLine]]:
    """The games that have a deal, and the lines that a user added."""
    blocks, added = _blocks(lines)
    games: list[Tags] = [{}]
    for block in blocks:
        # An empty line ends a game. But pasting may put one under every tag, so a game goes on until a tag repeats.
        if block.keys() & games[-1].keys():
            games.append({})
        games[-1] |= block
    return list(_completed(games)), added


def row_words(row: str) -> list[str]:
    """The cards, dashes and closing star in a row of the play."""
    return re.sub(r"[*+]", " * ", _ANNOTATION.sub(" ", clean(row))).split()


def _blocks(lines: Sequence[str]) -> tuple[list[Tags], list[KeyedLine]]:
    """The runs of tags between empty lines. A tag that comes again begins a new run too."""
    blocks: list[Tags] = [{}]
    added: list[KeyedLine] = []
    rows: list[TextLine] | None = None
    typing_play = in_table = False
    for line in _without_comments(lines):
        if not line.text:
            blocks += [{}] if blocks[-1] else []
            in_table = False
        elif line.text.startswith("["):
            typing_play = False
            for name, value in _tags(line):
                if name in blocks[-1]:
                    blocks.append({})
                if name in _READ:
                    blocks[-1][name] = [line._replace(text=value)]
                if name != "note":
                    rows = blocks[-1][name] if name == "play" else None
                in_table = name == "auction" or name.endswith("table")
        elif (typed := entry(*line)).key in _ADDED or (typed.key is None and typing_play):
            added.append(typed)
            typing_play = typed.key in (None, Key.PLAY)
        elif rows is not None and _is_row(line.text):
            rows.append(line)
        elif not in_table or ":" in line.text:
            _check_skipped(line, typed)
    return blocks, added


def _is_row(text: str) -> bool:
    """A row of the play holds a card or a dash, or the closing star. Totals printed under the last row do not."""
    words = row_words(text)
    return any(map(_IN_A_ROW.fullmatch, words)) and not any(len(word) > 3 and word.isalpha() for word in words[:1])


def _check_skipped(line: TextLine, typed: KeyedLine) -> None:
    """An auction, a table of scores or a generator's totals say nothing of the game. A line that does is not lost."""
    if is_value(typed.line.text) if typed.key else stated_fact(typed.line.text, {}):
        raise refusal(line, "notation.not_for_pbn", word=quote(line.text.partition(":")[0]), known=_ADDED)


def _completed(games: Sequence[Tags]) -> Iterator[Tags]:
    """Fill in what each game leaves to an earlier one: a value "#", or the deal when another table plays the board."""
    before: Tags = {}
    by_board: dict[str, Tags] = {}
    for game in games:
        for name, (value, *rows) in game.items():
            text = before[name][0].text if value.text in ("#", "##") and name in before else value.text
            game[name] = [value._replace(text=text.removeprefix("##")), *rows]
        if "deal" not in game and game.keys() - set(_OF_THE_BOARD):
            same = by_board.get(game["board"][0].text, {}) if "board" in game else before
            game = {name: same[name] for name in _OF_THE_BOARD if name in same} | game
        before = game
        known = {name: lines for name, lines in game.items() if lines[0].text not in ("", "?")}
        if "deal" in known:
            if "board" in known:
                by_board[known["board"][0].text] = known
            yield known


def _tags(line: TextLine) -> Iterator[tuple[str, str]]:
    at = 0
    while at < len(line.text):
        tag = _TAG.match(line.text, at)
        if tag is None:
            raise refusal(line, "notation.bad_tag", word=quote(line.text[at:]))
        yield tag[1].lower(), re.sub(r'\\(["\\])', r"\1", tag[2]).strip()
        at = tag.end()


def _without_comments(lines: Sequence[str]) -> Iterator[TextLine]:
    """The lines that say something, and the empty ones between games."""
    in_braces = False
    for number, text in enumerate(lines, 1):
        if text.startswith(("%", "#")) and not in_braces:
            continue
        if not text and not in_braces:
            yield TextLine(number, "")
        kept, at = [], 0
        while at < len(text):
            if in_braces:
                end = text.find("}", at)
                in_braces, at = end < 0, len(text) if end < 0 else end + 1
                continue
            part = _PART.match(text, at)
            if part is None or part[0] == ";":
                break
            in_braces, at = part[0] == "{", part.end()
            kept.append(" " if in_braces else part[0])
        if rest := "".join(kept).strip():
            yield TextLine(number, rest)
