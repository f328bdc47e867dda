"""The parts of a panel that take or give a choice, a text or a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from hokm_tutor.locales import Message
from hokm_tutor.players.review import Review

_Option = TypeVar("_Option")


@dataclass(frozen=True)
class Setting(Generic[_Option]):
    name: str
    label: Message
    options: Mapping[_Option, object]  # each with its label, which is anything that a sentence may hold
    chosen: _Option
    change: Callable[[_Option], object] = field(compare=False)


class TextField(NamedTuple):
    """For one line."""

    label: Message
    submit: Callable[[str], object]
    button: Message = Message("table.page.open_entry")


class Inbox(NamedTuple):
    """A box for a game as text, or a file. With a label it is small, for a text that must not stay on show."""

    open: Callable[[bytes], object]
    label: Message | None = None
    taken: int = 0  # the box is emptied whenever this changes


class Upload(NamedTuple):
    """A button that takes a file."""

    open: Callable[[bytes], object]
    label: Message
    most_bytes: int
    too_large: Message


class Outbox(NamedTuple):
    """A text to copy and send."""

    label: Message
    text: str


class Invite(NamedTuple):
    """A link to the start page that others can open. Only the page knows the rest of its address."""

    query: str


class Download(NamedTuple):
    """A button for the scene's `save`."""

    label: Message


class ReviewChart(NamedTuple):
    review: Review
    at: int  # the move that the table stands before


class GrowthPoint(NamedTuple):
    rounds: int  # played so far
    losses: tuple[float, ...]  # the winning chance given away in a recent round, by kind of move
    margin: float  # of their sum


class GrowthChart(NamedTuple):
    points: tuple[GrowthPoint, ...]
    kinds: tuple[Message, ...]
    marks: tuple[tuple[Message, float], ...]  # each bot, and what it gives away
    days: tuple[Message, Message]  # of the first round and the last
    summary: Message


Field: TypeAlias = Setting[Any] | TextField | Inbox | Upload | Outbox | Invite | Download | ReviewChart | GrowthChart
