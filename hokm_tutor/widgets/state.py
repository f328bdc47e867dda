"""Turns a scene into the plain data that the page draws."""

from dataclasses import replace
from typing import Any

from hokm_tutor.course import narration
from hokm_tutor.course.scene import Action, Ask, Inbox, Scene
from hokm_tutor.display.cards import card_face
from hokm_tutor.display.review_chart import review_svg
from hokm_tutor.game.cards import SUITS, Card, Suit
from hokm_tutor.game.state import NO_CARDS, Phase
from hokm_tutor.game.trick import Play, winning_play
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message, say

CARD_PAUSE_MS, DEAL_PAUSE_MS = 550, 350
_PLACES = {2: ("bottom", "top"), 3: ("bottom", "right", "left"), 4: ("bottom", "right", "top", "left")}


def shown_view(scene: Scene) -> View:
    """The scene's view, less the seat's own cards while others may be looking or nothing is dealt."""
    if scene.covered or scene.turned_up is not None:
        return replace(scene.view, hand=NO_CARDS, set_aside=NO_CARDS, offered=None)
    return scene.view


class PageState:
    def __init__(self, scene: Scene, lang: str) -> None:
        self.scene, self.view, self.lang = scene, shown_view(scene), lang
        self.rules = self.view.rules

    def as_data(self) -> dict[str, Any]:
        scene, view, ask = self.scene, self.view, self._ask()
        finished = view.finished_tricks
        sides = range(self.rules.sides)
        return {
            "title": self._text(scene.title),
            "news": self._text(narration.latest_card(scene)),
            "outcome": self._text(narration.outcome(scene)),
            "prompt": self._text(narration.prompt(scene)),
            "notes": [
                {
                    "text": self._text(note.message),
                    "tone": note.tone,
                    "action": note.action and self._action(note.action),
                }
                for note in scene.notes
            ],
            "actions": [self._action(action) for action in scene.actions],
            "stops": [self._stop(number, *stop) for number, stop in enumerate(scene.stops, 1)],
            "trump": None if scene.bare else self._trump(),
            "sides": [self._text(narration.side_name(scene, side)) for side in sides],
            "tricks": [self._text(count) for count in view.tricks],
            "scores": [self._text(score) for score in view.scores] if scene.in_match else None,
            "target": self._text(Message("table.target", points=self.rules.target)),
            "seats": [self._seat(seat) for seat in range(self.rules.players)],
            "trick": self._middle(),
            "last": self._plays(finished[-1], finished=True) if finished and scene.counting != "off" else None,
            "stock": self._stock(),
            "hand": [self._card(card) | {"dim": self._dim(card)} for card in self._sorted_hand()],
            "choosable": self._choosable(),
            "ask": ask and self._picker(ask),
            "question": repr((scene.title, scene.prompt, ask)),
            "felt": scene.felt,
            "large": scene.large,
            "keys": dict(scene.keys),
            "held": scene.held,
            "covered": scene.covered,
            "pause": self._pause(),
            "paced": scene.pause is not None,
            "progress": scene.progress,
            "chart": self._chart(),
            "paste": self._paste(),
            "outbox": scene.outbox and {"label": self._text(scene.outbox.label), "text": scene.outbox.text},
            "entry": scene.entry and {"label": self._text(scene.entry.label), "button": self._text(scene.entry.button)},
            "invite": scene.invite,
            "upload": self._upload(),
            "download": self._text(scene.download),
            "form": [
                {"name": name, "label": self._text(label), "options": list(map(self._text, options)), "chosen": chosen}
                for name, label, options, chosen in scene.form
            ],
        }

    def _text(self, value: object) -> str | None:
        return None if value is None else say(value, self.lang)

    def _action(self, action: Action) -> dict[str, Any]:
        return action._asdict() | {"label": self._text(action.label)}

    def _stop(self, number: int, solved: bool, current: bool) -> dict[str, Any]:
        label = Message("table.stop.solved" if solved else "table.stop.open", number=number)
        return {"number": self._text(number), "label": self._text(label), "solved": solved, "current": current}

    def _card(self, card: Card) -> dict[str, Any]:
        name, value = card.say(self.lang, "name"), self._text(self.scene.values.get(card))
        return {"code": card, "name": name, "art": card_face(card), "tone": self.scene.marks.get(card), "value": value}

    def _place(self, seat: int) -> str:
        return _PLACES[self.rules.players][(seat - self.view.seat) % self.rules.players]

    def _trump(self) -> dict[str, Any]:
        trump = self.view.trump
        if trump is None:
            return {"sign": "?", "name": self._text(Message("table.not_called"))}
        if isinstance(trump, Suit):
            return {"suit": trump, "name": self._text(trump)}
        return {"sign": "–", "name": self._text(trump), "none": True}

    def _seat(self, seat: int) -> dict[str, Any]:
        scene, view = self.scene, self.view
        name, size = narration.seat_name(scene, seat), 0 if scene.turned_up is not None else view.hand_sizes[seat]
        played = {card for _, card in view.history}
        shown = scene.open_hands.get(seat)
        return {
            "place": self._place(seat),
            "name": self._text(name),
            "role": self._text(Message("table.partner")) if seat == view.partner else None,
            "friend": self.rules.side(seat) == view.side,
            "hakem": seat == view.hakem and not scene.bare,
            "turn": seat == view.turn and not (view.over or scene.ask or scene.held) and scene.turned_up is None,
            "size": size,
            "holds": self._text(Message("table.holds", seat=self.rules.seat_name(seat), count=size)),
            "played": seat in scene.people,
            "open": None if shown is None else list(map(self._card, shown)),
            "exposed": [self._card(card) for at, card in view.exposed if at == seat and card not in played],
        }

    def _plays(self, plays: tuple[Play, ...], *, finished: bool) -> list[dict[str, Any]]:
        taker = winning_play(plays, self.view.trump).seat if finished else None
        return [self._play(play, wins=play.seat == taker) for play in plays]

    def _play(self, play: Play, *, wins: bool) -> dict[str, Any]:
        seat = narration.seat_name(self.scene, play.seat)
        name = Message("table.laid.winning" if wins else "table.laid.plain", seat=seat, card=play.card)
        return self._card(play.card) | {"name": self._text(name), "place": self._place(play.seat), "wins": wins}

    def _middle(self) -> list[dict[str, Any]]:
        scene, view = self.scene, self.view
        if scene.turned_up is not None:
            latest = scene.turned_up[-self.rules.players :]
            return [self._play(play, wins=scene.held and play.seat == view.hakem) for play in latest]
        if scene.held and view.finished_tricks:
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
        return self.scene.guided and self.scene.to_move and view.phase is Phase.PLAY and card not in view.legal_cards

    def _ask(self) -> Ask | None:
        if self.scene.to_move and self.view.phase in (Phase.CALL, Phase.DRAW):
            return Ask("suit", self.view.legal_moves())
        return self.scene.ask

    def _choosable(self) -> list[str | int]:
        ask = self._ask()
        if ask is None:
            return list(self.scene.open_hands.get(self.view.turn, self.view.hand)) if self.scene.to_move else []
        return list(ask.options) if ask.kind in ("card", "cards") and set(ask.options) <= set(self.view.hand) else []

    def _picker(self, ask: Ask) -> dict[str, Any]:
        if ask.kind in ("card", "cards"):
            dealt = {*self.view.hand, *(card for hand in self.scene.open_hands.values() for card in hand)}
            cards = [] if self._choosable() else [Card(str(card)) for card in ask.options]
            dealing = len(cards) >= len(self.rules.pack)  # among fewer cards, a dimmed one would look ruled out
            spread = [self._card(card) | {"dealt": dealing and card in dealt} for card in cards]
            return {"kind": ask.kind, "cards": spread, "options": []}
        return {"kind": ask.kind, "cards": [], "options": [self._option(ask, value) for value in ask.options]}

    def _option(self, ask: Ask, value: str | int) -> dict[str, Any]:
        suit = Suit(str(value)) if value in SUITS else None
        label = narration.seat_name(self.scene, int(value)) if ask.kind == "seat" else suit or value
        return {"value": value, "label": self._text(label), "suit": suit, "tone": self.scene.marks.get(value)}

    def _chart(self) -> dict[str, Any] | None:
        if self.scene.review is None:
            return None
        try:
            return {"svg": review_svg(self.scene.review, self.lang), "alt": self._text(self.scene.review.summary)}
        except ImportError:  # the static site has no matplotlib, and shows the review's list alone
            return None

    def _paste(self) -> bool | dict[str, Any]:
        paste = self.scene.paste
        return {"label": self._text(paste.label), "taken": paste.taken} if isinstance(paste, Inbox) else paste

    def _upload(self) -> dict[str, Any] | None:
        if self.scene.upload is None:
            return None
        label, most_bytes, too_large = self.scene.upload
        return {"label": self._text(label), "most_bytes": most_bytes, "too_large": self._text(too_large)}

    def _pause(self) -> int | None:
        if not self.scene.waiting:
            return None
        if self.scene.progress is not None:
            return 0
        if self.scene.pause is not None:
            return self.scene.pause
        return DEAL_PAUSE_MS if self.scene.turned_up is not None else CARD_PAUSE_MS
