"""A puzzle part of the way through: which cards work from here, and what the other seats play."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from hokm_tutor.analysis.goals import Goal
from hokm_tutor.analysis.hidden import LikelyLines, Plans, SureLines
from hokm_tutor.analysis.knowledge import Known, Viewpoint, bit_of, board, card_at, rule_order
from hokm_tutor.analysis.search import LANES, REACHED, OutOfNodesError, Search
from hokm_tutor.course.puzzles.aims import goal_of, harder_goal
from hokm_tutor.game.cards import SUITS, Card, Cards, beats
from hokm_tutor.game.round import Round
from hokm_tutor.game.trick import Play, playable, winning_play
from hokm_tutor.locales import HokmError

MOST_NODES = 2_000_000  # for all that is played and explored at one sitting


@contextmanager
def within_budget() -> Iterator[None]:
    """Turn a search that has run out of nodes into a refusal."""
    try:
        yield
    except OutOfNodesError:
        raise HokmError("puzzles.refusal.too_large") from None


class Line:
    """All hands are open, and the learner plays their whole side. Immutable, like a round."""

    def __init__(self, start: Round, aim: str, nodes: int = MOST_NODES) -> None:
        self.round, self.aim, self.seat = start, aim, start.turn
        self.side = start.rules.side(start.turn)
        self.before: Self | None = None
        self._search = Search(start.trump, nodes)
        self._afters: dict[Card, Self] = {}

    @property
    def history(self) -> tuple[Play, ...]:
        return self.round.history

    @property
    def trick(self) -> Cards:
        return self.round.trick

    @property
    def ended(self) -> bool:
        decided = self.round.over or self.round.bam_side is not None
        return decided or (self.aim != "win" and isinstance(self._goal, bool))

    @property
    def reached(self) -> bool:
        return self.ended and self._goal is True

    @property
    def people(self) -> tuple[int, ...]:
        """The seats whose cards the learner chooses."""
        rules = self.round.rules
        return tuple(seat for seat in rules.seats_from(self.seat) if rules.side(seat) == self.side)

    @property
    def learners_turn(self) -> bool:
        return not self.ended and self.round.turn in self.people

    @property
    def cards(self) -> tuple[Card, ...]:
        """What the seat on turn may play."""
        return playable(self.round.hands[self.round.turn], self.round.trick)

    @cached_property
    def runs(self) -> tuple[tuple[Card, ...], ...]:
        """The legal cards of the hand on turn, with equal ones together, each run from the top down."""
        state = self.round
        legal = playable(state.hands[state.turn], state.trick)
        live = self._live().union([winning_play(state.plays, state.trump).card] if state.trick else [])
        runs: list[tuple[Card, ...]] = []
        above = None
        for card in state.ranking.pack:
            if card in legal:
                runs.append((*runs.pop(), card) if above and above in legal and above.suit is card.suit else (card,))
            above = card if card in live else above
        return tuple(runs)

    @cached_property
    def right(self) -> tuple[Card, ...]:
        """Every card of the learner's that works here."""
        return tuple(card for run in self.runs if self.works(run[-1]) for card in run)

    def works(self, card: Card) -> bool:
        """Whether the aim can still be made sure of after this card, whoever plays it."""
        return self.works_face_up(card)

    def works_face_up(self, card: Card, goal: Goal | bool | None = None) -> bool:
        state, search = self.round, self._search
        search.lay_out([search.board(hand) for hand in state.hands])
        return bool(search.answer(self._goal if goal is None else goal, state.leader, (*state.trick, card)) & REACHED)

    def after(self, card: Card) -> Self:
        if card not in self._afters:
            line = copy(self)
            for worked_out in ("runs", "right", "reply", "plans", "_possible"):
                vars(line).pop(worked_out, None)
            line.before, line._afters = self, {}
            line._advance(card)
            self._afters[card] = line
        return self._afters[card]

    @cached_property
    def reply(self) -> Card:
        """The card of a seat that the learner does not play."""
        return self._reply()

    def _reply(self) -> Card:
        """One that defeats the aim, or else gives nothing away and leaves the hardest choice."""
        cards = self.in_rule_order([run[-1] for run in self.runs])
        if len(cards) == 1:
            return cards[0]
        if defeating := next((card for card in cards if not self.works_face_up(card)), None):
            return defeating
        spare = harder_goal(self.round, self.side, self.aim)
        cards = [card for card in cards if not self.works_face_up(card, spare)] or cards
        return cards[0] if len(cards) == 1 else min(cards, key=lambda card: self.after(card)._ease())

    def in_rule_order(self, cards: Sequence[Card]) -> list[Card]:
        """Cards of the seat on turn, the most natural first."""
        state, rules, led, winning = self.round, self.round.rules, 0, 0
        live = self._live().union(cards)
        if state.led:
            led, (taker, best) = LANES[SUITS.index(state.led)], winning_play(state.plays, state.trump)
            if rules.side(taker) != rules.side(state.turn):
                winning = board((card for card in live if beats(card, best, state.trump)), state.ranking)
        trumps = sum(lane for lane, suit in zip(LANES, SUITS, strict=True) if suit is state.trump)
        order = rule_order(board(live, state.ranking), led, winning, trumps)
        return [card for bit in order if (card := card_at(bit, state.ranking)) in cards]

    @property
    def _goal(self) -> Goal | bool:
        return goal_of(self.round, self.side, self.aim)

    def _live(self) -> set[Card]:
        return {card for hand in self.round.hands for card in hand}

    def _advance(self, card: Card) -> None:
        self.round = self.round.play(card)

    def _ease(self, forced: int = 0) -> float:
        """The share of right cards at the learner's next choice. Past one forced card, the most natural defence."""
        if self.ended:
            return 2
        if not self.learners_turn:
            return self.after(self._natural_card())._ease(forced)
        if len(self.runs) == 1:
            return 1 if forced else self.after(self.runs[0][-1])._ease(1)
        return sum(run[0] in self.right for run in self.runs) / len(self.runs)

    def _natural_card(self) -> Card:
        return self.in_rule_order(playable(self.round.hands[self.round.turn], self.round.trick))[0]


class HiddenLine(Line):
    """The learner sees one hand. `round` holds one fitting layout, which changes whenever another would do harm."""

    def __init__(self, start: Round, aim: str, nodes: int = MOST_NODES) -> None:
        super().__init__(start, aim, nodes)
        view = start.view(self.seat)
        self.proof = SureLines(Viewpoint(view), nodes)
        self._known = self.proof.viewpoint.known(view, self._goal)

    @property
    def people(self) -> tuple[int, ...]:
        return (self.seat,)

    @property
    def cards(self) -> tuple[Card, ...]:
        """What the seat on turn may play in any layout that still fits."""
        return tuple(card for card in self.round.ranking.pack if card in self._possible)

    def works(self, card: Card) -> bool:
        return self.proof.sure(self._possible[card])

    def _reply(self) -> Card:
        dealt = self._dealt_reply()
        cards = (dealt, *self.in_rule_order(self.cards))
        return dealt if self.proof.sure(self._known) else next(card for card in cards if not self.works(card))

    def _dealt_reply(self) -> Card:
        return self._natural_card() if self.round.turn == self.proof.viewpoint.partner else super()._reply()

    @cached_property
    def _possible(self) -> dict[Card, Known]:
        return {card_at(bit, self.round.ranking): after for bit, after in self.proof.viewpoint.plays(self._known)}

    def _live(self) -> set[Card]:
        state = self.round
        return super()._live() if state.rules.players > 2 else {*state.hands[self.seat], *state.view(self.seat).unseen}

    def _advance(self, card: Card) -> None:
        assert self.before is not None
        state, self._known = self.round, self.before._possible[card]
        hands = list(self.proof.viewpoint.layout(self._known, like=state.hands))
        hands[state.turn] = Cards(held for held in state.ranking.pack if held == card or held in hands[state.turn])
        self.round = (state if tuple(hands) == state.hands else replace(state, hands=tuple(hands))).play(card)


class OddsLine(HiddenLine):
    """The cards stay as they were dealt, and a card is judged by its chance, never by how things turn out."""

    @cached_property
    def plans(self) -> Plans:
        return LikelyLines(self.proof, self._known).plans()

    def chance(self, card: Card) -> Fraction:
        return Fraction(self.plans.wins(bit_of(card, self.round.ranking)), self.plans.layouts)

    def works(self, card: Card) -> bool:
        if self.before is None:
            return self.chance(card) == max(map(self.chance, self.cards)) > 0
        # The defence's own choices have now made some layouts likelier, so counting them would not be a proof.
        return not self.plans.is_dominated(bit_of(card, self.round.ranking))

    def _reply(self) -> Card:
        return self._dealt_reply()


LINES: dict[str, type[Line]] = {"open": Line, "hidden": HiddenLine, "odds": OddsLine}
