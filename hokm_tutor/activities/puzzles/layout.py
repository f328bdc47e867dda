"""A position being laid out card by card, which need not be whole or even possible yet."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from hokm_tutor.game.cards import NO_TRUMPS, SUITS, Card, Cards, Trump, arrange
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.state import NO_CARDS, Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message
from hokm_tutor.table.fields import Setting

_TRUMPS: tuple[Trump, ...] = (*SUITS, *NO_TRUMPS)
_PLAYERS = (4, 3, 2)


@dataclass(frozen=True)
class Layout:
    rules: Rules
    hands: tuple[Cards, ...]
    trump: Trump = SUITS[1]
    leader: int = 0
    won: tuple[int, ...] = (0, 0)  # by the first two sides; the last side has the rest of the tricks played

    @classmethod
    def empty(cls, rules: Rules) -> Self:
        return cls(rules, (NO_CARDS,) * rules.players, won=(5, 4) if rules.players == 3 else (5, 0))

    @classmethod
    def of(cls, position: Round) -> Self:
        """A round as it stood at its first lead."""
        first = next((state for state in position.replay() if state.phase is Phase.PLAY), position)
        return cls(first.rules, first.hands, first.trump or cls.trump, first.turn, first.tricks[:2])

    @property
    def tricks(self) -> tuple[int, ...]:
        given, size = self.won[: self.rules.sides - 1], max(map(len, self.hands))
        return *given, self.rules.hand_size - size - sum(given)

    def toggled(self, card: Card, seat: int) -> Self:
        """With the card given to the seat, or taken back if the seat has it."""
        hands = [set(hand) - {card} for hand in self.hands]
        if card not in self.hands[seat]:
            if len(hands[seat]) == self.rules.hand_size:
                raise HokmError("game.hand_size", size=len(hands[seat]) + 1, most=self.rules.hand_size)
            hands[seat].add(card)
        return replace(self, hands=tuple(map(arrange, hands)))

    def round(self) -> Round:
        if self.tricks[-1] < 0:
            size, given = max(map(len, self.hands)), sum(self.tricks[:-1])
            raise HokmError("game.tricks_misfit", size=size, played=self.rules.hand_size - size, given=given)
        return Round.from_hands(self.hands, self.trump, leader=self.leader, tricks=self.tricks, rules=self.rules)

    def view(self) -> View:
        tricks = tuple(max(count, 0) for count in self.tricks) if any(self.hands) else (0,) * self.rules.sides
        blank = Round.deal(self.rules, seed=0)
        hands = tuple(arrange(hand, self.trump) for hand in self.hands)
        laid = replace(blank, phase=Phase.PLAY, hands=hands, trump=self.trump, turn=self.leader, tricks=tricks)
        return laid.view(0)

    def form(self, change: Callable[[Self], object]) -> tuple[Setting[Any], ...]:
        """`change` is given the layout with one setting changed."""
        rules = self.rules
        seats = {seat: rules.seat_name(seat) for seat in range(rules.players)}
        sizes, trumps = {size: size for size in _PLAYERS}, {trump: trump for trump in _TRUMPS}

        def won(side: int) -> Setting[int]:
            label, counts = (
                Message("puzzles.form.won", seat=seats[side]),
                {n: n for n in (*range(rules.hand_size // 2 + 1), self.won[side])},
            )
            return Setting(
                f"won{side}", label, counts, self.won[side], lambda count: change(self._winning(side, count))
            )

        return (
            Setting("players", Message("puzzles.form.players"), sizes, rules.players, lambda n: change(self._for(n))),
            Setting(
                "trump", Message("puzzles.form.trump"), trumps, self.trump, lambda to: change(replace(self, trump=to))
            ),
            Setting(
                "leader",
                Message("puzzles.form.leader"),
                seats,
                self.leader,
                lambda to: change(replace(self, leader=to)),
            ),
            *map(won, range(rules.sides - 1)),
        )

    def _winning(self, side: int, count: int) -> Self:
        return replace(self, won=(*self.won[:side], count, *self.won[side + 1 :]))

    def _for(self, players: int) -> Self:
        rules = replace(self.rules, players=players)
        held = {self.rules.seat_name(seat): hand for seat, hand in enumerate(self.hands)}
        hands = (held.get(rules.seat_name(seat), ()) for seat in range(rules.players))
        kept = tuple(Cards(card for card in hand if card in rules.pack) for hand in hands)
        return replace(self.empty(rules), hands=kept, trump=self.trump)
