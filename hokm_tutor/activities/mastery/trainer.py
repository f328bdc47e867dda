"""The counting trainer: a round plays itself, stops, and asks what the cards have shown, or seem to say."""

from itertools import count

from hokm_tutor.course.judging import Verdict
from hokm_tutor.course.lessons.exercises import LEARNER
from hokm_tutor.course.lessons.guesses import Guess
from hokm_tutor.course.lessons.questions import Question
from hokm_tutor.course.mastery.counting import (
    ANSWER_ID,
    GUESSING,
    LEVELS,
    answer_id,
    guesses_at,
    played_round,
    questions_at,
    trainer_level,
)
from hokm_tutor.course.mastery.skills import mastery
from hokm_tutor.learner.class_code import class_code, deal_seed
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message, key_for
from hokm_tutor.table.fields import Setting
from hokm_tutor.table.scene import Action, Activity, Choice, Felt, Look, Note, Panel, Scene, Turn, Wait
from hokm_tutor.table.timeline import Timeline

PACES = {"slow": 1500, "steady": 900, "brisk": 500, "fast": 250}  # milliseconds a card
ASKS = {"counting": Message("mastery.trainer.counting"), "reading": Message("mastery.trainer.reading")}


class CountingTrainer(Activity):
    def __init__(self, progress: Progress) -> None:
        self._progress, self._own_number = progress, -1
        self._answered: set[str] = set()  # this page's ids, in case the record cannot be written
        pace = progress.setting("pace")
        self._pace = pace if pace in PACES else "steady"
        answers, asks = progress.read().answers, progress.setting("trainer")
        # Guesses wait for their lesson, unless the learner has chosen.
        self._asks = asks if asks in ASKS else "reading" if mastery(answers)[GUESSING].answers else "counting"
        self._deal(trainer_level(answers))

    def _new_number(self, level: int) -> int:
        """The number that a round is dealt from. A class has one row of rounds for each level, and no two share one."""
        answered = [answer.id for answer in self._progress.read().answers if ANSWER_ID.fullmatch(answer.id)]
        if (code := class_code(self._progress)) is None:
            self._own_number = max(self._own_number + 1, len(answered))
            return self._own_number
        met = self._answered.union(answered)
        numbers = (deal_seed(code, place) for place in count(level, len(LEVELS)))
        return next(number for number in numbers if answer_id(level, number, 1) not in met)

    def _deal(self, level: int) -> None:
        self._number = self._new_number(level)
        self._level, self._line = level, Timeline(played_round(self._number, LEVELS[level].stops[-1]))
        self._rolling = False
        self._asking: list[tuple[str, Question]] = []
        self._guessed: list[Guess] = []
        self._verdict: Verdict | None = None
        self._results: list[bool] = []
        self._stopped_at = 0

    def _step(self) -> None:
        view, level = self._line.now.view(LEARNER), LEVELS[self._level]
        tricks = len(view.finished_tricks)
        if tricks in level.stops and tricks != self._stopped_at:
            self._stopped_at, self._asking = tricks, questions_at(view, level)
            guesses = guesses_at(view, level, self._guessed) if self._asks == "reading" else []
            self._guessed += guesses
            self._asking += [(GUESSING, guess) for guess in guesses]
        else:
            self._line.forward()

    def _choose(self, choice: Choice) -> None:
        skill, question = self._asking[0]
        self._verdict = question.judge(choice)
        self._results.append(self._verdict.right)
        name = answer_id(self._level, self._number, len(self._results))
        self._answered.add(name)
        self._progress.record(name, right=self._verdict.right, topic=skill)

    def _set_pace(self, pace: str) -> None:
        self._pace = pace
        self._progress.remember("pace", pace)

    def _set_asks(self, asks: str) -> None:
        self._asks = asks
        self._progress.remember("trainer", asks)

    def _deal_again(self) -> None:
        self._deal(trainer_level(self._progress.read().answers))

    def _start_or_pause(self) -> None:
        self._rolling = not self._rolling

    def _go_on(self) -> None:
        self._asking, self._verdict = self._asking[1:], None
        if not self._asking:
            self._line.forward()

    def scene(self) -> Scene:
        scene = self._question_scene() if self._asking else self._watching_scene()
        return scene.framed(title=Message("mastery.trainer.title", level=self._level, top=max(LEVELS)))

    def _watching_scene(self) -> Scene:
        felt = Felt(self._line.now.view(LEARNER), look=Look("off"), held=self._line.held)
        if self._rolling:
            pause = Action(Message("mastery.action.pause"), self._start_or_pause)
            wait = Wait(self._step, pause=PACES[self._pace] * (2 if felt.held else 1))
            return Scene(Panel(prompt=Message("mastery.trainer.watch"), actions=(pause,)), felt, wait)
        begun = bool(felt.view.history)
        start = Message("mastery.action.resume" if begun else "mastery.action.start")
        prompt = None if begun else Message("mastery.trainer.ready", count=LEVELS[self._level].stops[0])
        panel = Panel(prompt=prompt, actions=(Action(start, self._start_or_pause, main=True),), fields=self._form())
        return Scene(panel, felt)

    def _question_scene(self) -> Scene:
        (_, question), verdict, last = self._asking[0], self._verdict, len(self._asking) == 1
        if verdict is None:
            return Scene(
                Panel(prompt=question.prompt), Felt(question.view, Turn(self._choose, question.ask), Look("off"))
            )
        notes = [verdict.note]
        if not verdict.right:
            notes.append(Note(question.why(question.answers[0]), "hint"))
        way_on = Action(Message("mastery.action.play_on" if last else "mastery.action.onward"), self._go_on, main=True)
        if last and self._line.ended:
            way_on = Action(Message("mastery.action.new_round"), self._deal_again, main=True)
            notes.append(Note(self._summary()))
        look = Look("closed" if last else "off")  # any sooner, and the count would answer the next question
        felt = Felt(question.view, look=look, marks=question.judge.marks("right"))
        return Scene(Panel(prompt=question.prompt, notes=tuple(notes), actions=(way_on,)), felt)

    def _summary(self) -> Message:
        level = trainer_level(self._progress.read().answers)
        moved = "mastery.trainer.up" if level > self._level else "mastery.trainer.down"
        key = "mastery.trainer.same" if level == self._level else moved
        return Message(key, right=sum(self._results), total=len(self._results), level=level)

    def _form(self) -> tuple[Setting[str], Setting[int], Setting[str]]:
        paces, levels = (
            {pace: Message(key_for("mastery.pace.*", pace, PACES)) for pace in PACES},
            {level: level for level in LEVELS},
        )
        return (
            Setting("pace", Message("mastery.pace.label"), paces, self._pace, self._set_pace),
            Setting("level", Message("mastery.trainer.level"), levels, self._level, self._deal),
            Setting("asks", Message("mastery.trainer.asks"), ASKS, self._asks, self._set_asks),
        )
