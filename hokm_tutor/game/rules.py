"""House rules: everything in which one table differs from another."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

from hokm_tutor.game.cards import PACK, SUITS, Call, Card, Cards, Move
from hokm_tutor.game.spelling import parse_card
from hokm_tutor.locales import HokmError, Message, key_for, quote

FIRST_CARDS = 5
HIGHEST_FOR_REDEAL = 10
MOST_POINTS = 99
# Two players need 8 turns each at the stock, and one more for each discard; its 42 cards allow 21.
MOST_DISCARDS = 5

SEATS = {2: ("south", "north"), 3: ("south", "east", "west"), 4: ("south", "east", "north", "west")}

# What a pair's card on partner's tak means. players/principles/conventions.py has each one's meaning.
CONVENTIONS = ("answer", "encourage", "short-suit", "trump-length", "none")
SIGNAL_SETTINGS = ("ns_signal", "ew_signal")  # by side

CHOICES: dict[str, Sequence[object]] = {
    "players": (2, 3, 4),
    "first_hakem": ("ace", "two-to-nine", "highest"),
    "kot": range(1, MOST_POINTS + 1),
    "hakem_kot": range(1, MOST_POINTS + 1),
    "target": range(1, MOST_POINTS + 1),
    "next_hakem_pairs": ("next", "winner"),
    "next_hakem_alone": ("next", "winner"),
    "blind_calls": (False, True),
    "no_trump": (False, True),
    "naras": (False, True),
    "bam": (False, True),
    "low_redeal": (False, True),
    "three_decided": ("seven", "eight", "uncatchable"),
    "removed": tuple(Card.of(2, suit) for suit in SUITS),
    "burnt_seen": (False, True),
    **dict.fromkeys(SIGNAL_SETTINGS, CONVENTIONS),
}

PRESETS: dict[str, dict[str, Any]] = {
    "standard": {},
    "israeli": {
        "first_hakem": "two-to-nine",
        "hakem_kot": 4,
        "next_hakem_alone": "next",
        "blind_calls": True,
        "three_decided": "eight",
    },
    "pagat": {"next_hakem_alone": "next", "three_decided": "uncatchable", "discards": (3, 2), "burnt_seen": True},
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """Frozen house rules. Start from `Rules.preset()`, and vary it with `dataclasses.replace`.

    `players` is 2, 3 or 4. A kot scores `kot`, or `hakem_kot` against the hakem, and `target` points win a match.
    docs/rules.md describes every setting.
    """

    players: int = 4
    first_hakem: str = "ace"
    kot: int = 2
    hakem_kot: int = 3
    target: int = 7
    next_hakem_pairs: str = "next"  # four players; "winner" is whoever took the deciding trick
    next_hakem_alone: str = "winner"  # two or three players
    blind_calls: bool = False
    no_trump: bool = False
    naras: bool = False  # allows tak-naras too
    bam: bool = False  # two or four players
    low_redeal: bool = False
    three_decided: str = "seven"
    removed: Card = PACK[-1]  # the 2 that three players leave out
    discards: tuple[int, int] = (2, 2)  # two players: the hakem's, then the other's
    burnt_seen: bool = False
    ns_signal: str = "answer"  # four players: the convention of North and South, which the whole table knows
    ew_signal: str = "answer"

    @classmethod
    def preset(cls, name: str = "standard", players: int = 4) -> Self:
        """The rules called `name` ("standard", "israeli" or "pagat"), for 2, 3 or 4 `players`."""
        if not isinstance(name, str) or name not in PRESETS:
            raise HokmError("game.unknown_preset", word=quote(name), known=tuple(PRESETS))
        return cls(players=players, **PRESETS[name])

    def __post_init__(self) -> None:
        object.__setattr__(self, "removed", parse_card(self.removed))
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if type(value) is not type(choices[0]) or value not in choices:
                if isinstance(choices, range):
                    raise HokmError("game.bad_points", setting=name, word=quote(value), most=MOST_POINTS)
                raise HokmError("game.bad_setting", setting=name, word=quote(value), known=tuple(map(str, choices)))
        discards = tuple(self.discards) if isinstance(self.discards, tuple | list) else ()
        if len(discards) != 2 or any(type(count) is not int or count < 0 for count in discards):
            raise HokmError("game.bad_discards", word=quote(self.discards))
        object.__setattr__(self, "discards", discards)
        if sum(discards) > MOST_DISCARDS:
            raise HokmError("game.too_many_discards", hakem=discards[0], other=discards[1], most=MOST_DISCARDS)
        if self.hakem_kot < self.kot:
            raise HokmError("game.kot_above_hakem_kot", kot=self.kot, hakem_kot=self.hakem_kot)

    def __repr__(self) -> str:
        changed = [field.name for field in fields(self) if getattr(self, field.name) != field.default]
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    @cached_property
    def pack(self) -> Cards:
        """Every card in play at this table."""
        return Cards(card for card in PACK if self.players != 3 or card != self.removed)

    @cached_property
    def hand_size(self) -> int:
        return 17 if self.players == 3 else 13

    @cached_property
    def sides(self) -> int:
        return 3 if self.players == 3 else 2

    @cached_property
    def calls(self) -> tuple[Move, ...]:
        """All that the hakem may call, whatever the cards."""
        allowed = {
            Call.SARAS: self.no_trump,
            Call.NARAS: self.naras,
            Call.TAK_NARAS: self.naras,
            Call.VASAT: self.blind_calls and self.players == 4,
            Call.HASHTOM: self.blind_calls and self.players > 2,
            Call.RED: self.blind_calls,
            Call.BLACK: self.blind_calls,
        }
        return (*SUITS, *(call for call, on in allowed.items() if on))

    @cached_property
    def tricks_to_win(self) -> int:
        """The count that wins a round. Under `uncatchable` that holds only for a kot."""
        return 8 if self.players == 3 and self.three_decided == "eight" else 7

    def side(self, seat: int) -> int:
        """The side that `seat` plays for: its index in `tricks` and `scores`."""
        return seat % self.sides

    def partner(self, seat: int) -> int | None:
        """The seat opposite `seat`; None with two or three players."""
        return (seat + 2) % 4 if self.players == 4 else None

    def convention(self, seat: int) -> str:
        """The signal that `seat` has agreed with its partner; "none" with two or three players."""
        return (self.ns_signal, self.ew_signal)[seat % 2] if self.players == 4 else "none"

    def seats_from(self, seat: int) -> tuple[int, ...]:
        """Every seat in order of play, starting at this one."""
        return tuple((seat + step) % self.players for step in range(self.players))

    def seat_name(self, seat: int) -> Message:
        return Message(key_for("game.seat.*", SEATS[self.players][seat], SEATS[4]))

    def check_seat(self, seat: int) -> int:
        if isinstance(seat, bool | float) or seat not in range(self.players):
            raise HokmError("game.bad_seat", word=quote(seat), last=self.players - 1)
        return int(seat)

    def winner(self, tricks: Sequence[int]) -> int | None:
        """The side that has won a round at this count of `tricks`, if it is decided. It may yet play for a bam."""
        most = max(tricks)
        if self.players != 3:
            return tricks.index(most) if most >= self.tricks_to_win else None
        fewest, second, _ = sorted(tricks)
        left = self.hand_size - sum(tricks)
        if not left:
            return tricks.index(fewest if most == second else most)
        if self.three_decided == "uncatchable":
            decided = most > second + left or (most >= self.tricks_to_win and not second)
        else:
            decided = most >= self.tricks_to_win
        return tricks.index(most) if decided else None

    def plays_for_bam(self, tricks: Sequence[int]) -> bool:
        """Whether a side has its kot at this count of `tricks`, and plays on for all thirteen."""
        return self.bam and self.sides == 2 and not min(tricks) and self.tricks_to_win <= max(tricks) < self.hand_size

    def stops_at(self, tricks: Sequence[int]) -> bool:
        """Whether a round is over at this count of `tricks`."""
        return self.winner(tricks) is not None and not self.plays_for_bam(tricks)

    def kot_points(self, side: int, hakem: int) -> int:
        """What a kot by this `side` scores, under this `hakem`."""
        return self.kot if side == self.side(hakem) else self.hakem_kot

    def bam_points(self, side: int, hakem: int) -> int:
        """What a bam by this `side` scores, under this `hakem`: enough to win any match, and no less than its kot."""
        return max(self.target, self.kot_points(side, hakem))

    def points(self, tricks: Sequence[int], hakem: int) -> int:
        """What the winner scores on reaching this count of `tricks`, under this `hakem`; 0 while it is undecided."""
        winner = self.winner(tricks)
        if winner is None:
            return 0
        return 1 if tricks[winner] < sum(tricks) else self.kot_points(winner, hakem)
