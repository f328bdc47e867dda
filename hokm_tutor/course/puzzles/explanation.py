"""What is said about a puzzle: the task, the hints, and afterwards the idea. Each fact is read off the cards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hokm_tutor.analysis.deals import FittingDeals
from hokm_tutor.course.puzzles.aims import AIMS, KINDS, task_at
from hokm_tutor.course.puzzles.difficulty import bots_card
from hokm_tutor.course.puzzles.lines import HiddenLine, Line, OddsLine
from hokm_tutor.course.puzzles.moments import best_card, moments, play_out, steps_to
from hokm_tutor.course.puzzles.themes import idea_of, ideas_on
from hokm_tutor.game.cards import SUITS, Card
from hokm_tutor.game.rules import CHOICES
from hokm_tutor.game.trick import Play
from hokm_tutor.locales import Message, key_for, say
from hokm_tutor.players.ideas.themes import theme_name

HINT_STEPS = 3


@dataclass(frozen=True)
class _Tricks:
    """Cards in the order of play, which runs the way that the language is read. A line breaks only between tricks."""

    tricks: tuple[tuple[Play, ...], ...]

    def say(self, lang: str, style: str) -> str:
        return " / ".join("\N{NO-BREAK SPACE}".join(say(card, lang) for _, card in trick) for trick in self.tricks)


def task(line: Line) -> Message:
    return task_at(line.round, line.side, line.aim)


def outcome(end: Line) -> Message:
    if end.reached:
        return Message(key_for("puzzles.made.*", end.aim, AIMS))
    return Message(key_for("puzzles.lost.*", end.aim, AIMS))


def conditions(kind: str, line: Line) -> Iterator[Message]:
    """What the proof takes for granted, which the learner must know too."""
    state, rules = line.round, line.round.rules
    yield Message("puzzles.about.both_hands" if len(line.people) > 1 else key_for("puzzles.about.*", kind, KINDS))
    if rules.players == 3:
        decided = key_for("puzzles.about.*", rules.three_decided, CHOICES["three_decided"])
        yield Message(decided if line.aim == "win" else "puzzles.about.two_on_one")
    if kind != "open" and len(state.gone) > 1:  # an ending, whose earlier tricks cannot be stepped through
        yield Message("puzzles.about.unseen", cards=_row(state.view(line.seat).unseen))
    if kind != "open" and state.set_aside[line.seat]:
        yield Message("puzzles.about.set_aside", cards=_row(state.set_aside[line.seat]))


def hint(line: Line, step: int) -> Message:
    """The theme, then the suit, then the card."""
    card = best_card(line)
    if len(line.right) == len(line.cards):
        return Message("puzzles.hint.any")
    if step == 1:
        idea = idea_of(next(moments(play_out(line), since=line)))
        return Message("puzzles.hint.theme", theme=theme_name(idea.theme)) if idea else Message("puzzles.hint.count")
    if step == 2:
        return Message("puzzles.hint.suit", suit=card.suit)
    return Message("puzzles.hint.card", card=card)


def chances(line: OddsLine) -> Iterator[Message]:
    """Each card's chance, the best first, and how far to trust them."""
    by_wins: dict[int, list[Card]] = {}
    for card in line.cards:
        by_wins.setdefault(int(line.chance(card) * line.plans.layouts), []).append(card)
    for wins, cards in sorted(by_wins.items(), reverse=True):
        share = float(line.chance(cards[0]))
        yield Message("puzzles.chance.card", cards=cards, wins=wins, layouts=line.plans.layouts, chance=share)
    yield Message("puzzles.chance.exact" if line.plans.exact else "puzzles.chance.estimated")


def explain(end: Line, tried: Card | None = None) -> Iterator[Message]:
    """The idea of a solution, told of the very cards that were played in it. `tried` is a wrong first card."""
    start = steps_to(end)[0]
    if isinstance(start, OddsLine):
        yield from chances(start)
    else:
        yield Message("puzzles.told.answers", cards=start.right, count=len(start.right))
    if isinstance(start, HiddenLine):
        yield from _counting(start)
    ideas = ideas_on(end)
    if not ideas or ideas[0][0].line is not start:
        end = play_out(start)
        ideas = ideas_on(end)
    for at, idea in ideas:
        yield idea.sentence if at.line is start else Message("puzzles.told.later", trick=at.number, idea=idea.sentence)
    yield Message("puzzles.told.line", tricks=_tricks(start, end))
    if refuted := _refutation(start, tried):
        yield refuted


def _counting(start: HiddenLine) -> Iterator[Message]:
    state, name = start.round, start.round.rules.seat_name
    view, others = state.view(start.seat), state.rules.seats_from(start.seat)[1:]
    lacking = {seat: [suit for suit in SUITS if (seat, suit) in view.voids] for seat in others}
    shown = [Message("puzzles.told.lacks", seat=name(seat), suits=suits) for seat, suits in lacking.items() if suits]
    if not isinstance(start, OddsLine):
        count = FittingDeals(view).count
        yield Message("puzzles.told.counted" if shown else "puzzles.told.layouts", shown=shown, count=count)
    hands = [Message("puzzles.told.holds", seat=name(seat), cards=_row(state.hands[seat])) for seat in others]
    yield Message("puzzles.told.suppose", hands=hands)


def _refutation(start: Line, tried: Card | None) -> Message | None:
    """How the most tempting wrong card is beaten, with the cards as they lie."""
    face_up = Line(start.round, start.aim) if isinstance(start, HiddenLine) else start
    tempting = (tried, bots_card("club", start), *start.in_rule_order(start.cards))
    failing = [card for card in start.cards if card not in start.right and card not in face_up.right]
    if not failing:
        return None
    card = min(failing, key=tempting.index)
    return Message("puzzles.told.fails", card=card, tricks=_tricks(start, play_out(face_up.after(card))))


def _tricks(start: Line, end: Line) -> _Tricks:
    return _Tricks(end.round.finished_tricks[len(start.round.finished_tricks) :])


def _row(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)
