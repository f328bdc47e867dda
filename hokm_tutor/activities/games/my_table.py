"""The learner's own table: the house rules, the bots' level and who sits down."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from hokm_tutor.game.notation import read_rules, write_rules
from hokm_tutor.game.rules import CHOICES, MOST_DISCARDS, PRESETS, SIGNAL_SETTINGS, Rules
from hokm_tutor.learner.progress import Progress
from hokm_tutor.locales import Message, key_for
from hokm_tutor.players.bots import LEVELS
from hokm_tutor.table.fields import Setting

PEOPLE = {
    2: ((0,), (0, 1)),
    3: ((0,), (0, 1), (0, 1, 2)),
    4: ((0,), (0, 2), (0, 1), (0, 1, 2), (0, 1, 2, 3)),
}
_FOR_ALL = ("first_hakem", "target", "kot", "hakem_kot", "blind_calls", "no_trump", "naras", "low_redeal")
_FOR_PLAYERS = {
    2: ("bam", "next_hakem_alone", "hakem_discards", "other_discards", "burnt_seen"),
    3: ("next_hakem_alone", "three_decided", "removed"),
    4: ("bam", "next_hakem_pairs", *SIGNAL_SETTINGS),
}
_DISCARDS = ("hakem_discards", "other_discards")
_POINTS_OFFERED = {"target": 21, "kot": 7, "hakem_kot": 7}
_AS_THEY_ARE = (*_POINTS_OFFERED, *_DISCARDS, "removed")  # their options are numbers or cards
_SETTINGS = {*CHOICES, *_DISCARDS, "people", "level", "preset"}


def _wording(name: str, option: object) -> str:
    return f"{'convention' if name in SIGNAL_SETTINGS else name}.{option}".lower()


_WORDED = {
    _wording(name, option)
    for name, options in (*CHOICES.items(), ("level", tuple(LEVELS)), ("preset", (*PRESETS, "own")))
    if name not in _AS_THEY_ARE
    for option in options
}


@dataclass(frozen=True)
class MyTable:
    rules: Rules = field(default_factory=Rules)
    level: str = "club"
    people: tuple[int, ...] = (0,)

    @classmethod
    def recall(cls, progress: Progress) -> Self:
        """The table as last set, or the standard one."""
        with suppress(ValueError):
            players, level, people, rules = (progress.setting("table") or "").split(";", 3)
            return cls.of(read_rules(rules, players=int(players)), level, people)
        return cls()

    @classmethod
    def of(cls, rules: Rules, level: str, people: str) -> Self:
        """From stored words; any that are not known give way to the usual ones."""
        seats = next((seats for seats in PEOPLE[rules.players] if _digits(seats) == people), cls.people)
        return cls(rules, level if level in LEVELS else cls.level, seats)

    def remember(self, progress: Progress) -> None:
        progress.remember("table", f"{self.rules.players};{self.level};{self.seats};{write_rules(self.rules)}")

    @property
    def seats(self) -> str:
        return _digits(self.people)

    def form(self, change: Callable[[Self], object]) -> tuple[Setting[Any], ...]:
        """`change` is given the table with one setting changed. Settings that cannot go together are refused."""
        names = ("players", "people", "level", "preset", *_FOR_ALL, *_FOR_PLAYERS[self.rules.players])
        return tuple(self._setting(name, change) for name in names)

    def _changed(self, name: str, value: Any) -> Self:
        rules = self.rules
        if name in ("people", "level"):
            return replace(self, **{name: value})
        if name == "preset":
            return replace(self, rules=self._preset(value)) if value in PRESETS else self
        if name in _DISCARDS:
            name, value = "discards", (value, rules.discards[1]) if name == _DISCARDS[0] else (rules.discards[0], value)
        return self.of(replace(rules, **{name: value}), self.level, self.seats)

    def _preset(self, name: str) -> Rules:
        """A pair takes its signal to any table."""
        rules = self.rules
        return replace(Rules.preset(name, rules.players), ns_signal=rules.ns_signal, ew_signal=rules.ew_signal)

    def _value(self, name: str) -> Any:
        rules = self.rules
        if name == "preset":
            return next((preset for preset in PRESETS if self._preset(preset) == rules), "own")
        if name in _DISCARDS:
            return rules.discards[_DISCARDS.index(name)]
        return getattr(self if name in ("people", "level") else rules, name)

    def _options(self, name: str) -> tuple[Any, ...]:
        usual = {
            **CHOICES,
            **{points: range(1, most + 1) for points, most in _POINTS_OFFERED.items()},
            **dict.fromkeys(_DISCARDS, range(MOST_DISCARDS + 1)),
            "people": PEOPLE[self.rules.players],
            "level": tuple(LEVELS),
            "preset": tuple(PRESETS),
        }
        return tuple(dict.fromkeys([*usual[name], self._value(name)]))

    def _setting(self, name: str, change: Callable[[Self], object]) -> Setting[Any]:
        label = Message(key_for("house.*.label", name, _SETTINGS))
        options = {one: self._label(name, one) for one in self._options(name)}
        return Setting(name, label, options, self._value(name), lambda value: change(self._changed(name, value)))

    def _label(self, name: str, option: Any) -> object:
        if name == "people":
            return Message("house.people.seats", count=len(option), seats=[*map(self.rules.seat_name, option)])
        if name in _AS_THEY_ARE:
            return option
        return Message(key_for("house.*", _wording(name, option), _WORDED))


def _digits(seats: tuple[int, ...]) -> str:
    return "".join(map(str, seats))
