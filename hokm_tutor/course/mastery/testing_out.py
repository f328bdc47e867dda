"""Testing out of a lesson: a few fresh drills, with no hints, in which only first tries count."""

from dataclasses import replace
from itertools import count

from hokm_tutor.course.lessons.practice import practice_drill, practice_id
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.mastery.path import next_station, stations
from hokm_tutor.course.mastery.series import DrillTable, Series, button, panel
from hokm_tutor.course.mastery.skills import TESTED_OUT, skill_title, skills
from hokm_tutor.course.scene import Choice, Note, Scene, Setting
from hokm_tutor.learner.class_code import class_code, drill_seed
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message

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

    def choose(self, choice: Choice) -> None:
        first_try = self.exercise is not None and self.exercise.result is None
        super().choose(choice)
        # The pass is kept with the answer that earns it, since the page may be closed before the next click.
        if first_try and self.exercise and self.exercise.result and sum(self.results) + 1 == NEEDED:
            self.progress.record(f"{self._skill}{TESTED_OUT}", right=True)

    def press(self, name: str) -> None:
        if self.exercise:
            super().press(name)
            return
        self.results = []
        if name.startswith("set:"):
            self._skill = skills()[int(name.rpartition(":")[2])]
        elif name == "test_next":
            self._skill = self._next_skill() or self._skill
        else:
            self._lesson = read_lesson(self._skill)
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

    def _following(self, results: list[bool]) -> DrillTable | None:
        if sum(results) == NEEDED or results.count(False) > QUESTIONS - NEEDED:
            return None
        drill = practice_drill(self._lesson, self._seed, len(results) + 1)
        self._dealt.add(drill.id)
        return DrillTable(replace(drill, hint="none"), self._lesson, self.progress)

    def _title(self) -> Message:
        right = sum(self.results) + bool(self.exercise and self.exercise.result)
        values = {"number": len(self.results) + 1, "right": right, "needed": NEEDED}
        return Message("mastery.test.title", lesson=skill_title(self._skill), **values)

    def _next_skill(self) -> str | None:
        path = stations(self.progress.read())
        return next((one.listing.name for one in path[skills().index(self._skill) + 1 :] if not one.done), None)

    def _between(self) -> Scene:
        title, page = skill_title(self._skill), f"{self._skill}.ipynb"
        if sum(self.results) == NEEDED:
            following = self._next_skill()
            ways = [button("test_next", main=True, lesson=skill_title(following))] if following else []
            note = Note(Message("mastery.test.passed", lesson=title), "right")
            return panel(notes=(note,), actions=(*ways, button("lessons", main=not ways, link="start.ipynb")))
        if self.results:
            note = Note(Message("mastery.test.failed", lesson=title), "hint")
            return panel(notes=(note,), actions=(button("lesson", main=True, link=page), button("again")))
        path = stations(self.progress.read())
        names = tuple(
            Message(f"mastery.test.{'done' if one.done else 'open'}", number=one.number, lesson=one.listing.title)
            for one in path
        )
        return panel(
            form=(Setting("lesson", Message("mastery.test.which"), names, skills().index(self._skill)),),
            prompt=Message("mastery.test.rules", needed=NEEDED, total=QUESTIONS),
            actions=(button("begin", main=True), button("lesson", link=page)),
        )
