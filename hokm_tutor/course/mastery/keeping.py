"""The progress page: who is learning, and exporting, importing and resetting their record."""

from datetime import date

from hokm_tutor.course.mastery.series import button, notices, panel
from hokm_tutor.course.mastery.skills import mastery
from hokm_tutor.course.scene import Note, Scene, Session, Setting, TextField, Upload
from hokm_tutor.learner.learners import add_learner, bring_in, learners, owner_of, rename, shown_name
from hokm_tutor.learner.progress import Progress
from hokm_tutor.learner.record import Record, read_record
from hokm_tutor.learner.tab import Tab
from hokm_tutor.locales import HokmError, Message

MOST_MEGABYTES = 8  # Jupyter closes the connection on a message of 10
_TOO_LARGE = Message("mastery.file.too_large", most=MOST_MEGABYTES)
_UPLOAD = Upload(Message("mastery.action.import"), MOST_MEGABYTES * 1_000_000, _TOO_LARGE)


class ProgressPanel(Session):
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._asking: str | None = None  # "add", "rename" or "reset"
        self._offered: Record | None = None  # a file that waits for the word whose it is
        self._told: tuple[Note, ...] = ()
        self._before_reset = Record()
        self._listed: list[Progress] = []

    @property
    def _progress(self) -> Progress:
        return self._tab.progress

    def scene(self) -> Scene:
        name = shown_name(self._progress)
        if self._offered:
            return self._offer_scene(self._offered)
        if self._asking == "reset":
            return panel(prompt=_says("sure", name=name), actions=(button("cancel", main=True), button("really")))
        if self._asking:
            entry = TextField(_says(f"name_to_{self._asking}", name=name), Message("mastery.action.save_name"))
            return panel(entry=entry, actions=(button("cancel"),))
        record, self._listed = self._progress.read(), self._learners()
        scores = mastery(record.answers).values()
        mastered = sum(skill.mastered for skill in scores)
        names, chosen = (
            tuple(map(shown_name, self._listed)),
            [one.learner for one in self._listed].index(self._progress.learner),
        )
        return panel(
            form=(Setting("learner", _says("who"), names, chosen),),
            prompt=_says("summary", count=len(record.answers), mastered=mastered, skills=len(scores)),
            notes=(*notices(self._progress), *self._told),
            actions=(button("add"), button("rename"), button("reset")),
            download=Message("mastery.action.export"),
            upload=_UPLOAD,
        )

    def _learners(self) -> list[Progress]:
        everyone = {one.learner: one for one in (*learners(self._progress.home), self._progress)}
        return [everyone[number] for number in sorted(everyone)]

    def _offer_scene(self, offered: Record) -> Scene:
        here, owner = self._progress, owner_of(self._progress.home, offered)
        actions = [button("merge", name=shown_name(here))]
        if owner and owner.learner != here.learner:
            actions.insert(0, button("merge_theirs", name=shown_name(owner)))
        elif offered.name and not owner:
            # Somebody who has answers of their own is more likely another person than the same one unnamed.
            actions.insert(0 if here.read().answers or here.read().name else 1, button("merge_new", name=offered.name))
        return panel(
            prompt=_says("offer_named" if offered.name else "offer", name=offered.name, count=len(offered.answers)),
            notes=(Note(_says("nothing_lost")),),
            actions=(actions[0]._replace(main=True), *actions[1:], button("cancel")),
        )

    def press(self, name: str) -> None:
        told = None
        if name.startswith("set:"):
            told = self._switch(self._listed[int(name.rpartition(":")[2])])
        elif name == "really":
            before, kept = self._progress.read(), self._progress.reset()
            # A pupil on a server or in a browser cannot reach the kept file.
            self._asking, self._before_reset = None, before
            self._told = (Note(_says("was_reset", path=kept), "right", button("unreset")),)
            return
        elif name == "unreset":
            told = _says("imported", count=bring_in(self._progress, self._before_reset))
        elif name.startswith("merge") and self._offered:
            home, offered, into = self._progress.home, self._offered, self._progress
            if name != "merge":
                into = owner_of(home, offered) or add_learner(home, offered.name, offered.identity)
            told = _says("imported", count=bring_in(into, offered))
            self._switch(into)
        self._settle(told)
        if name in ("add", "rename", "reset"):
            self._asking = name

    def open(self, text: str | bytes) -> None:
        if len(text) > _UPLOAD.most_bytes:
            raise HokmError(_TOO_LARGE)
        self._offered = read_record(text)

    def submit(self, line: str) -> None:
        if self._asking == "add":
            self._settle(self._switch(add_learner(self._progress.home, line)))
        elif self._asking == "rename":
            rename(self._progress, line)
            self._settle(None)

    def file(self) -> tuple[str, str]:
        record = self._progress.read_whole()  # better no file than an empty one that looks like a backup
        return f"hokm-progress-{self._progress.learner}-{date.today()}.json", record.text()

    def _switch(self, progress: Progress) -> Message:
        self._tab.hand_to(progress)
        return _says("switched", name=shown_name(progress))

    def _settle(self, told: Message | None) -> None:
        self._asking = self._offered = None
        self._told = (Note(told, "right"),) if told else ()


def _says(key: str, **values: object) -> Message:
    return Message(f"mastery.keeping.{key}", **values)
