"""From a view before the first lead to sampled rounds ready for it: the call, and two players' discards and draws.

Cards are their places in the pack: `13 * suit`, plus 0 for the ace up to 12 for the 2. In naras and tak-naras a card
takes its twin's place, so the networks see saras.
"""

from collections.abc import Iterable
from copy import copy
from typing import Self

import numpy as np

from hokm_tutor.analysis.deals import PLACE
from hokm_tutor.game.cards import BLIND_CALLS, PACK, Call, Card, Draw, Move, Ranking, Suit, ranking
from hokm_tutor.game.rules import FIRST_CARDS, Rules
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.players.network.batch import GONE, OUT, OUT_OF_REACH, SARAS, SUITS, Array, Batch

QUEEN = 2


def places(cards: Iterable[Card]) -> Array:
    return np.array([PLACE[card] for card in cards], np.int64)


def twin_places(cards: Iterable[Card], order: Ranking) -> Array:
    return places(map(order.twin, cards))


def trump_number(trump: Move | None) -> int:
    return "SHDC".index(trump) if isinstance(trump, Suit) else SARAS


def target(rules: Rules) -> int:
    return OUT_OF_REACH if rules.players == 3 and rules.three_decided == "uncatchable" else rules.tricks_to_win


def longest_suit(five: Array, chance: np.random.Generator) -> Array:
    """The usual call. Between equal lengths it is mostly the suit with the higher cards."""
    worth = ((five[..., None] // 13 == SUITS) * (32 - five[..., None] % 13)).sum(1)
    suit: Array = (worth + 4 * chance.random(worth.shape)).argmax(1)
    return suit


def draw_out(hand: Array, keep: int, stock: Array, trump: Array) -> tuple[Array, Array]:
    """Discard down to `keep` cards and draw up to 13, keeping trumps and queens or better.

    Returns the hand, and every card that its player saw on the way.
    """
    is_trump = hand // 13 == trump[:, None]
    weakness = np.where(is_trump | (hand % 13 == 0), hand % 13 - 13 - is_trump, hand % 13)  # aces rank with trumps
    kept = np.take_along_axis(hand, np.argsort(weakness, 1, kind="stable")[:, :keep], 1)
    tops, unders = stock[:, 0 : 2 * (13 - keep) : 2], stock[:, 1 : 2 * (13 - keep) : 2]
    drawn = np.where((tops // 13 == trump[:, None]) | (tops % 13 <= QUEEN), tops, unders)
    return np.concatenate([kept, drawn], 1), np.concatenate([hand, tops], 1)


class Openings:
    """Shuffles of the cards that a seat has not seen. Every move is tried on the same ones."""

    def __init__(self, view: View, count: int, chance: np.random.Generator) -> None:
        self.view, self.rows = view, np.arange(count)[:, None]
        self.place = (view.seat - view.hakem) % view.rules.players
        self.hand = chance.permuted(np.tile(twin_places(view.hand, view.ranking), (count, 1)), axis=1)
        # The hakem's five come first, unless they are this seat's own.
        shown = [card for _, card in view.exposed if card in view.unseen]
        self.unseen = twin_places(view.unseen, view.ranking)
        hidden = twin_places((card for card in view.unseen if card not in shown), view.ranking)
        called = bool(self.place) and isinstance(view.call, Suit)
        rest = chance.permuted(np.tile(hidden, (count * (8 if called else 1), 1)), axis=1)
        rest = np.concatenate([np.tile(places(shown), (len(rest), 1)), rest], 1)
        self.usual_call = longest_suit(rest[:, :FIRST_CARDS] if self.place else self.hand, chance)
        if called:
            rest = rest[np.argsort(self.usual_call != trump_number(view.trump), kind="stable")[:count]]
        self.rest = rest
        self._redealt = self._dealt_again(chance) if Call.REDEAL in view.legal_moves() else None

    def after(self, move: Move | None) -> Batch:
        """The rounds at the first lead, after this move or, with none, after the usual ones."""
        if self._redealt and move is Call.REDEAL:
            return self._redealt.after(None)
        if move in (Call.NARAS, Call.TAK_NARAS):
            return self._relabelled(twin_places(PACK, ranking(move))).after(Call.SARAS)
        view, rules = self.view, self.view.rules
        call = move if view.phase is Phase.CALL else view.call
        trump = self._trump(move if view.phase is Phase.CALL else view.trump)
        owners = self._drawn(move, trump) if rules.players == 2 else self._dealt()
        # Red and black name a suit from the hakem's own cards, and can be worth no more than calling it.
        return Batch.start(owners, trump, rules.players, target(rules), call in (Call.VASAT, Call.HASHTOM))

    def _dealt_again(self, chance: np.random.Generator) -> Self:
        again, pack = copy(self), places(self.view.rules.pack)
        again.hand, again.rest = np.hsplit(chance.permuted(np.tile(pack, (len(self.rows), 1)), axis=1), [FIRST_CARDS])
        again.unseen, again.usual_call, again._redealt = pack, longest_suit(again.hand, chance), None
        return again

    def _relabelled(self, twins: Array) -> Self:
        twin = copy(self)
        twin.hand, twin.rest, twin.unseen = twins[self.hand], twins[self.rest], twins[self.unseen]
        return twin

    def _trump(self, call: Move | None) -> Array:
        if call is None:
            return self.usual_call
        if call not in BLIND_CALLS:
            return np.full(len(self.rows), trump_number(call))
        if call is Call.VASAT:
            turned: Array = self.rest[:, self.view.rules.hand_size]  # one of the cards that partner will get
        elif call is Call.HASHTOM:
            turned = self.rest[:, -1]  # one of the hakem's later cards
        else:
            # Where the colour never shows there is a redeal, which a later card of that colour stands in for.
            cards = np.concatenate([self.hand, self.rest[:, ::-1]], 1)
            turned = cards[self.rows[:, 0], (np.isin(cards // 13, (1, 2)) == (call is Call.RED)).argmax(1)]
        return turned // 13

    def _dealt(self) -> Array:
        rules = self.view.rules
        others = np.repeat([seat for seat in range(rules.players) if seat != self.place], rules.hand_size)
        owners = np.full((len(self.rows), 52), GONE)
        owners[:, self.unseen] = owners[self.rows, self.hand] = self.place
        owners[self.rows, self.rest[:, : len(others)]] = others
        return owners

    def _drawn(self, move: Move | None, trump: Array) -> Array:
        view, hand = self.view, self.hand
        keep, their_keep = (FIRST_CARDS - view.rules.discards[place] for place in (self.place, 1 - self.place))
        theirs, _ = draw_out(self.rest[:, :FIRST_CARDS], their_keep, self.rest[:, FIRST_CARDS:], trump)
        owners = np.full((len(self.rows), 52), GONE)
        owners[:, self.unseen] = OUT
        stock = self.rest[:, FIRST_CARDS + 2 * (13 - their_keep) :]
        if view.phase is Phase.DRAW:
            keep = len(view.hand)
        if isinstance(move, Card):
            hand = hand[hand != view.ranking.place(move)].reshape(len(hand), -1)
        if view.offered:
            stock = np.concatenate([np.full(self.rows.shape, view.ranking.place(view.offered)), stock], 1)
        if isinstance(move, Draw):
            hand, stock, keep = np.concatenate([hand, stock[:, [int(move is Draw.BURN)]]], 1), stock[:, 2:], keep + 1
        mine, seen = draw_out(hand, keep, stock, trump)
        owners[self.rows, seen] = GONE
        owners[self.rows, mine] = self.place
        owners[self.rows, theirs] = 1 - self.place
        return owners
