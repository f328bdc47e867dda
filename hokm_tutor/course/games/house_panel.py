"""The "my table" panel."""

from collections.abc import Callable

from hokm_tutor.course.games.my_table import MyTable
from hokm_tutor.course.mastery.series import panel
from hokm_tutor.course.scene import Action, Note, Scene, Session
from hokm_tutor.game.round import Round
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message


class HousePanel(Session):
    """Each change is remembered at once. Any other button goes to `leave`."""

    def __init__(
        self, progress: Progress, actions: tuple[Action, ...], notes: tuple[Note, ...], *, leave: Callable[[str], None]
    ) -> None:
        self._progress, self._actions, self._notes, self._leave = progress, actions, notes, leave
        self._table = MyTable.recall(progress)

    def scene(self) -> Scene:
        return Scene(
            view=Round.deal(self._table.rules, seed=0).view(0),
            felt=False,
            counting="off",
            title=Message("house.title"),
            form=self._table.form(),
            notes=(Note(Message("house.remembered")), *self._notes),
            actions=self._actions,
        )

    def press(self, name: str) -> None:
        if not name.startswith("set:"):
            self._leave(name)
            return
        _, setting, option = name.split(":")
        self._table = self._table.changed(setting, int(option))
        self._table.remember(self._progress)


class Confirmation(Session):
    """Asks before something is deleted. The safe answer has the focus."""

    def __init__(self, question: Message, yes: Message, then: Callable[[], None]) -> None:
        self._question, self._yes, self._then = question, yes, then

    def scene(self) -> Scene:
        no = Action("leave", Message("mastery.action.cancel"), main=True)
        return panel(prompt=self._question, actions=(no, Action("really", self._yes)))

    def press(self, name: str) -> None:
        self._then()
