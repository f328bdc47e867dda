"""A text that gives one hand only: a round as that player remembers it."""

from contextlib import suppress
from dataclasses import replace

from hokm_tutor.game.cards import Cards
from hokm_tutor.game.notation.entries import Section, TextLine, reading, refusal
from hokm_tutor.game.notation.house_rules import read_settings
from hokm_tutor.game.notation.keys import SEAT_KEYS, Key
from hokm_tutor.game.notation.rounds import check_in_pack, listed_cards, needed, play_lines, read_seat, read_tricks
from hokm_tutor.game.recollection import Recollection, check_size
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.spelling import parse_trump
from hokm_tutor.locales import HokmError

_NEED_EVERY_HAND = (Key.CALL, Key.DRAWS)
_NEARLY_17 = range(16, 19)  # so that a hand for three with a card too many or too few is counted as one


def lone_seat(section: Section) -> Key | None:
    """The seat whose hand is the only one given. The others' lines may stand empty, or with a question mark."""
    given = [key for key in SEAT_KEYS[4] if any(line.text.strip("?؟-–. ") for line in section.get(key, []))]
    return given[0] if len(given) == 1 and Key.PACK not in section else None


def read_recollection(section: Section, seat: Key, house: Rules) -> Recollection:
    rules = _rules(section, seat, house)
    try:
        return _read(section, seat, rules)
    except HokmError as error:
        if rules.players == 4 and Key.RULES not in section and _fits(section, seat, replace(rules, players=2)):
            raise HokmError("recall.perhaps_two", cause=error.message, name=Key.RULES, setting="players=2") from None
        raise


def _fits(section: Section, seat: Key, rules: Rules) -> bool:
    with suppress(HokmError):
        return bool(_read(section, seat, rules))
    return False


def _read(section: Section, seat: Key, rules: Rules) -> Recollection:
    seats = SEAT_KEYS[rules.players]
    if seat not in seats:
        raise refusal(section[seat][0], "notation.not_a_seat", word=seat, known=seats)
    for key in (*_NEED_EVERY_HAND, Key.UNSEEN if rules.players == 2 else Key.DISCARDS):
        if key in section:
            raise refusal(section[key][0], "recall.not_with_one_hand", name=key, players=rules.players)
    hand, unseen, set_aside = _piles(section, (seat, Key.UNSEEN, Key.DISCARDS), rules)
    with reading(section[seat][0]):
        check_size(hand, rules, has_unseen=bool(unseen))
    with reading(needed(section, Key.TRUMP)) as text:
        trump = parse_trump(text)
    hakem = read_seat(needed(section, Key.HAKEM), rules.players)
    leader = read_seat(section[Key.LEADER][0], rules.players) if Key.LEADER in section else None
    tricks = read_tricks(section[Key.TRICKS][0], len(hand), rules) if Key.TRICKS in section else None
    with reading((section.get(Key.UNSEEN) or section.get(Key.DISCARDS) or section[seat])[0]):
        recalled = Recollection.begin(
            hand,
            trump,
            rules=rules,
            seat=seats.index(seat),
            hakem=hakem,
            leader=leader,
            tricks=tricks,
            unseen=unseen,
            set_aside=set_aside,
        )
    for card, line in listed_cards(play_lines(section)):
        check_in_pack(card, line, rules)
        with reading(line):
            recalled = recalled.play(card)
    return recalled


def _rules(section: Section, seat: Key, house: Rules) -> Rules:
    """Where `Rules` is silent, 17 cards mean three players. Two and four both hold 13, so there the house decides."""
    line = section.get(Key.RULES, [TextLine(1, "")])[0]
    base = Rules() if Key.RULES in section else house
    size = len(list(listed_cards(section[seat])))
    players = 3 if size in _NEARLY_17 else 2 if base.players == 2 else 4
    with reading(line) as text:
        settings = read_settings(text)
        settings.setdefault("players", players)
        return replace(base, **settings)


def _piles(section: Section, keys: tuple[Key, ...], rules: Rules) -> list[Cards]:
    cards = list(listed_cards(sorted(line for key in keys for line in section.get(key, []))))
    for card, line in cards:
        check_in_pack(card, line, rules)
    return [Cards(card for card, line in cards if line in section.get(key, [])) for key in keys]
