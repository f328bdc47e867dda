"""A master deal in play: how far the learner's own cards keep to the stored line, and what the others do.

The learner's hand is matched to the line's, card for card in order. So after an equal card, or another small one of the
suit, the line and its verdicts go on. After a wrong card, the stored layout that beats it takes the deal's place.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from hokm_tutor.course.judging import Judge
from hokm_tutor.course.masters.deal import SEAT, CardWorth, MasterDeal, Standing, laid_out, played_on
from hokm_tutor.game.cards import Card, Cards
from hokm_tutor.game.round import Round
from hokm_tutor.game.trick import Play
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.players.search import by_instinct

SMALL = 3  # a side card is small under so many unseen ones


@dataclass(frozen=True)
class Following:
    deal: MasterDeal
    round: Round
    script: tuple[Round, ...]  # each state of the line, or of a punishment; none once the learner has left it
    slipped: bool = False  # a wrong card has been played

    @classmethod
    def begin(cls, deal: MasterDeal) -> Self:
        return cls(deal, deal.line.start, tuple(deal.line.replay()))

    @property
    def history(self) -> tuple[Play, ...]:
        return self.round.history

    @property
    def trick(self) -> Cards:
        return self.round.trick

    @property
    def at(self) -> int:
        return len(self.round.history)

    @property
    def is_judged(self) -> bool:
        return bool(self.script) and not self.slipped

    @cached_property
    def view(self) -> Counted:
        return Counted.of(self.round.view(SEAT))

    def in_hand(self, card: Card) -> Card:
        """The learner's card that stands for this one of the script's. Any other card stands for itself."""
        return dict(zip(self.script[self.at].hands[SEAT], self.round.hands[SEAT], strict=True)).get(card, card)

    def next_card(self) -> Card:
        """The script's. Where there is none, the network's, from the mover's view and without a search."""
        if self.script:
            return self.in_hand(self.script[-1].history[self.at].card)
        return by_instinct(self.round.view(self.round.turn))

    def worth(self, card: Card) -> CardWorth | None:
        """None where nothing was stored. Of cards that are equal in the learner's hand, the best speaks for all."""
        if not (self.is_judged and (turn := self.deal.turns.get(self.at))):
            return None
        alike = (w for w in turn.worths if any(self.view.are_equal(card, self.in_hand(one)) for one in w.cards))
        return min(alike, key=lambda worth: (worth.standing == "wrong", worth.standing == "near", worth.behind))

    def standing(self, card: Card) -> Standing:
        return worth.standing if (worth := self.worth(card)) else "good"

    def judge(self) -> Judge:
        sound = tuple(card for card in self.view.legal_cards if self.standing(card) != "wrong")
        return Judge(self.view, None, sound, lambda _: None)

    def leads_away(self, card: Card) -> bool:
        """Whether a card that is not wrong would leave the line while a key decision is still to come."""
        is_early = self.is_judged and self.at < max(self.deal.keys)
        return is_early and self.standing(card) != "wrong" and not self._keeps_to_script(card)

    def after(self, card: Card) -> Self:
        if self.round.turn != SEAT:
            return replace(self, round=self.round.play(card))
        if (worth := self.worth(card)) and worth.punishment:
            return self._moved(worth.punishment.hands, worth.punishment.then).after(card)
        return replace(self, round=self.round.play(card), script=self.script if self._keeps_to_script(card) else ())

    def two_ends(self, wrong: Card) -> dict[Card, Round]:
        """The layout that punishes a wrong card, played out after the line's card and after that one."""
        worth = self.worth(wrong)
        assert worth and worth.punishment
        hands, then, instead = worth.punishment
        ends = {}
        for card, rest in ((self.next_card(), instead), (wrong, then)):
            start = self._moved(hands, rest)
            following = start.after(card)
            while following.script and not following.round.over:
                following = following.after(following.next_card())
            # On this layout one small card may not do the work of another. Then the line's own hand is shown.
            ends[card] = following.round if following.script else start.script[-1]
        return ends

    def _moved(self, hands: tuple[Cards, ...], rest: Cards) -> Self:
        script = tuple(played_on(laid_out(self.script[self.at], hands), rest).replay())
        return replace(self, round=laid_out(self.round, hands), script=script, slipped=True)

    def _keeps_to_script(self, card: Card) -> bool:
        if not self.script or card.suit is not (due := self.next_card()).suit:
            return False
        if card == due and self.round.hands[SEAT] == self.script[self.at].hands[SEAT]:
            return True
        # Where a key decision lies in the suit, even its small cards may matter.
        keyed = {self.deal.card(at).suit for at in self.deal.keys if at > self.at}
        is_small = all(len(self.view.above(one)) >= SMALL for one in (card, due))
        is_alike = self.view.are_equal(card, due) or (is_small and card.suit not in {self.round.trump, *keyed})
        return is_alike and self._same_tricks(card)

    def _same_tricks(self, card: Card) -> bool:
        """Whether the rest of the script would give each trick to the same seat."""
        state = self.round.play(card)
        for scripted, (_, due) in zip(self.script[self.at + 1 :], self.script[-1].history[self.at + 1 :], strict=False):
            if state.turn != scripted.turn:
                return False
            state = state.play(state.hands[state.turn][scripted.hands[state.turn].index(due)])
        return state.turn == self.script[-1].turn
