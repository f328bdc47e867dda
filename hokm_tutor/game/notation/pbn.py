"""Bridge's Portable Bridge Notation.

Bridge goes clockwise and Hokm the other way. So that the order of play is kept, East and West change places.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from hokm_tutor.game.cards import PACK, Cards
from hokm_tutor.game.folding import clean
from hokm_tutor.game.notation.entries import Entry, Line, Section, entry, reading, refusal, sections
from hokm_tutor.game.notation.keys import SEAT_KEYS, Key
from hokm_tutor.game.notation.rounds import listed_cards, read_seat
from hokm_tutor.game.round import Round
from hokm_tutor.locales import HokmError, quote

_OURS = SEAT_KEYS[4]
_THEIRS = (Key.SOUTH, Key.WEST, Key.NORTH, Key.EAST)  # bridge's names for the same seats
# A user may add these lines to a file. The first four make another game of the deal, so its recorded play is left out.
_ANOTHER_GAME = (Key.TRUMP, Key.HAKEM, Key.LEADER, Key.PLAY)
_ADDED = (*_ANOTHER_GAME, Key.TRICKS, Key.RULES, Key.BOARD)

_TAG = re.compile(r'\[\s*(\w+)\s*["“”„]((?:[^"“”\\]|\\.)*+)["“”]\s*\]\s*')
_DEAL_TAG = re.compile(r'\[\s*deal\s*["“”„]', re.IGNORECASE)
_PART = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{;]|[^"{;]+')
_CONTRACT = re.compile(r"[1-7] ?(NT?|[SHDC♠♥♦♣]) ?[XR]{0,2}", re.IGNORECASE)
_ANNOTATION = re.compile(r"=\d+=|\$\d+|[!?]+")

_Board: TypeAlias = dict[str, list[Line]]  # each tag's value, then the lines under it
Trick: TypeAlias = dict[int, Line]  # by seat


class Deal(NamedTuple):
    title: str
    section: Section
    tricks: Iterator[Trick]  # as the file records them
    all_titles: tuple[str, ...]


def is_pbn(lines: Sequence[str]) -> bool:
    return any(line.startswith("[") and _DEAL_TAG.search(line) for line in lines)


def read_board(lines: Sequence[str], index: int | None) -> Deal:
    """The file's deal at this index; or else the one that a `Board:` line names; or else the first."""
    boards, added = _boards(lines)
    section = sections(added)[0]
    board = _chosen(boards, index, section.pop(Key.BOARD, []))
    recorded = [] if any(key in section for key in _ANOTHER_GAME) else board.get("play", [])
    section[Key.DEAL] = board["deal"][:1]
    if Key.TRUMP not in section:
        section[Key.TRUMP] = [_trump(board)]
    if Key.HAKEM not in section and Key.LEADER not in section and (leader := _opening_leader(board)):
        section[Key.HAKEM] = [leader]
    return Deal(_title(board), with_hands(section), _tricks(recorded), tuple(map(_title, boards)))


def with_hands(section: Section) -> Section:
    """The section with a PBN deal, if it has one, turned into four hands, and with bridge's seats turned into ours."""
    if Key.BOARD in section:
        raise refusal(section[Key.BOARD][0], "notation.board_needs_pbn")
    if Key.DEAL not in section:
        return section
    line = Line(section[Key.DEAL][0].number, " ".join(clean(part.text) for part in section[Key.DEAL]))
    letter, _, rest = line.text.strip().strip('"').partition(":")
    hands = rest.split()
    if len(hands) != len(_OURS) or any(key in section for key in _OURS):
        raise refusal(line, "notation.bad_deal")
    first = _seat(line._replace(text=letter))
    if hands.count("-") == 1:  # a hand left out holds what the others do not
        held = {card for card, _ in listed_cards(line._replace(text=hand) for hand in hands)}
        hands[hands.index("-")] = str(Cards(card for card in PACK if card not in held))
    if "-" in hands:
        raise refusal(line, "notation.bad_deal")
    named = {Key.HAKEM: section.get(Key.LEADER, [line._replace(text=letter)])} | section
    seats = {key: [_our_name(named[key][0])] for key in (Key.HAKEM, Key.LEADER) if key in named}
    return section | seats | {_OURS[(first + at) % 4]: [line._replace(text=hand)] for at, hand in enumerate(hands)}


def play_out(state: Round, tricks: Iterator[Trick]) -> Round:
    """Follow the recorded play as far as it goes, or until a side has its seven tricks."""
    for trick in tricks:
        for _ in _OURS:
            if state.over or state.turn not in trick:
                return state
            with reading(trick[state.turn]) as card:
                state = state.play(card)
    return state


def _boards(lines: Sequence[str]) -> tuple[list[_Board], list[Entry]]:
    boards: list[_Board] = [{}]
    added: list[Entry] = []
    under: list[Line] = []
    last = None
    for line in _without_comments(lines):
        if not line.text.startswith("["):
            typed = entry(*line)
            if typed.key in _ADDED or (typed.key is None and last is Key.PLAY):
                added.append(typed)
                last = typed.key or last
            elif boards[0] and (word := re.match(r"(\w+) *:", line.text)):
                raise refusal(line, "notation.not_for_pbn", word=quote(word[1]), known=_ADDED)
            else:
                under.append(line)
            continue
        last = None
        for name, value in _tags(line):
            if name in boards[-1] and name in ("event", "board", "dealer", "deal"):
                boards.append({})
            if value == "#" and len(boards) > 1 and name in boards[-2]:  # as in the board before
                value = boards[-2][name][0].text
            under = boards[-1][name] = [line._replace(text=value)]
    known = ({tag: value for tag, value in board.items() if value[0].text not in ("", "?")} for board in boards)
    return [board for board in known if "deal" in board], added


def _tags(line: Line) -> Iterator[tuple[str, str]]:
    at = 0
    while at < len(line.text):
        tag = _TAG.match(line.text, at)
        if tag is None:
            raise refusal(line, "notation.bad_tag", word=quote(line.text[at:]))
        yield tag[1].lower(), re.sub(r'\\(["\\])', r"\1", tag[2]).strip()
        at = tag.end()


def _without_comments(lines: Sequence[str]) -> Iterator[Line]:
    in_braces = False
    for number, text in enumerate(lines, 1):
        if text.startswith(("%", "#")) and not in_braces:
            continue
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
            yield Line(number, rest)


def _chosen(boards: Sequence[_Board], index: int | None, named: Sequence[Line]) -> _Board:
    if not boards:
        raise HokmError("notation.no_game")
    if index is None and named:
        numbers = [clean(board["board"][0].text) if "board" in board else None for board in boards]
        if named[0].text not in numbers:
            raise refusal(named[0], "notation.no_board", word=quote(named[0].text))
        return boards[numbers.index(named[0].text)]
    if index is not None and (not isinstance(index, int) or index not in range(len(boards))):
        raise HokmError("notation.no_board", word=quote(index))
    return boards[index or 0]


def _title(board: _Board) -> str:
    return " ".join(mark + board[tag][0].text for tag, mark in (("event", ""), ("board", "#")) if tag in board)


def _trump(board: _Board) -> Line:
    line = board.get("contract", board["deal"])[0]
    contract = _CONTRACT.fullmatch(clean(line.text))
    if contract is None:
        raise refusal(line, "notation.no_contract")
    return line._replace(text="saras" if contract[1][0] in "Nn" else contract[1])


def _opening_leader(board: _Board) -> Line | None:
    """The hakem leads first, so that is the player on declarer's left; with no declarer, the dealer."""
    if "play" in board:
        return board["play"][0]
    if "declarer" in board:
        line = board["declarer"][0]
        return line._replace(text=_THEIRS[(_seat(line._replace(text=line.text.lstrip("^"))) + 1) % 4].name)
    return board["dealer"][0] if "dealer" in board else None


def _tricks(lines: Sequence[Line]) -> Iterator[Trick]:
    """PBN lists every trick in the same order of seats, whoever led it. A dash is a card not played."""
    first = _seat(lines[0]) if lines else 0
    trick: Trick = {}
    count = 0
    for line in lines[1:]:
        played, end, _ = _ANNOTATION.sub(" ", clean(line.text)).replace("+", "*").partition("*")
        for card in played.split():
            if card.strip("-"):
                trick[(first + count) % 4] = line._replace(text=card)
            count += 1
            if count % 4 == 0:
                yield trick
                trick = {}
        if end:
            break
    yield trick


def _seat(line: Line) -> int:
    return _THEIRS.index(_OURS[read_seat(line, 4)])


def _our_name(line: Line) -> Line:
    return line._replace(text=_OURS[_seat(line)].name)
