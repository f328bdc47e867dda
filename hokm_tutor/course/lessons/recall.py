"""Questions about what the earlier tricks have shown: trumps, taks, voids and partner's answer."""

from hokm_tutor.course.lessons.questions import HOW_MANY_OF_A_SUIT, Question, require, which_seat
from hokm_tutor.game.cards import ACE, SUITS, USUAL, Card, Cards, Suit, arrange
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.players.principles import answer_of
from hokm_tutor.players.principles.answer import still_stands
from hokm_tutor.players.principles.conventions import BY_A_THROW, signal_of
from hokm_tutor.players.principles.counting import Counted
from hokm_tutor.table.narration import rank_order
from hokm_tutor.table.scene import Ask, Choice

_LOWEST_OFFERED = 9


def _gone(view: View, suit: str | None) -> Cards:
    return arrange(card for card in view.out if card.suit == suit)


def _cuts(view: View) -> list[Card]:
    led_aside = (plays for plays in view.finished_tricks if plays[0].card.suit is not view.trump)
    return [card for plays in led_aside for _, card in plays if card.suit is view.trump]


def _has_gone(view: View, card: Card) -> Message:
    for number, plays in enumerate(view.finished_tricks, 1):
        if any(played == card for _, played in plays):
            return Message("questions.tak.played", card=card, number=number)
    return Message("questions.tak.gone", card=card)


def trumps_gone(view: View, suit: Suit | None) -> Question:
    gone, cuts = _gone(view, view.trump), _cuts(view)
    require(gone, "exercises.needs.trump_played")

    def why(count: Choice) -> Message:
        if count == len(gone):
            return Message("questions.gone.right", count=len(gone), cards=gone)
        if cuts and count == len(gone) - len(cuts):
            return Message("questions.gone.cuts", cards=cuts)
        return Message("questions.gone.wrong", cards=gone)

    prompt, hint = Message("questions.gone.prompt"), Message("questions.gone.hint")
    return Question(view, HOW_MANY_OF_A_SUIT, (len(gone),), prompt, hint, why, Message("questions.gone.watch"))


def trumps_out(view: View, suit: Suit | None) -> Question:
    gone, cuts, held = _gone(view, view.trump), _cuts(view), view.holding(view.trump)
    require(view.trump in SUITS, "exercises.needs.trump")
    out = len(view.unseen_in(view.trump))

    def why(count: Choice) -> Message:
        if count == out:
            return Message(
                "questions.out.right" if gone else "questions.out.right_fresh", gone=len(gone), held=len(held), out=out
            )
        if held and count == out + len(held):
            return Message("questions.out.own", cards=held)
        if cuts and count == out + len(cuts):
            return Message("questions.gone.cuts", cards=cuts)
        return (
            Message("questions.out.wrong", cards=gone) if gone else Message("questions.out.wrong_fresh", held=len(held))
        )

    prompt, hint = Message("questions.out.prompt"), Message("questions.out.hint")
    return Question(view, HOW_MANY_OF_A_SUIT, (out,), prompt, hint, why, Message("questions.gone.watch"), dull=not gone)


def tak_of(view: View, suit: Suit | None) -> Question:
    require(suit, "exercises.needs.suit")
    assert suit
    tak = view.tak(suit)
    require(tak, "exercises.needs.cards_left", suit=suit)
    assert tak
    height = view.ranking.height
    lowest = min(_LOWEST_OFFERED, height(tak) - 2)
    offered = tuple(card for card in view.ranking.pack if card.suit is suit and height(card) >= lowest)

    def why(chosen: Choice) -> Message:
        card = Card(str(chosen))
        if card in view.out:
            return _has_gone(view, card)
        if card != tak:
            return Message("questions.tak.own_higher" if tak in view.hand else "questions.tak.higher", card=card)
        above = [other for other in offered if height(other) > height(tak)]
        return Message(
            "questions.tak.right" if above else "questions.tak.ace", card=card, gone=above, count=len(above), suit=suit
        )

    keys = "questions.tak.prompt", "questions.tak.hint", "questions.tak.watch"
    prompt, hint, watch = (Message(key, suit=suit) for key in keys)
    hint = hint if view.ranking is USUAL else rank_order(view)
    return Question(view, Ask("card", offered), (tak,), prompt, hint, why, watch, dull=height(tak) == ACE)


def own_taks(view: View, suit: Suit | None) -> Question:
    taks = arrange(card for card in view.hand if card == view.tak(card.suit))
    require(taks, "exercises.needs.own_tak")

    def why(chosen: Choice) -> Message:
        assert isinstance(chosen, Cards)
        for card in chosen:
            if card not in taks:
                return Message("questions.taks.beaten", card=card, tak=view.tak(card.suit))
        for card in taks:
            if card not in chosen:
                return Message("questions.taks.missed", suit=card.suit)
        return Message("questions.taks.right", cards=taks)

    prompt, hint, watch = map(Message, ("questions.taks.prompt", "questions.taks.hint", "questions.taks.watch"))
    watch = watch if view.ranking is USUAL else rank_order(view)
    dull = all(view.ranking.height(card) == ACE for card in taks)
    return Question(view, Ask("cards", view.hand), (taks,), prompt, hint, why, watch, dull=dull)


def void_in(view: View, suit: Suit | None) -> Question:
    require(suit, "exercises.needs.suit")
    others = view.rules.seats_from(view.seat)[1:]
    void = tuple(seat for seat in others if (seat, suit) in view.voids)
    require(void and not view.trick, "exercises.needs.void", suit=suit)
    led = [plays for plays in view.finished_tricks if plays[0].card.suit is suit]

    def why(seat: Choice) -> Message:
        assert isinstance(seat, int)
        name, card = view.rules.seat_name(seat), dict(led[-1])[seat]
        key = "questions.void.right" if seat in void else "questions.void.followed"
        return Message(key, seat=name, card=card, lead=led[-1][0].card, suit=suit)

    prompt, hint = Message("questions.void.prompt", suit=suit), Message("questions.void.hint", suit=suit)
    dull = len(void) > 1 or led[-1] == view.finished_tricks[-1]
    return Question(view, Ask("seat", others), void, prompt, hint, why, Message("questions.void.watch"), dull=dull)


def asked_suit(view: View, suit: Suit | None) -> Question:
    thrown = None if view.partner is None else answer_of(view, view.partner)
    require(thrown, "exercises.needs.answer")
    assert thrown
    at = [card for _, card in view.history].index(thrown)
    lead, history = view.history[at - 2].card, view.history
    # Each card that partner has played since, apart from leads, with the suit that was led to it.
    later = [
        (card, history[place - place % 4].card.suit)
        for place, (seat, card) in enumerate(history)
        if place > at and place % 4 and seat == view.partner
    ]

    def why(chosen: Choice) -> Message:
        if chosen == thrown.suit:
            return Message("questions.asked.right", thrown=thrown, lead=lead, suit=thrown.suit)
        if chosen == lead.suit:
            return Message("questions.asked.led", lead=lead, suit=lead.suit)
        for card, led in later:
            if card.suit == chosen and card.suit is led:
                return Message("questions.asked.followed", card=card)
            if card.suit == chosen and card.suit is not view.trump:
                return Message("questions.asked.later", card=card, lead=lead)
        return Message("questions.asked.other", lead=lead, suit=Suit(str(chosen)))

    prompt, hint = Message("questions.asked.prompt"), Message("questions.asked.hint", lead=lead)
    return Question(view, Ask("suit", SUITS), (thrown.suit,), prompt, hint, why, Message("questions.asked.watch"))


def signalled_tak(view: View, suit: Suit | None) -> Question:
    """Who most likely holds a tak that one other seat has claimed: that seat, unless it is in the learner's hand."""
    heard = (signal_of(view, seat) for seat in view.rules.seats_from(view.seat)[1:])
    claims = [one for one in heard if one and one.says_yes and one.convention in BY_A_THROW and one.suit is suit]
    require(len(claims) == 1, "exercises.needs.signalled_tak")
    (signal,) = claims
    is_mine = signal.tak in view.hand
    require(is_mine or still_stands(Counted.of(view), signal), "exercises.needs.signalled_tak")
    holder, sender = view.seat if is_mine else signal.seat, view.rules.seat_name(signal.seat)

    def why(chosen: Choice) -> Message:
        if chosen == holder:
            key = "questions.signalled.mine" if is_mine else "questions.signalled.theirs"
        else:
            key = "questions.signalled.ruled_out" if is_mine else "questions.signalled.other"
        return Message(key, seat=sender, thrown=signal.card, lead=signal.lead, tak=signal.tak)

    prompt, hint = Message("questions.signalled.prompt", suit=suit), Message("questions.signalled.hint", suit=suit)
    return Question(view, which_seat(view), (holder,), prompt, hint, why, Message("questions.signalled.watch"))
