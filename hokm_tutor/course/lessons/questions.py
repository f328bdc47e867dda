"""What a drill can ask. A question is posed, answered and explained from the learner's view alone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from hokm_tutor.course.judging import Judge
from hokm_tutor.game.cards import RANKS, SUITS, Cards, Move, Suit, arrange
from hokm_tutor.game.round import Round
from hokm_tutor.game.spelling import parse_move
from hokm_tutor.game.state import Phase
from hokm_tutor.game.trick import Play, winning_play
from hokm_tutor.game.view import View
from hokm_tutor.locales import HokmError, Message, key_for
from hokm_tutor.players.contrast import contrast
from hokm_tutor.players.principles import PRINCIPLES, backed_by, breach
from hokm_tutor.table.scene import Ask, Choice

HOW_MANY_OF_A_SUIT = Ask("number", tuple(range(len(RANKS) + 1)))


class Staging(NamedTuple):
    """What a question puts on the table in place of its position."""

    view: View | None = None
    turned_up: tuple[Play, ...] | None = None
    bare: bool = False


@dataclass(frozen=True)
class Question:
    view: View  # as shown until it is answered
    ask: Ask | None  # None: play a card
    answers: tuple[Choice, ...]
    prompt: Message
    hint: Message
    why: Callable[[Choice], Message]  # what makes a choice right or wrong, in terms of these cards
    watch_for: Message | None = None  # what to keep an eye on while earlier tricks are played
    dull: bool = False  # too plain to be worth practising
    all_open: bool = False  # every hand is shown
    player: Callable[[Round], Move] | None = None  # plays a card out, where the answer is proven; otherwise the bots do
    staging: Callable[[Choice | None], Staging] = lambda _: Staging()  # given the right choice, once it is made

    @property
    def judge(self) -> Judge:
        return Judge(self.view, self.ask, self.answers, self.why)


def require(fits: object, key: str, /, **values: object) -> None:
    """Refuse a position in which the question makes no sense."""
    if not fits:
        raise HokmError(key, **values)


def which_seat(view: View) -> Ask:
    return Ask("seat", tuple(range(view.rules.players)))


def trick_winner(view: View, suit: Suit | None) -> Question:
    require(view.finished_tricks and not view.trick, "exercises.needs.finished_trick")
    plays = view.finished_tricks[-1]
    lead, (taker, best) = plays[0].card, winning_play(plays, view.trump)
    trumps = [card for _, card in plays if card.suit is view.trump]

    def why(seat: Choice) -> Message:
        card = next(card for player, card in plays if player == seat)
        if card == best and card.suit is not lead.suit:
            return Message(
                "questions.winner.cut" if len(trumps) == 1 else "questions.winner.overcut", card=card, suit=lead.suit
            )
        if card == best:
            alone = all(other.suit is not lead.suit for _, other in plays[1:])
            return Message("questions.winner.alone" if alone else "questions.winner.highest", card=card, suit=lead.suit)
        if card.suit is best.suit:
            return Message("questions.winner.lower", card=card, suit=card.suit)
        return Message(
            "questions.winner.was_cut" if card.suit is lead.suit else "questions.winner.off_suit",
            card=card,
            suit=lead.suit,
        )

    untaken = replace(
        view,
        phase=Phase.PLAY,
        turn=plays[0].seat,
        trick=Cards(card for _, card in plays),
        tricks=tuple(count - (side == view.rules.side(taker)) for side, count in enumerate(view.tricks)),
    )
    hint = (
        Message("questions.winner.hint_trump", trump=view.trump)
        if view.trump in SUITS
        else Message("questions.winner.hint", suit=lead.suit)
    )
    dull = view.trump in SUITS and not trumps
    return Question(
        untaken, which_seat(view), (taker,), Message("questions.winner.prompt", lead=lead), hint, why, dull=dull
    )


def suit_led(view: View, suit: Suit | None) -> Question:
    require(view.trick and view.legal_cards, "exercises.needs.turn_to_follow")
    lead, leader = view.trick[0], view.rules.seat_name(view.leader)

    def why(chosen: Choice) -> Message:
        if chosen == lead.suit:
            return Message("questions.led.right", seat=leader, lead=lead, suit=lead.suit)
        for seat, card in view.plays:
            if card.suit == chosen:
                return Message("questions.led.thrown", seat=view.rules.seat_name(seat), card=card)
        return Message("questions.led.absent", suit=Suit(str(chosen)), seat=leader)

    prompt, hint = Message("questions.led.prompt", seat=leader), Message("questions.led.hint", seat=leader)
    dull = all(card.suit is lead.suit for card in view.trick) or not view.can_follow
    return Question(view, Ask("suit", SUITS), (lead.suit,), prompt, hint, why, dull=dull)


def legal_cards(view: View, suit: Suit | None) -> Question:
    require(view.trick and view.legal_cards, "exercises.needs.turn_to_follow")
    legal, lead = arrange(view.legal_cards), view.trick[0]

    def why(chosen: Choice) -> Message:
        assert isinstance(chosen, Cards)
        if barred := [card for card in chosen if card not in legal]:
            return Message("questions.legal.barred", cards=barred, suit=lead.suit, held=legal[0])
        if missed := [card for card in legal if card not in chosen]:
            return Message(
                "questions.legal.missed" if view.can_follow else "questions.legal.missed_free",
                card=missed[0],
                suit=lead.suit,
            )
        return Message(
            "questions.legal.follow" if view.can_follow else "questions.legal.free", cards=legal, suit=lead.suit
        )

    prompt, hint = Message("questions.legal.prompt", lead=lead), Message("questions.legal.hint", suit=lead.suit)
    return Question(view, Ask("cards", view.hand), (legal,), prompt, hint, why)


def best_move(view: View, suit: Suit | None, *, principle: str) -> Question:
    """Make a move that this principle backs. Every equal card is accepted."""
    require(view.legal_moves(), "exercises.needs.turn")
    backed = {found.move: found.reason for found in backed_by(view, principle)}
    require(backed, "exercises.needs.principle", name=principle)
    require(len(backed) < len(view.legal_moves()), "exercises.needs.wrong_move")

    def why(chosen: Choice) -> Message:
        move = parse_move(str(chosen))
        if move in backed:
            return backed[move]
        fault = breach(view, move, principle)
        if fault:
            return fault.reason
        better, reason = next(iter(backed.items()))
        told = contrast(view, better, move, reason) or reason
        return Message("questions.play.instead", move=move, reason=told) if told is reason else told

    return _move_question(view, tuple(backed), PRINCIPLES[principle], why)


def named_moves(view: View, answers: tuple[Move, ...]) -> Question:
    """The moves that a teacher calls right. Their reasons are the teacher's to give."""
    require(len(answers) < len(view.legal_moves()), "exercises.needs.wrong_move")

    def why(chosen: Choice) -> Message:
        return Message("own.right" if chosen in answers else "own.wrong", move=chosen)

    return _move_question(view, answers, Message("own.hint"), why)


def _move_question(view: View, answers: tuple[Move, ...], hint: Message, why: Callable[[Choice], Message]) -> Question:
    if view.phase is not Phase.PLAY:
        ask = Ask("card" if view.phase is Phase.DISCARD else "suit", view.legal_moves())
        prompt = Message(
            key_for("table.ask.*", view.phase, (Phase.CALL, Phase.DISCARD, Phase.DRAW)), count=1, card=view.offered
        )
        return Question(view, ask, answers, prompt, hint, why)
    prompt = Message("questions.play.follow", lead=view.trick[0]) if view.trick else Message("table.ask.lead")
    return Question(view, None, answers, prompt, hint, why, Message("questions.play.watch"))
