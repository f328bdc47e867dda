"""From one section of entries to the round that it describes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import mode
from types import UnionType

from hokm_tutor.game.cards import Call, Card, Cards, Draw, Suit, arrange
from hokm_tutor.game.checks import check_hands, check_tricks
from hokm_tutor.game.deal import pack_dealing
from hokm_tutor.game.folding import fold
from hokm_tutor.game.notation.entries import Section, TextLine, reading, refusal
from hokm_tutor.game.notation.keys import KEYS, SEAT_KEYS, Key
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.spelling import parse_cards, parse_trump
from hokm_tutor.game.state import Phase
from hokm_tutor.game.words import MOVE_NAMES
from hokm_tutor.locales import HokmError, Message, quote

_BETWEEN_COUNTS = re.compile(r"(?:[\s,;:/-]|to|and|به|بر|و|ל|ו)++", re.IGNORECASE)
_TRICK_NUMBER = re.compile(r"^[0-9]{1,2}[.):]\s")


def read_round(section: Section, rules: Rules) -> Round:
    """A position; or, given `Pack` or `Call`, a round from its deal."""
    if Key.UNSEEN in section:
        raise refusal(section[Key.UNSEEN][0], "recall.needs_one_hand", name=Key.UNSEEN)
    hakem = read_seat(needed(section, Key.HAKEM), rules.players)
    if Key.PACK in section or Key.CALL in section:
        state = _from_deal(section, hakem, rules)
    else:
        state = _from_position(section, hakem, rules)
    for line in play_lines(section):
        with reading(line) as text:
            for card in parse_cards(text):
                if state.phase is Phase.DISCARD:
                    raise HokmError("notation.discards_first")
                state = state.play(card)
    return state


def play_lines(section: Section) -> list[TextLine]:
    return [line._replace(text=_TRICK_NUMBER.sub("", line.text)) for line in section.get(Key.PLAY, [])]


def check_in_pack(card: Card, line: TextLine, rules: Rules) -> None:
    if card not in rules.pack:
        cause, other = Message("game.card_removed", card=card), "2H" if card == "2D" else "2D"
        raise refusal(line, "notation.card_removed", cause=cause, name=Key.RULES, setting=f"removed={other}")


def listed_cards(lines: Iterable[TextLine]) -> Iterator[tuple[Card, TextLine]]:
    """The cards on these lines, each of which may stand but once."""
    seen: dict[Card, TextLine] = {}
    for line in lines:
        with reading(line) as text:
            cards = parse_cards(text)
        for card in cards:
            if card in seen:
                raise refusal(line, "notation.card_again", card=card, first=seen[card].number)
            seen[card] = line
            yield card, line


def needed(section: Section, key: Key) -> TextLine:
    if key in section:
        return section[key][0]
    missing = "notation.missing_hand" if key in SEAT_KEYS[4] else "notation.missing_key"
    raise refusal(section[Key.ROUND][0], missing, name=key) if Key.ROUND in section else HokmError(missing, name=key)


def read_seat(line: TextLine, players: int) -> int:
    seats, key = SEAT_KEYS[players], KEYS.get(fold(line.text))
    if key is None or key not in seats:
        raise refusal(line, "notation.not_a_seat", word=quote(line.text), known=seats)
    return seats.index(key)


def read_tricks(line: TextLine, hand_size: int, rules: Rules) -> tuple[int, ...]:
    with reading(line) as text:
        counts = _BETWEEN_COUNTS.split(text.strip("()"))
        if len(counts) != rules.sides or not all(re.fullmatch(r"[0-9]{1,3}", count) for count in counts):
            raise HokmError("game.tricks_per_side", word=quote(text), sides=rules.sides)
        return check_tricks([int(count) for count in counts], hand_size, rules)


def _hands(section: Section, rules: Rules) -> list[Cards]:
    """Each seat's cards, in the order typed."""
    seats = SEAT_KEYS[rules.players]
    for key in SEAT_KEYS[4]:
        if key in seats:
            needed(section, key)
        elif key in section:
            raise refusal(section[key][0], "notation.not_a_seat", word=key, known=seats)
    cards = list(listed_cards(sorted(line for key in seats for line in section[key])))
    for card, line in cards:
        check_in_pack(card, line, rules)
    return [Cards(card for card, line in cards if line in section[key]) for key in seats]


def _even_hands(section: Section, rules: Rules) -> list[Cards]:
    hands = _hands(section, rules)
    sizes = [len(hand) for hand in hands]
    usual = rules.hand_size if sizes.count(rules.hand_size) * 2 >= len(sizes) else mode(sizes)
    odd = next((seat for seat, size in enumerate(sizes) if size != usual), 0)
    with reading(section[SEAT_KEYS[rules.players][odd]][0]):
        check_hands(hands, rules)
    return hands


def _from_position(section: Section, hakem: int, rules: Rules) -> Round:
    for key in (Key.DISCARDS, Key.DRAWS):
        if key in section:
            raise refusal(section[key][0], "notation.needs_pack", name=key)
    with reading(needed(section, Key.TRUMP)) as text:
        trump = parse_trump(text)
    hands = _even_hands(section, rules)
    leader = read_seat(section[Key.LEADER][0], rules.players) if Key.LEADER in section else None
    tricks = read_tricks(section[Key.TRICKS][0], len(hands[0]), rules) if Key.TRICKS in section else None
    return Round.from_hands(hands, trump, hakem=hakem, leader=leader, tricks=tricks, rules=rules)


def _from_deal(section: Section, hakem: int, rules: Rules) -> Round:
    state = _dealt(section, hakem, rules)
    for line in section.get(Key.CALL) or section.get(Key.TRUMP, []):
        words = re.split("[,;]", line.text)
        if Key.PACK not in section and any(MOVE_NAMES.get(fold(word)) is Call.REDEAL for word in words):
            raise refusal(line, "notation.redeal_needs_pack", name=Key.PACK)
        state = _moved(state, line, words, Suit | Call, "notation.not_a_call")
    for card, line in listed_cards(section.get(Key.DISCARDS, [])):
        with reading(line):
            if state.phase in (Phase.DRAW, Phase.PLAY):
                raise HokmError("notation.no_discard_due", card=card)
            state = state.play(card)
    for line in section.get(Key.DRAWS, []):
        words = re.split(r"[\s,;]+", line.text.replace(" داشتن", "داشتن"))
        state = _moved(state, line, words, Draw, "notation.not_a_draw")
    _check_agreement(section, state)
    return state


def _dealt(section: Section, hakem: int, rules: Rules) -> Round:
    if Key.PACK in section:
        pack = [card for card, _ in listed_cards(section[Key.PACK])]
        with reading(section[Key.PACK][0]):
            return Round.from_pack(pack, hakem=hakem, rules=rules)
    hands = _even_hands(section, rules)
    if rules.players == 2 or len(hands[0]) < rules.hand_size:
        raise refusal(section[Key.CALL][0], "notation.call_needs_deal")
    return Round.from_pack(pack_dealing(hands, hakem, rules), hakem=hakem, rules=rules)


def _moved(state: Round, line: TextLine, words: Sequence[str], kind: type | UnionType, otherwise: str) -> Round:
    with reading(line):
        for word in filter(fold, words):
            move = MOVE_NAMES.get(fold(word))
            if move is None or not isinstance(move, kind):
                raise HokmError(otherwise, word=quote(word.strip()))
            state = state.play(move)
    return state


def _check_agreement(section: Section, state: Round) -> None:
    """The deal fixes trump, the leader, the tricks and the hands: lines that give them too must say the same."""
    rules, agreed = state.rules, {}
    if Key.TRUMP in section:
        with reading(section[Key.TRUMP][0]) as text:
            agreed[Key.TRUMP] = parse_trump(text) == state.trump
    if Key.LEADER in section:
        agreed[Key.LEADER] = read_seat(section[Key.LEADER][0], rules.players) == state.hakem
    if Key.TRICKS in section:
        read_tricks(section[Key.TRICKS][0], rules.hand_size, rules)
    if any(key in section for key in SEAT_KEYS[4]) and (Key.PACK in section or state.moves):
        for key, typed, held in zip(SEAT_KEYS[rules.players], _hands(section, rules), state.hands, strict=True):
            agreed[key] = arrange(typed, state.trump) == held
    for key, same in agreed.items():
        if not same:
            raise refusal(section[key][0], "notation.disagrees", name=key)
