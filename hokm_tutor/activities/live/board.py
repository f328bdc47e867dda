"""The host's board: who has come and who is knocking, and what the teacher can do about each.

Each action is bound to its own pupil or knock and named after it, so a late press never reaches another.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hokm_tutor.course.classroom.markbook import Markbook, why_stuck
from hokm_tutor.course.classroom.poll import Poll
from hokm_tutor.course.classroom.work import Headway, SetWork
from hokm_tutor.learner.live.gathering import Gathering
from hokm_tutor.learner.live.roster import Knock
from hokm_tutor.locales import Message
from hokm_tutor.table.fields import TextField
from hokm_tutor.table.scene import Action, Note, Panel

_QUIET_MINUTES = 5


class Presence(NamedTuple):
    number: int
    name: str
    page: str | None  # none for somebody who is away
    stuck: Message | None
    quiet: Message | None
    manage: Action


class Knocking(NamedTuple):
    mark: int
    name: str
    doubt: Message | None  # why it needs a look, and is not let in with all the others
    actions: tuple[Action, ...]


class WorkColumn(NamedTuple):
    title: object
    headway: dict[int, Headway] | None  # by pupil; none if its lesson cannot be read
    take_back: Action


class Board:
    """One for each open page. `dialog` is what it is asking the teacher about a pupil."""

    def __init__(self, gathering: Gathering) -> None:
        self.gathering, self._roster, self.markbook = gathering, gathering.roster, gathering.part(Markbook)
        self._about: tuple[int, Callable[[int], Panel]] | None = None

    def people(self) -> list[Presence]:
        """In the order in which they first came, so that nobody moves when another arrives or gets stuck."""
        gathering, now, found = self.gathering, self.gathering.clock(), []
        latest = {visit.number: visit for visit in sorted(gathering.visits, key=lambda visit: visit.last_active)}
        for number, name in self._roster.names.items():
            visit, marks = latest.get(number), self.markbook.marks.get(number)
            stuck = why_stuck(marks.answers, visit.last_active, now) if visit and marks else None
            minutes = int(now - visit.last_active) // 60 if visit else 0
            quiet = Message("board.people.quiet", count=minutes) if minutes >= _QUIET_MINUTES else None
            ask = partial(self._ask, number, self._rename_or_remove)
            manage = Action(Message("board.pupil.manage"), ask, name=f"pupil:{number}")
            found.append(Presence(number, name, visit.page if visit else None, stuck, quiet, manage))
        return found

    def door(self) -> tuple[Action, ...]:
        is_open = self._roster.is_open
        label = Message("board.door.close" if is_open else "board.door.open")
        return (
            Action(label, partial(self._do, self._roster.set_door, not is_open)),
            Action(Message("board.door.new_word"), partial(self._do, self._roster.change_word)),
        )

    def knocks(self) -> list[Knocking]:
        found = []
        for device, knock in self._roster.knocks.items():
            which, one = f"{knock.pupil}:{knock.mark}", {device: knock}
            actions = (
                Action(Message("board.knock.let_in"), partial(self._answer, one, True), name=f"let_in:{which}"),
                Action(Message("board.knock.turn_away"), partial(self._answer, one, False), name=f"turn_away:{which}"),
            )
            found.append(Knocking(knock.mark, self._roster.names[knock.pupil], self._doubt(knock), actions))
        return found

    def let_all_in(self) -> Action | None:
        """Just those that are on show now, and raise no doubt."""
        plain = {device: knock for device, knock in self._roster.knocks.items() if not self._doubt(knock)}
        label, marks = Message("board.knock.all", count=len(plain)), ",".join(str(one.mark) for one in plain.values())
        return Action(label, partial(self._answer, plain, True), name=f"all:{marks}") if len(plain) > 1 else None

    def question(self) -> Note | None:
        """A question covers every pupil's page, so it can be ended here too."""
        poll = self.gathering.part(Poll)
        return (
            Note(Message("board.ask.open"), "hint", Action(Message("board.ask.end"), poll.end))
            if poll.problem
            else None
        )

    def work(self) -> list[WorkColumn]:
        set_work, columns = self.gathering.part(SetWork), []
        for name, work in set_work.all.items():
            ids = work.ids()
            headway = {number: work.headway(ids, marks.answered) for number, marks in self.markbook.marks.items()}
            take_back = Action(Message("board.work.take_back"), partial(set_work.take_back, name), name=f"work:{name}")
            columns.append(WorkColumn(work.title, headway if ids else None, take_back))
        return columns

    def dialog(self) -> Panel | None:
        number, panel = self._about or (None, None)
        return panel(number) if panel and number in self._roster.names else None

    def _rename_or_remove(self, number: int) -> Panel:
        name = self._roster.names[number]
        remove = Action(Message("board.pupil.remove"), partial(self._ask, number, self._sure), name=f"remove:{number}")
        return Panel(
            title=Message("board.pupil.title", name=name),
            notes=(Note(Message("board.pupil.moving", name=name)),),
            fields=(
                TextField(
                    Message("board.pupil.new_name"), partial(self._rename, number), Message("board.pupil.rename")
                ),
            ),
            actions=(Action(Message("mastery.action.cancel"), self._settle), remove),
        )

    def _sure(self, number: int) -> Panel:
        name = self._roster.names[number]
        really = Action(
            Message("board.pupil.really", name=name), partial(self._remove, number), name=f"really:{number}"
        )
        return Panel(
            title=Message("board.pupil.sure", name=name),
            notes=(Note(Message("board.pupil.deletes")),),
            actions=(Action(Message("mastery.action.cancel"), self._settle, main=True), really),
        )

    def _rename(self, number: int, typed: str) -> None:
        if number in self._roster.names:
            self.gathering.rename(number, typed)
        self._settle()

    def _remove(self, number: int) -> None:
        self.gathering.remove(number)
        self._settle()

    def _ask(self, number: int, panel: Callable[[int], Panel]) -> None:
        self._about = number, panel

    def _settle(self) -> None:
        self._about = None

    def _doubt(self, knock: Knock) -> Message | None:
        if self.gathering.is_here(knock.pupil):
            return Message("board.knock.is_here")
        rivals = Counter(other.pupil for other in self._roster.knocks.values())[knock.pupil] > 1
        return Message("board.knock.rivals") if rivals else None

    def _answer(self, knocks: dict[str, Knock], let_in: bool) -> None:
        for device, knock in knocks.items():
            if self._roster.knocks.get(device) == knock:  # or it has since asked to be somebody else
                self._do(self._roster.let_in if let_in else self._roster.turn_away, device)

    def _do(self, change: Callable[..., object], *values: object) -> None:
        change(*values)
        self.gathering.changed()
