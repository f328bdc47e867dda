"""The master deals on the puzzle page: a grade, its row of deals, and the place to come back to after a reload."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hokm_tutor.activities.puzzles.master_play import MasterPlay
from hokm_tutor.course.masters.deal import GRADES
from hokm_tutor.course.masters.files import master_deal, master_grades
from hokm_tutor.course.mastery.skills import MASTER
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message
from hokm_tutor.table.fields import Setting
from hokm_tutor.table.scene import Action, Activity, Scene, Stop

_PLACE = "master"  # the setting that holds an unfinished deal's code, and then the place in it


class MasterPage(Activity):
    def __init__(self, progress: Progress, code: str | None, grade: int | None, moved: Callable[[], object]) -> None:
        self._progress, self._moved = progress, moved
        self._kept = progress.setting(_PLACE) or ""
        unfinished, *place = self._kept.split() or [""]
        if (
            unfinished in master_grades()
            and code in (None, unfinished)
            and grade in (None, master_grades()[unfinished])
        ):
            self._open(unfinished, place)
        else:
            self._open(code or self._due(grade or self._latest_grade()))

    def scene(self) -> Scene:
        deal, scene = self.play.deal, self.play.scene()
        if self.play.is_aside:
            return scene
        if self.play.finished:
            again = Action(Message("table.action.restart"), partial(self._open, deal.code))
            another = Action(Message("masters.action.another"), self._next, main=not self.play.has_more_to_teach)
            scene = scene.framed(actions=[another, again])
        grades = Setting("grade", Message("masters.grade"), {one: one for one in GRADES}, deal.grade, self._change)
        scene = scene.framed(title=Message("masters.title", code=deal.code, grade=deal.grade), fields=[grades])
        return replace(scene, panel=replace(scene.panel, stops=self._stops()))

    def _open(self, code: str, place: list[str] | None = None) -> None:
        self.play = MasterPlay(master_deal(code), self._progress, self._keep)
        self.play.resume(place or [])
        self._results = self._read_results()
        self._keep()

    def _keep(self) -> None:
        if self.play.finished:
            self._results = self._read_results()
        place = "" if self.play.finished else " ".join([self.play.deal.code, *self.play.place])
        if place != self._kept:
            self._progress.remember(_PLACE, place)
            self._kept = place
            self._moved()

    def _read_results(self) -> dict[str, bool]:
        """Each deal that was tried, the latest last, and whether it was ever solved."""
        results: dict[str, bool] = {}
        for name, right, _ in self._progress.tries():
            if name.startswith(MASTER) and (code := name.removeprefix(MASTER)) in master_grades():
                results[code] = results.pop(code, False) or right
        return results

    def _latest_grade(self) -> int:
        return next((master_grades()[code] for code in reversed(self._read_results())), GRADES[0])

    def _due(self, grade: int, *, onward: bool = True) -> str:
        """The grade's first untried deal, or else its oldest miss. Once all are solved, the next grade's."""
        results, row = self._read_results(), _row(grade)
        left = [code for code in row if code not in results] + [code for code in results if code in row]
        if due := next((code for code in left if not results.get(code)), None):
            return due
        return self._due(grade + 1) if onward and grade < GRADES[-1] else left[0]

    def _next(self) -> None:
        self._open(self._due(self.play.deal.grade))

    def _change(self, grade: int) -> None:
        self._open(self._due(grade, onward=False))

    def _stops(self) -> tuple[Stop, ...]:
        stops = []
        for number, code in enumerate(_row(self.play.deal.grade), 1):
            solved, is_current = self._results.get(code, False), code == self.play.deal.code
            label = Message("masters.stop.solved" if solved else "masters.stop.open", number=number)
            # A stray click must not throw away the deal in hand.
            do = (lambda: None) if is_current else partial(self._open, code)
            stops.append(Stop(Action(label, do, name=f"go:{number - 1}"), solved, is_current))
        return tuple(stops)


def _row(grade: int) -> list[str]:
    return [code for code, its_grade in master_grades().items() if its_grade == grade]
