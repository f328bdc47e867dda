"""What is said of a shared table: who sits at it, its rules, and the signals of a finished round."""

from collections.abc import Iterator
from typing import get_args

from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.live.shared_table import SharedTable
from hokm_tutor.course.signals import Reply, Signal, signals
from hokm_tutor.learner.live.gathering import Gathering
from hokm_tutor.locales import Message, key_for
from hokm_tutor.table.scene import Note, Tone

_TONES: dict[Reply, Tone] = {"read": "right", "read_later": "right", "missed": "hint"}


def people_names(gathering: Gathering, table: SharedTable) -> dict[int, str | Message]:
    return {seat: gathering.name(person) for seat, person in table.people.items()}


def side_names(gathering: Gathering, table: SharedTable, side: int) -> list[str | Message]:
    """Those who have left count too, since they played."""
    seated = table.seats[side :: table.rules.sides]
    names = [gathering.name(person) for person in seated if person is not None]
    if bots := seated.count(None):
        names.append(Message("together.compare.bot" if bots == 1 else "together.compare.bots"))
    return names


def rules_line(table: SharedTable) -> Message:
    form = MyTable(table.rules, table.level).form(lambda _: None)
    chosen = {setting.name: setting.options[setting.chosen] for setting in form}
    return Message("together.lobby.rules", **{name: chosen[name] for name in ("players", "preset", "target", "level")})


def signal_notes(gathering: Gathering, table: SharedTable, number: int, seat: int) -> Iterator[Note]:
    sent = signals(table.rounds[number - 1], seat)
    for signal in sent:
        yield Note(_signal_line(gathering, table, number, signal), _TONES.get(signal.reply, "plain"))
    if table.rules.players == 4:
        yield Note(Message("together.signal.meaning" if sent else "together.signal.none"))


def _signal_line(gathering: Gathering, table: SharedTable, number: int, signal: Signal) -> Message:
    played, suit = table.rounds[number - 1], signal.thrown.suit

    def who(seat: int, trick: int | None) -> str | Message:
        """Whoever played that seat's card to the trick."""
        if (person := table.seats[seat]) is None:
            return played.rules.seat_name(seat)
        own = table.own_moves(number, seat)[-len(played.finished_tricks) :]  # the call comes before these
        name = gathering.name(person)
        return name if trick is None or own[trick - 1] else Message("together.bot_for", name=name)

    sender, reader = who(signal.sender, signal.trick), who(signal.reader, signal.reply_trick)
    key = "together.signal.sent" if signal.tak else "together.signal.sent_empty"
    sent = Message(key, trick=signal.trick, name=sender, card=signal.thrown, suit=suit, tak=signal.tak)
    key = key_for("together.reply.*", signal.reply, get_args(Reply))
    return Message(
        "together.signal.line", sent=sent, reply=Message(key, name=reader, suit=suit, trick=signal.reply_trick)
    )
