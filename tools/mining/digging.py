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
NODES = {"open": 2_500, "hidden": 6_000, "odds": 7_000}
MOST_LAYOUTS = {3: 3_000, 4: 300, 5: 60}  # for odds, by the cards in hand
CLEAR_LEAD = Fraction(15, 100)
FAIR_CHANCE = Fraction(2, 5)
_PRESETS = ("standard", "standard", "israeli", "pagat")


class Vein(NamedTuple):
    """A run of seeded rounds, and what to look for in them."""

    players: int
    seeds: range
    kinds: tuple[str, ...] = KINDS
    most_cards: int = 10
    following_only: bool = False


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
            for aim in _aims_to_try(state, vein, seed):
                for kind, line in _puzzles_at(state, aim, vein.kinds):
                    if themes := _themes(line):
                        yield Find(vein.players, seed, " ".join(state.moves), kind, aim, themes)


def _aims_to_try(state: Round, vein: Vein, seed: int) -> list[str]:
    size = len(state.hands[state.turn])
    if state.phase is not Phase.PLAY or size > vein.most_cards or len(state.legal_moves()) < 3:
        return []
    if vein.following_only and not state.view(state.turn).can_follow:
        return []
    longest_win = 8 if vein.following_only else 7 if vein.players < 4 or seed % 4 == 0 else 6
    return [aim for aim in open_aims(state, state.rules.side(state.turn)) if aim != "win" or size <= longest_win]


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
        if kinds == ("open",) or size > (9 if aim != "win" else 5 if state.rules.players == 4 else 6):
            return
        hidden = HiddenLine(state, aim, NODES["hidden"])
        if "hidden" in kinds and most_cards_fail(hidden):
            yield "hidden", hidden
        if "odds" not in kinds or size not in MOST_LAYOUTS or hidden.right:
            return
        if FittingDeals(state.view(state.turn)).count <= MOST_LAYOUTS[size]:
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
