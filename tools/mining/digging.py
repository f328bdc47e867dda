"""The slow half of mining: play seeded rounds, and note each position that makes a puzzle."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from hokm_tutor import Round, Rules, bot
from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.analysis.search import OutOfNodesError
from hokm_tutor.course.puzzles.aims import KINDS, open_aims
from hokm_tutor.course.puzzles.lines import HiddenLine, Line, OddsLine
from hokm_tutor.course.puzzles.moments import play_out
from hokm_tutor.course.puzzles.themes import ideas_on
from hokm_tutor.game.state import Phase
from tools import yardstick

# These budgets keep every puzzle quick to open.
NODES = {"open": 2_500, "hidden": 8_000, "odds": 8_000}
MOST_CARDS = {"win": 7, "kot": 10, "escape": 10}
MOST_LAYOUTS = {3: 3_000, 4: 320, 5: 320, 6: 320}  # for odds, by the cards in hand
# With more cards than this, a sure win can seldom be proven unless shown voids have left few layouts.
SMALL_HAND, FEW_LAYOUTS = 5, 40_000
CLEAR_LEAD = Fraction(15, 100)
FAIR_CHANCE = Fraction(2, 5)
_PRESETS = ("standard", "standard", "israeli", "pagat")


class Vein(NamedTuple):
    """A run of seeded rounds, and what to look for in them."""

    players: int
    seeds: range
    kinds: tuple[str, ...] = KINDS
    fewest_cards: int = 0  # in any hand


class Find(NamedTuple):
    players: int
    seed: int
    moves: str
    kind: str
    aim: str
    themes: list[str]

    def round(self) -> Round:
        """The position, with the seats turned so that South is to play."""
        turn = self._played(hakem=0).turn
        return self._played(hakem=-turn % self.players)

    def _played(self, hakem: int) -> Round:
        state = _dealt(self.players, self.seed, hakem)
        for move in self.moves.split():
            state = state.play(move)
        return state


def dig(vein: Vein) -> Iterator[Find]:
    for seed in vein.seeds:
        for state in _played(vein.players, seed):
            if min(map(len, state.hands)) >= vein.fewest_cards:
                for aim in _aims_to_try(state):
                    yield from finds_at(state, aim, vein.kinds, seed)


def finds_at(state: Round, aim: str, kinds: tuple[str, ...], seed: int) -> Iterator[Find]:
    for kind, line in _puzzles_at(state, aim, kinds):
        if themes := _themes(line):
            yield Find(state.rules.players, seed, " ".join(state.moves), kind, aim, themes)


def _aims_to_try(state: Round) -> list[str]:
    if state.phase is not Phase.PLAY or len(state.legal_moves()) < 3:
        return []
    size = len(state.hands[state.turn])
    return [aim for aim in open_aims(state, state.rules.side(state.turn)) if size <= MOST_CARDS[aim]]


def _themes(line: Line) -> list[str]:
    """None, unless the first card has one and the solution succeeds with the cards as dealt."""
    with suppress(OutOfNodesError):
        end = play_out(line)
        ideas = ideas_on(end)
        if end.reached and ideas and ideas[0][0].line is line:
            return [idea.theme for _, idea in ideas]
    return []


def most_cards_fail(line: Line) -> bool:
    return 0 < 2 * sum(run[0] in line.right for run in line.runs) < len(line.runs)


def _puzzles_at(state: Round, aim: str, kinds: tuple[str, ...]) -> Iterator[tuple[str, Line]]:
    """Of any kind, some card has to fail with the cards as they were dealt, so that the explanation can show why."""
    size, face_up = len(state.hands[state.turn]), Line(state, aim, NODES["open"])
    with suppress(OutOfNodesError):
        if len(face_up.runs) < 3 or not 0 < len(face_up.right) < len(face_up.cards):
            return
        if "open" in kinds and most_cards_fail(face_up):
            yield "open", face_up
        if kinds == ("open",):
            return
        layouts = FittingDeals(state.view(state.turn)).count
        if aim == "win" and size > SMALL_HAND and layouts > FEW_LAYOUTS:
            return
        hidden = HiddenLine(state, aim, NODES["hidden"])
        if "hidden" in kinds and most_cards_fail(hidden):
            yield "hidden", hidden
        if "odds" in kinds and layouts <= MOST_LAYOUTS.get(size, 0) and not hidden.right:
            odds = OddsLine(state, aim, NODES["odds"])
            best, second, *_ = *sorted(set(map(odds.chance, odds.cards)), reverse=True), 1
            if most_cards_fail(odds) and best >= max(FAIR_CHANCE, second + CLEAR_LEAD):
                yield "odds", odds


def _dealt(players: int, seed: int, hakem: int) -> Round:
    rules = Rules.preset(_PRESETS[seed % len(_PRESETS)] if players == 3 else "standard", players)
    return Round.deal(rules, seed=f"puzzle {seed}", hakem=hakem)


def _played(players: int, seed: int) -> Iterator[Round]:
    state, club = _dealt(players, seed, hakem=0), bot("club")
    while not state.over:
        yield state
        hand = state.hands[state.turn]
        if players < 4:
            state = state.play(club.choose(state.view(state.turn)))
        elif state.phase is Phase.CALL:
            state = state.play(yardstick.call_trump(list(hand)))
        else:
            state = state.play(
                yardstick.play(state.turn, list(hand), str(state.trump), state.hakem, list(state.history))
            )
