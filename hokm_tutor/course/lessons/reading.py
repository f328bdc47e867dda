"""Reads exercise files. docs/lessons.md describes the format."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args

from hokm_tutor.course.folders import exercises_folder
from hokm_tutor.course.lessons.exercises import LEARNER, Drill, Exercises, Help, Recipe, ShortGame, Step, Words
from hokm_tutor.course.lessons.goals import GOALS
from hokm_tutor.course.lessons.questions import require
from hokm_tutor.game.cards import Suit, shuffle
from hokm_tutor.game.notation import read_game, read_rules
from hokm_tutor.game.notation.decoding import file_bytes, text_lines
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import FIRST_CARDS, SEATS
from hokm_tutor.game.spelling import parse_cards, parse_trump
from hokm_tutor.locales import LANGUAGES, HokmError, Message, quote

VERSION = 1
START = "start"
MOST_ENTRIES = 200
_NAME = re.compile(r"[\w-]{1,60}")
_Value = TypeVar("_Value")


class Listing(NamedTuple):
    name: str
    title: Words
    summary: Words
    part: str
    teaches: tuple[str, ...]  # English words that no earlier lesson may use
    puzzles: tuple[str, ...]  # themes of puzzles to go on to


@cache
def read_course() -> tuple[Listing, ...]:
    """The shipped lessons, in the order that they are taught."""
    with _file(exercises_folder() / "course.toml") as top:
        listings = []
        for entry in top.tables("lessons"):
            with entry:
                names = entry.name("name"), entry.words("title"), entry.words("summary"), entry.name("part")
                listings.append(Listing(*names, entry.word_list("teaches"), entry.word_list("puzzles")))
        return tuple(listings)


def read_lesson(lesson: str | Path) -> Exercises:
    """A shipped lesson by its name, or anybody's by the path of its .toml file."""
    if isinstance(lesson, Path) or (isinstance(lesson, str) and lesson.lower().endswith(".toml")):
        return _read_exercises(Path(lesson))
    if lesson not in (*_names(), START):
        raise HokmError("exercises.unknown_lesson", word=quote(lesson), known=_names())
    return _read_exercises(exercises_folder() / f"{lesson}.toml")


@cache
def read_outline(lesson: str) -> Mapping[str, str]:
    """The goal of each id that a shipped lesson records, and "game" for its game. Quick: it lays out no position."""
    stored = tomllib.loads((exercises_folder() / f"{lesson}.toml").read_text(encoding="utf-8"))
    goals = {f"{lesson}/{drill['id']}": drill["goal"] for drill in stored["drills"]}
    return goals | ({f"{lesson}/game": "game"} if "game" in stored else {})


def _read_exercises(path: Path) -> Exercises:
    name = path.stem
    with _file(path) as top:
        drills = tuple(_drill(entry, name) for entry in top.tables("drills"))
        exercises = Exercises(
            name=name,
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


def _drill(entry: "_Table", lesson: str, name: str | None = None) -> Drill:
    with entry:
        name = entry.place = name or entry.name("id")
        suit = parse_trump(entry.take("suit", str)) if "suit" in entry else None
        if suit is not None and not isinstance(suit, Suit):
            raise entry.wrong("suit", "suit")
        drill = Drill(
            id=f"{lesson}/{name}",
            goal=entry.one_of("goal", tuple(GOALS)),
            round=_first_five(entry) if "hand" in entry else _position(entry),
            suit=suit,
            hint=entry.one_of("hint", get_args(Help), "offered"),
            watch=entry.take("watch", bool, False),
            panel=entry.take("panel", bool, False),
            text=entry.words("text") if "text" in entry else None,
            after=entry.words("after") if "after" in entry else None,
        )
        require(drill.round.history or not drill.watch, "play")
        assert drill.question.answers  # posing it refuses a position that does not fit the goal
        return drill


def _position(entry: "_Table") -> Round:
    game = read_game(entry.take("position", str)).game
    if not isinstance(game, Round):
        raise HokmError("exercises.needs.round")
    return game


def _first_five(entry: "_Table") -> Round:
    hand = parse_cards(entry.take("hand", str))
    require(len(hand) == FIRST_CARDS, "five_cards")
    rules = read_rules(entry.take("rules", str, "standard"))
    return Round.from_pack([*hand, *shuffle((card for card in rules.pack if card not in hand), str(hand))], rules=rules)


def _example(entry: "_Table") -> tuple[Step, ...]:
    with entry:
        state, steps = _position(entry), []
        for step in entry.tables("steps"):
            with step:
                for move in (*step.word_list("moves"), *parse_cards(step.take("play", str, ""))):
                    state = state.play(move)
                steps.append(Step(state, step.words("text")))
        if not steps:
            raise HokmError("exercises.missing", key="steps")
        return tuple(steps)


def _game(entry: "_Table", lesson: str) -> ShortGame:
    with entry:
        start = _position(entry)
        require(start.scored and not start.over, "score")
        require(start.turn == LEARNER, "turn")
        text, points = entry.words("text") if "text" in entry else None, entry.number("points", 1, start.rules.kot, 1)
        return ShortGame(f"{lesson}/game", start, text, points)


def _recipe(entry: "_Table") -> Recipe:
    with entry:
        rules = read_rules(entry.take("rules", str, "standard"))
        cards, seats = entry.number("cards", 2, rules.hand_size, rules.hand_size), SEATS[rules.players]
        return Recipe(
            goal=entry.one_of("goal", tuple(GOALS)),
            rules=rules,
            cards=cards,
            tricks=entry.number("tricks", 0, cards - 1, 0),
            leader=seats.index(entry.one_of("leader", seats)) if "leader" in entry else None,
            watch=entry.take("watch", bool, False),
            panel=entry.take("panel", bool, False),
        )


@contextmanager
def _file(path: Path) -> Iterator["_Table"]:
    with _Table({}, path.name) as top:
        try:
            top.unread = tomllib.loads("\n".join(text_lines(file_bytes(path))))
        except HokmError:
            raise
        except (ValueError, RecursionError) as error:
            raise HokmError("exercises.not_toml", cause=quote(error)) from None
        if (version := top.take("version", int)) != VERSION:
            raise HokmError("exercises.version", found=quote(version), version=VERSION)
        yield top


class _Table:
    """One table of a file. As a context it names its place in any refusal, and refuses keys that were never read."""

    def __init__(self, values: dict[str, Any], place: str) -> None:
        self.unread, self.place = values, place

    def __enter__(self) -> "_Table":
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error is None and self.unread:
            error = HokmError("exercises.unknown_key", key=quote(next(iter(self.unread))))
        if isinstance(error, HokmError):
            raise HokmError("exercises.at", place=self.place, cause=error.message) from None

    def __contains__(self, key: str) -> bool:
        return key in self.unread

    def wrong(self, key: str, kind: str, **values: object) -> HokmError:
        return HokmError("exercises.wrong", key=key, kind=Message(f"exercises.kind.{kind}", **values))

    def take(self, key: str, kind: type[_Value], default: _Value | None = None) -> _Value:
        value = self.unread.pop(key, default)
        if value is None:
            raise HokmError("exercises.missing", key=key)
        if type(value) is not kind:
            raise self.wrong(key, kind.__name__)
        return value

    def name(self, key: str) -> str:
        if not _NAME.fullmatch(name := self.take(key, str)):
            raise self.wrong(key, "name")
        return name

    def number(self, key: str, least: int, most: int, default: int) -> int:
        if not least <= (number := self.take(key, int, default)) <= most:
            raise self.wrong(key, "between", least=least, most=most)
        return number

    def one_of(self, key: str, known: tuple[Any, ...], default: str | None = None) -> Any:
        word = self.take(key, str, default).strip().lower()
        if word not in known:
            raise HokmError("exercises.not_one_of", key=key, word=quote(word), known=known)
        return word

    def words(self, key: str) -> Words:
        texts = {"en": self.take(key, str)} if isinstance(self.unread.get(key), str) else self.take(key, dict)
        if not texts or not all(lang in LANGUAGES and isinstance(text, str) and text for lang, text in texts.items()):
            raise self.wrong(key, "text", known=tuple(LANGUAGES))
        return Words(texts)

    def word_list(self, key: str) -> tuple[str, ...]:
        words = self.take(key, list, [])
        if not all(isinstance(word, str) and word for word in words):
            raise self.wrong(key, "words")
        return tuple(words)

    def table(self, key: str) -> "_Table":
        return _Table(self.take(key, dict), key)

    def tables(self, key: str) -> list["_Table"]:
        entries = self.take(key, list, [])
        if len(entries) > MOST_ENTRIES or not all(isinstance(entry, dict) for entry in entries):
            raise self.wrong(key, "tables", most=MOST_ENTRIES)
        return [_Table(entry, f"{key} {number}") for number, entry in enumerate(entries, 1)]
