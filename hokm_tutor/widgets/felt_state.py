"""Turns a scene's felt into the plain data that the page draws."""

from typing import Any

from hokm_tutor.display.cards import card_face
from hokm_tutor.game.cards import SUITS, USUAL, Card, Suit
from hokm_tutor.game.state import Phase
from hokm_tutor.game.trick import Play, winning_play
from hokm_tutor.locales import Message, say
from hokm_tutor.table import narration
from hokm_tutor.table.scene import Ask, Choice, Felt

_PLACES = {2: ("bottom", "top"), 3: ("bottom", "right", "left"), 4: ("bottom", "right", "top", "left")}
NO_FELT: dict[str, Any] = {"felt": False, "held": False, "covered": False, "ask": None, "choosable": []}


class FeltState:
    def __init__(self, felt: Felt, lang: str) -> None:
        self.felt, self.view, self.rules, self.lang = felt, felt.view, felt.view.rules, lang

    def as_data(self) -> dict[str, Any]:
        felt, view, ask = self.felt, self.view, self._ask()
        finished, choosable = view.finished_tricks, self._choosable()
        return {
            "felt": True,
            "news": self._text(narration.latest_card(felt)),
            "outcome": self._text(narration.outcome(felt)),
            "trump": None if felt.look.bare else self._trump(),
            "sides": [self._name(narration.side_name(felt, side)) for side in range(self.rules.sides)],
            "tricks": [self._text(count) for count in view.tricks],
            "scores": [self._text(score) for score in view.scores] if felt.look.in_match else None,
            "target": self._text(Message("table.target", points=self.rules.target)),
            "seats": [self._seat(seat) for seat in range(self.rules.players)],
            "trick": self._middle(),
            "last": self._plays(finished[-1], finished=True) if finished and felt.look.counting != "off" else None,
            "stock": self._stock(),
            "hand": [self._held(card, choosable) for card in self._sorted_hand()],
            "choosable": choosable,
            "ask": ask and self._picker(ask),
            "held": felt.held,
            "covered": felt.covered,
        }

    def _text(self, value: object) -> str | None:
        return None if value is None else say(value, self.lang)

    def _name(self, name: str | Message) -> str:
        """A typed one goes bare, so that the page finds its direction and cuts it short at its own end."""
        return name if isinstance(name, str) else name.text(self.lang)

    def _card(self, card: Card) -> dict[str, Any]:
        name, value = card.say(self.lang, "name"), self._text(self.felt.values.get(card))
        return {"code": card, "name": name, "art": card_face(card), "tone": self.felt.marks.get(card), "value": value}

    def _held(self, card: Card, choosable: list[str | int]) -> dict[str, Any]:
        return (
            self._card(card)
            | {"dim": self._dim(card) or bool(self.felt.ask and choosable and card not in choosable)}
            | (self._votes(card) if card in choosable else {})
        )

    def _votes(self, choice: Choice) -> dict[str, Any]:
        if not ((votes := self.felt.votes) and choice in votes):
            return {}
        count, told = votes[choice], Message("board.ask.votes", count=votes[choice])
        return {
            "votes": {"count": self._text(count), "told": self._text(told), "share": count / max(1, *votes.values())}
        }

    def _place(self, seat: int) -> str:
        return _PLACES[self.rules.players][(seat - self.view.seat) % self.rules.players]

    def _trump(self) -> dict[str, Any]:
        trump = self.view.trump
        if trump is None:
            return {"sign": "?", "name": self._text(Message("table.not_called"))}
        if isinstance(trump, Suit):
            return {"suit": trump, "name": self._text(trump)}
        if self.view.ranking is USUAL:
            return {"sign": "–", "name": self._text(trump), "none": True}
        order = self._text(narration.rank_reminder(self.view))
        return {"sign": self.view.ranking.ranks[0], "name": self._text(trump), "none": True, "order": order}

    def _seat(self, seat: int) -> dict[str, Any]:
        felt, view = self.felt, self.view
        name, size = narration.seat_name(felt, seat), 0 if felt.turned_up is not None else view.hand_sizes[seat]
        played = {card for _, card in view.history}
        shown = felt.open_hands.get(seat)
        return {
            "place": self._place(seat),
            "name": self._name(name),
            "role": self._text(Message("table.partner")) if seat == view.partner else None,
            "caption": self._text(narration.seat_caption(felt, seat)),
            "friend": self.rules.side(seat) == view.side,
            "hakem": seat == view.hakem and not felt.look.bare,
            "turn": seat == view.turn and not (view.over or felt.ask or felt.held) and felt.turned_up is None,
            "size": size,
            "holds": self._text(Message("table.holds", seat=narration.seat_label(felt, seat), count=size)),
            "played": seat in felt.people,
            "open": None if shown is None else list(map(self._card, shown)),
            "exposed": [self._card(card) for at, card in view.exposed if at == seat and card not in played],
        }

    def _plays(self, plays: tuple[Play, ...], *, finished: bool) -> list[dict[str, Any]]:
        taker = winning_play(plays, self.view.trump).seat if finished else None
        return [self._play(play, wins=play.seat == taker) for play in plays]

    def _play(self, play: Play, *, wins: bool) -> dict[str, Any]:
        seat = narration.seat_name(self.felt, play.seat)
        name = Message("table.laid.winning" if wins else "table.laid.plain", seat=seat, card=play.card)
        return self._card(play.card) | {"name": self._text(name), "place": self._place(play.seat), "wins": wins}

    def _middle(self) -> list[dict[str, Any]]:
        felt, view = self.felt, self.view
        if felt.turned_up is not None:
            latest = felt.turned_up[-self.rules.players :]
            return [self._play(play, wins=felt.held and play.seat == view.hakem) for play in latest]
        if felt.held and view.finished_tricks:
            return self._plays(view.finished_tricks[-1], finished=True)
        return self._plays(view.plays, finished=False)

    def _stock(self) -> dict[str, Any] | None:
        view = self.view
        if view.phase not in (Phase.DISCARD, Phase.DRAW):
            return None
        label = self._text(Message("table.stock", count=view.stock_size))
        return {
            "size": self._text(view.stock_size),
            "label": label,
            "offered": view.offered and self._card(view.offered),
        }

    def _sorted_hand(self) -> list[Card]:
        """Black and red suits take turns, so that neighbours are told apart."""
        return sorted(self.view.hand, key=lambda card: "SHCD".index(card.suit))

    def _dim(self, card: Card) -> bool:
        view = self.view
        return self.felt.look.guided and self.felt.to_move and view.phase is Phase.PLAY and card not in view.legal_cards

    def _ask(self) -> Ask | None:
        if self.felt.to_move and self.view.phase in (Phase.CALL, Phase.DRAW):
            return Ask("suit", self.view.legal_moves())
        return self.felt.ask

    def _choosable(self) -> list[str | int]:
        ask = self._ask()
        if ask is None:
            return list(self.felt.open_hands.get(self.view.turn, self.view.hand)) if self.felt.to_move else []
        return list(ask.options) if ask.kind in ("card", "cards") and set(ask.options) <= set(self.view.hand) else []

    def _picker(self, ask: Ask) -> dict[str, Any]:
        if ask.kind in ("card", "cards"):
            dealt = {
                *self.view.hand,
                *self.view.out,
                *(card for hand in self.felt.open_hands.values() for card in hand),
            }
            cards = [] if self._choosable() else [Card(str(card)) for card in ask.options]
            dealing = len(cards) >= len(self.rules.pack)  # among fewer cards, a dimmed one would look ruled out
            spread = [self._card(card) | {"dealt": dealing and card in dealt} | self._votes(card) for card in cards]
            return {"kind": ask.kind, "cards": spread, "options": []}
        return {"kind": ask.kind, "cards": [], "options": [self._option(ask, value) for value in ask.options]}

    def _option(self, ask: Ask, value: str | int) -> dict[str, Any]:
        suit = Suit(str(value)) if value in SUITS else None
        label = narration.seat_name(self.felt, int(value)) if ask.kind == "seat" else suit or value
        tone = self.felt.marks.get(value)
        return {"value": value, "label": self._text(label), "suit": suit, "tone": tone, **self._votes(value)}
