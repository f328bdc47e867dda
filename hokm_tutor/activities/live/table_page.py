"""The page of the tables, for one person: the lobby, or the table at which they sit."""

from hokm_tutor.activities.live.class_tables import ClassTables
from hokm_tutor.activities.live.table_lobby import Lobby
from hokm_tutor.activities.live.table_seat import SeatScreen
from hokm_tutor.activities.live.tables import Tables
from hokm_tutor.activities.room import Room
from hokm_tutor.learner.live.gathering import Visit
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Action, Activity, Note, Scene


class TablesPage(Activity):
    """A review or a question is entered in the page's own room, where nobody else's move disturbs it."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._tables, self._room = visit, visit.gathering.part(Tables), Room(visit.progress)
        self._lobby = Lobby(self._room, visit)
        self._seat: SeatScreen | None = None
        if visit.is_teacher and self._tables.of_class and not self._tables.table_of(visit.number):
            self._compare()  # so that a reload, or a restart, leaves it on the projector

    def scene(self) -> Scene:
        trouble = [Note(self._tables.trouble, "wrong")] if self._tables.trouble else []
        return (self._front() if self._room.is_empty else self._aside()).framed(first_notes=trouble)

    def _front(self) -> Scene:
        person, tables = self._visit.number, self._tables
        table = tables.table_of(person)
        if table is None or table.rounds:
            self._lobby.is_at_rules = False
        if table is None:
            scene = self._lobby.list_scene()
        elif not table.rounds:
            scene = self._lobby.table_scene(table)
        else:
            if not self._seat or self._seat.game != (table.key, table.seed):
                self._seat = SeatScreen(self._room, tables, table, person)
            scene = self._seat.scene(table)
        if not self._visit.is_teacher or (table and not tables.of_class):
            return scene
        label = Message("together.action.compare" if tables.of_class else "together.action.same_deals")
        return scene.framed(actions=[Action(label, self._compare)])

    def _compare(self) -> None:
        self._room.enter(ClassTables(self._room, self._tables))

    def _aside(self) -> Scene:
        person, scene = self._visit.number, self._room.scene()
        table = self._tables.table_of(person)
        if not (table and table.seat_of(person) in table.awaited and max(table.places) >= len(table.rounds)):
            return scene
        back = Action(Message("together.strip.to_table"), self._return)
        return scene.framed(first_notes=[Note(Message("together.strip.waiting"), "hint", back)])

    def _return(self) -> None:
        while not self._room.is_empty:
            self._room.leave()
