"""What a page can ask for. A command reaches only what its scene offers, and does nothing otherwise."""

from typing import NamedTuple, TypeAlias

from hokm_tutor.locales import HokmError
from hokm_tutor.table.fields import Inbox, Setting, TextField, Upload
from hokm_tutor.table.scene import Choice, Scene


class Choose(NamedTuple):
    choice: Choice

    def run(self, scene: Scene) -> None:
        if not (scene.felt and scene.felt.turn):
            raise HokmError("game.round_over" if scene.felt and scene.felt.view.over else "table.not_your_turn")
        scene.felt.turn.choose(self.choice)


class Press(NamedTuple):
    name: str

    def run(self, scene: Scene) -> None:
        if (action := scene.panel.action(self.name)) and action.do:
            action.do()


class Change(NamedTuple):
    name: str
    place: int  # among the setting's options

    def run(self, scene: Scene) -> None:
        for setting in scene.panel.fields:
            if isinstance(setting, Setting) and setting.name == self.name and self.place in range(len(setting.options)):
                setting.change(list(setting.options)[self.place])


class Submit(NamedTuple):
    line: str

    def run(self, scene: Scene) -> None:
        if entry := scene.panel.field(TextField):
            entry.submit(self.line)


class Open(NamedTuple):
    content: bytes

    def run(self, scene: Scene) -> None:
        if box := scene.panel.field(Inbox) or scene.panel.field(Upload):
            box.open(self.content)


class Advance(NamedTuple):
    def run(self, scene: Scene) -> None:
        if scene.wait:
            scene.wait.step()


class Fetch:
    """Once it has run, `file` is what "Save" gives."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self.file: tuple[str, str | bytes] | None = None

    def run(self, scene: Scene) -> None:
        self.file = scene.save(self._lang) if scene.save else None


Command: TypeAlias = Choose | Press | Change | Submit | Open | Advance | Fetch
