"""One puzzle, and the proof that makes a position into one."""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from hokm_tutor.course.judging import Judge
from hokm_tutor.course.puzzles.aims import aim_name, kind_name, open_aims
from hokm_tutor.course.puzzles.difficulty import level_of
from hokm_tutor.course.puzzles.lines import LINES, Line, OddsLine, within_budget
from hokm_tutor.course.puzzles.moments import play_out
from hokm_tutor.course.puzzles.themes import ideas_on
from hokm_tutor.game.cards import Card, Cards
from hokm_tutor.game.notation import read_game, write_game
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.locales import HokmError, Message, quote
from hokm_tutor.table.scene import Choice

ID_PREFIX = "puzzle/"
PROOF_NODES = 200_000  # a few seconds
CLEAR_ESTIMATE = 0.1  # the lead that a chance needs over the others if it is not exact
CODE_LENGTH = 6
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that is easily taken for another


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A position with the learner to move, an aim, and every first card that is right."""

    code: str
    kind: str
    aim: str
    players: int
    level: int
    themes: tuple[str, ...]  # the first card's comes first
    answers: Cards
    title: str = field(default="", repr=False)
    position: str = field(repr=False)  # as `.hokm` text, read only when the puzzle is opened

    @property
    def id(self) -> str:
        return ID_PREFIX + self.code

    @property
    def heading(self) -> Message:
        about = {"code": self.code, "kind": kind_name(self.kind), "level": self.level}
        return Message("puzzles.title.own" if self.title else "puzzles.title.plain", **about, own=quote(self.title))

    @cached_property
    def round(self) -> Round:
        game = read_game(self.position).game
        assert isinstance(game, Round)
        return game

    def start(self) -> Line:
        return LINES[self.kind](self.round, self.aim)


def judge_at(line: Line, kind: str) -> Judge:
    """Of the learner's card at this point of a puzzle."""

    def why(choice: Choice) -> Message:
        card = Card(str(choice))
        if card in line.right:
            return Message("puzzles.verdict.right", card=card)
        if not isinstance(line, OddsLine):
            return Message(
                "puzzles.verdict.wrong_open" if kind == "open" else "puzzles.verdict.wrong_hidden", card=card
            )
        key = "puzzles.verdict.bettered" if line.before else "puzzles.verdict.wrong_odds"
        return Message(key, card=card, chance=float(line.chance(card)))

    return Judge(line.round.view(line.round.turn), None, line.right, why)


def prove(position: Round, kind: str, aim: str) -> Line:
    """The start of a line whose right cards are known. Refuses a position about which the question cannot be put."""
    if position.phase is not Phase.PLAY:
        raise HokmError("game.round_over" if position.over else "puzzles.refusal.not_in_play")
    if not position.scored:
        raise HokmError("puzzles.refusal.no_tricks")
    if aim not in open_aims(position, position.rules.side(position.turn)):
        raise HokmError("puzzles.refusal.settled", aim=aim_name(aim))
    if kind != "open" and position.rules.players == 2 and position.exposed:
        raise HokmError("puzzles.refusal.exposed")
    line = LINES[kind](trimmed(position, kind), aim, PROOF_NODES)
    with within_budget():
        line.right  # noqa: B018 - worked out here, where running out of nodes is a refusal
    return line


def make_puzzle(position: Round, kind: str, aim: str, title: str = "") -> Puzzle:
    return puzzle_of(prove(position, kind, aim), kind, title)


def puzzle_of(line: Line, kind: str, title: str) -> Puzzle:
    """Measure a proven position's level and themes. Refuses one with no solution or no real choice."""
    position, aim = line.round, line.aim
    if not line.right:
        raise HokmError("puzzles.refusal.no_sure_line" if kind == "hidden" else "puzzles.refusal.no_solution")
    if len(line.right) == len(line.cards):
        raise HokmError("puzzles.refusal.no_choice")
    if isinstance(line, OddsLine):
        *_, second, best = sorted(set(map(line.chance, line.cards)))
        if best == 1:
            raise HokmError("puzzles.refusal.is_sure", cards=line.right)
        if not line.plans.exact and best - second < CLEAR_ESTIMATE:
            raise HokmError("puzzles.refusal.too_close")
    with within_budget():
        end = play_out(line)
        return Puzzle(
            code=code_of(position, kind, aim),
            kind=kind,
            aim=aim,
            players=position.rules.players,
            level=level_of(end),
            themes=tuple(idea.theme for _, idea in ideas_on(end)),
            answers=Cards(line.right),
            title=title,
            position=write_game(position, title=title),
        )


def code_of(position: Round, kind: str, aim: str) -> str:
    """Made from the question and the cards alone, so it is the same on every machine and in every edition."""
    rules, past = position.rules, position.trick if kind == "open" else (play.card for play in position.history)
    stops = rules.three_decided if rules.players == 3 else ""
    parts = (kind, aim, stops, position.trump, position.turn, *position.tricks, *position.hands, *past)
    number = int.from_bytes(sha256("/".join(map(str, parts)).encode()).digest())
    base = len(_CODE_LETTERS)
    return "".join(_CODE_LETTERS[number // base**place % base] for place in range(CODE_LENGTH))


def trimmed(position: Round, kind: str) -> Round:
    """Without what the learner has no use for: the order of the pack and, with open hands, the earlier tricks."""
    rules = position.rules
    if kind != "open" and (rules.players == 2 or position.exposed or not position.pack):
        return position
    plays = position.plays if kind == "open" else position.history
    hands = [[*hand, *(card for who, card in plays if who == seat)] for seat, hand in enumerate(position.hands)]
    state = Round.from_hands(
        hands,
        str(position.trump),
        hakem=position.hakem,
        leader=plays[0].seat if plays else position.turn,
        tricks=position.tricks if kind == "open" else None,
        rules=rules,
    )
    for _, card in plays:
        state = state.play(card)
    return state
