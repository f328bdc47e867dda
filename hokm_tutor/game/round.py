"""One round, from its deal to the trick that decides it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from hokm_tutor.game.cards import BLIND_CALLS, PACK, Call, Card, Cards, Draw, Move, Suit, arrange, shuffle
from hokm_tutor.game.checks import check_cards, check_hands, check_rules, check_tricks
from hokm_tutor.game.deal import dealt_to, turn_up
from hokm_tutor.game.rules import FIRST_CARDS, SEATS, Rules
from hokm_tutor.game.spelling import parse_cards, parse_move, parse_trump
from hokm_tutor.game.state import MOVING_PHASES, NO_CARDS, Phase, PublicState, public_fields
from hokm_tutor.game.trick import Play, winning_play
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message, key_for

_Item = TypeVar("_Item")


@dataclass(frozen=True, kw_only=True, repr=False)
class Round(PublicState):
    """One deal and its play. Start from `Round.deal` or `Round.from_hands`; `play` returns a new round.

    It has `rules`, `hakem`, `phase`, `turn`, `trump`, `hands` (per seat), `trick` (lead first), `history` (each seat
    and card so far), `moves`, and `tricks` (per side). It holds every card, so hand a `view` to anything that plays.
    """

    hands: tuple[Cards, ...]
    set_aside: tuple[Cards, ...]  # per seat: the cards that it saw go out of play
    pack: Cards = NO_CARDS  # as shuffled; empty for a round laid out from hands
    stock: Cards = NO_CARDS  # not yet dealt or drawn, top first
    moves: tuple[Move, ...] = ()
    _origin: Self | None = field(default=None, compare=False)

    @classmethod
    def deal(cls, rules: Rules | None = None, *, seed: int | str, hakem: int = 0) -> Self:
        """A shuffled deal under these `rules`, with five cards each, waiting for the call of the seat `hakem`.

        The same `seed`, a number or a word, gives the same deal on every computer.
        """
        rules = check_rules(rules)
        return cls._dealt(shuffle(rules.pack, seed), rules.check_seat(hakem), rules)

    @classmethod
    def from_pack(cls, pack: str | Iterable[str], *, hakem: int = 0, rules: Rules | None = None) -> Self:
        """The deal from a whole `pack` in a known order, under these `rules`, waiting for the call of `hakem`."""
        rules, cards = check_rules(rules), parse_cards(pack)
        check_cards(cards, rules)
        if len(cards) != len(rules.pack):
            raise HokmError("game.short_pack", cards=tuple(card for card in rules.pack if card not in cards))
        return cls._dealt(cards, rules.check_seat(hakem), rules)

    @classmethod
    def from_hands(
        cls,
        hands: Iterable[str | Iterable[str]],
        trump: str,
        *,
        hakem: int = 0,
        leader: int | None = None,
        tricks: Sequence[int] | None = None,
        rules: Rules | None = None,
    ) -> Self:
        """A round ready for its next lead, from each seat's cards in `hands`.

        `trump` is a suit, "saras", "naras" or "tak-naras".
        Short hands make an ending, which has a winner only given the `tricks` that each side has won. `hakem` and
        `leader` are seats; the hakem leads by default. `rules` default to the standard ones for that many hands.
        """
        if isinstance(hands, str) or not isinstance(hands, Iterable):
            raise HokmError("game.hand_count", count=1)
        held = tuple(map(parse_cards, hands))
        if len(held) not in SEATS:
            raise HokmError("game.hand_count", count=len(held))
        rules = check_rules(rules, len(held))
        check_hands(held, rules)
        size, called = len(held[0]), parse_trump(trump)
        won = (0,) * rules.sides if tricks is None else check_tricks(tricks, size, rules)
        return cls(
            rules=rules,
            hakem=rules.check_seat(hakem),
            phase=Phase.OVER if rules.stops_at(won) else Phase.PLAY,
            turn=rules.check_seat(hakem if leader is None else leader),
            tricks=won,
            call=called,
            trump=called,
            gone=NO_CARDS if rules.players == 2 else arrange(set(PACK).difference(*held), called),
            scored=tricks is not None or size == rules.hand_size,
            hands=tuple(arrange(hand, called) for hand in held),
            set_aside=(NO_CARDS,) * rules.players,
        )

    @classmethod
    def _dealt(cls, pack: Cards, hakem: int, rules: Rules) -> Self:
        return cls(
            rules=rules,
            hakem=hakem,
            phase=Phase.CALL,
            turn=hakem,
            tricks=(0,) * rules.sides,
            gone=Cards([rules.removed] if rules.players == 3 else []),
            hands=tuple(arrange(dealt_to(seat, pack, hakem, rules)[:FIRST_CARDS]) for seat in range(rules.players)),
            set_aside=(NO_CARDS,) * rules.players,
            pack=pack,
            stock=Cards(pack[FIRST_CARDS * rules.players :]),
        )

    def __repr__(self) -> str:
        start = self.start
        if start.pack:
            made = f"from_pack({str(start.pack)!r}, hakem={self.hakem}"
        else:
            hands, tricks = [str(hand) for hand in start.hands], start.tricks if self.scored else None
            made = f"from_hands({hands}, {self.trump!r}, hakem={self.hakem}, leader={start.turn}, tricks={tricks}"
        return f"Round.{made}, rules={self.rules})" + "".join(f".play({move!r})" for move in self.moves)

    @property
    def start(self) -> Self:
        """This round before its first move."""
        return self._origin or self

    def replay(self) -> Iterator[Self]:
        """This round as it stood at the start and after each move."""
        state = self.start
        yield state
        for move in self.moves:
            state = state.play(move)
            yield state

    def undo(self) -> Self:
        """This round before its last move."""
        if not self.moves:
            raise HokmError("game.nothing_to_undo")
        return list(self.replay())[-2]

    def view(self, seat: int) -> View:
        """All that `seat` knows, as a `View`."""
        seat = self.rules.check_seat(seat)
        # Partner's five lie face down for as long as the hakem may still call vasat.
        waiting = self.phase is Phase.CALL and Call.VASAT in self.rules.calls and seat == self.rules.partner(self.hakem)
        return View(
            **public_fields(self),
            seat=seat,
            hand=NO_CARDS if waiting else self.hands[seat],
            hand_sizes=tuple(map(len, self.hands)),
            set_aside=self.set_aside[seat],
            offered=self.stock[0] if self.phase is Phase.DRAW and seat == self.turn else None,
            stock_size=len(self.stock),
            scores=(0,) * self.rules.sides,
        )

    def rows(self) -> list[dict[str, Any]]:
        """A plain dict for each card played, and then for each card in a hand: for a table or a plot.

        Its keys are `trick` (from 1; None in a hand), `seat`, `card`, `suit`, `rank`, `trump` and `won`.
        """
        return self._rows(dict(enumerate(self.hands)))

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves of the seat on turn; none once the round is over."""
        return self._moves_from(self.hands[self.turn])

    def play(self, move: str) -> Self:
        """The round after `move`: a call, a discard, a draw or a card, as an object or as text."""
        chosen = move if isinstance(move, Card | Suit | Call | Draw) else parse_move(move)
        if chosen not in self.legal_moves():
            raise HokmError(self._refusal(chosen))
        if isinstance(chosen, Card):
            changes = self._card(chosen) if self.phase is Phase.PLAY else self._discard(chosen)
        else:
            changes = self._draw(chosen) if isinstance(chosen, Draw) else self._call(chosen)
        # `dataclasses.replace` would take most of a move's time.
        after = object.__new__(type(self))
        vars(after).update(vars(self), moves=(*self.moves, chosen), _origin=self.start, **changes)
        return after

    def _refusal(self, move: Move) -> Message:
        if self.over:
            return Message("game.round_over")
        if self.phase is Phase.CALL and move is Call.REDEAL:
            if not self.rules.low_redeal:
                return Message("game.redeal.not_allowed")
            return Message("game.redeal.only_once" if self.asked_redeal else "game.redeal.too_high")
        if self.phase is Phase.CALL and isinstance(move, Call):
            return Message("game.call_not_allowed", call=move, calls=self.rules.calls)
        if self.phase in (Phase.CALL, Phase.DRAW) or not isinstance(move, Card):
            return Message(key_for("game.wrong_move.*", self.phase, MOVING_PHASES), move=move)
        seat = self.rules.seat_name(self.turn)
        if move not in self.hands[self.turn]:
            return Message("game.not_held", seat=seat, card=move)
        return Message("game.must_follow", seat=seat, card=move, suit=self.led, cards=self.legal_moves())

    def _call(self, call: Suit | Call) -> dict[str, object]:
        rules, hakem = self.rules, self.hakem
        trump = call
        exposed: tuple[Play, ...] = ()
        if call is Call.REDEAL:
            return self._dealt_again() | {"asked_redeal": True}
        if isinstance(call, Call) and call in BLIND_CALLS:
            exposed = turn_up(call, self.pack, hakem, rules)
            if not exposed:
                return self._dealt_again() | {"redeals": self.redeals + 1}
            trump = exposed[-1].card.suit
        hands = tuple(arrange(dealt_to(seat, self.pack, hakem, rules), trump) for seat in range(rules.players))
        called = {"call": call, "trump": trump, "exposed": exposed, "hands": hands}
        return called | (self._next_discard(hands) if rules.players == 2 else {"stock": NO_CARDS, "phase": Phase.PLAY})

    def _dealt_again(self) -> dict[str, object]:
        """The old pack seeds the new one, so a written game replays. No seat has seen enough to foresee a card."""
        again = self._dealt(shuffle(self.rules.pack, str(self.pack)), self.hakem, self.rules)
        return {"pack": again.pack, "stock": again.stock, "hands": again.hands}

    def _discard(self, card: Card) -> dict[str, object]:
        hands = self._hands_without(card)
        return {"hands": hands, "set_aside": self._add(self.set_aside, self.turn, [card])} | self._next_discard(hands)

    def _next_discard(self, hands: tuple[Cards, ...]) -> dict[str, object]:
        for seat, count in zip(self.rules.seats_from(self.hakem), self.rules.discards, strict=True):
            if len(hands[seat]) > FIRST_CARDS - count:
                return {"phase": Phase.DISCARD, "turn": seat}
        return {"phase": Phase.DRAW, "turn": self.hakem}

    def _draw(self, choice: Draw) -> dict[str, object]:
        seat, (top, under, *stock) = self.turn, self.stock
        taken, seen = (top, [under] if self.rules.burnt_seen else []) if choice is Draw.KEEP else (under, [top])
        hands, set_aside = self._add(self.hands, seat, [taken]), self._add(self.set_aside, seat, seen)
        drawn = {"hands": hands, "draws": (*self.draws, (seat, choice))}
        for turn in (1 - seat, seat):
            if len(hands[turn]) < self.rules.hand_size:
                return drawn | {"set_aside": set_aside, "stock": Cards(stock), "turn": turn}
        set_aside = self._add(set_aside, self.hakem, stock[-2:])
        return drawn | {"set_aside": set_aside, "stock": NO_CARDS, "turn": self.hakem, "phase": Phase.PLAY}

    def _card(self, card: Card) -> dict[str, object]:
        rules, hands, history = self.rules, self._hands_without(card), (*self.history, Play(self.turn, card))
        if len(self.trick) + 1 < rules.players:
            turn = (self.turn + 1) % rules.players
            return {"hands": hands, "history": history, "trick": Cards((*self.trick, card)), "turn": turn}
        taker = winning_play(history[-rules.players :], self.trump).seat
        tricks = _put(self.tricks, rules.side(taker), self.tricks[rules.side(taker)] + 1)
        over = not hands[taker] or (self.scored and rules.stops_at(tricks))
        phase = Phase.OVER if over else Phase.PLAY
        return {"hands": hands, "history": history, "trick": NO_CARDS, "turn": taker, "tricks": tricks, "phase": phase}

    def _hands_without(self, card: Card) -> tuple[Cards, ...]:
        hand = self.hands[self.turn]
        at = hand.index(card)
        return _put(self.hands, self.turn, Cards(hand[:at] + hand[at + 1 :]))

    def _add(self, piles: tuple[Cards, ...], seat: int, cards: Iterable[Card]) -> tuple[Cards, ...]:
        return _put(piles, seat, arrange([*piles[seat], *cards], self.trump))


def _put(items: tuple[_Item, ...], at: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:at], item, *items[at + 1 :])
