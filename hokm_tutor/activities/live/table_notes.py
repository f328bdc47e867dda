"""What the other pages say of the tables."""

from hokm_tutor.activities.live.table_pace import PAGE
from hokm_tutor.activities.live.tables import Tables
from hokm_tutor.learner.live.gathering import Visit
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Action, Note

_LINK = f"{PAGE}.ipynb"


def table_notes(visit: Visit) -> tuple[Note, ...]:
    """At most one, with a link to the tables. A table that everybody has left for the day says nothing."""
    tables = visit.gathering.part(Tables)
    table = tables.table_of(visit.number)
    if visit.page == PAGE:
        return ()
    if table is None:
        look = Action(Message("together.strip.to_tables"), link=_LINK)
        return (Note(Message("together.strip.free_seat"), action=look),) if tables.has_room_for(visit.number) else ()
    has_company = any(tables.pace.is_at(table, seat) for seat, one in table.people.items() if one != visit.number)
    if (table.is_over and not table.is_asked_again) or not (has_company or table.deals):
        return ()
    key = "together.strip.stand_in" if table.seat_of(visit.number) in table.stand_ins else "together.strip.waiting"
    return (Note(Message(key), "hint", Action(Message("together.strip.to_table"), link=_LINK, main=True)),)
