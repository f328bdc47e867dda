"""Time at the shared tables: when a bot moves, how long a trick lies, and who has dropped out. None of it is stored."""

from collections.abc import Sequence

from hokm_tutor.activities.live.shared_table import SharedTable, TableKey
from hokm_tutor.learner.live.gathering import Gathering
from hokm_tutor.table.timeline import ends_a_trick

PAGE = "tables"
BOT_SECONDS, TRICK_SECONDS = 0.6, 1.5
AWAY_SECONDS = 15  # longer than a reload takes
IDLE_SECONDS = 120  # a page can stay open in somebody's pocket


class TablePace:
    """What it says changes only in `look`, which tells the pages."""

    def __init__(self, gathering: Gathering) -> None:
        self._gathering = gathering
        self._changed_at: dict[TableKey, float] = {}
        self._held: set[TableKey] = set()
        self._idle: set[TableKey] = set()
        self._here: set[tuple[TableKey, int]] = set()  # the seats whose people have their table open
        self._away: set[tuple[TableKey, int]] = set()
        self._missed_at: dict[tuple[TableKey, int], float] = {}

    def is_held(self, table: SharedTable) -> bool:
        """A trick has just been taken. Nobody may lead until all have had time to see it."""
        return table.key in self._held

    def is_away(self, table: SharedTable, seat: int) -> bool:
        return (table.key, seat) in self._away

    def is_at(self, table: SharedTable, seat: int) -> bool:
        return (table.key, seat) in self._here

    def may_stand_in(self, table: SharedTable, seat: int) -> bool:
        if seat in table.awaited:
            return self.is_away(table, seat) or table.key in self._idle
        return self.is_away(table, seat) and bool(table.rounds) and not (table.is_over or seat in table.stand_ins)

    def restart(self, table: SharedTable) -> None:
        self._changed_at[table.key] = self._gathering.clock()
        self._idle.discard(table.key)

    def hold(self, table: SharedTable) -> None:
        if ends_a_trick(table.rounds[-1]) and not table.is_over:
            self._held.add(table.key)

    def look(self, tables: Sequence[SharedTable]) -> list[int]:
        """Takes in the time and the open pages. Returns the people who have just come to their tables."""
        now, here = self._gathering.clock(), set()
        looking = {visit.number for visit in self._gathering.visits if visit.page == PAGE}
        seats = {(table.key, seat): person for table in tables for seat, person in table.people.items()}
        for seat, person in seats.items():
            if person in looking:
                looking.remove(person)  # of two tables, they see the first
                here.add(seat)
        self._missed_at = {seat: self._missed_at.get(seat, now) for seat in seats.keys() - here}
        away = {seat for seat, since in self._missed_at.items() if now - since >= AWAY_SECONDS}
        come = here - self._here
        if (here, away) != (self._here, self._away):
            self._here, self._away = here, away
            self._gathering.changed()
        for table in tables:
            if any(key == table.key for key, _ in come):
                self.restart(table)
            self._time(table)
        return [seats[seat] for seat in come]

    def due(self, tables: Sequence[SharedTable]) -> list[SharedTable]:
        """Those at which a bot should move, the longest waiting first. Bots never play on with nobody watching."""

        def is_due(table: SharedTable) -> bool:
            if not table.rounds or table.is_over or table.awaited or self.is_held(table):
                return False
            watching = (seat for seat in table.people.keys() - table.stand_ins if self.is_at(table, seat))
            return self._waited(table) >= BOT_SECONDS and any(table.places[at] == len(table.rounds) for at in watching)

        return sorted(filter(is_due, tables), key=self._waited, reverse=True)

    def _waited(self, table: SharedTable) -> float:
        now = self._gathering.clock()
        return now - self._changed_at.setdefault(table.key, now)

    def _time(self, table: SharedTable) -> None:
        if self.is_held(table) and self._waited(table) >= TRICK_SECONDS:
            self._held.remove(table.key)
            self.restart(table)
        elif table.awaited and table.key not in self._idle and self._waited(table) >= IDLE_SECONDS:
            self._idle.add(table.key)
        else:
            return
        self._gathering.changed(*table.people.values())
