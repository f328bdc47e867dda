"""A table at which each person has a screen of their own: who sits where, and every card so far."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from hokm_tutor.game.match import Match
from hokm_tutor.game.notation import read_rules, write_rules
from hokm_tutor.game.round import Round
from hokm_tutor.game.rules import Rules

FINDING = 0  # the place before the first round, where the hakem is found


class TableKey(NamedTuple):
    of_class: bool  # the teacher's tables are numbered apart from those that people open
    number: int


@dataclass(frozen=True, kw_only=True)
class SharedTable:
    """It never changes, so that the next state can be stored before anybody sees it. Rounds count from 1."""

    number: int
    rules: Rules
    level: str
    seats: tuple[int | None, ...]  # each one's person, if it has or had one
    deals: int = 0  # so many deals that the whole class plays; 0 for a match
    seed: str = ""
    rounds: tuple[Round, ...] = ()  # none until it starts
    places: tuple[int, ...] = ()  # by seat, the round on that screen. One past the last asks for another match.
    left: frozenset[int] = frozenset()  # seats given up for good
    stand_ins: frozenset[int] = frozenset()  # seats that a bot plays until their person is back
    bot_moves: frozenset[tuple[int, int]] = frozenset()  # made in a person's seat: the round, and the move in it
    filed: int = 0  # so many rounds are in their players' own records
    is_stopped: bool = False

    @property
    def key(self) -> TableKey:
        return TableKey(self.deals > 0, self.number)

    @property
    def people(self) -> dict[int, int]:
        """By seat."""
        return {seat: one for seat, one in enumerate(self.seats) if one is not None and seat not in self.left}

    @property
    def bots_seats(self) -> list[int]:
        return [seat for seat in partners_first(self.rules) if self.seats[seat] is None]

    @property
    def free_seats(self) -> list[int]:
        return [] if self.rounds else self.bots_seats

    @property
    def is_over(self) -> bool:
        return self.is_stopped or not self.people or (bool(self.rounds) and self.rounds[-1].over)

    @property
    def finished(self) -> int:
        return sum(played.over for played in self.rounds)

    @property
    def awaited(self) -> list[int]:
        """The seats whose people hold the others up."""
        playing = [seat for seat in self.people if seat not in self.stand_ins]
        if not self.is_over:
            return [seat for seat in playing if self.rounds and seat == self.rounds[-1].turn]
        return [seat for seat in playing if not self.wants_another(seat)] if self.is_asked_again else []

    @property
    def is_asked_again(self) -> bool:
        return bool(self.rounds) and any(map(self.wants_another, self.people))

    def wants_another(self, seat: int) -> bool:
        return self.places[seat] > len(self.rounds)

    def seat_of(self, person: int) -> int:
        return self.seats.index(person)

    def match(self, number: int) -> Match:
        """As it stands, or stood, after this round."""
        return Match.from_rounds(self.rounds[:number], seed=self.seed)

    def own_moves(self, number: int, seat: int) -> list[bool]:
        """For each of a seat's moves in a round, whether its person made it."""
        *states, _ = self.rounds[number - 1].replay()
        return [(number, at) not in self.bot_moves for at, state in enumerate(states) if state.turn == seat]

    def seating(self, seat: int, person: int | None) -> Self:
        return replace(self, seats=(*self.seats[:seat], person, *self.seats[seat + 1 :]))

    def placing(self, seat: int, place: int) -> Self:
        return replace(self, places=(*self.places[:seat], place, *self.places[seat + 1 :]))

    def joined_late(self, seat: int, person: int) -> Self:
        """In place of a bot, whose moves so far stay the bot's."""
        made = {
            (number, at)
            for number, played in enumerate(self.rounds, 1)
            for at, state in enumerate([*played.replay()][:-1])
            if state.turn == seat
        }
        table = self.seating(seat, person).placing(seat, len(self.rounds))
        return replace(table, left=self.left - {seat}, bot_moves=self.bot_moves | made)

    def started(self, seed: str) -> Self:
        fresh = replace(self, seed=seed)
        first = fresh._deal(1) if self.deals else Match.new(self.rules, seed).round
        return replace(fresh, rounds=(first,), places=(1 if self.deals else FINDING,) * self.rules.players)

    def cleared(self) -> Self:
        """For another match, before which seats and rules can be changed and others can join."""
        seats = tuple(map(self.people.get, range(self.rules.players)))
        return type(self)(number=self.number, rules=self.rules, level=self.level, seats=seats)

    def after(self, move: str, *, by_bot: bool = False) -> Self:
        now, number = self.rounds[-1], len(self.rounds)
        rounds = (*self.rounds[:-1], now.play(move))
        if rounds[-1].over and not self.deals:
            rounds = Match.from_rounds(rounds, seed=self.seed).rounds
        elif rounds[-1].over and number < self.deals:
            rounds += (self._deal(number + 1),)
        made = {(number, len(now.moves))} if by_bot and self.seats[now.turn] is not None else set()
        return replace(self, rounds=rounds, bot_moves=self.bot_moves | made)

    def _deal(self, number: int) -> Round:
        """The hakem goes round whoever wins, or the same pack would give another table other hands."""
        return Round.deal(self.rules, seed=f"{self.seed}/{number}", hakem=(number - 1) % self.rules.players)

    def stored(self) -> dict[str, Any]:
        plain = ("number", "level", "seats", "deals", "seed", "places", "filed", "is_stopped")
        return {
            **{name: getattr(self, name) for name in plain},
            **{name: sorted(getattr(self, name)) for name in ("left", "stand_ins", "bot_moves")},
            "rules": write_rules(self.rules),
            "moves": " ".join(move for played in self.rounds for move in played.moves),
        }

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        table = cls(
            **{name: stored[name] for name in ("number", "level", "deals", "is_stopped")},
            rules=read_rules(stored["rules"], players=len(stored["seats"])),
            seats=tuple(stored["seats"]),
            left=frozenset(stored["left"]),
            stand_ins=frozenset(stored["stand_ins"]),
        )
        if stored["seed"]:
            table = table.started(stored["seed"])
        for move in stored["moves"].split():
            table = table.after(move)
        bot_moves = frozenset(map(tuple, stored["bot_moves"]))
        return replace(table, places=tuple(stored["places"]), bot_moves=bot_moves, filed=stored["filed"])


def partners_first(rules: Rules) -> list[int]:
    """The order in which seats are filled."""
    return sorted(range(rules.players), key=rules.side)
