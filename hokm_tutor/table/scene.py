"""What the table shows: a felt with cards, if there are any, and a panel beside it.

Whatever can be pressed, set or typed in carries the function that it calls. A `HokmError` from one is shown in the
panel, and must change nothing.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self, TypeAlias, TypeVar

from hokm_tutor.game.cards import Card, Cards
from hokm_tutor.game.state import NO_CARDS
from hokm_tutor.game.trick import Play
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.table.fields import Field

Tone: TypeAlias = Literal["plain", "hint", "right", "wrong"]
Choice: TypeAlias = str | int | Cards  # a move, card or suit; a seat or number; several cards
Counting: TypeAlias = Literal["open", "closed", "off"]  # "off" also withholds "last trick"
Save: TypeAlias = Callable[[str], tuple[str, str | bytes]]  # from a language to a file's name and content
_Kind = TypeVar("_Kind")


class Ask(NamedTuple):
    """A question with a picker. Cards that are all in the hand are picked there; others are laid out below."""

    kind: Literal["card", "cards", "suit", "seat", "number"]
    options: tuple[str, ...] | tuple[int, ...]


@dataclass(frozen=True)
class Turn:
    """Something may be chosen: an answer to `ask`, or else a move of the hand whose turn it is."""

    choose: Callable[[Choice], object] = field(compare=False)
    ask: Ask | None = None


class Look(NamedTuple):
    counting: Counting = "closed"
    bare: bool = False  # leave out trump and hakem, for a learner who has not met them
    guided: bool = False  # dim the cards that may not be played
    in_match: bool = False  # show the match score


@dataclass(frozen=True)
class Felt:
    """It holds a view, never a round, so no hidden card can be sent by accident."""

    view: View
    turn: Turn | None = None
    look: Look = field(default=Look())
    people: tuple[int, ...] = (0,)  # the seats that people play; one alone is called "you"
    open_hands: Mapping[int, Cards] = field(default_factory=dict)  # other seats' cards, shown on purpose
    marks: Mapping[Choice, Tone] = field(default_factory=dict)  # on cards, and on a picker's options
    values: Mapping[Card, Message] = field(default_factory=dict)  # a few characters on each of these cards
    votes: Mapping[Choice, int] | None = None  # a class's, as bars under the cards or a picker's options
    held: bool = False  # the last finished trick still lies on the table, its winner marked
    covered: bool = False  # the screen is changing hands
    turned_up: tuple[Play, ...] | None = None  # finding the hakem: these cards, and no hands
    names: Mapping[int, str | Message] = field(default_factory=dict)  # where each has a screen; the rest are bots

    def __post_init__(self) -> None:
        if self.is_public:
            object.__setattr__(self, "view", replace(self.view, hand=NO_CARDS, set_aside=NO_CARDS, offered=None))

    @property
    def is_public(self) -> bool:
        """It has only what the whole table knows."""
        return self.covered or self.turned_up is not None

    @property
    def ask(self) -> Ask | None:
        return self.turn.ask if self.turn else None

    @property
    def to_move(self) -> bool:
        return self.turn is not None and self.turn.ask is None


@dataclass(frozen=True)
class Action:
    """A button, or with `link` the way to another page."""

    label: Message
    do: Callable[[], object] | None = field(default=None, compare=False)
    main: bool = False  # the way on: it takes the focus
    enabled: bool = True
    on: bool | None = None  # for a switch
    link: str | None = None
    name: str = ""  # by which the page reports it; the last word of the label's key, unless two would share that

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", self.name or self.label.key.rpartition(".")[2])


class Note(NamedTuple):
    message: Message
    tone: Tone = "plain"
    action: Action | None = None


class Stop(NamedTuple):
    """One of a row of drills."""

    action: Action
    solved: bool
    current: bool


class TrickRow(NamedTuple):
    """One of a list of tricks, or with no number what came before them."""

    action: Action
    current: bool
    number: int | None = None
    plays: tuple[Play, ...] = ()
    taker: int | None = None
    marks: tuple[Note, ...] = ()  # a few characters each


@dataclass(frozen=True, kw_only=True)
class Panel:
    title: Message | None = None
    stops: tuple[Stop, ...] = ()
    prompt: Message | None = None  # what to do now; the table words a plain "your turn" by itself
    notes: tuple[Note, ...] = ()
    actions: tuple[Action, ...] = ()
    fields: tuple[Field, ...] = ()
    tricks: tuple[TrickRow, ...] = ()  # under the felt
    findings: tuple[Note, ...] = ()  # beside the tricks: notes on the whole round

    def action(self, name: str) -> Action | None:
        """The button of this name, if it can be pressed."""
        buttons = (*self.actions, *(part.action for part in (*self.notes, *self.findings)))
        buttons += (*(stop.action for stop in self.stops), *(row.action for row in self.tricks))
        return next((one for one in buttons if one and one.name == name and one.enabled and one.do), None)

    def field(self, kind: type[_Kind]) -> _Kind | None:
        return next((one for one in self.fields if isinstance(one, kind)), None)


@dataclass(frozen=True)
class Wait:
    """Something is due that needs nobody, such as a bot's card. The page asks for it after a short pause."""

    step: Callable[[], object] = field(compare=False)
    pause: int | None = None  # in milliseconds, where the learner has chosen the pace
    progress: float | None = None  # a bar from 0 to 1, for long work done in steps


@dataclass(frozen=True)
class Scene:
    panel: Panel
    felt: Felt | None = None
    wait: Wait | None = None
    save: Save | None = field(default=None, compare=False)
    keys: Mapping[str, str] = field(default_factory=dict)  # a projector's: the action that each key's `code` presses
    # A short step of work that nobody waits for, done while the page is at rest. It says whether more is left.
    idle: Callable[[], bool] | None = field(default=None, compare=False)

    def framed(
        self,
        *,
        title: Message | None = None,
        first_notes: Iterable[Note] = (),
        notes: Iterable[Note] = (),
        first_actions: Iterable[Action] = (),
        actions: Iterable[Action] = (),
        fields: Iterable[Field] = (),
    ) -> Self:
        """With more in the panel, for an activity that shows another inside itself."""
        inner = self.panel
        panel = replace(
            inner,
            title=title or inner.title,
            notes=(*first_notes, *inner.notes, *notes),
            actions=(*first_actions, *inner.actions, *actions),
            fields=(*inner.fields, *fields),
        )
        return replace(self, panel=panel)


class Activity(ABC):
    """Something to do at the table."""

    @abstractmethod
    def scene(self) -> Scene:
        """What is on show now."""
