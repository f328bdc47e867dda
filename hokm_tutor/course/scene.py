"""What the card table shows and what it reports: the one contract between a session and the page."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from hokm_tutor.game.cards import Card, Cards
from hokm_tutor.game.match import Match
from hokm_tutor.game.round import Round
from hokm_tutor.game.trick import Play
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.players.review import Review

Tone: TypeAlias = Literal["plain", "hint", "right", "wrong"]
Choice: TypeAlias = str | int | Cards  # a move, card or suit; a seat or number; several cards


class Ask(NamedTuple):
    """A question with a picker. Cards that are all in the hand are picked there; others are laid out below."""

    kind: Literal["card", "cards", "suit", "seat", "number"]
    options: tuple[str, ...] | tuple[int, ...]


class Action(NamedTuple):
    """A button. Pressing it calls `Session.press(name)`."""

    name: str
    label: Message
    main: bool = False  # the way on: it takes the focus, and a tap on the felt presses it
    enabled: bool = True
    on: bool | None = None  # for a switch
    link: str | None = None  # the page that it opens, in place of any press


class Note(NamedTuple):
    message: Message
    tone: Tone = "plain"
    action: Action | None = None


class Setting(NamedTuple):
    """A field of a form. Choosing the option at index i calls `Session.press(f"set:{name}:{i}")`."""

    name: str
    label: Message
    options: tuple[object, ...]  # anything that a sentence may hold
    chosen: int


class TextField(NamedTuple):
    """A field for one line, which goes to `Session.submit`."""

    label: Message
    button: Message = Message("table.page.open_entry")


class Inbox(NamedTuple):
    """A small box for a text that must not stay on show once it is opened."""

    label: Message
    taken: int  # the box is emptied whenever this changes


class Outbox(NamedTuple):
    """A text to copy and send."""

    label: Message
    text: str


class Upload(NamedTuple):
    """A button that takes a file, whose bytes go to `Session.open`."""

    label: Message
    most_bytes: int
    too_large: Message


class Stop(NamedTuple):
    """One of a row of drills. Pressing the one at index i calls `Session.press(f"go:{i}")`."""

    solved: bool
    current: bool


def action(name: str, *, main: bool = False, enabled: bool = True) -> Action:
    """One of the table's usual buttons: undo, hint, next_trick, retry, next, back and so on."""
    return Action(name, Message(f"table.action.{name}"), main, enabled)


@dataclass(frozen=True, kw_only=True)
class Scene:
    """All that goes to the page. It holds a view, never a round, so no hidden card can be sent by accident."""

    view: View
    title: Message | None = None
    prompt: Message | None = None  # what to do now; the table words a plain "your turn" by itself
    notes: tuple[Note, ...] = ()
    to_move: bool = False  # the view's seat may choose a move, or a card of the open hand whose turn it is
    ask: Ask | None = None
    actions: tuple[Action, ...] = ()
    stops: tuple[Stop, ...] = ()
    marks: Mapping[Choice, Tone] = field(default_factory=dict)  # on cards, and on a picker's options
    values: Mapping[Card, Message] = field(default_factory=dict)  # a few characters on each of these cards
    open_hands: Mapping[int, Cards] = field(default_factory=dict)  # other seats' cards, shown on purpose
    held: bool = False  # the last finished trick still lies on the table, its winner marked
    waiting: bool = False  # the page calls `Session.step` after a short pause
    pause: int | None = None  # that pause in milliseconds, where the learner has chosen the pace
    counting: Literal["open", "closed", "off"] = "closed"  # "off" also withholds "last trick"
    bare: bool = False  # leave out trump and hakem, for a learner who has not met them
    guided: bool = False  # dim the cards that may not be played
    in_match: bool = False  # show the match score
    people: tuple[int, ...] = (0,)  # the seats that people play; one alone is called "you"
    turned_up: tuple[Play, ...] | None = None  # finding the hakem: these cards, and no hands
    covered: bool = False  # the screen is changing hands: only what the whole table knows is sent
    progress: float | None = None  # a bar from 0 to 1, for long work done in steps
    felt: bool = True  # false for a panel that has no cards to show
    large: bool = False  # as large as the screen allows, for a projector
    keys: Mapping[str, str] = field(default_factory=dict)  # the action that a key presses, by the key's `code`
    review: Review | None = None  # drawn as a chart
    form: tuple[Setting, ...] = ()
    paste: bool | Inbox = False  # a box for a game as text, which goes to `Session.open`
    outbox: Outbox | None = None
    entry: TextField | None = None
    invite: str | None = None  # a query, which the page shows in a link to the start page that others can open
    upload: Upload | None = None
    download: Message | None = None  # the label of a button for `Session.file`

    def offers(self, name: str) -> bool:
        """Whether the scene has this button, stop or option to press."""
        buttons = [*self.actions, *(note.action for note in self.notes)]
        return name in {
            *(button.name for button in buttons if button and button.enabled and not button.link),
            *(f"go:{at}" for at in range(len(self.stops))),
            *(f"set:{setting.name}:{at}" for setting in self.form for at in range(len(setting.options))),
        }


class Session(ABC):
    """Something to do at the table. A `HokmError` from any method is shown in the table, and must change nothing."""

    @abstractmethod
    def scene(self) -> Scene: ...

    def choose(self, choice: Choice) -> None:
        """The learner picked a move, or answered the scene's `ask`."""
        raise HokmError("table.not_your_turn")

    @abstractmethod
    def press(self, name: str) -> None:
        """The learner pressed one of the scene's actions or stops."""

    def step(self) -> None:
        """Do the next thing that needs nobody, such as a bot's card. Called only while the scene is `waiting`."""
        raise NotImplementedError

    def game(self) -> Round | Match | None:
        """What "Save" writes to a file. It leaves the kernel only when the learner asks for it."""
        return None

    def file(self) -> tuple[str, str] | None:
        """The name and text that "Save" writes in place of the game."""
        return None

    def open(self, text: str | bytes) -> None:
        """What the learner gave to the scene's `paste` or `upload`."""
        raise NotImplementedError

    def submit(self, line: str) -> None:
        """What the learner typed in the scene's `entry`."""
        raise NotImplementedError
