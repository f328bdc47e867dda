"""A solution, and the moments in it at which a card could have gone wrong."""

from collections.abc import Iterator
from functools import cached_property

from hokm_tutor.course.puzzles.aims import easier_goals
from hokm_tutor.course.puzzles.lines import Line, OddsLine
from hokm_tutor.game.cards import Card, Suit, beats
from hokm_tutor.game.trick import Play, winning_play
from hokm_tutor.locales import Message


def best_card(line: Line) -> Card:
    """The learner's card in the model solution: the most natural that works, or that gives the best chance."""
    cards = line.in_rule_order([run[-1] for run in line.runs if run[-1] in line.right] or _best_tries(line))
    return max(cards, key=line.chance) if isinstance(line, OddsLine) else cards[0]


def _best_tries(line: Line) -> list[Card]:
    """With the aim gone: the cards that come nearest to it."""
    cards = [run[-1] for run in line.runs]
    for goal in easier_goals(line.round, line.side, line.aim):
        if best := [card for card in cards if line.works_face_up(card, goal)]:
            return best
    return cards


def next_card(line: Line) -> Card:
    """The model solution's card, whoever is on turn."""
    return best_card(line) if line.learners_turn else line.reply


def play_out(line: Line) -> Line:
    """The end of the model solution from here."""
    while not line.ended:
        line = line.after(next_card(line))
    return line


def steps_to(end: Line) -> list[Line]:
    """Each position from the puzzle's start to this one."""
    steps = [end]
    while before := steps[-1].before:
        steps.append(before)
    return steps[::-1]


def moments(end: Line, since: Line | None = None) -> Iterator["Moment"]:
    """The real choices on the way to this end."""
    steps = steps_to(end)
    steps = steps[steps.index(since) if since else 0 :]
    for at, line in enumerate(steps[:-1]):
        if line.learners_turn and len(line.runs) > 1 and 0 < len(line.right) < len(line.cards):
            yield Moment(steps[at:])


class Moment:
    """A right card, with the cards as they lie and all that followed it."""

    def __init__(self, steps: list[Line]) -> None:
        self.line, end = steps[0], steps[-1].round
        self.state = state = self.line.round
        self.seat, self.trump, self.partner = state.turn, state.trump, state.rules.partner(state.turn)
        self.card = steps[1].round.history[-1].card
        self.right = self.line.right
        self.ranking, self.height = state.ranking, state.ranking.height
        self.wrong = tuple(self.ranking.rising(card for card in self.line.cards if card not in self.right))
        self.number = sum(state.tricks) + 1  # of the trick
        self.trick, *self.later = end.finished_tricks[len(state.finished_tricks) :]
        self.next_lead = steps[state.rules.players - len(state.trick)]
        self.taken = self.taking(self.trick)

    @cached_property
    def best(self) -> Play | None:
        """What held the trick before the card."""
        return winning_play(self.state.plays, self.trump) if self.state.trick else None

    @cached_property
    def to_come(self) -> tuple[int, ...]:
        """The opponents who play to the trick after the card."""
        return tuple(seat for seat, _ in self.trick[len(self.state.trick) + 1 :] if not self.ours(seat))

    def ours(self, seat: int) -> bool:
        return self.state.rules.side(seat) == self.line.side

    def name(self, seat: int) -> Message:
        return self.state.rules.seat_name(seat)

    def taking(self, trick: tuple[Play, ...]) -> Play:
        return winning_play(trick, self.trump)

    def holding(self, seat: int, suit: Suit | None) -> list[Card]:
        """From the top down."""
        return [card for card in self.state.hands[seat] if card.suit is suit]

    def wins_for_now(self, card: Card) -> bool:
        return self.best is None or beats(card, self.best.card, self.trump)

    def is_cut(self, card: Card, trick: tuple[Play, ...]) -> bool:
        return card.suit is self.trump and trick[0].card.suit is not self.trump

    def can_cut(self, seat: int) -> bool:
        suits = {card.suit for card in self.state.hands[seat]}
        return self.trump in suits and self.trick[0].card.suit not in suits

    def above(self, card: Card) -> list[Play]:
        """The opponents' higher cards in the card's suit."""
        seats = (seat for seat in range(self.state.rules.players) if not self.ours(seat))
        plays = (Play(seat, held) for seat in seats for held in self.holding(seat, card.suit))
        return [play for play in plays if self.height(play.card) > self.height(card)]

    def our_later_winners(self) -> Iterator[tuple[Play, tuple[Play, ...]]]:
        return ((taken, trick) for trick in self.later if self.ours((taken := self.taking(trick)).seat))
