"""The two things that a pupil is asked for: the class code, and a name for the file of results."""

from urllib.parse import urlencode

from hokm_tutor.course.classroom.results import hand_in
from hokm_tutor.course.lessons.reading import START
from hokm_tutor.course.mastery.series import button, notices, panel
from hokm_tutor.course.scene import Action, Scene, Session, TextField
from hokm_tutor.learner.class_code import class_code, join_class
from hokm_tutor.learner.learners import add_learner, learners, named, rename, shown_name
from hokm_tutor.learner.tab import JOIN, Tab
from hokm_tutor.locales import Message


class CodePanel(Session):
    def __init__(self, tab: Tab, *, for_teacher: bool = False) -> None:
        self._tab, self._for_teacher = tab, for_teacher

    def scene(self) -> Scene:
        entry, progress = TextField(Message("classroom.code.label"), Message("classroom.code.join")), self._tab.progress
        if (code := class_code(progress)) is None:
            return panel(prompt=Message("classroom.code.ask"), notes=notices(progress), entry=entry)
        query = urlencode({JOIN: code})
        start = Action("start", Message("classroom.code.start"), not self._for_teacher, link=f"{START}.ipynb?{query}")
        return panel(
            prompt=Message("classroom.code.joined", code=code),
            notes=notices(progress),
            entry=entry,
            actions=(start, Action("leave_class", Message("classroom.code.leave"))),
            invite=query if self._for_teacher else None,
        )

    def submit(self, line: str) -> None:
        join_class(self._tab.progress, line)

    def press(self, name: str) -> None:
        join_class(self._tab.progress, None)


class HandInPanel(Session):
    """A name is taken as the learner's own, or as another pupil's, who gets none of the answers so far."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._asking: str | None = None  # "rename" or "switch"

    def scene(self) -> Scene:
        progress = self._tab.progress
        record, notes, switch = progress.read(), notices(progress), Action("switch", _says("switch"))
        entry = TextField(_says("label"), _says("keep"))
        if self._asking:
            prompt = _says(f"ask_{self._asking}", name=shown_name(progress))
            return panel(prompt=prompt, notes=notes, entry=entry, actions=(button("cancel"),))
        if record.name:
            actions, ready = (Action("rename", _says("rename")), switch), _says("ready", name=record.name)
            return panel(prompt=ready, notes=notes, actions=actions, download=_says("download"))
        prompt = _says("ask_whose", count=len(record.answers)) if record.answers else _says("ask")
        shared = record.answers or len(learners(progress.home)) > 1
        return panel(prompt=prompt, notes=notes, entry=entry, actions=(switch,) if shared else ())

    def submit(self, line: str) -> None:
        progress = self._tab.progress
        if self._asking == "switch":
            other = named(progress.home, line) or add_learner(progress.home, line)
            self._tab.hand_to(other)
            if code := class_code(progress):
                join_class(other, code)
        else:
            rename(progress, line)
        self._asking = None

    def press(self, name: str) -> None:
        self._asking = None if name == "cancel" else name

    def file(self) -> tuple[str, str]:
        progress = self._tab.progress
        if not progress.read_whole().identity:  # it was named by an earlier release
            progress.change(lambda record: record.named(record.name))
        return hand_in(progress.read_whole(), class_code(progress))


def _says(key: str, /, **values: object) -> Message:
    return Message(f"classroom.hand_in.{key}", **values)
