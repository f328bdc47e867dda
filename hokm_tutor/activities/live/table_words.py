"""What is said of a shared table: who sits at it, its rules, and the signals of a finished round."""

from collections.abc import Iterator
from typing import get_args

from hokm_tutor.activities.games.my_table import MyTable
from hokm_tutor.activities.live.shared_table import SharedTable
from hokm_tutor.course.signals import Exchange, Reply, exchanges
from hokm_tutor.learner.live.gathering import Gathering
from hokm_tutor.locales import Message, key_for
from hokm_tutor.players.principles.conventions import BY_A_THROW
from hokm_tutor.table.scene import Note, Tone

_TONES: dict[Reply, Tone] = {"read": "right", "read_later": "right", "missed": "hint"}
_TOLD = [f"{shows}.{truth}" for shows in ("tak", "short-suit", "trump-length") for truth in ("true", "false")]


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
    sent = exchanges(table.rounds[number - 1], seat)
    for exchange in sent:
        yield Note(_signal_line(gathering, table, number, exchange), _TONES.get(exchange.reply, "plain"))
    if table.rules.convention(seat) != "none":
        yield Note(Message("together.signal.meaning" if sent else "together.signal.none"))


def _signal_line(gathering: Gathering, table: SharedTable, number: int, exchange: Exchange) -> Message:
    played, signal = table.rounds[number - 1], exchange.signal

    def who(seat: int, trick: int | None) -> str | Message:
        """Whoever played that seat's card to the trick."""
        if (person := table.seats[seat]) is None:
            return played.rules.seat_name(seat)
        own = table.own_moves(number, seat)[-len(played.finished_tricks) :]  # the call comes before these
        name = gathering.name(person)
        return name if trick is None or own[trick - 1] else Message("together.bot_for", name=name)

    sender, reader = who(signal.seat, exchange.trick), who((signal.seat + 2) % 4, exchange.reply_trick)
    shows = "tak" if signal.convention in BY_A_THROW else signal.convention
    key = key_for("together.signal.*", f"{shows}.{exchange.was_true}".lower(), _TOLD)
    sent = Message(key, trick=exchange.trick, name=sender, card=signal.card, suit=signal.suit, tak=signal.tak)
    key = key_for("together.reply.*", exchange.reply, get_args(Reply))
    reply = Message(key, name=reader, suit=signal.suit, trick=exchange.reply_trick)
    return Message("together.signal.line", sent=sent, reply=reply)
