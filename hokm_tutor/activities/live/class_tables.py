"""The teacher seats the class on the same deals, and compares the tables. It is safe to show on the projector."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean

from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.games.replay import Replay
from hokm_tutor.activities.live.shared_table import SharedTable
from hokm_tutor.activities.live.table_words import people_names, side_names
from hokm_tutor.activities.live.tables import Tables
from hokm_tutor.activities.room import Room
from hokm_tutor.game.round import Round
from hokm_tutor.locales import Message
from hokm_tutor.table.fields import Setting
from hokm_tutor.table.narration import side_seats
from hokm_tutor.table.scene import Action, Activity, Note, Panel, Scene

MOST_DEALS = 12
_OF_A_MATCH = ("people", "first_hakem", "target", "next_hakem_pairs", "next_hakem_alone")
_TITLE = Message("together.title.class")
_SEATING, _STANDINGS = -1, 0  # what is on show, unless it is a deal


class ClassTables(Activity):
    def __init__(self, room: Room, tables: Tables) -> None:
        self._room, self._tables, self._gathering = room, tables, tables.gathering
        self._setup, self._deals, self._together = MyTable.recall(room.progress), 4, 4
        self._shown = _STANDINGS if tables.of_class and all(one.is_over for one in tables.of_class) else _SEATING

    def scene(self) -> Scene:
        scene = self._comparison(seated) if (seated := self._tables.of_class) else self._form()
        return scene.framed(title=_TITLE, actions=[Action(Message("games.action.leave"), self._room.leave)])

    def _form(self) -> Scene:
        players = self._setup.rules.players
        sizes = {size: Message("together.form.size", count=size) for size in range(players, 1, -1)}
        deals = {count: count for count in range(1, MOST_DEALS + 1)}
        together = min(self._together, players)
        fields = (
            Setting("deals", Message("together.form.deals"), deals, self._deals, partial(setattr, self, "_deals")),
            Setting("together", Message("together.form.pupils"), sizes, together, partial(setattr, self, "_together")),
            *(one for one in self._setup.form(partial(setattr, self, "_setup")) if one.name not in _OF_A_MATCH),
        )
        here = sum(map(self._gathering.is_here, self._gathering.roster.names))
        warning = [Note(Message("together.form.one_table"), "hint")] if 0 < here <= together else []
        panel = Panel(
            prompt=Message("together.form.here", count=here),
            notes=(Note(Message("together.form.about")), *warning),
            actions=(Action(Message("together.action.seat_class"), partial(self._seat, together), main=True),),
            fields=fields,
        )
        return Scene(panel)

    def _seat(self, together: int) -> None:
        self._tables.seat_class(self._setup, deals=self._deals, together=together)
        self._shown = _SEATING

    def _comparison(self, seated: list[SharedTable]) -> Scene:
        """A deal is named here only once no table is still to play it."""
        done = max(map(self._tables.rounds_shown, seated))
        views = {_SEATING: Message("together.compare.seating"), _STANDINGS: Message("together.compare.standings")}
        views |= {number: Message("together.compare.deal", number=number) for number in range(1, done + 1)}
        shown = self._shown if self._shown in views else _SEATING
        if shown == _SEATING:
            notes = (*map(self._progress, seated), *self._latecomers())
        else:
            notes = tuple(self._standings(seated, done) if shown == _STANDINGS else self._deal(seated, shown))
        if is_over := all(table.is_over for table in seated):
            end = self._asking("together.action.clear", "together.compare.clear_sure", self._tables.clear_class)
        else:
            end = self._asking("together.action.stop", "together.compare.stop_sure", self._tables.stop_class)
        key = "together.compare.over" if is_over else "together.compare.playing"
        view = Setting("view", Message("together.compare.show"), views, shown, partial(setattr, self, "_shown"))
        prompt = Message(key, done=done, deals=seated[0].deals)
        return Scene(Panel(prompt=prompt, notes=notes, actions=(end,), fields=(view,)))

    def _progress(self, table: SharedTable) -> Note:
        counts = {"done": table.finished, "deals": table.deals}
        told = Message("together.compare.progress", table=table.number, sides=self._sides(table), **counts)
        names = people_names(self._gathering, table)
        if not table.is_over and (away := [names[seat] for seat in names if self._tables.pace.is_away(table, seat)]):
            return Note(Message("together.compare.away", progress=told, names=away), "hint")
        return Note(told, "right" if table.finished == table.deals else "plain")

    def _latecomers(self) -> Iterator[Note]:
        pupils, is_here = self._gathering.roster.names, self._gathering.is_here
        if late := [name for number, name in pupils.items() if is_here(number) and self._tables.is_late(number)]:
            key = "together.late.names" if self._tables.late_table() else "together.late.names_full"
            yield Note(Message(key, names=late), "hint")

    def _sides(self, table: SharedTable) -> Message:
        first, *others = (side_names(self._gathering, table, side) for side in range(table.rules.sides))
        return Message("together.compare.sides", first=first, others=others)

    def _standings(self, seated: list[SharedTable], done: int) -> Iterator[Note]:
        """Each side is set against those who held the same cards."""
        if not done:
            yield Note(Message("together.compare.nothing_yet"))
            return
        rules, playing = seated[0].rules, [table for table in seated if table.finished]
        for side in range(rules.sides):
            if all(person is None for table in playing for person in table.seats[side :: rules.sides]):
                continue
            yield Note(Message("together.compare.held", seats=side_seats(rules, side)), "hint")
            leads = [(_lead(table, playing, side, done), table) for table in playing]
            for lead, table in sorted(leads, key=lambda pair: -pair[0]):
                names, rounds = side_names(self._gathering, table, side), table.rounds[: min(done, table.finished)]
                won = sum(played.winner == side for played in rounds)
                values = {"table": table.number, "names": names, "won": won, "played": len(rounds), "lead": lead}
                yield Note(Message("together.compare.standing", **values))
        yield Note(Message("together.compare.caution"))

    def _deal(self, seated: list[SharedTable], number: int) -> Iterator[Note]:
        for table in (table for table in seated if table.finished >= number):
            played = table.rounds[number - 1]
            sides = sorted(range(played.rules.sides), key=lambda side: side != played.winner)
            told = Message(
                "together.compare.result",
                table=table.number,
                trump=played.trump,
                names=side_names(self._gathering, table, sides[0]),
                seats=side_seats(played.rules, sides[0]),
                won=played.tricks[sides[0]],
                lost=[played.tricks[side] for side in sides[1:]],
                points=played.points,
            )
            replay = partial(self._replay, table, number)
            yield Note(told, action=Action(Message("together.action.replay"), replay, name=f"replay:{table.number}"))

    def _replay(self, table: SharedTable, number: int) -> None:
        replay = Replay(self._room, table.rounds[number - 1])
        title = Message("together.title.deal", table=table.number, number=number, deals=table.deals)
        leave = Action(Message("games.action.leave"), self._room.leave)
        self._room.show(lambda: replay.scene().framed(title=title, actions=[leave]))

    def _asking(self, label: str, question: str, do: Callable[[], None]) -> Action:
        def yes() -> None:
            do()
            self._shown = _STANDINGS
            self._room.leave()

        return Action(Message(label), partial(self._room.confirm, Message(question), Action(Message(label), yes)))


def _lead(table: SharedTable, playing: list[SharedTable], side: int, done: int) -> float:
    """Its net points over the average of the tables that finished each of its deals."""
    lead = 0.0
    for at in range(min(done, table.finished)):
        average = fmean(_net(other.rounds[at], side) for other in playing if other.finished > at)
        lead += _net(table.rounds[at], side) - average
    return round(lead, 1) + 0.0  # or a hair below nothing would show as -0.0


def _net(played: Round, side: int) -> int:
    return played.points if played.winner == side else -played.points
