"""Checks that the rules, hands and trick counts that a person gives could arise at a table."""

from collections import Counter
from collections.abc import Sequence

from hokm_tutor.game.cards import Card
from hokm_tutor.game.rules import Rules
from hokm_tutor.locales import HokmError, quote


def check_rules(rules: Rules | None, players: int = 4) -> Rules:
    if rules is None:
        return Rules(players=players)
    if not isinstance(rules, Rules):
        raise HokmError("game.not_rules", word=quote(rules))
    return rules


def check_cards(cards: Sequence[Card], rules: Rules) -> None:
    for card, count in Counter(cards).items():
        if count > 1:
            raise HokmError("game.card_twice", card=card)
    if rules.players == 3 and rules.removed in cards:
        raise HokmError("game.card_removed", card=rules.removed)


def check_hands(hands: Sequence[Sequence[Card]], rules: Rules) -> None:
    if len(hands) != rules.players:
        raise HokmError("game.hands_for_players", hands=len(hands), players=rules.players)
    check_cards([card for hand in hands for card in hand], rules)
    sizes = tuple(map(len, hands))
    if len(set(sizes)) > 1:
        raise HokmError("game.uneven_hands", sizes=sizes)
    if not 1 <= sizes[0] <= rules.hand_size:
        raise HokmError("game.hand_size", size=sizes[0], most=rules.hand_size)


def check_tricks(tricks: Sequence[int], hand_size: int, rules: Rules) -> tuple[int, ...]:
    counts = tuple(tricks) if isinstance(tricks, tuple | list) else ()
    if len(counts) != rules.sides or any(type(count) is not int or count < 0 for count in counts):
        raise HokmError("game.tricks_per_side", word=quote(tricks), sides=rules.sides)
    if sum(counts) != rules.hand_size - hand_size:
        raise HokmError("game.tricks_misfit", size=hand_size, played=rules.hand_size - hand_size, given=sum(counts))
    before = [(*counts[:side], count - 1, *counts[side + 1 :]) for side, count in enumerate(counts) if count]
    if rules.stops_at(counts) and all(map(rules.stops_at, before)):
        raise HokmError("game.tricks_past_end", tricks=counts)
    return counts
