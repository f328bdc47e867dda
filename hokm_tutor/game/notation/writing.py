"""Writing a game so that a person can read it, and `read_game` gives the same game back."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TypeVar

from hokm_tutor.game.cards import Call, Card, Draw, Suit
from hokm_tutor.game.match import Match
from hokm_tutor.game.notation.decoding import printable, text_lines
from hokm_tutor.game.notation.house_rules import write_rules
from hokm_tutor.game.notation.keys import SEAT_KEYS, VERSION, Key
from hokm_tutor.game.recollection import Recollection
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase, PublicState
from hokm_tutor.game.trick import winning_play
from hokm_tutor.locales import RIGHT_TO_LEFT, HokmError, Message, check_language, quote

_Item = TypeVar("_Item")
_MARGIN = 10
_CARDS_IN_A_LINE, _DRAWS_IN_A_LINE = 13, 10


def write_game(game: Round | Match, *, title: str = "", lang: str = "en") -> str:
    """Write a `game`, a `Round` or a `Match`, under a `title`.

    Returns `.hokm` text, with its keys and comments in the language `lang`. Save it as UTF-8.
    """
    check_language(lang)
    if not isinstance(game, Round | Match):
        raise HokmError("notation.not_a_game", word=quote(game))
    return _text(title, game, _match(game, lang) if isinstance(game, Match) else _round(game, lang), lang)


def write_finished_rounds(match: Match, lang: str) -> str:
    """What a match's players may see while it goes on: neither the round in hand, nor the seed of those to come."""
    return _text("", match, _rounds(match, [played for played in match.rounds if played.over], lang), lang)


def write_recollection(recalled: Recollection, title: str, lang: str) -> str:
    start, seats = recalled.views[0], SEAT_KEYS[recalled.rules.players]
    needs_unseen = start.rules.players > 2 and len(start.hand) < start.rules.hand_size
    values = {
        **_setting_out(start, start, lang),
        seats[start.seat]: [_hand(start.hand, lang)],
        Key.UNSEEN: [_hand(start.unseen, lang)] if needs_unseen else [],
        Key.DISCARDS: [_hand(start.set_aside, lang)] if start.set_aside else [],
        Key.PLAY: list(_tricks(recalled.now, lang)),
    }
    return _text(title, recalled, (line for key, lines in values.items() for line in _keyed(key, lines, lang)), lang)


def _text(title: str, game: Round | Match | Recollection, body: Iterable[str], lang: str) -> str:
    version, rules = _keyed(Key.FORMAT, [str(VERSION)], lang), _keyed(Key.RULES, [write_rules(game.rules)], lang)
    return "\n".join([*_title(title, lang), *version, *rules, *body]) + "\n"


def _title(title: str, lang: str) -> Iterator[str]:
    lines = [line for line in text_lines(printable(title)) if line]
    # Under its key, no title can be taken for a comment or for part of the game.
    return (keyed for line in lines for keyed in _keyed(Key.TITLE, [line], lang))


def _match(match: Match, lang: str) -> Iterator[str]:
    seed = json.dumps(match.seed).replace("#", r"\u0023") if isinstance(match.seed, str) else str(match.seed)
    yield from _keyed(Key.SEED, [seed], lang)
    if finding := match.finding:
        cards = _cards((play.card for play in finding.cards), lang)
        yield _comment(Message("notation.finding", cards=cards, seat=match.rules.seat_name(finding.hakem)), lang)
    yield from _rounds(match, match.rounds, lang)


def _rounds(match: Match, rounds: Sequence[Round], lang: str) -> Iterator[str]:
    yield _comment(Message("notation.score", scores=" ".join(map(str, match.scores))), lang)
    for number, played in enumerate(rounds, 1):
        yield ""
        yield from _keyed(Key.ROUND, [str(number)], lang)
        yield from _finished_round(played, lang) if played.over else _round(played, lang)


@lru_cache(maxsize=512)
def _finished_round(played: Round, lang: str) -> tuple[str, ...]:
    """A match is written after every move, and only its last round changes."""
    return tuple(_round(played, lang))


def _round(played: Round, lang: str) -> Iterator[str]:
    start, seats = played.start, SEAT_KEYS[played.rules.players]
    before_play = next((state for state in played.replay() if state.phase is Phase.PLAY), played)
    opening = before_play.moves
    values = {
        **_setting_out(start, played, lang),
        **{key: [_hand(hand, lang)] for key, hand in zip(seats, before_play.hands, strict=True)},
        Key.PACK: [_cards(cards, lang) for cards in _batches(start.pack, _CARDS_IN_A_LINE)],
        Key.CALL: _calls([move for move in opening if isinstance(move, Suit | Call)], played, lang),
        Key.DISCARDS: [
            _cards(cards, lang)
            for cards in _batches([move for move in opening if isinstance(move, Card)], _CARDS_IN_A_LINE)
        ],
        Key.DRAWS: [
            " ".join(draw.say(lang, "").replace(" ", "-") for draw in draws)
            for draws in _batches([move for move in opening if isinstance(move, Draw)], _DRAWS_IN_A_LINE)
        ],
        Key.PLAY: list(_tricks(played, lang)),
    }
    for key, lines in values.items():
        yield from _keyed(key, lines, lang)
    if played.winner is not None:
        side = [key for seat, key in enumerate(seats) if played.rules.side(seat) == played.winner]
        yield _comment(Message("notation.won", seats=side, points=played.points), lang)


def _setting_out(start: PublicState, played: PublicState, lang: str) -> dict[Key, list[str]]:
    seats = SEAT_KEYS[played.rules.players]
    return {
        Key.TRUMP: [played.trump.say(lang, "")] if played.trump else [],
        Key.HAKEM: [seats[played.hakem].say(lang)],
        Key.LEADER: [seats[start.turn].say(lang)] if start.turn != start.hakem else [],
        Key.TRICKS: [_left_to_right(" ".join(map(str, start.tricks)), lang)] if any(start.tricks) else [],
    }


def _calls(calls: Sequence[Suit | Call], played: Round, lang: str) -> list[str]:
    """The calls, unless the trump says it all. There are several if a blind call led to a new deal."""
    return [", ".join(call.say(lang, "") for call in calls)] if calls and calls != [played.trump] else []


def _tricks(played: PublicState, lang: str) -> Iterator[str]:
    width = 4 * played.rules.players
    for plays in played.finished_tricks:
        taker = played.rules.seat_name(winning_play(plays, played.trump).seat)
        cards = _cards((play.card for play in plays), lang)
        yield f"{cards:{width}} {_comment(Message('notation.taken', seat=taker), lang)}"
    if played.trick:
        yield _cards(played.trick, lang)


def _hand(cards: Iterable[Card], lang: str) -> str:
    suits = groupby(cards, key=lambda card: card.suit)
    holdings = (suit.symbol + " ".join(card.label[:-1] for card in held) for suit, held in suits)
    return _left_to_right("  ".join(holdings), lang)


def _cards(cards: Iterable[Card], lang: str) -> str:
    return _left_to_right(" ".join(card.label for card in cards), lang)


def _left_to_right(text: str, lang: str) -> str:
    # Plain marks, since simple editors show the isolating ones as boxes.
    return f"\u200e{text}\u200e" if lang in RIGHT_TO_LEFT else text


def _comment(words: Message, lang: str) -> str:
    return "# " + words.text(lang).replace("\u2068", "").replace("\u2069", "")


def _keyed(key: Key, lines: Iterable[str], lang: str) -> Iterator[str]:
    for at, line in enumerate(lines):
        yield f"{'' if at else key.say(lang) + ':':{_MARGIN - 1}} {line}".rstrip()


def _batches(items: Sequence[_Item], size: int) -> list[Sequence[_Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
