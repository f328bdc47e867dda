"""Questions for somebody who has never held a card: suits, ranks, and whose turn it is."""

from hokm_tutor.course.lessons.questions import Question, require, which_seat
from hokm_tutor.game.cards import JACK, USUAL, Card, Cards, Suit, arrange
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.table.narration import rank_order
from hokm_tutor.table.scene import Ask, Choice


def cards_of_suit(view: View, suit: Suit | None) -> Question:
    require(suit, "exercises.needs.suit")
    held = arrange(view.holding(suit))
    require(held, "exercises.needs.suit_held", suit=suit)

    def why(chosen: Choice) -> Message:
        assert isinstance(chosen, Cards)
        for card in chosen:
            if card not in held:
                return Message("questions.suit.other", card=card, suit=suit)
        return Message("questions.suit.right" if chosen == held else "questions.suit.missed", cards=held, suit=suit)

    assert suit
    prompt, hint = Message("questions.suit.prompt", suit=suit), Message("questions.suit.hint", sign=suit.symbol)
    return Question(view, Ask("cards", view.hand), (held,), prompt, hint, why, dull=len(held) < 2)


def highest_of_suit(view: View, suit: Suit | None) -> Question:
    require(suit, "exercises.needs.suit")
    held = view.holding(suit)
    require(held, "exercises.needs.suit_held", suit=suit)

    def why(chosen: Choice) -> Message:
        card = Card(str(chosen))
        if card.suit is not suit:
            return Message("questions.suit.other", card=card, suit=suit)
        return Message(
            "questions.highest.right" if card == held[0] else "questions.highest.lower", card=card, suit=suit
        )

    prompt, hint, dull = (
        Message("questions.highest.prompt", suit=suit),
        Message("questions.highest.hint") if view.ranking is USUAL else rank_order(view),
        len(held) < 2 or view.ranking.height(held[1]) < JACK,
    )
    return Question(view, Ask("card", view.hand), held[:1], prompt, hint, why, dull=dull)


def winning_cards(view: View, suit: Suit | None) -> Question:
    require(view.winning and view.winning_cards, "exercises.needs.winning_card")
    assert view.winning
    best, winners = view.winning.card, arrange(view.winning_cards)

    def why(chosen: Choice) -> Message:
        assert isinstance(chosen, Cards)
        for card in chosen:
            if card not in view.legal_cards:
                return Message("questions.legal.barred", cards=[card], suit=view.led, held=view.legal_cards[0])
            if card not in winners:
                return Message(
                    "questions.beat.lower" if card.suit is best.suit else "questions.beat.other", card=card, best=best
                )
        return Message(
            "questions.beat.right" if chosen == winners else "questions.beat.missed", cards=winners, best=best
        )

    prompt, hint = Message("questions.beat.prompt", lead=view.trick[0]), Message("questions.beat.hint", best=best)
    dull = len(winners) == len(view.legal_cards)
    return Question(view, Ask("cards", view.hand), (winners,), prompt, hint, why, dull=dull)


def next_to_play(view: View, suit: Suit | None) -> Question:
    require(view.history and not view.over, "exercises.needs.play")
    last, name = view.history[-1], view.rules.seat_name

    def why(seat: Choice) -> Message:
        if view.trick:
            return Message(
                "questions.turn.right" if seat == view.turn else "questions.turn.wrong",
                card=last.card,
                seat=name(view.turn),
            )
        card = dict(view.finished_tricks[-1])[int(str(seat))]
        return Message("questions.leads.right" if seat == view.turn else "questions.leads.wrong", card=card)

    prompt = Message("questions.turn.prompt" if view.trick else "questions.leads.prompt", card=last.card)
    hint = Message("questions.turn.hint" if view.trick else "questions.leads.hint")
    return Question(view, which_seat(view), (view.turn,), prompt, hint, why)
