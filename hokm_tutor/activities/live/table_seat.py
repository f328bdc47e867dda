"""One person's screen at a shared table that has started."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from hokm_tutor.activities.games import commentary
from hokm_tutor.activities.games.coaching import Coaching
from hokm_tutor.activities.games.finding import HakemFinding
from hokm_tutor.activities.games.round_review import open_review
from hokm_tutor.activities.live.shared_table import FINDING, SharedTable
from hokm_tutor.activities.live.table_words import people_names, signal_notes
from hokm_tutor.activities.live.tables import Tables
from hokm_tutor.activities.room import Room
from hokm_tutor.locales import Message
from hokm_tutor.table.narration import seat_label
from hokm_tutor.table.saving import savable
from hokm_tutor.table.scene import Action, Felt, Look, Note, Panel, Scene, Turn


class SeatScreen:
    """It lasts for one match. Each person leaves a finished round when they choose, and play waits at their turn."""

    def __init__(self, room: Room, tables: Tables, table: SharedTable, person: int) -> None:
        self._room, self._tables, self._person, self._seat = room, tables, person, table.seat_of(person)
        self.game = table.key, table.seed
        draw = None if table.deals else table.match(1).finding
        self._finding = draw and HakemFinding(draw, partial(tables.go_on, person))
        self._hint: Coaching | None = None

    def scene(self, table: SharedTable) -> Scene:
        number = min(table.places[self._seat], len(table.rounds))
        if self._finding and number == FINDING:
            scene = self._finding.scene(replace(self._felt(table, 1), view=table.rounds[0].start.view(self._seat)))
        elif table.rounds[number - 1].over:
            scene = self._result(table, number).framed(first_actions=self._ways_on(table, number))
            scene = scene.framed(notes=self._earlier_deals(table, number))
        elif table.is_stopped:
            notes = tuple(self._earlier_deals(table, number))
            scene = Scene(Panel(prompt=Message("together.deals.stopped"), notes=notes))
        else:
            scene = self._in_play(table)
            if self._hint and not self._hint.room.is_empty:
                return self._hint.room.scene()
        leave = Action(Message("together.action.leave_table"), partial(self._leave, table))
        return scene.framed(title=_title(table, max(number, 1)), first_notes=self._absences(table), actions=[leave])

    def _felt(self, table: SharedTable, number: int) -> Felt:
        view, names = table.rounds[number - 1].view(self._seat), people_names(self._tables.gathering, table)
        names |= {seat: Message("together.bot_for", name=names[seat]) for seat in table.stand_ins}
        if not table.deals:
            view = replace(view, scores=table.match(number).scores)
        look = Look(guided=True, in_match=not table.deals)
        return Felt(view, look=look, people=(self._seat,), names=names, held=view.over)

    def _in_play(self, table: SharedTable) -> Scene:
        number, held = len(table.rounds), self._tables.pace.is_held(table)
        felt, to_move = self._felt(table, number), self._seat in table.awaited and not held
        hint = self._hint = self._hint if to_move and self._hint and self._hint.view == felt.view else None
        turn = Turn(partial(self._tables.play, self._person)) if to_move else None
        felt = replace(felt, turn=turn, held=held, marks=hint.marks if hint else {})
        ask = Action(Message("table.action.hint"), partial(self._give_hint, felt), enabled=to_move)
        panel = Panel(
            prompt=None if to_move or held else self._waiting_for(table, felt),
            notes=(hint.hint,) if hint else commentary.opening(felt, table.rounds[-1]),
            actions=() if table.deals else (ask,),  # tables that are compared play unaided
        )
        return Scene(panel, felt, save=None if table.deals else savable(table.match(number), felt))

    def _waiting_for(self, table: SharedTable, felt: Felt) -> Message | None:
        if not table.awaited:
            return None
        (seat,) = table.awaited
        is_reading = FINDING < table.places[seat] < len(table.rounds)
        return Message("together.wait.reading" if is_reading else "together.wait.turn", name=seat_label(felt, seat))

    def _result(self, table: SharedTable, number: int) -> Scene:
        felt, played = self._felt(table, number), table.rounds[number - 1]
        notes = commentary.result(felt)
        if not table.deals:
            notes = commentary.in_match(felt, table.match(number), notes)
        elif number == table.deals:
            notes += (Note(Message("together.deals.last")),)
        if number > self._tables.rounds_shown(table):
            return Scene(Panel(notes=(*notes, Note(Message("together.deals.sealed")))), felt)
        if count := table.own_moves(number, self._seat).count(False):
            notes += (Note(Message("together.bot_moves", count=count)),)
        notes += tuple(signal_notes(self._tables.gathering, table, number, self._seat))
        review = partial(open_review, self._room, table.level, played, self._seat)
        panel = Panel(notes=notes, actions=(Action(Message("games.action.review"), review),))
        return Scene(panel, felt, save=savable(played if table.deals else table.match(number), felt))

    def _ways_on(self, table: SharedTable, number: int) -> Iterator[Action]:
        if number < len(table.rounds):
            label = Message("together.action.next_deal" if table.deals else "games.action.next_round")
            yield Action(label, partial(self._tables.go_on, self._person), main=True)
        elif not (table.deals or table.wants_another(self._seat)):
            yield Action(Message("together.action.again"), partial(self._tables.ask_another, self._person), main=True)

    def _earlier_deals(self, table: SharedTable, number: int) -> Iterator[Note]:
        """Their reviews may have opened only after this person went on."""
        for earlier in range(1, min(number, self._tables.rounds_shown(table) + 1) if table.deals else 0):
            label = Message("together.action.look_back", number=earlier)
            look = Action(label, partial(self._look_back, table, earlier), name=f"deal:{earlier}")
            yield Note(Message("together.deals.open", number=earlier), action=look)

    def _look_back(self, table: SharedTable, number: int) -> None:
        leave = Action(Message("games.action.leave"), self._room.leave, main=True)
        self._room.show(lambda: self._result(table, number).framed(title=_title(table, number), actions=[leave]))

    def _absences(self, table: SharedTable) -> Iterator[Note]:
        tables, names = self._tables, people_names(self._tables.gathering, table)
        if self._seat in table.stand_ins:
            back = Action(Message("together.action.come_back"), partial(tables.come_back, self._person), main=True)
            yield Note(Message("together.strip.stand_in"), "hint", back)
            return
        if table.wants_another(self._seat) and table.awaited:
            yield Note(Message("together.wait.again", names=[names[seat] for seat in table.awaited]))
        elif self._seat in table.awaited and table.places[self._seat] < max(table.places):
            yield Note(Message("together.wait.for_you"), "hint")
        for seat in names.keys() - {self._seat}:
            if tables.pace.may_stand_in(table, seat):
                key = "together.wait.away" if tables.pace.is_away(table, seat) else "together.wait.idle"
                allow = partial(tables.stand_in, self._person, seat)
                button = Action(Message("together.action.stand_in"), allow, name=f"stand_in:{seat}")
                yield Note(Message(key, name=names[seat]), "hint", button)

    def _give_hint(self, felt: Felt) -> None:
        self._hint = Coaching(Room(self._room.progress), felt.view)

    def _leave(self, table: SharedTable) -> None:
        def leave() -> None:
            self._tables.leave(self._person, table.key)
            self._room.leave()

        if table.is_over:
            self._tables.leave(self._person, table.key)
        else:
            self._room.confirm(Message("together.leave_sure"), Action(Message("together.action.really_leave"), leave))


def _title(table: SharedTable, number: int) -> Message:
    key = "together.title.deal" if table.deals else "together.title.round"
    return Message(key, table=table.number, number=number, deals=table.deals)
