"""The two things that a pupil is asked for: the class code, and a name for the file of results."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from hokm_tutor.course.classroom.results import hand_in
from hokm_tutor.course.lessons.reading import START
from hokm_tutor.learner.class_code import class_code, join_class
from hokm_tutor.learner.learners import add_learner, learners, named, rename, shown_name
from hokm_tutor.learner.tab import JOIN, Tab
from hokm_tutor.locales import Message
from hokm_tutor.table.fields import Download, Invite, TextField
from hokm_tutor.table.scene import Action, Activity, Panel, Scene


class CodePanel(Activity):
    def __init__(self, tab: Tab, *, for_teacher: bool = False) -> None:
        self._tab, self._for_teacher = tab, for_teacher

    def scene(self) -> Scene:
        join, code = partial(join_class, self._tab.progress), class_code(self._tab.progress)
        entry = TextField(Message("classroom.code.label"), join, Message("classroom.code.join"))
        if code is None:
            return Scene(Panel(prompt=Message("classroom.code.ask"), fields=(entry,)))
        query = urlencode({JOIN: code})
        panel = Panel(
            prompt=Message("classroom.code.joined", code=code),
            actions=(
                Action(Message("classroom.code.start"), main=not self._for_teacher, link=f"{START}.ipynb?{query}"),
                Action(Message("classroom.code.leave"), partial(join, None), name="leave_class"),
            ),
            fields=(entry, Invite(query)) if self._for_teacher else (entry,),
        )
        return Scene(panel)


class HandInPanel(Activity):
    """A name is taken as the learner's own, or as another pupil's, who gets none of the answers so far."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._asking: Panel | None = None

    def scene(self) -> Scene:
        if self._asking:
            return Scene(self._asking)
        progress = self._tab.progress
        record = progress.read()
        switch = Action(
            Message("classroom.hand_in.switch"), partial(self._ask, "classroom.hand_in.ask_switch", self._switch)
        )
        if record.name:
            correct = partial(self._ask, "classroom.hand_in.ask_rename", self._rename)
            panel = Panel(
                prompt=Message("classroom.hand_in.ready", name=record.name),
                actions=(Action(Message("classroom.hand_in.rename"), correct), switch),
                fields=(Download(Message("classroom.hand_in.download")),),
            )
            return Scene(panel, save=self._file)
        key = "classroom.hand_in.ask_whose" if record.answers else "classroom.hand_in.ask"
        actions = (switch,) if record.answers or len(learners(progress.home)) > 1 else ()
        return Scene(_name_panel(Message(key, count=len(record.answers)), self._rename, actions))

    def _ask(self, key: str, submit: Callable[[str], None]) -> None:
        cancel = Action(Message("mastery.action.cancel"), self._settle)
        self._asking = _name_panel(Message(key, name=shown_name(self._tab.progress)), submit, (cancel,))

    def _rename(self, typed: str) -> None:
        rename(self._tab.progress, typed)
        self._settle()

    def _switch(self, typed: str) -> None:
        progress = self._tab.progress
        other = named(progress.home, typed) or add_learner(progress.home, typed)
        self._tab.hand_to(other)
        if code := class_code(progress):
            join_class(other, code)
        self._settle()

    def _settle(self) -> None:
        self._asking = None

    def _file(self, lang: str) -> tuple[str, str]:
        progress = self._tab.progress
        if not progress.read_whole().identity:  # it was named by an earlier release
            progress.change(lambda record: record.named(record.name))
        return hand_in(progress.read_whole(), class_code(progress))


def _name_panel(prompt: Message, submit: Callable[[str], None], actions: tuple[Action, ...]) -> Panel:
    entry = TextField(Message("classroom.hand_in.label"), submit, Message("classroom.hand_in.keep"))
    return Panel(prompt=prompt, actions=actions, fields=(entry,))
