"""Reading a whole text: a position, a round, a match, or one player's hand and the play."""

import json
import re
from bisect import bisect_left
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from hokm_tutor.game.checks import check_rules
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation import pbn
from hokm_tutor.game.notation.decoding import asking_for_utf8, file_bytes, in_code_page
from hokm_tutor.game.notation.entries import Section, TextLine, reading, refusal, split
from hokm_tutor.game.notation.house_rules import read_settings
from hokm_tutor.game.notation.keys import SEAT_KEYS, Key
from hokm_tutor.game.notation.one_hand import lone_seat, read_recollection
from hokm_tutor.game.notation.pasting import pasted_lines
from hokm_tutor.game.notation.rounds import listed_cards, read_round
from hokm_tutor.game.recollection import Recollection
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import CHOICES, Rules
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, quote

_WHOLE_TEXT = frozenset({Key.TITLE, Key.FORMAT, Key.RULES, Key.SEED})


@dataclass(frozen=True)
class GameText:
    """What a text holds: its title, and its game as it stands after the last move."""

    title: str
    game: Round | Match
    boards: tuple[str, ...] = ()  # of a PBN file: the title of each of its deals


class HandText(NamedTuple):
    """The same, of a text that gives one hand only."""

    title: str
    game: Recollection


def read_file(path: str | Path) -> GameText:
    """The game in a `.hokm` or PBN file. One over 1 MB is refused unread."""
    return read_game(file_bytes(path))


def read_any_file(path: str | Path) -> GameText | HandText:
    return read_any(file_bytes(path))


def read_game(text: str | bytes, *, rules: Rules | None = None, board: int | None = None) -> GameText:
    """Read a `.hokm` or PBN `text`, or a file's bytes. A refusal is a `HokmError` that names the line and the cause.

    `rules` hold if the text has no `Rules` line. `board` picks a deal of a PBN file, by its index in `.boards`. Returns
    a record with `.title`, `.boards` and `.game`: a `Round` or a `Match`, as it stands after the last move.
    """
    record = read_any(text, rules=rules, board=board, one_hand=False)
    assert isinstance(record, GameText)
    return record


def read_view(text: str | bytes, *, rules: Rules | None = None) -> View:
    """Read a `.hokm` `text` that gives one seat's hand and leaves out the others. `rules` are as for `read_game`.

    Returns that seat's `View` after the text's `Play`. Play that no deal allows is refused with its line and cause.
    """
    record = read_any(text, rules=rules)
    if isinstance(record, GameText):
        raise HokmError("recall.every_hand")
    return record.game.now


def read_any(
    text: str | bytes, *, rules: Rules | None = None, board: int | None = None, one_hand: bool = True
) -> GameText | HandText:
    """A whole game, or with `one_hand` also a round as one player remembers it."""
    house, lines = check_rules(rules), pasted_lines(text)
    with asking_for_utf8(text):
        if pbn.is_pbn(lines):
            return _pbn_record(lines, house, board)
        if board is not None:
            raise HokmError("notation.board_needs_pbn")
        record = _record(lines, house, one_hand)
        if (doubtful := _may_be_garbled_key(record.title, lines)) and in_code_page(text):
            raise refusal(doubtful, "notation.unknown_key", word=quote(doubtful.text.partition(":")[0]))
        return record


def _may_be_garbled_key(title: str, lines: list[str]) -> TextLine | None:
    """A line of the title such as "ôåúç: öôåï", where no line of the game shows that such letters were read right."""
    titles = set(title.split("\n"))
    if not all(line.isascii() or line in titles for line in lines):
        return None
    keyed = (TextLine(number, line) for number, line in enumerate(lines, 1) if re.match(r"[^:a-zA-Z]+:", line))
    return next((line for line in keyed if not line.text.partition(":")[0].isascii()), None)


def _pbn_record(lines: list[str], house: Rules, board: int | None) -> GameText:
    deal = pbn.read_board(lines, board)
    with pbn.naming_their_seats():
        start = read_round(deal.section, _rules(deal.section, deal.section, house))
        return GameText(deal.title, pbn.play_out(start, deal.tricks), deal.all_titles)


def _record(lines: list[str], house: Rules, one_hand: bool) -> GameText | HandText:
    title, sections = split(lines)
    head, *rounds = map(pbn.with_hands, sections)
    with pbn.naming_their_seats() if any(Key.DEAL in section for section in sections) else nullcontext():
        if rounds or Key.SEED in head:
            return GameText(title, _match(head, rounds, house))
        if head.keys() <= _WHOLE_TEXT:
            raise HokmError("notation.no_game")
        if seat := lone_seat(head):
            if not one_hand:
                raise refusal(head[seat][0], "recall.only_one_hand", seat=seat)
            return HandText(title, read_recollection(head, seat, house))
        return GameText(title, read_round(head, _rules(head, head, house)))


def _rules(head: Section, first_round: Section, house: Rules) -> Rules:
    """What the `Rules` line says; where it is silent, the cards show how many play and which 2 is out."""
    line = head.get(Key.RULES, [TextLine(1, "")])[0]
    with reading(line) as text:
        settings = read_settings(text)
    base = Rules() if Key.RULES in head else house
    seats = [key for key in SEAT_KEYS[4] if key in first_round]
    lines = first_round.get(Key.PACK) or sorted(line for key in seats for line in first_round[key])
    cards = {card for card, _ in listed_cards(lines)}
    missing = [two for two in CHOICES["removed"] if two not in cards]
    players = next(
        (count for count, keys in SEAT_KEYS.items() if seats and set(seats) <= set(keys)), 4 if cards else base.players
    )
    if len(cards) == 51 and len(missing) == 1 and Key.NORTH not in seats:
        settings = {"players": 3, "removed": missing[0]} | settings
    settings.setdefault("players", players)
    with reading(line):
        return replace(base, **settings)


def _match(head: Section, sections: list[Section], house: Rules) -> Match:
    _check_places(head, sections)
    rules = _rules(head, sections[0] if sections else {}, house)
    seed = _seed(head[Key.SEED][0]) if Key.SEED in head else 0
    if not sections:
        return Match.new(rules, seed)
    # Each round scores, so a match is over before this many.
    rounds = [read_round(section, rules) for section in sections[: rules.sides * rules.target + 1]]
    with suppress(HokmError):
        return Match.from_rounds(rounds, seed=seed)
    misfit = bisect_left(range(len(rounds)), True, key=lambda last: not _fit(rounds[: last + 1]))
    with reading(sections[misfit][Key.ROUND][0]):
        return Match.from_rounds(rounds[: misfit + 1], seed=seed)


def _fit(rounds: list[Round]) -> bool:
    with suppress(HokmError):
        return bool(Match.from_rounds(rounds, seed=0))
    return False


def _check_places(head: Section, sections: list[Section]) -> None:
    for key, lines in head.items():
        if key not in _WHOLE_TEXT:
            raise refusal(lines[0], "notation.belongs_in_round", name=key)
    for number, section in enumerate(sections, 1):
        line = section[Key.ROUND][0]
        if line.text != str(number):
            raise refusal(line, "notation.round_number", word=quote(line.text), number=number)
        for key in (Key.RULES, Key.SEED):
            if key in section:
                raise refusal(section[key][0], "notation.belongs_above", name=key)


def _seed(line: TextLine) -> int | str:
    """A number or a word. Quotes, with JSON's escapes, keep any other text exact."""
    if re.fullmatch(r"-?[0-9]{1,1000}", line.text):
        return int(line.text)
    if not line.text.startswith('"'):
        return line.text
    with suppress(ValueError):  # not JSON, or not Unicode
        return str(json.loads(line.text).encode().decode())
    raise refusal(line, "notation.bad_seed", word=quote(line.text))
