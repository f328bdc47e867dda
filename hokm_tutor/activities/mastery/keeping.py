"""The progress page: who is learning, and exporting, importing and resetting their record."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

from hokm_tutor.course.coding.registry import tasks
from hokm_tutor.course.coding.standing import coding_mastery
from hokm_tutor.course.mastery.skills import mastery
from hokm_tutor.learner.learners import add_learner, bring_in, learners, owner_of, rename, shown_name
from hokm_tutor.learner.live.gathering import Visit
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Record, read_record
from hokm_tutor.learner.record_file import MOST_BYTES
from hokm_tutor.learner.tab import Tab
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.fields import Download, Setting, TextField, Upload
from hokm_tutor.table.scene import Action, Activity, Note, Panel, Scene

MOST_FROM_A_PUPIL = 8_000_000  # bytes, in a live class, where everybody waits while a file is read


class ProgressPanel(Activity):
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._in_class = isinstance(tab, Visit)  # where the device says who is learning
        self._most_bytes = MOST_FROM_A_PUPIL if isinstance(tab, Visit) and not tab.is_teacher else MOST_BYTES
        self._too_large = Message("mastery.file.too_large", most=self._most_bytes // 10**6)
        self._asking: Panel | None = None  # for a name, for whose a file is, or whether to reset
        self._named: dict[int, Progress] = {}  # kept, so that a name does not cost a parse each time
        self._told: tuple[Note, ...] = ()
        self._cancel = Action(Message("mastery.action.cancel"), self._settle)

    def scene(self) -> Scene:
        if self._asking:
            return Scene(self._asking)
        record = self._tab.progress.read()
        scores = mastery(record.answers).values()
        mastered = sum(skill.mastered for skill in scores)
        counts = {"rounds": len(record.rounds), "count": len(record.answers), "skills": len(scores)}
        panel = Panel(
            prompt=Message("mastery.keeping.summary", mastered=mastered, **counts),
            notes=(*self._told, *_coding_note(record)),
        )
        files = (
            Download(Message("mastery.action.export")),
            Upload(self._offer, Message("mastery.action.import"), self._most_bytes, self._too_large),
        )
        scene = Scene(panel, save=self._export)
        return (scene if self._in_class else self._with_learners(scene)).framed(fields=files)

    def _with_learners(self, scene: Scene) -> Scene:
        progress = self._tab.progress
        everyone = {one.learner: one for one in (*learners(progress.home), progress)}
        self._named = everyone | self._named
        names = {number: shown_name(self._named[number]) for number in sorted(everyone)}
        who = Setting(
            "learner", Message("mastery.keeping.who"), names, progress.learner, lambda at: self._switch(everyone[at])
        )
        add = partial(self._ask_name, "mastery.keeping.name_to_add", self._add)
        change_name = partial(self._ask_name, "mastery.keeping.name_to_rename", self._rename)
        actions = (
            Action(Message("mastery.action.add"), add),
            Action(Message("mastery.action.rename"), change_name),
            Action(Message("mastery.action.reset"), self._ask_to_reset),
        )
        return scene.framed(actions=actions, fields=[who])

    def _ask_name(self, key: str, submit: Callable[[str], None]) -> None:
        entry = TextField(
            Message(key, name=shown_name(self._tab.progress)), submit, Message("mastery.action.save_name")
        )
        self._asking = Panel(actions=(self._cancel,), fields=(entry,))

    def _add(self, typed: str) -> None:
        self._switch(add_learner(self._tab.progress.home, typed))

    def _rename(self, typed: str) -> None:
        rename(self._tab.progress, typed)
        self._settle()

    def _switch(self, progress: Progress) -> None:
        self._tab.hand_to(progress)
        self._settle(Message("mastery.keeping.switched", name=shown_name(progress)))

    def _ask_to_reset(self) -> None:
        actions = replace(self._cancel, main=True), Action(Message("mastery.action.really"), self._reset)
        self._asking = Panel(
            prompt=Message("mastery.keeping.sure", name=shown_name(self._tab.progress)), actions=actions
        )

    def _reset(self) -> None:
        progress = self._tab.progress
        before, kept = progress.read(), progress.reset()
        # A pupil on a server or in a browser cannot reach the kept file.
        undo = Action(Message("mastery.action.unreset"), partial(self._import, before, progress))
        self._settle(Message("mastery.keeping.was_reset", path=kept), undo)

    def _offer(self, content: bytes) -> None:
        if len(content) > self._most_bytes:
            raise HokmError(self._too_large)
        offered, here = read_record(content), self._tab.progress
        owner, name = here if self._in_class else owner_of(here.home, offered), offered.name
        actions = [Action(Message("mastery.action.merge", name=shown_name(here)), partial(self._import, offered, here))]
        if owner and owner.learner != here.learner:
            label = Message("mastery.action.merge_theirs", name=shown_name(owner))
            actions.insert(0, Action(label, partial(self._import, offered, owner)))
        elif name and not owner:
            new = Action(Message("mastery.action.merge_new", name=name), partial(self._import, offered, None))
            # Somebody who has answers of their own is more likely another person than the same one unnamed.
            actions.insert(0 if here.read().answers or here.read().rounds or here.read().name else 1, new)
        key = "mastery.keeping.offer_named" if name else "mastery.keeping.offer"
        self._asking = Panel(
            prompt=Message(key, name=name, count=len(offered.answers), rounds=len(offered.rounds)),
            notes=(Note(Message("mastery.keeping.nothing_lost")),),
            actions=(replace(actions[0], main=True), *actions[1:], self._cancel),
        )

    def _import(self, record: Record, into: Progress | None) -> None:
        """With no learner to take it, the record becomes a new one."""
        into = into or add_learner(self._tab.progress.home, record.name, record.identity)
        answers, rounds = bring_in(into, record)
        self._tab.hand_to(into)
        self._settle(Message("mastery.keeping.imported", count=answers, rounds=rounds))

    def _export(self, lang: str) -> tuple[str, str]:
        progress = self._tab.progress
        record = progress.read_whole()  # better no file than an empty one that looks like a backup
        return f"hokm-progress-{progress.learner}-{date.today()}.json", record.text()

    def _settle(self, told: Message | None = None, action: Action | None = None) -> None:
        self._asking, self._told = None, (Note(told, "right", action),) if told else ()


def _coding_note(record: Record) -> list[Note]:
    if not (begun := coding_mastery(record.answers).values()):
        return []
    return [Note(Message("checking.standing", passed=sum(skill.right for skill in begun), exercises=len(tasks())))]
