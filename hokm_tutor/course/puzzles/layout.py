"""A position being laid out card by card, which need not be whole or even possible yet."""

from dataclasses import dataclass, replace
from typing import Self

from hokm_tutor.course.scene import Setting
from hokm_tutor.game.cards import SUITS, Call, Card, Cards, Trump, arrange
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.state import NO_CARDS, Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message

_TRUMPS: tuple[Trump, ...] = (*SUITS, Call.SARAS)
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
        laid = replace(blank, phase=Phase.PLAY, hands=self.hands, trump=self.trump, turn=self.leader, tricks=tricks)
        return laid.view(0)

    def form(self) -> tuple[Setting, ...]:
        rules = self.rules
        seats, counts = tuple(map(rules.seat_name, range(rules.players))), tuple(range(rules.hand_size // 2 + 1))
        return (
            Setting("players", Message("puzzles.form.players"), _PLAYERS, _PLAYERS.index(rules.players)),
            Setting("trump", Message("puzzles.form.trump"), _TRUMPS, _TRUMPS.index(self.trump)),
            Setting("leader", Message("puzzles.form.leader"), seats, self.leader),
            *(
                Setting(f"won{side}", Message("puzzles.form.won", seat=seats[side]), counts, self.won[side])
                for side in range(rules.sides - 1)
            ),
        )

    def changed(self, name: str, option: int) -> Self:
        if name == "trump":
            return replace(self, trump=_TRUMPS[option])
        if name == "leader":
            return replace(self, leader=option)
        if name != "players":
            return replace(self, won=tuple(option if name == f"won{side}" else n for side, n in enumerate(self.won)))
        rules = replace(self.rules, players=_PLAYERS[option])
        held = {self.rules.seat_name(seat): hand for seat, hand in enumerate(self.hands)}
        hands = (held.get(rules.seat_name(seat), ()) for seat in range(rules.players))
        kept = tuple(Cards(card for card in hand if card in rules.pack) for hand in hands)
        return replace(self.empty(rules), hands=kept, trump=self.trump)
