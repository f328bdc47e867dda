"""Before the cards are dealt: the list of tables, and the seats and rules of one's own."""

from collections.abc import Iterator
from functools import partial

from hokm_tutor.activities.games.commentary import conventions
from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.live.shared_table import SharedTable, partners_first
from hokm_tutor.activities.live.table_words import people_names, rules_line
from hokm_tutor.activities.live.tables import FEWEST_PEOPLE, MOST_TABLES, Tables
from hokm_tutor.activities.room import Room
from hokm_tutor.learner.live.gathering import Visit
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Action, Note, Panel, Scene


class Lobby:
    def __init__(self, room: Room, visit: Visit) -> None:
        self._room, self._visit, self._person = room, visit, visit.number
        self._tables = visit.gathering.part(Tables)
        self.is_at_rules = False

    def list_scene(self) -> Scene:
        tables = sorted(self._tables.opened, key=self._tables.is_joinable, reverse=True)
        has_room = self._tables.has_room_for(self._person)
        may_open = len(tables) < MOST_TABLES
        key = "together.lobby.choose" if has_room else "together.lobby.empty"
        panel = Panel(
            prompt=Message(key if may_open else "together.refused.too_many", most=MOST_TABLES),
            notes=(*self._for_a_latecomer(), *map(self._listed, tables)),
            actions=(Action(Message("together.action.open_table"), self._open, main=not has_room, enabled=may_open),),
        )
        return Scene(panel)

    def table_scene(self, table: SharedTable) -> Scene:
        title = Message("together.title.table", table=table.number)
        if self.is_at_rules:
            done = Action(Message("together.action.done"), partial(self._show_rules, False), main=True)
            form = MyTable(table.rules, table.level).form(self._set_up)
            return Scene(Panel(title=title, actions=(done,), fields=tuple(one for one in form if one.name != "people")))
        tables, is_ready = self._tables, len(table.people) >= FEWEST_PEOPLE
        panel = Panel(
            title=title,
            prompt=Message("together.lobby.ready" if is_ready else "together.lobby.alone"),
            notes=(*self._seats(table), Note(rules_line(table)), *conventions(table.rules), *self._invitation(table)),
            actions=(
                Action(Message("together.action.start"), partial(tables.start, self._person), True, enabled=is_ready),
                Action(Message("together.action.rules"), partial(self._show_rules, True)),
                Action(Message("together.action.leave_table"), partial(tables.leave, self._person, table.key)),
            ),
        )
        return Scene(panel)

    def _for_a_latecomer(self) -> Iterator[Note]:
        if not self._tables.is_late(self._person):
            return
        if not (table := self._tables.late_table()):
            yield Note(Message("together.late.full"), "hint")
            return
        names = list(people_names(self._visit.gathering, table).values())
        join = Action(Message("together.action.join"), partial(self._tables.seat_late, self._person), True, name="late")
        yield Note(Message("together.late.offer", table=table.number, names=names), "hint", join)

    def _listed(self, table: SharedTable) -> Note:
        names, number = list(people_names(self._visit.gathering, table).values()), table.number
        if self._tables.is_joinable(table):
            join = partial(self._tables.join, self._person, table.key)
            told = Message("together.lobby.open", table=number, names=names, rules=rules_line(table))
            return Note(told, action=Action(Message("together.action.join"), join, main=True, name=f"join:{number}"))
        if not any(self._tables.pace.is_at(table, seat) for seat in table.people):
            key = "together.lobby.deserted"
        else:
            key = "together.lobby.playing" if table.rounds else "together.lobby.full"
        close = Action(Message("together.action.close"), partial(self._ask_to_close, table), name=f"close:{number}")
        return Note(Message(key, table=number, names=names), action=close if self._visit.is_teacher else None)

    def _seats(self, table: SharedTable) -> Iterator[Note]:
        names, own = people_names(self._visit.gathering, table), table.seat_of(self._person)
        for seat in partners_first(table.rules):
            told = partial(Message, seat=table.rules.seat_name(seat), name=names.get(seat))
            if seat == own:
                yield Note(told("together.seat.yours"), "right")
            elif seat in names and self._tables.pace.is_away(table, seat):
                free = partial(self._tables.free_seat, self._person, seat)
                button = Action(Message("together.action.free_seat"), free, name=f"free:{seat}")
                yield Note(told("together.seat.away"), "hint", button)
            elif seat == table.rules.partner(own):
                yield Note(told("together.seat.partner" if seat in names else "together.seat.free"))
            else:
                key = "together.seat.taken" if seat in names else "together.seat.free"
                yield Note(told(key), action=self._change_of_sides(table, seat))

    def _change_of_sides(self, table: SharedTable, seat: int) -> Action | None:
        """Offered beside a seat of the other pair: to be its person's partner, or to take it if both are free."""
        if (opposite := table.rules.partner(seat)) is None:
            return None
        sit = partial(self._tables.change_seat, self._person)
        if seat in table.people:
            label = Message("together.action.sit_with", name=self._visit.gathering.name(table.people[seat]))
            return Action(label, partial(sit, opposite), name=f"sit:{opposite}")
        if opposite not in table.people and seat < opposite and len(table.people) > 1:
            return Action(Message("together.action.sit"), partial(sit, seat), name=f"sit:{seat}")
        return None

    def _invitation(self, table: SharedTable) -> Iterator[Note]:
        if self._visit.is_teacher and table.free_seats:
            yield Note(Message("together.lobby.address", address=self._visit.gathering.address), "hint")

    def _open(self) -> None:
        self._tables.open(self._person, MyTable.recall(self._room.progress))

    def _show_rules(self, is_at_rules: bool) -> None:
        self.is_at_rules = is_at_rules

    def _set_up(self, setup: MyTable) -> None:
        self._tables.set_up(self._person, setup)
        MyTable.of(setup.rules, setup.level, MyTable.recall(self._room.progress).seats).remember(self._room.progress)

    def _ask_to_close(self, table: SharedTable) -> None:
        def close() -> None:
            self._tables.close(table.key)
            self._room.leave()

        question = Message("together.close_sure", table=table.number)
        self._room.confirm(question, Action(Message("together.action.really_close"), close))
