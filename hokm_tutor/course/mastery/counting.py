"""The counting trainer's levels: the rounds that it deals, and what it asks at each stop."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from statistics import fmean
from typing import NamedTuple

from hokm_tutor.course.lessons import recall
from hokm_tutor.course.lessons.feedback import club_move
from hokm_tutor.course.lessons.guesses import Guess, guesses
from hokm_tutor.course.lessons.questions import Question
from hokm_tutor.game.cards import Suit
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.learner.record import Answer


class Level(NamedTuple):
    stops: tuple[int, ...]  # after this many tricks
    suits: int = 1  # asked about, for the tak and again for voids
    longest_ago: bool = False  # of the suits led, ask about the earliest rather than the latest
    own_taks: bool = False


LEVELS = {
    1: Level((2, 4, 6, 8)),
    2: Level((3, 6, 9)),
    3: Level((4, 8), longest_ago=True),
    4: Level((5, 10), 2, longest_ago=True),
    5: Level((10,), 4, longest_ago=True, own_taks=True),
}
UP, DOWN, FEWEST = 0.8, 0.5, 4  # the shares right in a round that change the level, and the answers that it takes
GUESSING = "reading-cards"  # the skill that a guess counts for
ANSWER_ID = re.compile(r"trainer/([1-5])/(\d+)/\d+")


def answer_id(level: int, number: int, question: int) -> str:
    return f"trainer/{level}/{number}/{question}"


def trainer_level(answers: Iterable[Answer]) -> int:
    """The latest round with enough answers decides."""
    rounds = defaultdict(list)
    for answer in answers:
        if match := ANSWER_ID.fullmatch(answer.id):
            rounds[int(match[1]), match[2]].append(answer.right)
    for (level, _), results in reversed(rounds.items()):
        if len(results) >= FEWEST:
            share = fmean(results)
            return min(max(level + (share >= UP) - (share < DOWN), min(LEVELS)), max(LEVELS))
    return min(LEVELS)


def questions_at(view: View, level: Level) -> list[tuple[str, Question]]:
    """What to ask at a stop, each with the skill that it counts for."""
    suits = list(dict.fromkeys(plays[0].card.suit for plays in reversed(view.finished_tricks)))
    suits = suits[::-1] if level.longest_ago else suits
    taks = sorted((recall.tak_of(view, suit) for suit in suits if view.tak(suit)), key=lambda asked: asked.dull)
    lacked = {suit for seat, suit in view.voids if seat != view.seat}
    voids = [recall.void_in(view, suit) for suit in suits if suit in lacked]
    asked = [*taks[: level.suits], *voids[: level.suits]]
    if level.own_taks and any(card == view.tak(card.suit) for card in view.hand):
        asked.append(recall.own_taks(view, None))
    return [("counting", recall.trumps_out(view, None)), *(("tak-and-voids", question) for question in asked)]


def guesses_at(view: View, level: Level, earlier: Iterable[Guess]) -> list[Guess]:
    """What to guess at a stop, if the cards allow: each of another kind and suit, and about no card told `earlier`."""
    asked: dict[Suit, Guess] = {}
    told = {guess.claim.cards[0] for guess in earlier}
    for of_a_kind in guesses(view).values():
        fresh = (guess for guess in of_a_kind if (card := guess.claim.cards[0]) not in told and card.suit not in asked)
        if guess := next(fresh, None):
            asked[guess.claim.cards[0].suit] = guess
    return list(asked.values())[: level.suits + 1]


def played_round(number: int, tricks: int) -> list[Round]:
    """The states of a round of club bots, from the first lead until this many tricks are played."""
    for attempt in count():
        states = [Round.deal(seed=f"trainer/{number}/{attempt}", hakem=number % 4)]
        while not states[-1].over and sum(states[-1].tricks) < tricks:
            states.append(states[-1].play(club_move(states[-1])))
        if not states[-1].over:
            break
    return [state for state in states if state.phase is Phase.PLAY]
