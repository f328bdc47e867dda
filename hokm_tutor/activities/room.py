"""One table, several things to do at it."""

from collections.abc import Callable

from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Action, Activity, Panel, Scene


class Room(Activity):
    """Shows the activity entered last. Leaving it returns to the one before, just as it was."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self._entered: list[Activity] = []

    @property
    def current(self) -> Activity:
        return self._entered[-1]

    @property
    def is_empty(self) -> bool:
        return not self._entered

    def enter(self, activity: Activity) -> None:
        self._entered.append(activity)

    def leave(self) -> None:
        self._entered.pop()

    def start_over(self, activity: Activity) -> None:
        self._entered = [activity]

    def show(self, scene: Callable[[], Scene]) -> None:
        """Enter a panel that keeps nothing of its own."""
        self.enter(_Aside(scene))

    def confirm(self, question: Message, yes: Action) -> None:
        """Ask before something is deleted. The safe answer has the focus."""
        no = Action(Message("mastery.action.cancel"), self.leave, main=True)
        self.show(lambda: Scene(Panel(prompt=question, actions=(no, yes))))

    def scene(self) -> Scene:
        return self.current.scene()


class _Aside(Activity):
    def __init__(self, scene: Callable[[], Scene]) -> None:
        self._scene = scene

    def scene(self) -> Scene:
        return self._scene()
