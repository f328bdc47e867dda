"""Testing out of a lesson: a few fresh drills, with no hints, in which only first tries count."""

from dataclasses import replace
from functools import partial
from itertools import count

from hokm_tutor.activities.lessons.attempt import Attempt
from hokm_tutor.activities.mastery.series import Series
from hokm_tutor.course.lessons.practice import practice_drill, practice_id
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.mastery.path import next_station, stations
from hokm_tutor.course.mastery.skills import TESTED_OUT, skill_title, skills
from hokm_tutor.learner.class_code import class_code, drill_seed
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message
from hokm_tutor.table.fields import Setting
from hokm_tutor.table.scene import Action, Note, Panel, Scene

QUESTIONS, NEEDED = 6, 5


class LessonTest(Series):
    may_skip = False

    def __init__(self, progress: Progress, lesson: str | None = None) -> None:
        """A lesson that is not in the course gives way to the learner's next one."""
        super().__init__(progress)
        path = stations(progress.read())
        self._skill = lesson if lesson in skills() else (next_station(path) or path[0]).listing.name
        self._sitting = 0
        self._dealt: set[str] = set()  # the ids of this page's drills, in case the record cannot be written

    def _answered(self) -> None:
        """The pass is kept with the answer that earns it, since the page may be closed before the next click."""
        if self.exercise and self.exercise.result and sum(self.results) + 1 == NEEDED:
            self.progress.record(f"{self._skill}{TESTED_OUT}", right=True)

    def _take_up(self, skill: str) -> None:
        self._skill, self.results = skill, []

    def _begin(self) -> None:
        self._lesson, self.results = read_lesson(self._skill), []
        self._seed = self._new_seed()
        self.exercise = self._following([])

    def _new_seed(self) -> str:
        """A second go never meets a drill that was explained. A class counts its goes at each lesson from 1."""
        answers = self.progress.read().answers
        if (code := class_code(self.progress)) is None:
            self._sitting = max(self._sitting, len(answers)) + 1
            return f"test-{self._sitting}"
        met = self._dealt.union(answer.id for answer in answers)
        seeds = (f"test-{sitting}@{drill_seed(code)}" for sitting in count(1))
        return next(seed for seed in seeds if practice_id(self._lesson, seed, 1) not in met)

    def _following(self, results: list[bool]) -> Attempt | None:
        if sum(results) == NEEDED or results.count(False) > QUESTIONS - NEEDED:
            return None
        drill = practice_drill(self._lesson, self._seed, len(results) + 1)
        self._dealt.add(drill.id)
        return Attempt(replace(drill, hint="none"), self._lesson, self.progress, self._answered)

    def _title(self) -> Message:
        right = sum(self.results) + bool(self.exercise and self.exercise.result)
        values = {"number": len(self.results) + 1, "right": right, "needed": NEEDED}
        return Message("mastery.test.title", lesson=skill_title(self._skill), **values)

    def _next_skill(self) -> str | None:
        path = stations(self.progress.read())
        return next((one.listing.name for one in path[skills().index(self._skill) + 1 :] if not one.done), None)

    def _between(self) -> Scene:
        title = skill_title(self._skill)
        lesson = Action(Message("mastery.action.lesson"), main=bool(self.results), link=f"{self._skill}.ipynb")
        if sum(self.results) == NEEDED:
            following = self._next_skill()
            ways = [Action(Message("mastery.action.lessons"), main=not following, link="start.ipynb")]
            if following:
                label = Message("mastery.action.test_next", lesson=skill_title(following))
                ways.insert(0, Action(label, partial(self._take_up, following), main=True))
            note = Note(Message("mastery.test.passed", lesson=title), "right")
            return Scene(Panel(notes=(note,), actions=tuple(ways)))
        if self.results:
            note = Note(Message("mastery.test.failed", lesson=title), "hint")
            return Scene(Panel(notes=(note,), actions=(lesson, Action(Message("mastery.action.again"), self._begin))))
        names = {
            one.listing.name: Message(
                "mastery.test.done" if one.done else "mastery.test.open", number=one.number, lesson=one.listing.title
            )
            for one in stations(self.progress.read())
        }
        panel = Panel(
            prompt=Message("mastery.test.rules", needed=NEEDED, total=QUESTIONS),
            actions=(Action(Message("mastery.action.begin"), self._begin, main=True), lesson),
            fields=(Setting("lesson", Message("mastery.test.which"), names, self._skill, self._take_up),),
        )
        return Scene(panel)
