"""Questions for somebody who has never held a card: suits, ranks, and whose turn it is."""

from hokm_tutor.course.lessons.questions import Question, require, says, which_seat
from hokm_tutor.game.cards import JACK, Card, Cards, Suit, arrange
from hokm_tutor.game.view import View
from hokm_tutor.locales import Message
from hokm_tutor.table.scene import Ask, Choice


def cards_of_suit(view: View, suit: Suit | None) -> Question:
    require(suit, "suit")
    held = arrange(view.holding(suit))
    require(held, "suit_held", suit=suit)

    def why(chosen: Choice) -> Message:
        assert isinstance(chosen, Cards)
        for card in chosen:
            if card not in held:
                return says("suit.other", card=card, suit=suit)
        return says("suit.right" if chosen == held else "suit.missed", cards=held, suit=suit)

    assert suit
    prompt, hint = says("suit.prompt", suit=suit), says("suit.hint", sign=suit.symbol)
    return Question(view, Ask("cards", view.hand), (held,), prompt, hint, why, dull=len(held) < 2)


def highest_of_suit(view: View, suit: Suit | None) -> Question:
    require(suit, "suit")
    held = view.holding(suit)
    require(held, "suit_held", suit=suit)

    def why(chosen: Choice) -> Message:
        card = Card(str(chosen))
        if card.suit is not suit:
            return says("suit.other", card=card, suit=suit)
        return says("highest.right" if card == held[0] else "highest.lower", card=card, suit=suit)

    prompt, hint, dull = says("highest.prompt", suit=suit), says("highest.hint"), len(held) < 2 or held[1].rank < JACK
    return Question(view, Ask("card", view.hand), held[:1], prompt, hint, why, dull=dull)


def winning_cards(view: View, suit: Suit | None) -> Question:
    require(view.winning and view.winning_cards, "winning_card")
    assert view.winning
    best, winners = view.winning.card, arrange(view.winning_cards)

    def why(chosen: Choice) -> Message:
        assert isinstance(chosen, Cards)
        for card in chosen:
            if card not in view.legal_cards:
                return says("legal.barred", cards=[card], suit=view.led, held=view.legal_cards[0])
            if card not in winners:
                return says("beat.lower" if card.suit is best.suit else "beat.other", card=card, best=best)
        return says("beat.right" if chosen == winners else "beat.missed", cards=winners, best=best)

    prompt, hint = says("beat.prompt", lead=view.trick[0]), says("beat.hint", best=best)
    dull = len(winners) == len(view.legal_cards)
    return Question(view, Ask("cards", view.hand), (winners,), prompt, hint, why, dull=dull)


def next_to_play(view: View, suit: Suit | None) -> Question:
    require(view.history and not view.over, "play")
    last, name = view.history[-1], view.rules.seat_name

    def why(seat: Choice) -> Message:
        if view.trick:
            return says("turn.right" if seat == view.turn else "turn.wrong", card=last.card, seat=name(view.turn))
        card = dict(view.finished_tricks[-1])[int(str(seat))]
        return says("leads.right" if seat == view.turn else "leads.wrong", card=card)

    when = "turn" if view.trick else "leads"
    prompt = says(f"{when}.prompt", card=last.card)
    return Question(view, which_seat(view), (view.turn,), prompt, says(f"{when}.hint"), why)
