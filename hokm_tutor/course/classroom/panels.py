"""The two things that a pupil is asked for: the class code, and a name for the file of results."""

from urllib.parse import urlencode

from hokm_tutor.course.classroom.results import hand_in
from hokm_tutor.course.lessons.reading import START
from hokm_tutor.course.mastery.series import button, notices, panel
from hokm_tutor.course.scene import Action, Scene, Session, TextField
from hokm_tutor.learner.class_code import class_code, join_class
from hokm_tutor.learner.learners import add_learner, named, rename
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message


class CodePanel(Session):
    def __init__(self, progress: Progress, *, for_teacher: bool = False) -> None:
        self._progress, self._for_teacher = progress, for_teacher

    def scene(self) -> Scene:
        entry = TextField(Message("classroom.code.label"), Message("classroom.code.join"))
        if (code := class_code(self._progress)) is None:
            return panel(prompt=Message("classroom.code.ask"), notes=notices(self._progress), entry=entry)
        query = urlencode({"class": code})
        start = Action("start", Message("classroom.code.start"), not self._for_teacher, link=f"{START}.ipynb?{query}")
        return panel(
            prompt=Message("classroom.code.joined", code=code),
            notes=notices(self._progress),
            entry=entry,
            actions=(start, Action("leave_class", Message("classroom.code.leave"))),
            invite=query if self._for_teacher else None,
        )

    def submit(self, line: str) -> None:
        self._join(line)

    def press(self, name: str) -> None:
        self._join(None)

    def _join(self, typed: str | None) -> None:
        self._progress = Progress(self._progress.home)  # the panel below may have changed the learner
        join_class(self._progress, typed)


class HandInPanel(Session):
    """Once there is a name, a new one is taken only as a correction or as another pupil's, who starts afresh."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._asking: str | None = None  # "rename" or "switch"

    def scene(self) -> Scene:
        name, notes = self._progress.read().name, notices(self._progress)
        if name and not self._asking:
            actions = tuple(Action(choice, _says(choice)) for choice in ("rename", "switch"))
            return panel(prompt=_says("ready", name=name), notes=notes, actions=actions, download=_says("download"))
        return panel(
            prompt=_says(f"ask_{self._asking}", name=name) if self._asking else _says("ask"),
            notes=notes,
            entry=TextField(_says("label"), _says("keep")),
            actions=(button("cancel"),) if self._asking else (),
        )

    def submit(self, line: str) -> None:
        if self._asking == "switch":
            home, code = self._progress.home, class_code(self._progress)
            self._progress = named(home, line) or add_learner(home, line)
            self._progress.make_current()
            if code:
                join_class(self._progress, code)
        else:
            rename(self._progress, line)
        self._asking = None

    def press(self, name: str) -> None:
        self._asking = None if name == "cancel" else name

    def file(self) -> tuple[str, str]:
        return hand_in(self._progress.read())


def _says(key: str, /, **values: object) -> Message:
    return Message(f"classroom.hand_in.{key}", **values)
