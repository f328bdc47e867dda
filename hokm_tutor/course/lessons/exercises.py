"""A lesson's exercises, as they stand once read. The learner always sits South."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal, NamedTuple, TypeAlias

from hokm_tutor.course.judging import Judge
from hokm_tutor.course.lessons.calls import close_call
from hokm_tutor.course.lessons.goals import GOALS
from hokm_tutor.course.lessons.questions import Question, named_moves
from hokm_tutor.game.cards import Move, Suit
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import ENGLISH, HokmError, Message, isolate, own_catalogue, say
from hokm_tutor.table.scene import Counting, Look

LEARNER = 0
Help: TypeAlias = Literal["shown", "offered", "none"]
_CARD = re.compile("(?:10|[2-9JQKA])[♠♥♦♣]")


@dataclass(frozen=True)
class Words:
    """A teacher's own sentences, in one language or several. Where one is missing, English or the first stands in.

    A language can also translate them in its own `texts.toml`, where the English is the key.
    """

    by_language: Mapping[str, str]

    def say(self, lang: str, style: str = "") -> str:
        stand_in = self.by_language.get(ENGLISH) or next(iter(self.by_language.values()))
        text = self.by_language.get(lang) or own_catalogue(lang, "texts").get(stand_in) or say(stand_in, lang)
        return _CARD.sub(lambda card: isolate(card[0], lang), text)

    @property
    def message(self) -> Message:
        return Message("lessons.words", words=self)


@dataclass(frozen=True, kw_only=True)
class Drill:
    id: str  # as recorded in the learner's progress: "cutting/keep-the-ace"
    goal: str | None  # with none, `answers` has the right moves
    round: Round
    seat: int = LEARNER
    suit: Suit | None = None
    answers: tuple[Move, ...] = ()  # where its author has settled them
    hint: Help = "offered"
    watch: bool = False  # the earlier cards are played before the learner's eyes
    panel: bool = False  # the counting panel is open
    text: Words | None = None
    after: Words | None = None

    @cached_property
    def question(self) -> Question:
        view = self.round.view(self.seat)
        if self.goal is None:
            question = named_moves(view, self.answers)
        else:
            pose = partial(close_call, sound=self.answers) if self.answers else GOALS[self.goal].pose
            question = pose(self.round, view, self.suit)
        if not view.set_aside or view.phase is Phase.DISCARD or question.all_open:
            return question
        # With two players the counts rest on cards that went out earlier, which the table does not show.
        return replace(question, prompt=Message("tables.set_aside", cards=view.set_aside, prompt=question.prompt))


class ExampleStep(NamedTuple):
    round: Round
    text: Words


class ShortGame(NamedTuple):
    id: str
    round: Round
    text: Words | None
    points: int = 1  # the least that counts as a win: 2 asks for a kot
    goal: str | None = None  # its answers are the hints, wherever it can be asked; otherwise the principles are

    def question(self, state: Round) -> Question | None:
        with suppress(HokmError):
            return GOALS[self.goal].pose(state, state.view(LEARNER), None) if self.goal else None
        return None


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How practice deals one kind of drill."""

    goal: str
    rules: Rules
    cards: int  # in each hand
    tricks: int = 0  # played before the question
    scores: tuple[tuple[int, ...], ...] = ()  # or the counts of tricks to ask at, for the sides in any order
    leader: int | None = None
    watch: bool = False
    panel: bool = False


@dataclass(frozen=True, kw_only=True)
class Exercises:
    name: str
    title: Words | None = None  # a shipped lesson has its own in the course list
    not_yet: tuple[str, ...] = ()  # English words that later lessons teach
    opening: Drill | None = None
    example: tuple[ExampleStep, ...] = ()
    drills: tuple[Drill, ...] = ()
    practice: tuple[Recipe, ...] = ()
    game: ShortGame | None = None

    @property
    def ids(self) -> tuple[str, ...]:
        """What a learner solves to finish the lesson."""
        return (*(drill.id for drill in self.drills), *([self.game.id] if self.game else []))

    @property
    def has_trumps(self) -> bool:
        return "trump" not in self.not_yet

    def can_say(self, message: Message) -> bool:
        """Whether a sentence keeps to the words taught so far. Its English stands for every language."""
        words = re.findall(r"\w+", message.text("en").lower())
        return not any(word in self.not_yet or word.removesuffix("s") in self.not_yet for word in words)

    def judge(self, drill: Drill) -> Judge:
        """It gives no reason that it cannot say."""
        judge, why = drill.question.judge, drill.question.why
        return replace(judge, why=lambda choice: said if self.can_say(said := why(choice)) else None)

    def look(self, *, panel: Counting = "off") -> Look:
        """It keeps untaught things off the table."""
        return Look("off" if "tak" in self.not_yet else panel, bare=not self.has_trumps)
