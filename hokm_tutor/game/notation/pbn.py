"""Bridge's Portable Bridge Notation.

Bridge goes clockwise and Hokm the other way. So that the order of play is kept, East and West change places.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from hokm_tutor.game.cards import PACK, Card, Cards
from hokm_tutor.game.folding import clean
from hokm_tutor.game.notation.entries import Section, TextLine, reading, refusal, sections
from hokm_tutor.game.notation.keys import SEAT_KEYS, Key
from hokm_tutor.game.notation.pbn_file import OUR_TAGS, Tags, read_games, row_words
from hokm_tutor.game.notation.rounds import listed_cards, read_seat
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_card
from hokm_tutor.locales import HokmError, Message, quote

_OURS = SEAT_KEYS[4]
_THEIRS = (Key.SOUTH, Key.WEST, Key.NORTH, Key.EAST)  # bridge's names for the same seats
_EAST, _WEST = Message("game.seat.east"), Message("game.seat.west")
# Added to a file, these make another game of the deal, so its recorded play is left out.
_ANOTHER_GAME = (Key.TRUMP, Key.HAKEM, Key.LEADER, Key.PLAY)

_DEAL_TAG = re.compile(r'\[\s*deal\s*["“”„]', re.IGNORECASE)
_CONTRACT = re.compile(r"[1-7] ?(NT?|[SHDC♠♥♦♣]) ?[XR]{0,2}", re.IGNORECASE)
_PASSED_OUT = re.compile(r"p|ap|-+|(?:all ?)?pass(?:ed)?(?:[ -]?out)?", re.IGNORECASE)

Trick: TypeAlias = list[TextLine]  # a card each, in any order


class Deal(NamedTuple):
    title: str
    section: Section
    tricks: Iterator[Trick]  # as the file records them
    all_titles: tuple[str, ...]


def is_pbn(lines: Sequence[str]) -> bool:
    return any(line.startswith("[") and _DEAL_TAG.search(line) for line in lines)


def read_board(lines: Sequence[str], index: int | None) -> Deal:
    """The file's game at this index; or else the first played, of the board that a `Board:` line names if any."""
    boards, added = read_games(lines)
    section = sections(added)[0]
    at = _chosen(boards, index, section)
    board, titles = boards[at], _titles(boards)
    section.pop(Key.BOARD, None)
    recorded = [] if any(key in section for key in _ANOTHER_GAME) else board.get("play", [])
    section = {key: board[tag] for tag, key in OUR_TAGS.items() if tag in board} | section
    section[Key.DEAL] = board["deal"][:1]
    if Key.TRUMP not in section:
        section[Key.TRUMP] = [_trump(board)]
    if Key.HAKEM not in section and Key.LEADER not in section and (leader := _opening_leader(board)):
        section[Key.HAKEM] = [leader]
    return Deal(titles[at], with_hands(section), _tricks(recorded[1:]), titles)


def with_hands(section: Section) -> Section:
    """The section with a PBN deal, if it has one, turned into four hands, and with bridge's seats turned into ours."""
    if Key.BOARD in section:
        raise refusal(section[Key.BOARD][0], "notation.board_needs_pbn")
    if Key.DEAL not in section:
        return section
    line = TextLine(section[Key.DEAL][0].number, " ".join(clean(part.text) for part in section[Key.DEAL]))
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
    holders = {card: seat for seat, hand in enumerate(state.hands) for card in hand}
    for trick in tricks:
        if state.over:
            break
        # PBN lists every trick from the same seat, but people list it from its leader. The deal says whose a card is.
        placed: dict[int, tuple[Card, TextLine]] = {}
        for line in trick:
            with reading(line) as text:
                card = parse_card(text)
            seat = holders.get(card, state.turn)
            if seat in placed and card in holders:
                both = (placed[seat][0], card)
                raise refusal(line, "notation.one_hand_twice", cards=both, seat=state.rules.seat_name(seat))
            placed[seat] = card, line
        for _ in _OURS:
            if state.turn not in placed:
                return state
            card, line = placed[state.turn]
            with reading(line):
                state = state.play(card)
    return state


@contextmanager
def naming_their_seats() -> Iterator[None]:
    """Make a refusal call East and West what the file calls them."""
    try:
        yield
    except HokmError as error:
        raise HokmError(_turned(error.message)) from None


def _turned(words: Message) -> Message:
    if words in (_EAST, _WEST):
        return _WEST if words == _EAST else _EAST
    inner = {name: _turned(value) for name, value in words.values.items() if isinstance(value, Message)}
    return Message(words.key, **words.values | inner)


def _chosen(boards: Sequence[Tags], index: int | None, added: Section) -> int:
    places: Sequence[int] = range(len(boards))
    if not boards:
        raise HokmError("notation.no_game")
    if index is not None:
        if not isinstance(index, int) or index not in places:
            raise HokmError("notation.no_board", word=quote(index))
        return index
    for named in added.get(Key.BOARD, []):
        places = [at for at in places if "board" in boards[at] and clean(boards[at]["board"][0].text) == named.text]
        if not places:
            raise refusal(named, "notation.no_board", word=quote(named.text))
    return next((at for at in places if Key.TRUMP in added or _was_played(boards[at])), places[0])


def _was_played(board: Tags) -> bool:
    return "trump" in board or ("contract" in board and not _PASSED_OUT.fullmatch(board["contract"][0].text))


def _titles(boards: Sequence[Tags]) -> tuple[str, ...]:
    """No two alike, though a board may be played at several tables."""
    titles, seen = [], Counter[str]()
    for number, board in enumerate(boards, 1):
        title = " ".join(mark + board[tag][0].text for tag, mark in (("event", ""), ("board", "#")) if tag in board)
        title = title or (f"#{number}" if len(boards) > 1 else "")
        seen[title] += 1
        titles.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return tuple(titles)


def _trump(board: Tags) -> TextLine:
    line = board.get("contract", board["deal"])[0]
    contract = _CONTRACT.fullmatch(clean(line.text))
    if contract is None:
        raise refusal(line, "notation.no_contract")
    return line._replace(text="saras" if contract[1][0] in "Nn" else contract[1])


def _opening_leader(board: Tags) -> TextLine | None:
    """The hakem leads first, so that is the player on declarer's left; with no declarer, the dealer."""
    if "play" in board:
        return board["play"][0]
    if "declarer" in board:
        line = board["declarer"][0]
        return line._replace(text=_THEIRS[(_seat(line._replace(text=line.text.lstrip("^"))) + 1) % 4].name)
    return board["dealer"][0] if "dealer" in board else None


def _tricks(rows: Sequence[TextLine]) -> Iterator[Trick]:
    """Four places make a trick. A dash is a card not played, and a star ends the play."""
    places = [row._replace(text=word) for row in rows for word in row_words(row.text)]
    end = next((at for at, place in enumerate(places) if place.text == "*"), len(places))
    for start in range(0, end, len(_OURS)):
        yield [place for place in places[start : min(start + len(_OURS), end)] if place.text.strip("-")]


def _seat(line: TextLine) -> int:
    return _THEIRS.index(_OURS[read_seat(line, 4)])


def _our_name(line: TextLine) -> TextLine:
    return line._replace(text=_OURS[_seat(line)].name)
