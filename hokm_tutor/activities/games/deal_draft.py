"""Last night's deal while it is being entered, when it need not be whole or even possible yet."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from hokm_tutor.game.cards import NO_TRUMPS, SUITS, Card, Cards, Suit, Trump, arrange
from hokm_tutor.game.notation import read_rules, write_rules
from hokm_tutor.game.recollection import Recollection
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import CHOICES, SEATS, Rules
from hokm_tutor.game.spelling import parse_cards, parse_trump
from hokm_tutor.game.state import NO_CARDS, Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.fields import Setting

_PILES = ("hand", "set_aside", "unseen", "plays")
_FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class DealDraft:
    rules: Rules
    trump: Trump = Suit.HEARTS
    hakem: int = 0
    hand: Cards = NO_CARDS
    set_aside: Cards = NO_CARDS
    plays: Cards = NO_CARDS
    # Only a typed deal has the rest.
    title: str = ""
    seat: int = 0
    leader: int | None = None
    is_ending: bool = False
    tricks: tuple[int, ...] | None = None
    unseen: Cards = NO_CARDS

    @classmethod
    def of(cls, recalled: Recollection, title: str) -> Self:
        start = recalled.views[0]
        is_ending = len(start.hand) < start.rules.hand_size
        assert start.trump
        return cls(
            rules=start.rules,
            trump=start.trump,
            hakem=start.hakem,
            hand=start.hand,
            set_aside=start.set_aside,
            plays=Cards(recalled.moves),
            title=title,
            seat=start.seat,
            leader=None if start.turn == start.hakem else start.turn,
            is_ending=is_ending,
            tricks=start.tricks if is_ending and start.scored else None,
            unseen=start.unseen if is_ending and start.rules.players > 2 else NO_CARDS,
        )

    @classmethod
    def from_stored(cls, text: str) -> Self | None:
        """None for a text that this release did not write."""
        with suppress(ValueError, TypeError, KeyError, AttributeError):
            kept = json.loads(text)
            if kept["format"] == _FORMAT:
                rules, tricks = read_rules(kept["rules"]), kept["tricks"] and tuple(kept["tricks"])
                seats = {name: rules.check_seat(kept[name]) for name in ("seat", "hakem", "leader") if name in kept}
                parts: dict[str, Any] = seats | {name: parse_cards(kept[name]) for name in _PILES}
                parts |= {"title": str(kept["title"]), "is_ending": bool(kept["ending"]), "tricks": tricks}
                return cls(rules=rules, trump=parse_trump(kept["trump"]), **parts)
        return None

    def stored(self) -> str:
        kept = {"format": _FORMAT, "rules": write_rules(self.rules), "trump": self.trump, "title": self.title}
        ending = {"ending": self.is_ending, "tricks": self.tricks}
        seats = {"seat": self.seat, "hakem": self.hakem} | ({} if self.leader is None else {"leader": self.leader})
        return json.dumps(kept | seats | ending | {name: str(getattr(self, name)) for name in _PILES})

    @cached_property
    def possible(self) -> tuple[Recollection, Message | None]:
        """The deal up to the first card that cannot have been played, and the cause if there is such a card."""
        recalled = Recollection.begin(
            self.hand,
            self.trump,
            rules=self.rules,
            seat=self.seat,
            hakem=self.hakem,
            leader=self.leader,
            tricks=self.tricks,
            unseen=self.unseen,
            set_aside=self.set_aside,
        )
        for card in self.plays:
            try:
                recalled = recalled.play(card)
            except HokmError as error:
                return recalled, error.message
        return recalled, None

    @property
    def is_dealt(self) -> bool:
        """Whether the hand is whole, so that the play can begin."""
        with suppress(HokmError):
            return bool((self.is_ending or len(self.hand) == self.rules.hand_size) and self.possible)
        return False

    def toggled(self, card: Card, *, aside: bool) -> Self:
        """With the card put in the hand or among those that went out, or taken back if it is there."""
        hand, set_aside = set(self.hand) - {card}, set(self.set_aside) - {card}
        if card not in (self.set_aside if aside else self.hand):
            (set_aside if aside else hand).add(card)
        if len(hand) > self.rules.hand_size:
            raise HokmError("recall.hand_is_full", full=self.rules.hand_size)
        draft = replace(self, hand=arrange(hand), set_aside=arrange(set_aside))
        return (
            replace(draft, is_ending=False, tricks=None, unseen=NO_CARDS)
            if len(hand) == self.rules.hand_size
            else draft
        )

    def with_card(self, at: int, card: Card) -> Self:
        """With this card as the one played at that place. Those after it stay."""
        return replace(self, plays=Cards((*self.plays[:at], card, *self.plays[at + 1 :])))

    def view(self) -> View:
        """The table before the first lead, with as much of the hand as there is."""
        rules = self.rules
        hand = arrange(self.hand, self.trump)
        hands = tuple(hand if at == self.seat else Cards(rules.pack[: rules.hand_size]) for at in range(rules.players))
        blank = Round.deal(rules, seed=0, hakem=self.hakem)
        view = replace(blank, phase=Phase.PLAY, hands=hands, trump=self.trump).view(self.seat)
        return replace(view, set_aside=self.set_aside)

    def form(self, change: Callable[[Self], object]) -> tuple[Setting[Any], ...]:
        """`change` is given the draft with one setting changed."""
        rules = self.rules
        trumps = dict.fromkeys([*SUITS, *(call for call in rules.calls if call in NO_TRUMPS), self.trump])
        seats = {seat: whose(self.view(), seat) for seat in rules.seats_from(self.seat)}

        def setting(
            name: str, label: Message, options: Any, chosen: Any, changed: Callable[[Any], Self]
        ) -> Setting[Any]:
            labels = options if isinstance(options, dict) else {option: option for option in options}
            return Setting(name, label, labels, chosen, lambda value: change(changed(value)))

        settings = (
            setting(
                "trump", Message("recall.form.trump"), list(trumps), self.trump, lambda to: replace(self, trump=to)
            ),
            setting("hakem", Message("recall.form.hakem"), seats, self.hakem, self._led_by),
            setting(
                "players", Message("puzzles.form.players"), (4, 3, 2), rules.players, lambda n: self._at(players=n)
            ),
            setting(
                "removed",
                Message("house.removed.label"),
                CHOICES["removed"],
                rules.removed,
                lambda two: self._at(removed=two),
            ),
        )
        return settings if rules.players == 3 else settings[:-1]

    def _led_by(self, hakem: int) -> Self:
        return replace(self, hakem=hakem, leader=None)

    def _at(self, **settings: Any) -> Self:
        """At another table, with the cards that it has room for."""
        rules = replace(self.rules, **settings)
        hand = Cards([card for card in self.hand if card in rules.pack][: rules.hand_size])
        hakem, seats = SEATS[self.rules.players][self.hakem], SEATS[rules.players]
        place = seats.index(hakem) if hakem in seats and self.seat == 0 else 0
        return type(self)(rules=rules, trump=self.trump, hakem=place, hand=hand, plays=self.plays, title=self.title)


def whose(view: View, seat: int) -> Message:
    """A seat, by where it is from the learner's: at a real table nobody is called East."""
    step, name = (seat - view.seat) % view.rules.players, view.rules.seat_name(seat)
    if step == 0:
        return Message("table.you")
    if view.rules.players == 2:
        return name
    return Message(
        "recall.seat.partner" if seat == view.partner else "recall.seat.right" if step == 1 else "recall.seat.left",
        seat=name,
    )
