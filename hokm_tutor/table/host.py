"""Keeps one activity for a screen: it takes a command, and gives the scene."""

from collections.abc import Callable
from dataclasses import replace

from hokm_tutor.learner.tab import Tab
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.table.commands import Advance, Choose, Command
from hokm_tutor.table.scene import Activity, Note, Scene


class Host:
    def __init__(self, activity: Activity, tab: Tab) -> None:
        self.activity, self.tab = activity, tab
        self.listeners: list[Callable[[], None]] = []  # each is called after every command
        self.serial = 0  # counts the commands
        self.refusal: Scene | None = None  # shown until the next command
        self._last_press = 0
        self._scene: Scene | None = None
        self._notices: dict[Note, None] = {}

    def scene(self) -> Scene:
        self._scene = self._scene or self._drawn()
        return self.refusal or self._scene

    def take(self, command: Command, *, seen: int | None = None) -> None:
        """`seen` is the serial of the scene on the sender's screen. A command about one that has passed is dropped."""
        # A button pressed while bots play stays good.
        if seen is not None and seen < (self.serial if isinstance(command, Choose | Advance) else self._last_press):
            return
        self.serial, self.refusal = self.serial + 1, None
        before = self.scene()
        if not isinstance(command, Advance):  # a notice outlasts the bots' moves
            self._last_press, self._notices = self.serial, {}
        try:
            command.run(before)
            self._scene = self._drawn()
        except HokmError as error:
            self.refusal = _refusing(before, command, error.message)
        except Exception as error:
            # Jupyter would send a callback's error to a log that no learner sees.
            self.refusal = _refusing(before, command, Message("table.failed", cause=quote(repr(error))))
            raise
        finally:
            self._tell()

    def idle(self) -> bool:
        """A step of the scene's idle work, and whether more is left. It is no command, so it makes no click stale."""
        work = self.scene().idle
        return work is not None and work()

    def refresh(self) -> None:
        """Something other than a command may have changed the scene. A refusal stays if it has not."""
        before, self._scene = self._scene, self._drawn()
        if self._scene != before:
            self.refusal = None
        self._tell()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()

    def _drawn(self) -> Scene:
        scene = self.activity.scene()
        self._notices |= dict.fromkeys(Note(notice, "wrong") for notice in self.tab.progress.notices())
        return scene.framed(first_notes=self._notices)


def _refusing(scene: Scene, command: Command, why: Message) -> Scene:
    wait = None if isinstance(command, Advance) else scene.wait  # or the page would ask again for ever
    return replace(scene, panel=replace(scene.panel, notes=(Note(why, "wrong"),)), wait=wait)
