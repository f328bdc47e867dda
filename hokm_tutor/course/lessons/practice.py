"""Endless drills. A lesson, a seed and a number give the same drill on every computer.

A plain player who never changes plays up to the question, so only a change to a recipe's own principle or written
drills can alter a drill. The first fair deal is kept. For a principle, each wrong card must break it, cost a trick in
this deal, and fall clearly behind over other deals that fit (margins.py). The last test is skipped for signals, and
where too many deals fit. After `FRESH_DEALS`, or at once for a lead, a signal or a proof with hidden hands, one of
the lesson's own drills is disguised instead.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from hokm_tutor.course.lessons.best_line import AIM_OF
from hokm_tutor.course.lessons.disguise import disguise
from hokm_tutor.course.lessons.exercises import LEARNER, Drill, Exercises, Recipe
from hokm_tutor.course.lessons.feedback import cost, play_out
from hokm_tutor.course.lessons.goals import GOALS
from hokm_tutor.course.lessons.guesses import GUESSES
from hokm_tutor.course.lessons.margins import CLEAR, can_weigh, margin
from hokm_tutor.course.lessons.questions import Question
from hokm_tutor.course.lessons.stand_in import plain_move, telling_move
from hokm_tutor.game.cards import ACE, SUITS, Call, Card, Move, Suit, arrange, ranking, shuffle
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.learner.record import Answer
from hokm_tutor.locales import HokmError
from hokm_tutor.players.principles import PRINCIPLES, breach
from hokm_tutor.players.principles.answer import GIVING, READING

MOST_DEALS = 5000
FRESH_DEALS = 80
_SIGNALS = (*GIVING, *READING)
_GUESSES = tuple(goal.__name__ for goal in GUESSES)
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
    models = [drill for drill in lesson.drills if drill.goal == recipe.goal and _can_disguise(drill)]
    # A lead or a signal turns on hidden cards more than its principle admits, so vary one that has been checked.
    checked = recipe.goal in PRINCIPLES and (recipe.goal in _SIGNALS or not any(model.round.trick for model in models))
    deals = MOST_DEALS if not models else 0 if checked or recipe.goal in AIM_OF else FRESH_DEALS
    for drill in _fresh(recipe, lesson, name, deals):
        if _is_fair(drill, lesson):
            return drill
    for drill in _disguised(models, name):
        if _can_be_put(drill, lesson):
            return drill
    raise HokmError("exercises.no_practice", lesson=lesson.name, goal=recipe.goal)


def _fresh(recipe: Recipe, lesson: Exercises, name: str, deals: int) -> Iterator[Drill]:
    score = _score(recipe, name)
    for deal in range(deals):
        if position := _position(recipe, lesson, score, f"{name}/{deal}"):
            watch = recipe.watch and bool(position.history)
            for suit in _suits_from(deal) if GOALS[recipe.goal].about_a_suit else (None,):
                yield Drill(id=name, goal=recipe.goal, round=position, suit=suit, watch=watch, panel=recipe.panel)


def _disguised(models: Sequence[Drill], name: str) -> Iterator[Drill]:
    for deal in range(FRESH_DEALS if models else 0):
        model = models[int(random.Random(f"{name}/{deal}").random() * len(models))]
        varied = disguise(model.round, f"{name}/{deal}")
        yield Drill(id=name, goal=model.goal, round=varied, watch=model.watch, panel=model.panel)


def _can_disguise(drill: Drill) -> bool:
    return drill.round.rules.players == 4 and not drill.round.pack and drill.question.ask is None


def _suits_from(start: int) -> tuple[Suit, ...]:
    return tuple(SUITS[(start + step) % len(SUITS)] for step in range(len(SUITS)))


def _score(recipe: Recipe, name: str) -> tuple[int, ...]:
    """Chosen once for a drill, so that a count that is slow to come up is asked about as often as any other."""
    if not recipe.scores:
        return ()
    chance = random.Random(name).random
    return tuple(sorted(recipe.scores[int(chance() * len(recipe.scores))], key=lambda _: chance()))


def _deal(recipe: Recipe, lesson: Exercises, score: tuple[int, ...], seed: str) -> Round:
    """Given a score, the deal begins a trick short of it."""
    rules, chance = recipe.rules, random.Random(seed).random
    trump, leader = SUITS[int(chance() * len(SUITS))], int(chance() * rules.players)
    leader = leader if recipe.leader is None else recipe.leader
    size, hakem, before = recipe.cards, leader, None
    if score:
        last = max(range(rules.sides), key=lambda side: score[side] and chance())
        before = [count - (side == last) for side, count in enumerate(score)]
        size, hakem = rules.hand_size - sum(before), int(chance() * rules.players)
    elif size == rules.hand_size and lesson.has_trumps:
        return Round.deal(rules, seed=seed, hakem=leader)
    called = trump if lesson.has_trumps and not rules.no_trump else Call.SARAS
    if rules.naras:
        called = Call.NARAS if trump.is_red else Call.TAK_NARAS
    # A short deal keeps each suit's top card, so that the taks are known without counting what is missing.
    pack = sorted(shuffle(rules.pack, seed), key=lambda card: ranking(called).height(card) < ACE)
    cards = shuffle(pack[: rules.players * size], f"{seed}/seats")
    hands = [cards[seat :: rules.players] for seat in range(rules.players)]
    return Round.from_hands(hands, called, hakem=hakem, leader=leader, tricks=before, rules=rules)


def _position(recipe: Recipe, lesson: Exercises, score: tuple[int, ...], seed: str) -> Round | None:
    """A deal played up to the moment of the question."""
    try:
        state = _deal(recipe, lesson, score, seed)
    except HokmError:  # the round would have ended before that score's last trick
        return None
    moment, tricks = GOALS[recipe.goal].moment, 1 if score else recipe.tricks
    player = telling_move if recipe.goal in _GUESSES else plain_move
    while not state.over:
        if state.phase is Phase.PLAY and moment in _BEFORE_PLAY:
            return None
        if state.phase is Phase.PLAY:
            due = len(state.finished_tricks) >= tricks
            if due and (moment == "trick" or (moment == "turn" and state.turn == LEARNER)):
                break
        elif state.phase.value == moment and state.turn == LEARNER:
            break
        state = state.play(player(state))
    if score:
        return state if state.tricks == score and state.history else None
    return state if state.over == (moment == "end") else None


def _can_be_put(drill: Drill, lesson: Exercises) -> bool:
    """The position fits the goal, and a principle has a reason for every choice, in words that have been taught."""
    try:
        question = drill.question
    except HokmError:
        return False
    if drill.goal not in PRINCIPLES:
        return True
    if question.ask is None and not drill.panel and _equal_by_counting(question):
        return False
    return all(lesson.can_say(question.why(move)) for move in drill.round.legal_moves())


def _is_fair(drill: Drill, lesson: Exercises) -> bool:
    """Nobody has looked at a fresh deal, so each wrong move must plainly break the principle, and be plainly worse."""
    if not _can_be_put(drill, lesson) or drill.question.dull:
        return False
    if drill.goal not in PRINCIPLES:
        return True
    question = drill.question
    if not all(breach(question.view, move, drill.goal) for move in _wrong_moves(drill)):
        return False
    return bool(question.ask) or (not _is_a_fine_point(question) and _matters(drill))


def _wrong_moves(drill: Drill) -> list[Move]:
    return [move for move in drill.round.legal_moves() if move not in drill.question.answers]


def _matters(drill: Drill) -> bool:
    """Every wrong card costs a trick in this deal, and often enough in the others that the learner cannot rule out."""
    question = drill.question
    right = [play_out(drill.round, str(card), plain_move) for card in question.answers]
    wrong = (play_out(drill.round, card, plain_move) for card in _wrong_moves(drill))
    if not all(cost(worse, better) for worse in wrong for better in right):
        return False
    # The solver sees every card and has no use for a signal, and a long hand is too slow to solve.
    return drill.goal in _SIGNALS or not can_weigh(question.view) or margin(question.view, question.answers) >= CLEAR


def _is_a_fine_point(question: Question) -> bool:
    """Which of two suits to part with, or whether to spend an ace off suit, is more than a principle can judge."""
    cards = [Card(str(answer)) for answer in question.answers]
    return len({card.suit for card in cards}) > 1 or (
        not question.view.can_follow and max(map(question.view.ranking.height, cards)) == ACE
    )


def _equal_by_counting(question: Question) -> bool:
    """An ace and a 3 are equal once all between them have gone, but only a learner who counts can know it."""
    view = question.view
    cards, height = arrange((Card(str(answer)) for answer in question.answers), view.trump), view.ranking.height
    return any(high.suit is low.suit and height(high) > height(low) + 1 for high, low in pairwise(cards))
