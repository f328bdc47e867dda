"""A mistake from one of the learner's matches, set again."""

from hokm_tutor.course.judging import Verdict
from hokm_tutor.course.mastery.mistakes import Mistake
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Action, Activity, Choice, Felt, Look, Note, Panel, Scene, Tone, Turn


class MistakeRetry(Activity):
    def __init__(self, name: str, progress: Progress) -> None:
        self._name, self._progress = name, progress
        self._mistake = Mistake(progress.read().mistakes.get(name, ""))
        self._verdict: Verdict | None = None
        self.result: bool | None = None  # of the first try

    @property
    def finished(self) -> bool:
        return self._verdict is not None and self._verdict.right

    def scene(self) -> Scene:
        mistake, verdict, turn = self._mistake, self._verdict, None if self.finished else Turn(self._choose)
        you = (mistake.view.seat,)
        if verdict is None:
            # The learner watched the earlier tricks then, and cannot now.
            look = Look("open" if mistake.view.finished_tricks else "closed", guided=True)
            return Scene(Panel(notes=(Note(Message("mastery.mistake.intro")),)), Felt(mistake.view, turn, look, you))
        assert verdict.why
        then = Message("mastery.mistake.then", move=mistake.made)
        panel = Panel(
            notes=(Note(verdict.why, verdict.tone), Note(mistake.advice.message), Note(then)),
            actions=(Action(Message("table.action.restart"), self._restart),) if self.finished else (),
        )
        marks: dict[Choice, Tone] = {mistake.advice.move: "hint", verdict.choice: verdict.tone}
        felt = Felt(mistake.view, turn, Look(guided=True), you, marks=marks)
        return Scene(panel, felt)

    def _choose(self, choice: Choice) -> None:
        self._verdict = self._mistake.judge(choice)
        if self.result is None:
            self.result = self.finished
            self._progress.record(self._name, right=self.result, topic=self._mistake.topic)

    def _restart(self) -> None:
        self._verdict = None
