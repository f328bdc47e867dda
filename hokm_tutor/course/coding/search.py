"""Searching an ending with all hands open."""

from random import Random

from hokm_tutor.analysis.solver import solve
from hokm_tutor.course.coding.answers import CARD_SET, PLAIN, WHOLE
from hokm_tutor.course.coding.cases import Case
from hokm_tutor.course.coding.task import Task
from hokm_tutor.game.cards import PACK, SUITS, Move
from hokm_tutor.game.round import Round


def count_lines(position: Round) -> int:
    if position.over:
        return 1
    return sum(count_lines(position.play(card)) for card in position.legal_moves())


def minimax(position: Round, side: int) -> int:
    if position.over:
        return position.tricks[side]
    results = [minimax(position.play(card), side) for card in position.legal_moves()]
    return max(results) if position.turn % 2 == side else min(results)


def card_values(position: Round) -> dict[Move, int]:
    side = position.turn % 2
    taken = position.tricks[side]
    return {card: minimax(position.play(card), side) - taken for card in position.legal_moves()}


def best_cards(position: Round) -> list[Move]:
    values = card_values(position)
    return [card for card in values if values[card] == max(values.values())]


def _ending(chance: Random) -> Case:
    """With ten cards or fewer still to play, since a learner's search tries every line."""
    size = chance.choice((1, 2, 2, 2, 3))
    dealt = chance.sample(PACK, 4 * size)
    position = Round.from_hands([dealt[seat::4] for seat in range(4)], chance.choice(SUITS), leader=chance.randrange(4))
    for _ in range(chance.randint(2, 6) if size == 3 else chance.randrange(4)):
        position = position.play(chance.choice(position.legal_moves()))
    return (position,)


def _lines(position: Round) -> int:
    reached = [position]
    while not reached[0].over:  # every line of an ending is as long as the others
        reached = [one.play(card) for one in reached for card in one.legal_moves()]
    return len(reached)


def _tricks_at_the_end(position: Round, side: int) -> int:
    movers, left = max(solve(position).values()), len(position.hands[position.turn])
    return position.tricks[side] + (movers if position.rules.side(position.turn) == side else left - movers)


def _best(position: Round) -> list[Move]:
    values = solve(position)
    return [card for card, tricks in values.items() if tricks == max(values.values())]


_ENDINGS = [
    (Round.from_hands(["AS", "2S", "3S", "4S"], "H"),),
    (Round.from_hands(["AS 2D", "AD 3D", "3S 4S", "QS 5S"], "H"),),
    (Round.from_hands(["AS QS", "KS 5S", "3S 4S", "6S 7S"], "H", leader=2),),  # partner is on our side
    (Round.from_hands(["AS QS", "KS 5S", "3S 4S", "6S 7S"], "H", leader=1),),
]

TASKS = [
    Task(solution=count_lines, answer=_lines, form=WHOLE, hard=_ENDINGS, seeded=_ending, count=200),
    Task(
        solution=minimax,
        answer=_tricks_at_the_end,
        form=WHOLE,
        hard=[(position, side) for (position,) in _ENDINGS for side in (0, 1)],
        seeded=lambda chance: (*_ending(chance), chance.randrange(2)),
        count=200,
    ),
    Task(solution=card_values, answer=solve, form=PLAIN, hard=_ENDINGS, seeded=_ending, count=200),
    Task(solution=best_cards, answer=_best, form=CARD_SET, hard=_ENDINGS, seeded=_ending, count=200),
]
