"""The plain player who plays a practice deal up to its question.

A practice id deals its position through these moves, so they stay as they are, however the bots improve.
"""

from hokm_tutor.game.cards import JACK, KING, QUEEN, SUITS, Card, Draw, Move
from hokm_tutor.game.round import Round
from hokm_tutor.game.state import Phase
from hokm_tutor.game.view import View


def plain_move(state: Round) -> Move:
    moves = state.legal_moves()
    if len(moves) == 1:
        return moves[0]
    view = state.view(state.turn)
    if view.phase is Phase.CALL:
        return max(SUITS, key=lambda suit: (len(view.holding(suit)), sum(card.rank for card in view.holding(suit))))
    if view.phase is Phase.DISCARD:
        return _cheapest(view, view.hand)
    if view.offered:
        return Draw.KEEP if view.offered.suit is view.trump or view.ranking.height(view.offered) > JACK else Draw.BURN
    return _follow(view) if view.trick else _lead(view)


def telling_move(state: Round) -> Move:
    """For a drill on guessing: the plain player, with the habits that make a card worth reading."""
    view = state.view(state.turn)
    if view.phase is Phase.PLAY and not view.trick:
        open_suits = sorted(filter(None, map(view.holding, SUITS)), key=len, reverse=True)
        open_suits = [cards for cards in open_suits if cards[0] not in _taks(view)]
        for cards in () if view.history else open_suits:
            if cards[0].suit is not view.trump and [card.rank for card in cards[:2]] == [KING, QUEEN]:
                return cards[0]
        if open_suits and len(open_suits[0]) > 2:
            return open_suits[0][-1]
    if len(view.trick) == 2 and view.can_follow and view.winning_cards and view.trick[0].rank < JACK:
        return view.winning_cards[0]
    return plain_move(state)


def _cheapest(view: View, cards: tuple[Card, ...]) -> Card:
    return min(cards, key=lambda card: (card.suit is view.trump, view.ranking.height(card)))


def _taks(view: View) -> list[Card]:
    return [card for card in view.hand if card == view.tak(card.suit)]


def _lead(view: View) -> Card:
    """A tak that no opponent is known to cut, or else low from the longest such suit."""
    safe = [card for card in view.hand if not any((seat, card.suit) in view.voids for seat in view.opponents)]
    if taks := [card for card in _taks(view) if card in safe]:
        return _cheapest(view, tuple(taks))
    return min(safe or view.hand, key=lambda card: (-len(view.holding(card.suit)), view.ranking.height(card)))


def _follow(view: View) -> Card:
    """Leave partner's trick alone, answering if there is a tak to speak of. Take any other that can be taken."""
    taks, winners = _taks(view), view.winning_cards
    if view.partner_is_winning and not view.can_follow:
        answers = [view.holding(tak.suit)[-1] for tak in taks if tak.suit is not view.trump]
        return next((card for card in answers if card not in taks), _cheapest(view, view.hand))
    if view.partner_is_winning or not winners:
        return _cheapest(view, view.legal_cards)
    if not view.can_follow or not view.still_to_play:
        return _cheapest(view, winners)
    top = view.holding(view.led)[0]
    return top if top in taks or len(view.trick) > 1 else _cheapest(view, view.legal_cards)
