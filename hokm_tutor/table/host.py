"""Keeps one activity for any number of screens: it takes a seat's command, and gives a seat's scene."""

from collections.abc import Callable
from dataclasses import replace

from hokm_tutor.learner.tab import Tab
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.table.commands import Advance, Choose, Command
from hokm_tutor.table.scene import Activity, Note, Scene


class Host:
    """Where a seat is asked for, `None` is a screen that everybody shares."""

    def __init__(self, activity: Activity, tab: Tab) -> None:
        self.activity, self.tab = activity, tab
        self.listeners: list[Callable[[], None]] = []  # each is called after every command
        self.serial = 0  # counts the commands
        self.refusals: dict[int | None, Scene] = {}  # shown to the seat that was refused, until the next command
        self._last_press = 0
        self._scenes: dict[int | None, Scene] = {}
        self._notices: dict[Note, None] = {}

    def scene(self, seat: int | None = None) -> Scene:
        if seat not in self._scenes:
            self._scenes[seat] = self._drawn(seat)
        return self.refusals.get(seat) or self._scenes[seat]

    def take(self, command: Command, seat: int | None = None, *, seen: int | None = None) -> None:
        """`seen` is the serial of the scene on the sender's screen. A command about one that has passed is dropped."""
        # A button pressed while bots play stays good.
        if seen is not None and seen < (self.serial if isinstance(command, Choose | Advance) else self._last_press):
            return
        self.serial, self.refusals = self.serial + 1, {}
        before = self.scene(seat)
        if not isinstance(command, Advance):  # a notice outlasts the bots' moves
            self._last_press, self._notices = self.serial, {}
        try:
            command.run(before)
            self._scenes = {seat: self._drawn(seat)}
        except HokmError as error:
            self.refusals = {seat: _refusing(before, command, error.message)}
        except Exception as error:
            # Jupyter would send a callback's error to a log that no learner sees.
            self.refusals = {seat: _refusing(before, command, Message("table.failed", cause=quote(repr(error))))}
            raise
        finally:
            self._tell()

    def refresh(self) -> None:
        """Something other than a command may have changed the scene. A refusal stays if it has not."""
        before, self._scenes = self._scenes, {}
        self.refusals = {seat: shown for seat, shown in self.refusals.items() if self._drawn(seat) == before.get(seat)}
        self._tell()

    def _tell(self) -> None:
        for listener in self.listeners:
            listener()

    def _drawn(self, seat: int | None) -> Scene:
        scene = self.activity.scene() if seat is None else self.activity.scene_for(seat)
        self._notices |= dict.fromkeys(Note(notice, "wrong") for notice in self.tab.progress.notices())
        return scene.framed(first_notes=self._notices)


def _refusing(scene: Scene, command: Command, why: Message) -> Scene:
    wait = None if isinstance(command, Advance) else scene.wait  # or the page would ask again for ever
    return replace(scene, panel=replace(scene.panel, notes=(Note(why, "wrong"),)), wait=wait)
