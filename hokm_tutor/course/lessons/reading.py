"""Reads exercise files. docs/own-lessons.md describes the format."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, get_args

from hokm_tutor.course.folders import exercises_folder
from hokm_tutor.course.lessons.entries import FileSection, open_file
from hokm_tutor.course.lessons.exercises import LEARNER, Drill, ExampleStep, Exercises, Help, Recipe, ShortGame, Words
from hokm_tutor.course.lessons.goals import GOALS
from hokm_tutor.course.lessons.own import own_lessons
from hokm_tutor.course.lessons.questions import require
from hokm_tutor.game.cards import Move, Suit, shuffle
from hokm_tutor.game.checks import check_tricks
from hokm_tutor.game.notation import read_game, read_rules
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import FIRST_CARDS, SEATS, Rules
from hokm_tutor.game.spelling import parse_cards, parse_move, parse_trump
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import HokmError, quote

START = "start"


class Listing(NamedTuple):
    name: str
    title: Words
    summary: Words
    part: str
    teaches: tuple[str, ...]  # English words that no earlier lesson may use
    puzzles: tuple[str, ...]  # themes of puzzles to go on to
    topics: tuple[str, ...]  # the puzzle themes and the principles that count towards it


@cache
def read_course() -> tuple[Listing, ...]:
    """The shipped lessons, in the order that they are taught."""
    with open_file(exercises_folder() / "course.toml") as top:
        listings = []
        for entry in top.tables("lessons"):
            with entry:
                names = entry.name("name"), entry.words("title"), entry.words("summary"), entry.name("part")
                listings.append(Listing(*names, *map(entry.word_list, ("teaches", "puzzles", "topics"))))
        return tuple(listings)


def read_lesson(lesson: str | Path) -> Exercises:
    """A shipped lesson or one of the teacher's folder by its name, or anybody's by the path of its .toml file."""
    if isinstance(lesson, Path) or (isinstance(lesson, str) and lesson.lower().endswith(".toml")):
        return _read_exercises(Path(lesson))
    if lesson in (*_names(), START):
        return _read_exercises(exercises_folder() / f"{lesson}.toml")
    if lesson not in tuple(own := own_lessons()):
        raise HokmError("exercises.unknown_lesson", word=quote(lesson), known=(*_names(), *own))
    return _read_exercises(own[lesson])


@cache
def read_outline(lesson: str) -> Mapping[str, str]:
    """The goal of each id that a shipped lesson records, and "game" for its game. Quick: it lays out no position."""
    stored = tomllib.loads((exercises_folder() / f"{lesson}.toml").read_text(encoding="utf-8"))
    goals = {f"{lesson}/{drill['id']}": drill["goal"] for drill in stored["drills"]}
    return goals | ({f"{lesson}/game": "game"} if "game" in stored else {})


def _read_exercises(path: Path) -> Exercises:
    name = path.stem
    with open_file(path) as top:
        drills = tuple(_drill(entry, name) for entry in top.tables("drills"))
        exercises = Exercises(
            name=name,
            title=top.words_if_any("title"),
            not_yet=_taught_after(top.one_of("words_of", _names()) if "words_of" in top else name),
            opening=_drill(top.table("opening"), name, "opening") if "opening" in top else None,
            example=_example(top.table("example")) if "example" in top else (),
            drills=drills,
            practice=tuple(map(_recipe, top.tables("practice"))),
            game=_game(top.table("game"), name) if "game" in top else None,
        )
        taken = [*exercises.ids, *([exercises.opening.id] if exercises.opening else [])]
        for exercise in taken:
            if taken.count(exercise) > 1:
                raise HokmError("exercises.id_twice", id=exercise.partition("/")[2])
        return exercises


def _names() -> tuple[str, ...]:
    return tuple(listing.name for listing in read_course())


def _taught_after(lesson: str) -> tuple[str, ...]:
    names = (START, *_names())
    later = read_course()[max(1, names.index(lesson)) :] if lesson in names else ()
    return tuple(word for listing in later for word in listing.teaches)


def _drill(entry: FileSection, lesson: str, name: str | None = None) -> Drill:
    with entry:
        name = entry.place = name or entry.name("id")
        require("goal" in entry or "answers" in entry, "own.goal_or_answers")
        goal = entry.one_of("goal", tuple(GOALS)) if "goal" in entry else None
        position = _first_five(entry) if "hand" in entry else _position(entry)
        require("answers" not in entry or goal in (None, "close_call"), "own.goal_and_answers")
        drill = Drill(
            id=f"{lesson}/{name}",
            goal=goal,
            round=position,
            suit=_suit(entry, "suit", entry.take("suit", str)) if "suit" in entry else None,
            answers=_answers(entry, position) if "answers" in entry else (),
            hint=entry.one_of("hint", get_args(Help), "offered"),
            watch=entry.take("watch", bool, False),
            panel=entry.take("panel", bool, False),
            text=entry.words_if_any("text"),
            after=entry.words_if_any("after"),
        )
        require(drill.round.history or not drill.watch, "exercises.needs.play")
        assert drill.question.answers  # posing it refuses a position that does not fit the goal
        return drill


def _answers(entry: FileSection, position: Round) -> tuple[Move, ...]:
    text = entry.take("answers", str)
    require(position.turn == LEARNER and not position.over, "exercises.needs.turn")
    moves = parse_answers(text, position)
    for move in moves:
        position.play(move)  # refuses one that cannot be made
    return moves


def parse_answers(answers: str | Iterable[str], position: Round) -> tuple[Move, ...]:
    """The moves that a teacher names as right: cards, or words where the position asks for a call or a draw."""
    if position.phase in (Phase.PLAY, Phase.DISCARD) or not isinstance(answers, Iterable):
        moves: Iterable[Move] = parse_cards(answers)
    else:
        moves = map(parse_move, answers.replace(",", " ").split() if isinstance(answers, str) else answers)
    distinct = tuple(dict.fromkeys(moves))
    require(distinct, "pick.no_answers")
    return distinct


def _suit(entry: FileSection, key: str, word: str) -> Suit:
    if not isinstance(suit := parse_trump(word), Suit):
        raise entry.wrong(key, "exercises.kind.suit")
    return suit


def _position(entry: FileSection) -> Round:
    game = read_game(entry.take("position", str)).game
    if not isinstance(game, Round):
        raise HokmError("exercises.needs.round")
    return game


def _first_five(entry: FileSection) -> Round:
    hand = parse_cards(entry.take("hand", str))
    require(len(hand) == FIRST_CARDS, "exercises.needs.five_cards")
    rules = read_rules(entry.take("rules", str, "standard"))
    return Round.from_pack([*hand, *shuffle((card for card in rules.pack if card not in hand), str(hand))], rules=rules)


def _example(entry: FileSection) -> tuple[ExampleStep, ...]:
    with entry:
        state, steps = _position(entry), []
        for step in entry.tables("steps"):
            with step:
                for move in (*step.word_list("moves"), *parse_cards(step.take("play", str, ""))):
                    state = state.play(move)
                steps.append(ExampleStep(state, step.words("text")))
        if not steps:
            raise HokmError("exercises.missing", key="steps")
        return tuple(steps)


def _game(entry: FileSection, lesson: str) -> ShortGame:
    with entry:
        start = _position(entry)
        require(start.scored and not start.over, "exercises.needs.score")
        require(start.turn == LEARNER, "exercises.needs.turn")
        text, points = entry.words_if_any("text"), entry.number("points", 1, start.rules.kot, 1)
        goal = entry.one_of("goal", ("win_the_round", "make_the_kot", "win_on_a_reading")) if "goal" in entry else None
        return ShortGame(f"{lesson}/game", start, text, points, goal)


def _scores(entry: FileSection, rules: Rules) -> tuple[tuple[int, ...], ...]:
    scores = entry.take("scores", list, [])
    for score in scores:
        counts = isinstance(score, list) and all(type(count) is int for count in score)
        if not (counts and 0 < sum(score) <= rules.hand_size):
            raise entry.wrong("scores", "exercises.kind.scores")
        check_tricks(score, rules.hand_size - sum(score), rules)
    return tuple(map(tuple, scores))


def _recipe(entry: FileSection) -> Recipe:
    with entry:
        rules = read_rules(entry.take("rules", str, "standard"))
        cards, seats = entry.number("cards", 2, rules.hand_size, rules.hand_size), SEATS[rules.players]
        return Recipe(
            goal=entry.one_of("goal", tuple(GOALS)),
            rules=rules,
            cards=cards,
            tricks=entry.number("tricks", 0, cards - 1, 0),
            scores=_scores(entry, rules),
            leader=seats.index(entry.one_of("leader", seats)) if "leader" in entry else None,
            watch=entry.take("watch", bool, False),
            panel=entry.take("panel", bool, False),
        )
