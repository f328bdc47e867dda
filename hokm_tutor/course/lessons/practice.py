"""Endless drills. A lesson, a seed and a number give the same drill on every computer."""

import random
from collections.abc import Iterable, Iterator
from itertools import pairwise

from hokm_tutor.course.lessons.disguise import disguise
from hokm_tutor.course.lessons.exercises import LEARNER, Drill, Exercises, Recipe
from hokm_tutor.course.lessons.feedback import club_move, cost, play_out
from hokm_tutor.course.lessons.goals import GOALS
from hokm_tutor.course.lessons.questions import Question
from hokm_tutor.course.scene import Choice
from hokm_tutor.game.cards import ACE, SUITS, Call, Card, Suit, arrange, shuffle
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.learner.record import Answer
from hokm_tutor.locales import HokmError
from hokm_tutor.players.principles import PRINCIPLES, breach

MOST_DEALS = 5000
FRESH_DEALS = 80
_BEFORE_PLAY = (Phase.CALL, Phase.DISCARD, Phase.DRAW)


def practice_id(lesson: Exercises, seed: int | str, number: int) -> str:
    return f"{lesson.name}/practice/{seed}/{number}"


def last_practised(lesson: Exercises, seed: int | str, answers: Iterable[Answer]) -> int:
    """The highest number among this seed's drills that have been answered, or 0."""
    stem = practice_id(lesson, seed, 0).removesuffix("0")
    numbers = (answer.id.removeprefix(stem) for answer in answers if answer.id.startswith(stem))
    return max((int(number) for number in numbers if number.isdecimal() and len(number) < 9), default=0)


def practice_drill(lesson: Exercises, seed: int | str, number: int) -> Drill:
    """The lesson's recipes take turns. Each deals until the cards make a fair drill."""
    name, recipe = practice_id(lesson, seed, number), lesson.practice[(number - 1) % len(lesson.practice)]
    for drill, fresh in _candidates(recipe, lesson, name):
        if _is_fair(drill, lesson, fresh=fresh):
            return drill
    raise HokmError("exercises.no_practice", lesson=lesson.name, goal=recipe.goal)


def _candidates(recipe: Recipe, lesson: Exercises, name: str) -> Iterator[tuple[Drill, bool]]:
    """Fresh deals; and when these are slow to fit, the lesson's own drills in disguise."""
    models = [drill for drill in lesson.drills if drill.goal == recipe.goal and _can_disguise(drill)]
    # A lead turns on hidden cards more than its principle admits, so it is safest to vary one that has been checked.
    leads = recipe.goal in PRINCIPLES and not any(model.round.trick for model in models)
    for deal in range(MOST_DEALS):
        seed = f"{name}/{deal}"
        if models and (leads or deal >= FRESH_DEALS):
            model = models[int(random.Random(seed).random() * len(models))]
            varied = disguise(model.round, seed)
            yield Drill(id=name, goal=model.goal, round=varied, watch=model.watch, panel=model.panel), False
        elif position := _position(recipe, lesson, seed):
            watch = recipe.watch and bool(position.history)
            for suit in _suits_from(deal) if GOALS[recipe.goal].about_a_suit else (None,):
                yield Drill(id=name, goal=recipe.goal, round=position, suit=suit, watch=watch, panel=recipe.panel), True


def _can_disguise(drill: Drill) -> bool:
    return drill.round.rules.players == 4 and not drill.round.pack and drill.question.ask is None


def _suits_from(start: int) -> tuple[Suit, ...]:
    return tuple(SUITS[(start + step) % len(SUITS)] for step in range(len(SUITS)))


def _deal(recipe: Recipe, lesson: Exercises, seed: str) -> Round:
    rules, chance = recipe.rules, random.Random(seed).random
    trump, leader = SUITS[int(chance() * len(SUITS))], int(chance() * rules.players)
    leader = leader if recipe.leader is None else recipe.leader
    if recipe.cards == rules.hand_size and lesson.has_trumps:
        return Round.deal(rules, seed=seed, hakem=leader)
    # A short deal keeps the aces, so that the top cards are known without counting what is missing.
    pack = sorted(shuffle(rules.pack, seed), key=lambda card: card.rank < ACE)
    cards = shuffle(pack[: rules.players * recipe.cards], f"{seed}/seats")
    hands = [cards[seat :: rules.players] for seat in range(rules.players)]
    called = trump if lesson.has_trumps and not rules.no_trump else Call.SARAS
    return Round.from_hands(hands, called, hakem=leader, rules=rules)


def _position(recipe: Recipe, lesson: Exercises, seed: str) -> Round | None:
    """A deal played by club bots up to the moment of the question."""
    moment, state = GOALS[recipe.goal].moment, _deal(recipe, lesson, seed)
    while not state.over:
        if state.phase is Phase.PLAY and moment in _BEFORE_PLAY:
            return None
        if state.phase is Phase.PLAY:
            due = len(state.finished_tricks) >= recipe.tricks
            if due and (moment == "trick" or (moment == "turn" and state.turn == LEARNER)):
                return state
        elif state.phase.value == moment and state.turn == LEARNER:
            return state
        state = state.play(club_move(state))
    return state if moment == "end" else None


def _is_fair(drill: Drill, lesson: Exercises, *, fresh: bool) -> bool:
    """Every choice has a reason in known words, and every wrong card is seen to cost a trick."""
    try:
        question = drill.question
    except HokmError:
        return False
    if question.dull or drill.goal not in PRINCIPLES:
        return not question.dull
    position, moves = drill.round, drill.round.legal_moves()
    # Nobody has looked at a fresh deal, so each wrong move must plainly break the principle.
    if fresh and not all(breach(question.view, move, drill.goal) for move in moves if move not in question.answers):
        return False
    if not all(lesson.can_say(question.why(move)) for move in moves):
        return False
    if question.ask:
        return True
    if fresh and _is_a_fine_point(question):
        return False
    if not drill.panel and _equal_by_counting(question.answers):
        return False
    right = [play_out(position, move) for move in moves if move in question.answers]
    wrong = (play_out(position, move) for move in moves if move not in question.answers)
    return all(cost(worse, better) for worse in wrong for better in right)


def _is_a_fine_point(question: Question) -> bool:
    """Which of two suits to part with, or whether to spend an ace off suit, is more than a principle can judge."""
    cards = [Card(str(answer)) for answer in question.answers]
    return len({card.suit for card in cards}) > 1 or (not question.view.can_follow and max(cards).rank == ACE)


def _equal_by_counting(answers: tuple[Choice, ...]) -> bool:
    """An ace and a 3 are equal once all between them have gone, but only a learner who counts can know it."""
    cards = arrange(Card(str(answer)) for answer in answers)
    return any(high.suit is low.suit and high.rank > low.rank + 1 for high, low in pairwise(cards))
