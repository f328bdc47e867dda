"""What each move is worth, from a view alone.

Every move is tried on the same sampled deals. The network plays each seat on for a few cards, seeing only that seat's
hand and in the style that the seat seems to have, and the critic says how the round then ends.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hokm_tutor.analysis.goals import stakes
from hokm_tutor.game.cards import Card, Move
from hokm_tutor.game.rules import Rules
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError
from hokm_tutor.players.network.batch import Array, Batch, Style
from hokm_tutor.players.network.one_core import one_core
from hokm_tutor.players.network.opening import Openings
from hokm_tutor.players.network.position import Position, at_level_score, for_tricks
from hokm_tutor.players.network.weights import networks

BAM_AFTER_KOT = 0.08  # the share of kots that become a bam; tools/measure_house_rules.py
TRICKS_AHEAD = 2  # the trick in hand and the next
PLAYED_OUT = 4  # with this few cards each, the round is played to its end
COMPANIES = 8  # the network's liking for a card is its mean among this many guesses at the others' styles


class Weighing(NamedTuple):
    """Rows are moves and columns are deals, so the difference of two rows has none of the luck of the deal.

    An ending with no score has no points. There, `points` are the side's tricks less the others', and `chances` is
    whether it takes the most.
    """

    moves: tuple[Move, ...]
    points: Array  # the side's expected points, less the others'
    chances: Array  # that the side wins the round
    deals: Array | None = None  # a row for each, as `FittingDeals` writes them; none before the first lead


class Outlook(NamedTuple):
    """The same, for the position as it stands: one value for each deal."""

    points: Array
    chances: Array


def weigh_moves(view: View, *, seed: int = 0, deals: int = 128, moves: Sequence[Move] | None = None) -> Weighing:
    """Weigh the legal moves, or those given. A seed gives the same deals whichever moves are asked for."""
    return Sampler(view, seed).weigh(view.legal_moves() if moves is None else moves, deals)


def outlook(view: View, *, seed: int = 0, deals: int = 128) -> Outlook:
    """How the round stands for this seat's side, whoever's turn it is."""
    return Sampler(view, seed).outlook(deals)


def by_instinct(view: View) -> Card:
    """The card that the network likes best, without a search."""
    if len(view.legal_cards) == 1:
        return view.legal_cards[0]
    equals, _ = max(Sampler(view, 0).instinct(), key=lambda run: run[1])
    return view.ranking.lowest(equals)


def kot_worth(rules: Rules, side: int) -> float:
    """In points, with side 0 as hakem. Where it may go on to a bam, a kot is worth more than it scores."""
    kot = rules.kot_points(side, 0)
    return kot + BAM_AFTER_KOT * (rules.bam_points(side, 0) - kot) if rules.bam and rules.sides == 2 else kot


class Sampler:
    """Each call samples fresh deals, so a caller can go on sampling for just the moves that are still in doubt."""

    def __init__(self, view: View, seed: int, tricks_ahead: int = TRICKS_AHEAD) -> None:
        self.view, self._tricks_ahead = view, tricks_ahead
        self._chance = np.random.default_rng([abs(seed), seed < 0])
        self._player, self._critic, reader = networks(view.rules.players)
        self._side = view.rules.side(view.seat - view.hakem)
        if view.phase is Phase.PLAY:
            self._position = Position(view)
            self._beliefs = self._position.beliefs(reader)

    def instinct(self) -> list[tuple[tuple[Card, ...], float]]:
        """The legal cards in runs of equals, each with the chance that the network plays it, without a search."""
        tables, equals = self._position.in_company(self._beliefs, COMPANIES, 0.5), self._position.equals()
        chances = self._player.moves(tables).mean(0)
        return [
            (tuple(card for card in equals if equals[card] == move), float(chances[move]))
            for move in sorted(set(equals.values()))
        ]

    def weigh(self, moves: Sequence[Move], deals: int, offset: float | None = None) -> Weighing:
        """With an offset between 0 and 1, the deals are not drawn but spread evenly over all that fit."""
        if not moves or not set(moves) <= set(self.view.legal_moves()):
            raise HokmError("duel.nothing_to_weigh")
        if self.view.phase is not Phase.PLAY:
            openings = Openings(self.view, deals, self._chance)
            outlooks = [self._judge(openings.after(move), 0) for move in moves]
            points, chances = np.array(outlooks).swapaxes(0, 1)
            return Weighing(tuple(moves), points, chances)
        equals = self._position.equals()
        distinct, rows = np.unique([equals[Card(move)] for move in moves], return_inverse=True)
        if offset is None:
            dealt = self._position.deals(self._beliefs, deals, self._chance)
        else:
            dealt = self._position.evenly(self._beliefs, deals, offset)
        tables = dealt[np.tile(np.arange(deals), len(distinct))]
        judged = self._judge(tables, self._tricks_ahead, distinct)
        points, chances = (values.reshape(-1, deals)[rows] for values in judged)
        return Weighing(tuple(moves), points, chances, self._position.owners(dealt))

    def outlook(self, deals: int) -> Outlook:
        view = self.view
        if view.over and view.scored:
            won = view.winner == view.side
            return Outlook(np.full(deals, view.points * (1.0 if won else -1.0)), np.full(deals, float(won)))
        if view.over:
            return self._by_tricks(np.zeros((deals, view.rules.sides)))
        if view.phase is Phase.PLAY:
            return self._judge(self._position.deals(self._beliefs, deals, self._chance), self._tricks_ahead)
        return self._judge(Openings(view, deals, self._chance).after(None), 0)

    @one_core()
    def _judge(self, tables: Batch, tricks: int, moves: Array | None = None) -> Outlook:
        """With moves, the tables are the same deals over again for each."""
        deals = len(tables) if moves is None else len(tables) // len(moves)
        first = None if moves is None else tables.usual_equal(np.repeat(moves, deals))
        if not self.view.scored:
            return self._play_for_tricks(tables, first)
        stop = 0 if tables.left <= PLAYED_OUT else tables.left - tricks
        outcomes, going = np.zeros((len(tables), 6)), np.arange(len(tables))
        tables = tables if first is None else tables.play(first)
        while len(tables) and tables.left > stop:
            if (decided := tables.result() >= 0).any():
                outcomes[going[decided]] = self._critic.outcomes(tables[decided])
                tables, going = tables[~decided], going[~decided]
            else:
                tables = tables.play(self._next_cards(tables, going % deals))
        outcomes[going] = self._critic.outcomes(tables)
        outcomes /= outcomes.sum(1, keepdims=True)
        rules, ours = self.view.rules, np.arange(6) // 2 == self._side
        if self.view.bam_side is not None:
            (won, lost), chances = stakes(self.view, self.view.side), outcomes @ ours
            return Outlook(lost + (won - lost) * chances, np.full(len(chances), float(won > 0)))
        kot, hakem_kot = (kot_worth(rules, side) for side in (0, 1))
        points = np.array([1, kot, 1, hakem_kot, 1, hakem_kot])
        return Outlook(outcomes @ np.where(ours, points, -points), np.minimum(outcomes @ ours, 1))

    def _next_cards(self, tables: Batch, deal: Array) -> Array:
        """An expert plays the likeliest card. Anyone else plays by chance, with the same luck throughout one deal."""
        chances = self._player.moves(tables)
        luck = (0.5 + deal * (tables.left * tables.players - tables.at + 0.5) ** 0.5) % 1
        drawn = (chances.cumsum(1) > 0.001 + 0.998 * luck[:, None]).argmax(1)
        is_expert = tables.styles[np.arange(len(tables)), tables.turn] == Style.EXPERT
        return tables.usual_equal(np.where(is_expert, chances.argmax(1), drawn))

    def _play_for_tricks(self, tables: Batch, first: Array | None) -> Outlook:
        taken = np.zeros((len(tables), 3))
        while tables.left:
            after = tables.play(for_tricks(self._player, tables) if first is None else first)
            taken += after.tricks - tables.tricks
            tables, first = at_level_score(after), None
        return self._by_tricks(taken[:, : tables.sides])

    def _by_tricks(self, taken: Array) -> Outlook:
        taken = taken + np.roll(self.view.tricks, -self.view.hakem)
        ours, others = taken[:, self._side], np.delete(taken, self._side, 1)
        return Outlook(ours - others.sum(1), (ours > others.max(1)).astype(np.float64))
