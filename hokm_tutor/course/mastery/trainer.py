"""The counting trainer: a round plays itself, stops, and asks what the cards have shown."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from statistics import fmean
from typing import NamedTuple

from hokm_tutor.course.lessons import recall
from hokm_tutor.course.lessons.attempt import each, picked
from hokm_tutor.course.lessons.exercises import LEARNER
from hokm_tutor.course.lessons.feedback import club_move
from hokm_tutor.course.lessons.questions import Question
from hokm_tutor.course.lessons.reel import Reel
from hokm_tutor.course.mastery.series import button, notices
from hokm_tutor.course.scene import Choice, Note, Scene, Session, Setting, Tone
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.learner.class_code import class_code, deal_seed
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Answer
from hokm_tutor.locales import HokmError, Message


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
PACES = {"slow": 1500, "steady": 900, "brisk": 500, "fast": 250}  # milliseconds a card
UP, DOWN, FEWEST = 0.8, 0.5, 4  # the shares right in a round that change the level, and the answers that it takes
_ID = re.compile(r"trainer/([1-5])/(\d+)/\d+")


def _answer_id(level: int, number: int, question: int) -> str:
    return f"trainer/{level}/{number}/{question}"


def trainer_level(answers: Iterable[Answer]) -> int:
    """The latest round with enough answers decides."""
    rounds = defaultdict(list)
    for answer in answers:
        if match := _ID.fullmatch(answer.id):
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


def _played_round(number: int, tricks: int) -> list[Round]:
    """The states of a round of club bots, from the first lead until this many tricks are played."""
    for attempt in count():
        states = [Round.deal(seed=f"trainer/{number}/{attempt}", hakem=number % 4)]
        while not states[-1].over and sum(states[-1].tricks) < tricks:
            states.append(states[-1].play(club_move(states[-1])))
        if not states[-1].over:
            break
    return [state for state in states if state.phase is Phase.PLAY]


class CountingTrainer(Session):
    def __init__(self, progress: Progress) -> None:
        self._progress, self._own_number = progress, -1
        self._answered: set[str] = set()  # this page's ids, in case the record cannot be written
        pace = progress.setting("pace")
        self._pace = pace if pace in PACES else "steady"
        self._deal(trainer_level(progress.read().answers))

    def _new_number(self, level: int) -> int:
        """The number that a round is dealt from. A class has one row of rounds for each level, and no two share one."""
        answered = [answer.id for answer in self._progress.read().answers if _ID.fullmatch(answer.id)]
        if (code := class_code(self._progress)) is None:
            self._own_number = max(self._own_number + 1, len(answered))
            return self._own_number
        met = self._answered.union(answered)
        numbers = (deal_seed(code, place) for place in count(level, len(LEVELS)))
        return next(number for number in numbers if _answer_id(level, number, 1) not in met)

    def _deal(self, level: int) -> None:
        self._number = self._new_number(level)
        self._level, self._reel = level, Reel(_played_round(self._number, LEVELS[level].stops[-1]))
        self._rolling = False
        self._asking: list[tuple[str, Question]] = []
        self._chosen: Choice | None = None
        self._results: list[bool] = []
        self._stopped_at = 0

    def step(self) -> None:
        view, level = self._reel.round.view(LEARNER), LEVELS[self._level]
        tricks = len(view.finished_tricks)
        if tricks in level.stops and tricks != self._stopped_at:
            self._stopped_at, self._asking = tricks, questions_at(view, level)
        else:
            self._reel.step()

    def choose(self, choice: Choice) -> None:
        if not self._asking or self._chosen is not None:
            raise HokmError("table.not_your_turn")
        skill, question = self._asking[0]
        assert question.ask
        self._chosen = picked(question.ask, choice)
        self._results.append(self._chosen in question.answers)
        name = _answer_id(self._level, self._number, len(self._results))
        self._answered.add(name)
        self._progress.record(name, right=self._results[-1], topic=skill)

    def press(self, name: str) -> None:
        option = name.rpartition(":")[2]
        if name.startswith("set:pace:"):
            self._pace = tuple(PACES)[int(option)]
            self._progress.remember("pace", self._pace)
        elif name.startswith("set:level:"):
            self._deal(tuple(LEVELS)[int(option)])
        elif name == "new_round":
            self._deal(trainer_level(self._progress.read().answers))
        elif name in ("start", "resume", "pause"):
            self._rolling = name != "pause"
        else:
            self._asking, self._chosen = self._asking[1:], None
            if not self._asking:
                self._reel.step()

    def scene(self) -> Scene:
        reel, view = self._reel, self._reel.round.view(LEARNER)
        title = Message("mastery.trainer.title", level=self._level, top=max(LEVELS))
        if self._asking:
            return self._question_scene(title)
        if self._rolling:
            pause = PACES[self._pace] * (2 if reel.held else 1)
            return Scene(
                view=view,
                title=title,
                prompt=Message("mastery.trainer.watch"),
                held=reel.held,
                waiting=True,
                pause=pause,
                counting="off",
                actions=(button("pause"),),
            )
        return Scene(
            view=view,
            title=title,
            prompt=Message("mastery.trainer.ready", count=LEVELS[self._level].stops[0]) if not view.history else None,
            notes=notices(self._progress),
            held=reel.held,
            counting="off",
            actions=(button("resume" if view.history else "start", main=True),),
            form=self._form(),
        )

    def _question_scene(self, title: Message) -> Scene:
        (_, question), chosen = self._asking[0], self._chosen
        if chosen is None:
            return Scene(view=question.view, title=title, prompt=question.prompt, ask=question.ask, counting="off")
        right, last = chosen in question.answers, len(self._asking) == 1
        tone: Tone = "right" if right else "wrong"
        notes = [*notices(self._progress), Note(Message(f"lessons.verdict.{tone}", why=question.why(chosen)), tone)]
        if not right:
            notes.append(Note(question.why(question.answers[0]), "hint"))
        way_on = "new_round" if last and self._reel.ended else "play_on" if last else "onward"
        if way_on == "new_round":
            notes.append(Note(self._summary()))
        return Scene(
            view=question.view,
            title=title,
            prompt=question.prompt,
            notes=tuple(notes),
            marks={part: "right" for answer in question.answers for part in each(answer)},
            counting="closed" if last else "off",  # any sooner, and it would answer the next question
            actions=(button(way_on, main=True),),
        )

    def _summary(self) -> Message:
        level = trainer_level(self._progress.read().answers)
        change = "up" if level > self._level else "down" if level < self._level else "same"
        return Message(f"mastery.trainer.{change}", right=sum(self._results), total=len(self._results), level=level)

    def _form(self) -> tuple[Setting, ...]:
        paces = tuple(Message(f"mastery.pace.{pace}") for pace in PACES)
        return (
            Setting("pace", Message("mastery.pace.label"), paces, tuple(PACES).index(self._pace)),
            Setting("level", Message("mastery.trainer.level"), tuple(LEVELS), tuple(LEVELS).index(self._level)),
        )
