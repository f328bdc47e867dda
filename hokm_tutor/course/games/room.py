"""One table, several things to do at it."""

from dataclasses import replace

from hokm_tutor.course.scene import Choice, Note, Scene, Session
from hokm_tutor.game.match import Match
from hokm_tutor.game.round import Round
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message


class Room(Session):
    """Shows the session entered last. Pressing "leave" returns to the one before, just as it was."""

    def __init__(self, progress: Progress) -> None:
        self.progress = progress
        self._entered: list[Session] = []
        self._notices: tuple[Note, ...] = ()

    def enter(self, session: Session) -> None:
        self._entered.append(session)

    def start_over(self, session: Session) -> None:
        self._entered = [session]

    def tell(self, trouble: Message) -> None:
        self._notices += (Note(trouble, "wrong"),)

    def scene(self) -> Scene:
        scene = self._entered[-1].scene()
        # A notice outlasts the bots' moves, until the learner does something.
        self._notices = tuple(
            dict.fromkeys([*self._notices, *(Note(text, "wrong") for text in self.progress.notices())])
        )
        return replace(scene, notes=(*self._notices, *scene.notes))

    def choose(self, choice: Choice) -> None:
        self._notices = ()
        self._entered[-1].choose(choice)

    def press(self, name: str) -> None:
        self._notices = ()
        if name == "leave":
            self._entered.pop()
        else:
            self._entered[-1].press(name)

    def step(self) -> None:
        self._entered[-1].step()

    def game(self) -> Round | Match | None:
        return self._entered[-1].game()

    def file(self) -> tuple[str, str] | None:
        return self._entered[-1].file()

    def open(self, text: str | bytes) -> None:
        self._entered[-1].open(text)

    def submit(self, line: str) -> None:
        self._entered[-1].submit(line)
