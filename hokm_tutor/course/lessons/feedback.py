"""Plays a chosen card out, and says what came of it. The verdict was given before: nothing here changes it."""

from collections.abc import Callable
from typing import NamedTuple

from hokm_tutor.course.lessons.exercises import LEARNER
from hokm_tutor.course.lessons.questions import Question
from hokm_tutor.course.lessons.stand_in import plain_move
from hokm_tutor.game.cards import Card, Move, beats
from hokm_tutor.game.round import Round
from hokm_tutor.game.trick import Play, winning_play
from hokm_tutor.locales import Message
from hokm_tutor.players.principles import answer_of, hint
from hokm_tutor.table.timeline import ends_a_trick

Continuation = tuple[Round, ...]


def club_move(state: Round) -> Move:
    moves = state.legal_moves()
    return moves[0] if len(moves) == 1 else hint(state.view(state.turn)).move


def play_out(position: Round, card: str, player: Callable[[Round], Move] = club_move) -> Continuation:
    """The round after this card and after each later one, with one player in every seat."""
    line = [position.play(card)]
    while not (state := line[-1]).over:
        line.append(state.play(player(state)))
    return tuple(line)


def our_tricks(state: Round) -> int:
    return state.tricks[state.rules.side(LEARNER)]


class Cost(NamedTuple):
    """Where a worse line falls behind a better one for good."""

    moves: int
    got: int
    best: int
    the_round: bool = False  # lost for all the tricks taken, as it can be with three players


def cost(worse: Continuation, better: Continuation) -> Cost | None:
    found = None
    for moves, (one, other) in enumerate(zip(worse, better, strict=False), 1):
        if our_tricks(one) >= our_tricks(other):
            found = None
        elif found is None:
            found = Cost(moves, our_tricks(one), our_tricks(other))
    if found is None and better[-1].winner == LEARNER != worse[-1].winner:
        return Cost(max(len(worse), len(better)), our_tricks(worse[-1]), our_tricks(better[-1]), the_round=True)
    return found


def side_by_side(position: Round, worse: str, better: str, *, question: Question) -> tuple[Continuation, Continuation]:
    """Both cards played out. Where the club bot hides the difference, the player that dealt the drill shows it."""
    if question.player:
        return play_out(position, worse, question.player), play_out(position, better, question.player)
    by_club = play_out(position, worse), play_out(position, better)
    return (
        by_club if cost(*by_club) else (play_out(position, worse, plain_move), play_out(position, better, plain_move))
    )


def until(line: Continuation, price: Cost | None) -> Continuation:
    """As much of a line as shows the difference; with none to show, just the trick in hand."""
    return line[: price.moves if price else next(at for at, state in enumerate(line, 1) if ends_a_trick(state))]


def _on_the_table(state: Round) -> tuple[Play, ...]:
    return state.plays or (state.finished_tricks[-1] if state.history else ())


def setback(state: Round, spent: Card | None = None) -> Message | None:
    """How the trick on the table is being lost. `spent` is a card that the learner should have kept."""
    plays, our_seats = _on_the_table(state), (LEARNER, state.rules.partner(LEARNER))
    if not plays or (taking := winning_play(plays, state.trump)).seat in our_seats:
        return None
    led, best, own = plays[0].card.suit, taking.card, dict(plays).get(LEARNER)
    if best.suit is not led and (robbed := winning_play(plays[: plays.index(taking)], state.trump)).seat in our_seats:
        cuts = "lessons.story.cuts" if robbed.seat == LEARNER else "lessons.story.cuts_partner"
        how = "lessons.story.overcuts" if robbed.card.suit is best.suit else cuts
        seat = state.rules.seat_name(taking.seat)
        if not spent or spent not in dict(plays[plays.index(taking) :]).values():  # else the learner saw it coming
            return Message(how, seat=seat, suit=led, card=robbed.card, best=best)
    playable = own and spent and own != spent and (spent.suit is led or own.suit is not led)
    if spent and playable and not state.trick and beats(spent, best, state.trump):
        return Message("lessons.story.missed", card=spent, best=best)
    return None


def answered(state: Round) -> Message | None:
    """Partner has led the suit that the learner's answer asked for."""
    plays, answer = _on_the_table(state), answer_of(state.view(LEARNER), LEARNER)
    if not answer or answer in dict(plays).values():
        return None
    leader, lead = plays[0]
    if leader == state.rules.partner(LEARNER) and lead.suit is answer.suit:
        return Message("lessons.story.answered", card=answer, lead=lead, suit=lead.suit)
    return None
