"""The two things that a pupil is asked for: the class code, and a name for the file of results."""

from urllib.parse import urlencode

from hokm_tutor.course.classroom.class_code import class_code, join_class
from hokm_tutor.course.classroom.results import hand_in
from hokm_tutor.course.lessons.reading import START
from hokm_tutor.course.mastery.learners import rename
from hokm_tutor.course.mastery.series import notices, panel
from hokm_tutor.course.progress import Progress
from hokm_tutor.course.scene import Action, Scene, Session, TextField
from hokm_tutor.locales import Message


class CodePanel(Session):
    def __init__(self, progress: Progress, *, for_teacher: bool = False) -> None:
        self._progress, self._for_teacher = progress, for_teacher

    def scene(self) -> Scene:
        code, actions = class_code(self._progress), []
        if code:
            label = Message("classroom.code.link" if self._for_teacher else "classroom.code.start")
            actions.append(Action("start", label, main=True, link=f"{START}.ipynb?{urlencode({'class': code})}"))
            actions.append(Action("leave_class", Message("classroom.code.leave")))
        return panel(
            prompt=Message("classroom.code.joined", code=code) if code else Message("classroom.code.ask"),
            notes=notices(self._progress),
            actions=tuple(actions),
            entry=TextField(Message("classroom.code.label"), Message("classroom.code.join")),
        )

    def submit(self, line: str) -> None:
        join_class(self._progress, line)

    def press(self, name: str) -> None:
        join_class(self._progress, None)


class HandInPanel(Session):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def scene(self) -> Scene:
        name = self._progress.read().name
        return panel(
            prompt=Message("classroom.hand_in.ready", name=name) if name else Message("classroom.hand_in.ask"),
            notes=notices(self._progress),
            entry=TextField(Message("classroom.hand_in.label"), Message("classroom.hand_in.keep")),
            download=Message("classroom.hand_in.download") if name else None,
        )

    def submit(self, line: str) -> None:
        rename(self._progress, line)

    def press(self, name: str) -> None:
        """Its only buttons belong to the field and the download."""

    def file(self) -> tuple[str, str]:
        return hand_in(self._progress.read())
