"""The daily review: a few minutes of weak or fading skills, missed puzzles and mistakes from matches."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import chain, zip_longest

from hokm_tutor.activities.lessons.attempt import Attempt
from hokm_tutor.activities.mastery.mistake_retry import MistakeRetry
from hokm_tutor.activities.mastery.series import Exercise, Series
from hokm_tutor.activities.puzzles.solving import Solving
from hokm_tutor.course.lessons.practice import last_practised, practice_drill
from hokm_tutor.course.lessons.reading import read_lesson
from hokm_tutor.course.mastery.mistakes import rounds_to_learn_from, take_mistakes
from hokm_tutor.course.mastery.reviewing import review_kept
from hokm_tutor.course.mastery.schedule import DRILLS_A_SKILL, Item, due_now, review_queue, review_seed, without
from hokm_tutor.course.mastery.skills import skill_title
from hokm_tutor.course.puzzles.collection import find_puzzle
from hokm_tutor.learner.class_code import class_code
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.scene import Action, Note, Panel, Scene, Wait

AT_A_SITTING = {"skill": 2, "mistake": 3, "puzzle": 3}
ROUNDS_AT_A_SITTING = 3


class DailyReview(Series):
    """A sitting first searches the latest rounds, then takes turns between the things that are due."""

    def __init__(self, progress: Progress) -> None:
        super().__init__(progress)
        # The latest drill of each skill and seed, so that a skipped one does not come straight back.
        self._drawn: dict[tuple[str, str], int] = {}
        self._sit_down()

    def _sit_down(self) -> None:
        rounds = rounds_to_learn_from(self.progress.read())[:ROUNDS_AT_A_SITTING]
        self._search: Iterator[float] | None = self._searching(rounds) if rounds else None
        self._share, self._searched = 0.0, 0
        self._plan: list[Item] = []
        self._at = -1
        self.results = []
        if not rounds:
            self._begin()

    def _searching(self, rounds: list[str]) -> Iterator[float]:
        """Most rounds have been reviewed already, while a page was idle."""
        for done, name in enumerate(rounds):
            if (kept := self.progress.read().rounds.get(name)) and kept.awaits_review:
                share = 0.0
                for share in review_kept(self.progress, name, kept):
                    yield (done + share) / len(rounds)
                self._searched += share > 0  # a damaged round has no decision to look at
            self.progress.change(partial(take_mistakes, name))

    def _begin(self) -> None:
        self._search, due = None, due_now(self.progress.read(), date.today())
        rows = {kind: [item for item in due if item.kind == kind][:most] for kind, most in AT_A_SITTING.items()}
        rows["skill"] *= DRILLS_A_SKILL
        self._plan = [item for item in chain.from_iterable(zip_longest(*rows.values())) if item]
        self.exercise = self._following([])

    def _following(self, results: list[bool]) -> Exercise | None:
        while (at := self._at + 1) < len(self._plan):
            try:
                exercise, self._at = self._open(self._plan[at]), at
                return exercise
            except HokmError:
                if (gone := self._plan.pop(at)).kind != "skill":
                    self.progress.change(partial(without, gone.name))
        return None

    def _open(self, item: Item) -> Exercise:
        if item.kind == "puzzle":
            return Solving(find_puzzle(item.name), self.progress)
        if item.kind == "mistake":
            return MistakeRetry(item.name, self.progress)
        return self._new_drill(item.name)

    def _new_drill(self, skill: str) -> Attempt:
        record, lesson = self.progress.read(), read_lesson(skill)
        seed = review_seed(class_code(self.progress))
        number = max(last_practised(lesson, seed, record.answers), self._drawn.get((skill, seed), 0)) + 1
        self._drawn[skill, seed] = number
        return Attempt(practice_drill(lesson, seed, number), lesson, self.progress)

    def _search_on(self, search: Iterator[float]) -> None:
        if (share := next(search, None)) is None:
            self._begin()
        else:
            self._share = share

    def _title(self) -> Message:
        item = self._plan[self._at]
        key = "mastery.daily.puzzle" if item.kind == "puzzle" else "mastery.daily.mistake"
        about = skill_title(item.name) if item.kind == "skill" else Message(key)
        return Message("mastery.daily.title", number=self._at + 1, total=len(self._plan), about=about)

    def _between(self) -> Scene:
        if self._search:
            later = Action(Message("mastery.action.later"), self._begin)
            panel = Panel(prompt=Message("mastery.daily.searching"), actions=(later,))
            return Scene(panel, wait=Wait(partial(self._search_on, self._search), progress=self._share))
        record, today, notes = self.progress.read(), date.today(), []
        more = bool(due_now(record, today) or rounds_to_learn_from(record))
        if self.results:
            notes.append(
                Note(Message("mastery.daily.score", right=sum(self.results), total=len(self.results)), "right")
            )
        elif self._searched and not self._plan:
            notes.append(Note(Message("mastery.daily.clean", count=self._searched), "right"))
        coming = [item.due for item in review_queue(record, today) if item.due > today]
        if coming and not more:
            notes.append(Note(Message("mastery.daily.next", count=(coming[0] - today).days)))
        elif not (more or self.results):
            notes.append(Note(Message("mastery.daily.how")))
        ways = (
            *([Action(Message("mastery.action.more"), self._sit_down, main=True)] if more else []),
            Action(Message("mastery.action.lessons"), main=not more, link="start.ipynb"),
            Action(Message("mastery.action.match"), link="match.ipynb"),
        )
        prompt = "mastery.daily.more" if more else "mastery.daily.done" if self.results else "mastery.daily.nothing"
        return Scene(Panel(prompt=Message(prompt), notes=tuple(notes), actions=ways))
