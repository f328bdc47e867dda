"""What is true of a position, worked out without the principles' own counting.

What a seat may hold comes from the exact odds, and the rest from the cards themselves.
"""

from functools import cached_property
from itertools import product

from hokm_tutor import card_odds
from hokm_tutor.game.cards import SUITS, beats


class Facts:
    """A position and the values that a reason names: `f.card`, `f.best`, `f.suit` and so on."""

    def __init__(self, state, message):
        self.state, self.me, self.trump = state, state.turn, state.trump
        self.view, self.hand, self.trick = state.view(state.turn), state.hands[state.turn], state.trick
        players = state.rules.players
        self.partner = (self.me + 2) % 4 if players == 4 else None
        self.foes = [seat for seat in range(players) if seat not in (self.me, self.partner)]
        self.after = [(self.me + step) % players for step in range(1, players - len(self.trick))]
        self.foes_after = [seat for seat in self.after if seat in self.foes]
        self.led = self.trick[0].suit if self.trick else None
        vars(self).update(message.values)
        if "seat" in message.values:
            self.seat = [state.rules.seat_name(seat) for seat in range(players)].index(self.seat)

    @cached_property
    def odds(self):
        return card_odds(self.view)

    def mine_in(self, suit):
        return sorted(card for card in self.hand if card.suit == suit)

    def may(self, seat, suit):
        return [card for card, chances in self.odds.items() if card.suit == suit and chances[seat] > 0]

    def outside(self, suit):
        known = {*self.hand, *self.state.gone, *self.state.set_aside[self.me], *(c for _, c in self.state.history)}
        return [card for card in self.state.rules.pack if card.suit == suit and card not in known]

    def over(self, card):
        return [other for other in self.outside(card.suit) if other.rank > card.rank]

    def is_tak(self, card):
        return card in self.hand and not self.over(card)

    def may_cut(self, seat, suit):
        return suit != self.trump and not self.may(seat, suit) and self.may(seat, self.trump)

    def may_beat(self, seat, card):
        playable = self.may(seat, self.led or card.suit) or self.may(seat, self.trump)
        return any(beats(other, card, self.trump) for other in playable)

    def unbeatable(self, card):
        return not any(beats(c, card, self.trump) and p[seat] for c, p in self.odds.items() for seat in self.foes_after)

    def untopped(self, card):
        return all(other < card for seat in self.foes_after for other in self.may(seat, card.suit))

    @property
    def holder(self):
        seat, best = self.state.history[-len(self.trick)]
        for play in self.state.history[-len(self.trick) :]:
            seat, best = play if beats(play.card, best, self.trump) else (seat, best)
        return seat, best

    def takes(self, card):
        return not self.trick or beats(card, self.holder[1], self.trump)

    @property
    def takers(self):
        return sorted(card for card in self.state.legal_moves() if self.takes(card))

    def lowest(self, card):
        return card == self.mine_in(card.suit)[0]

    def void(self):
        return self.trick and not self.mine_in(self.led)

    def partners(self, card):
        return self.holder == (self.partner, card)

    def theirs(self, card):
        return self.holder[0] in self.foes and self.holder[1] == card

    def no_safe_suit(self):
        sides = {card.suit for card in self.hand} - {self.trump}
        return all(any(self.may_cut(seat, suit) for seat in self.foes) for suit in sides)

    def blind_odds(self, card):
        seen = {card, *(c for _, c in self.state.exposed)}
        blind = [other for suit in SUITS for other in self.outside(suit) if other not in seen]
        return sum(other.suit == self.trump or other.rank > card.rank for other in blind), len(blind)

    def wins_after(self, *takers):
        tricks = list(self.state.tricks)
        for seat in takers:
            if self.state.rules.winner(tricks) is None:
                tricks[self.state.rules.side(seat)] += 1
        return self.state.rules.winner(tricks) == self.state.rules.side(self.me)

    def level_pays(self):
        one_more = any(self.wins_after(self.me, last) for last in self.foes)
        return (
            len(self.hand) == 2 and not one_more and any(self.wins_after(*two) for two in product(self.foes, repeat=2))
        )

    def answers(self, seat):
        """Each (lead, throw) in which a seat threw a side card on partner's uncut tak, the trick in hand included."""
        played, history = set(self.state.gone), self.state.history
        for at in range(0, len(history), 4):
            (leader, lead), *rest = history[at : at + 4]
            top = all(c in played for c in self.state.rules.pack if c.suit == lead.suit and c > lead)
            if leader == (seat + 2) % 4 and top and rest and not beats(rest[0].card, lead, self.trump):
                thrown = rest[1].card if len(rest) > 1 else None
                if thrown is None or thrown.suit not in (lead.suit, self.trump):
                    yield lead, thrown
            played.update(card for _, card in history[at : at + 4])

    def shape(self, suit):
        return len(self.mine_in(suit)), sum(card.rank for card in self.mine_in(suit))
