"""The tables of a gathering, and all that people can do to them. A change is stored before it is shown."""

import random
import secrets
from dataclasses import replace
from hashlib import sha256

from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.live.shared_table import SharedTable, TableKey, partners_first
from hokm_tutor.activities.live.table_pace import TablePace
from hokm_tutor.learner.live.gathering import Gathering
from hokm_tutor.learner.live.roster import TEACHER
from hokm_tutor.learner.rounds import keep_round
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players.bots import bot
from hokm_tutor.table.playing import legal_move
from hokm_tutor.table.scene import Choice

MOST_TABLES = 20  # that people open; the teacher's come on top
FEWEST_PEOPLE = 2
_BOT_MOVES_A_TICK = 2
_KIND = "table"


class Tables:
    """A person has one table. The teacher's deals come first, and a match of their own waits meanwhile."""

    def __init__(self, gathering: Gathering) -> None:
        self.gathering, self.pace = gathering, TablePace(gathering)
        self._tables = {table.key: table for table in map(SharedTable.read, gathering.store.all(_KIND).values())}
        self.trouble: Message | None = None  # why the bots cannot play, such as a full disk
        gathering.on_tick.append(self._tick)
        gathering.on_removal.append(self._forget)

    @property
    def opened(self) -> list[SharedTable]:
        return [table for key, table in sorted(self._tables.items()) if not key.of_class]

    @property
    def of_class(self) -> list[SharedTable]:
        return [table for key, table in sorted(self._tables.items()) if key.of_class]

    def table_of(self, person: int) -> SharedTable | None:
        return next((table for table in (*self.of_class, *self.opened) if person in table.people.values()), None)

    def is_joinable(self, table: SharedTable) -> bool:
        return bool(table.free_seats) and any(self.pace.is_at(table, seat) for seat in table.people)

    def is_late(self, person: int) -> bool:
        """The class is playing without them. One who has left a table is not late, having seen some of its cards."""
        playing = any(not table.is_over for table in self.of_class)
        return playing and person != TEACHER and all(person not in table.seats for table in self.of_class)

    def late_table(self) -> SharedTable | None:
        """Of the class's tables that have a bot to replace, the one with the fewest people."""
        with_bots = [table for table in self.of_class if table.bots_seats and not table.is_over]
        return min(with_bots, key=lambda table: len(table.people), default=None)

    def has_room_for(self, person: int) -> bool:
        return any(map(self.is_joinable, self.opened)) or (self.is_late(person) and self.late_table() is not None)

    def rounds_shown(self, table: SharedTable) -> int:
        """So many of its rounds may be seen with all their cards: those that nobody is still to play."""
        playing = [other.finished for other in self.of_class if table.deals and not other.is_over]
        return min([table.finished, *playing])

    def open(self, person: int, setup: MyTable) -> None:
        self._check_free(person)
        if len(self.opened) >= MOST_TABLES:
            raise HokmError("together.refused.too_many", most=MOST_TABLES)
        number = min(set(range(1, MOST_TABLES + 1)) - {table.number for table in self.opened})
        seats = (person, *[None] * (setup.rules.players - 1))
        self._keep(SharedTable(number=number, rules=setup.rules, level=setup.level, seats=seats))

    def join(self, person: int, key: TableKey) -> None:
        self._check_free(person)
        if not ((table := self._tables.get(key)) and table.free_seats):
            raise HokmError("together.refused.no_seat")
        self._keep(table.seating(table.free_seats[0], person))

    def change_seat(self, person: int, seat: int) -> None:
        """Whoever sat there gets this person's seat."""
        table = self._unstarted(person)
        if seat in range(table.rules.players):
            self._keep(table.seating(table.seat_of(person), table.seats[seat]).seating(seat, person))

    def free_seat(self, person: int, seat: int) -> None:
        if self.pace.is_away(table := self._unstarted(person), seat):
            self._keep(table.seating(seat, None))

    def set_up(self, person: int, setup: MyTable) -> None:
        table, players = self._unstarted(person), setup.rules.players
        people, seats = list(table.people.values()), table.seats
        if len(people) > players:
            raise HokmError("together.refused.too_few_seats", people=len(people), players=players)
        if players != len(seats):
            seats = _filled(setup, people)
        self._keep(replace(table, rules=setup.rules, level=setup.level, seats=seats))

    def start(self, person: int, seed: str | None = None) -> None:
        table = self._unstarted(person)
        if len(table.people) < FEWEST_PEOPLE:
            raise HokmError("together.refused.alone")
        self._keep(table.started(seed or _new_seed()))

    def play(self, person: int, choice: Choice) -> None:
        table = self._seated(person)
        seat = table.seat_of(person)
        if table.is_over or seat not in table.awaited or self.pace.is_held(table):
            raise HokmError("table.not_your_turn")
        self._move(table, legal_move(table.rounds[-1].view(seat), choice), by_bot=False)

    def go_on(self, person: int) -> None:
        """To the latest round, on this person's screen alone."""
        table = self._seated(person)
        self._keep(table.placing(table.seat_of(person), len(table.rounds)), for_all=False)

    def ask_another(self, person: int) -> None:
        if (table := self._seated(person)).is_over and not table.deals:
            self._keep(table.placing(table.seat_of(person), len(table.rounds) + 1), for_all=False)

    def stand_in(self, person: int, seat: int) -> None:
        if self.pace.may_stand_in(table := self._seated(person), seat):
            self._keep(replace(table, stand_ins=table.stand_ins | {seat}), for_all=False)

    def come_back(self, person: int) -> None:
        if (table := self.table_of(person)) and table.seat_of(person) in table.stand_ins:
            self._keep(replace(table, stand_ins=table.stand_ins - {table.seat_of(person)}), for_all=False)

    def leave(self, person: int, key: TableKey) -> None:
        if (table := self._tables.get(key)) and person in table.people.values():
            self._keep(_without(table, person))

    def close(self, key: TableKey) -> None:
        if table := self._tables.get(key):
            self._drop(table)

    def seat_class(self, setup: MyTable, *, deals: int, together: int, seed: str | None = None) -> None:
        """The pupils who are here, drawn by lot into tables of at most `together`, as evenly as can be."""
        pupils, seed = [one for one in self.gathering.roster.names if self.gathering.is_here(one)], seed or _new_seed()
        if self.of_class:
            raise HokmError("together.refused.seated")
        if not pupils:
            raise HokmError("together.refused.nobody")
        random.Random(seed).shuffle(pupils)
        count = -(-len(pupils) // together)
        for at in range(count):
            seats = _filled(setup, pupils[at::count])
            table = SharedTable(number=at + 1, rules=setup.rules, level=setup.level, seats=seats, deals=deals)
            self._keep(table.started(seed))

    def seat_late(self, person: int) -> None:
        if not (self.is_late(person) and (table := self.late_table())):
            raise HokmError("together.refused.no_seat")
        self._keep(table.joined_late(table.bots_seats[0], person))

    def stop_class(self) -> None:
        for table in self.of_class:
            self._keep(replace(table, is_stopped=True))

    def clear_class(self) -> None:
        self.stop_class()
        for table in self.of_class:
            self._drop(table)

    def _check_free(self, person: int) -> None:
        if self.table_of(person):
            raise HokmError("together.refused.has_table")

    def _seated(self, person: int) -> SharedTable:
        if not (table := self.table_of(person)):
            raise HokmError("together.refused.no_table")
        return table

    def _unstarted(self, person: int) -> SharedTable:
        if (table := self._seated(person)).rounds:
            raise HokmError("together.refused.started")
        return table

    def _move(self, table: SharedTable, move: str, *, by_bot: bool) -> None:
        moved = table.after(move, by_bot=by_bot)
        self._keep(moved, for_all=table.deals > 0 and moved.finished > table.finished)
        self.pace.hold(moved)

    def _keep(self, table: SharedTable, *, for_all: bool = True) -> None:
        if not (table.people or table.deals):
            self._drop(table)
            return
        self.gathering.store.keep(_KIND, _name(table), table.stored())
        self._tables[table.key] = table
        self.pace.restart(table)
        if for_all:
            self.gathering.changed()
        elif table.people:
            self.gathering.changed(*table.people.values())

    def _drop(self, table: SharedTable) -> None:
        for number in range(table.filed, table.finished):
            self._file(table, number + 1)
        self.gathering.store.drop(_KIND, _name(table))
        del self._tables[table.key]
        self.gathering.changed()

    def _file(self, table: SharedTable, number: int) -> None:
        """Into each player's own record. Doing it twice, after a kill, does no harm."""
        played = table.rounds[number - 1]
        match = sha256(table.seed.encode()).hexdigest()[:8]  # the seed itself would give away the deals to come
        for seat, person in enumerate(table.seats):
            if person is not None and any(own := table.own_moves(number, seat)):
                judged = seat if all(own) else None  # a stand-in's mistakes are not theirs
                keep_round(self.gathering.progress(person), played, judged, match=match, number=number)

    def _forget(self, person: int) -> None:
        for table in [table for table in self._tables.values() if person in table.seats]:
            self._keep(_without(table, person).seating(table.seat_of(person), None))

    def _tick(self) -> None:
        before, self.trouble = self.trouble, None
        try:
            self._carry_on()
        except HokmError as error:
            self.trouble = error.message
        if str(self.trouble) != str(before):
            self.gathering.changed()

    def _carry_on(self) -> None:
        for person in self.pace.look([*self.of_class, *self.opened]):
            self.come_back(person)
        for table in self.pace.due([*self._tables.values()])[:_BOT_MOVES_A_TICK]:
            now = table.rounds[-1]
            self._move(table, bot(table.level).choose(now.view(now.turn)), by_bot=True)
        if unfiled := next((one for one in self._tables.values() if one.filed < self.rounds_shown(one)), None):
            self._file(unfiled, unfiled.filed + 1)
            self._keep(replace(unfiled, filed=unfiled.filed + 1), for_all=False)
        for table in self.opened:
            if table.is_asked_again and not table.awaited and table.filed == table.finished:
                self._keep(table.cleared())


def _filled(setup: MyTable, people: list[int]) -> tuple[int | None, ...]:
    seated = dict(zip(partners_first(setup.rules), people, strict=False))
    return tuple(map(seated.get, range(setup.rules.players)))


def _without(table: SharedTable, person: int) -> SharedTable:
    seat = table.seat_of(person)
    if not table.rounds:
        return table.seating(seat, None)
    return replace(table, left=table.left | {seat}, stand_ins=table.stand_ins - {seat})


def _name(table: SharedTable) -> str:
    return f"class-{table.number}" if table.deals else str(table.number)


def _new_seed() -> str:
    return secrets.token_hex(16)
